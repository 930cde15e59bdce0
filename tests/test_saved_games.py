"""Components that are subclassed, deep-copied or pickled."""

import copy
import pickle

import esper
import pytest

from engine_plugin import ActionMap, Actions, AppState, FixedClock, Gamepad, Key, Keyboard, PadButton, Pointer, Seat
from tests.rigs.timeline import Timeline, edges

CONTROLS = {"play": {"jump": ["key.space", "pad.south"], "move": "pad.left_stick"}, "menu": {"back": "key.space"}}
each_way = pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))], ids=["deepcopy", "pickle"]
)


class Hero(Actions):
    def __init__(self, name):
        super().__init__(ActionMap(CONTROLS))
        self.name = name


class Chair(Seat):
    pass


def test_subclasses_are_live_and_seated(game):
    virtual, pad = game.pad()
    esper.create_entity(anyone := Hero("a"))
    esper.create_entity(seated := Hero("b"), Chair(pad))
    game.v.tap(Key.SPACE)
    game.frame()
    assert (anyone.pressed("jump"), seated.pressed("jump")) == (True, False)
    virtual.tap(PadButton.SOUTH)
    game.frame()
    assert seated.pressed("jump") and game.plugin.joining() == []


@each_way
def test_a_copy_keeps_its_class_fields_layers_and_bindings_and_is_then_its_own(game, clone):
    esper.create_entity(hero := Hero("Ada"))
    hero.push("menu")
    hero.map.rebind("back", "key.b")
    game.frame()
    esper.create_entity(twin := clone(hero))
    hero.pop()
    game.v.tap(Key.B)
    game.frame()
    assert (type(twin), twin.name, twin.layer) == (Hero, "Ada", "menu")
    assert twin.pressed("back") and not hero.pressed("back")


@each_way
def test_a_copy_made_in_a_hold_neither_sticks_nor_fires(game, clone):
    actions = game.actions(jump="key.space")
    game.v.press(Key.SPACE)
    game.frame()
    esper.create_entity(twin := clone(actions))
    game.frame()
    assert edges(twin, "jump") == "held"
    game.v.release(Key.SPACE)
    game.frame()
    assert (edges(twin, "jump"), edges(actions, "jump")) == ("", "released")


@each_way
def test_a_restored_seat_hears_its_own_pad(game, clone):
    (first, _), (second, pad) = game.pad(serial="1"), game.pad(serial="2")
    actions, seat = clone((Actions(ActionMap(CONTROLS)), Seat(pad)))
    esper.create_entity(actions, seat)
    first.tap(PadButton.SOUTH)
    second.set(left_stick=(1, 0))
    game.frame()
    assert (actions.pressed("jump"), actions.vector("move"), seat.devices) == (False, (1, 0), (pad,))


def test_a_seat_from_an_earlier_run_waits_for_its_pad(game):
    saved = pickle.dumps((Actions(ActionMap(CONTROLS)), Seat(game.pad(serial="mine")[1])))
    game.plugin.close()
    game = Timeline()
    actions, seat = pickle.loads(saved)
    esper.create_entity(actions, seat)
    other, _ = game.pad(serial="other")
    other.tap(PadButton.SOUTH)
    game.frame()
    assert not seat.devices[0].connected and not actions.pressed("jump")
    mine, pad = game.pad(serial="mine")
    mine.tap(PadButton.SOUTH)
    game.frame()
    assert seat.devices == (pad,) and actions.pressed("jump")


@each_way
def test_a_game_that_saves_every_entity_gets_each_device_once_and_live(game, clone):
    virtual, pad = game.pad()
    game.actions(pad, game.keyboard, jump="pad.south")
    game.actions(jump="key.space").capture()
    kinds = (Keyboard, Pointer, AppState, FixedClock, Gamepad)
    entities = {entity for kind in (*kinds, Actions) for entity, _ in esper.get_component(kind)}
    saved = clone([esper.components_for_entity(entity) for entity in sorted(entities)])
    esper.clear_database()
    for components in saved:
        esper.create_entity(*components)
    game.frame()
    virtual.tap(PadButton.SOUTH)
    game.v.tap(Key.A)
    game.frame()
    [keyboard], _, _, [clock], [pad] = ([each for _, each in esper.get_component(kind)] for kind in kinds)
    assert keyboard.pressed(Key.A) and pad.pressed("south") and clock.tick == game.plugin.clock.tick
    assert [actions.pressed("jump") for _, (actions, _) in esper.get_components(Actions, Seat)] == [True]


def test_a_restored_seat_does_not_take_another_players_pad_of_the_same_model(game):
    (first, one), (second, two) = game.pad(), game.pad()
    saved = pickle.dumps((Actions(ActionMap(CONTROLS)), Seat(two)))
    game.plugin.close()
    game = Timeline()
    first, one = game.pad(port=first.device.port)
    live = game.actions(one, jump="pad.south")
    restored, seat = pickle.loads(saved)
    esper.create_entity(restored, seat)
    game.frame()
    second, _ = game.pad(port=second.device.port)
    for pad, expected in ((first, (True, False)), (second, (False, True))):
        pad.tap(PadButton.SOUTH)
        game.frame()
        assert (live.pressed("jump"), restored.pressed("jump")) == expected


def test_a_subclass_may_say_how_it_is_copied():
    class Nameless(Hero):
        def __reduce__(self):
            return Hero, ("nobody",)

    assert copy.deepcopy(Nameless("Ada")).name == "nobody"
