"""Local multiplayer."""

import esper
import pytest

from engine_plugin import Key, PadButton, Seat
from tests.rigs.timeline import edges


def test_alone_it_hears_all_and_beside_a_seat_only_its_own(game):
    (one, pad_one), (two, pad_two) = game.pad(), game.pad()
    players = [
        game.actions(*seat, jump=["pad.south", "key.space"]) for seat in ([], [pad_one], [pad_two, game.keyboard])
    ]
    for act, expected in ((one.tap, [1, 1, 0]), (two.tap, [1, 0, 1]), (lambda _: game.v.tap(Key.SPACE), [1, 0, 1])):
        act(PadButton.SOUTH)
        game.frame()
        assert [player.presses("jump") for player in players] == expected


def test_two_seats_share_a_keyboard(game):
    left, right = game.actions(game.keyboard, move="wasd"), game.actions(game.keyboard, move="arrows")
    game.v.press(Key.A)
    game.v.press(Key.RIGHT)
    game.frame()
    assert (left.vector("move").x, right.vector("move").x) == (-1, 1)


def test_press_to_join_does_not_also_jump(game):
    virtual, pad = game.pad()
    virtual.press(PadButton.SOUTH)
    game.v.tap(Key.A)
    game.frame()
    assert game.plugin.joining() == [game.keyboard, pad] and game.plugin.joining("pad.south", "key.enter") == [pad]
    player = game.actions(pad, jump="pad.south")
    assert edges(player, "jump") == "held"
    virtual.tap(PadButton.EAST)
    game.frame()
    assert game.plugin.joining() == []


@pytest.mark.parametrize("told_by", ["serial", "port"])
def test_identical_pads_come_back_to_their_own_seats(game, told_by):
    def plug(which, time):
        return game.pad(**{"port": f"any {time}", told_by: which})

    (first, pad_one), (second, pad_two) = plug("one", 1), plug("two", 2)
    players = [game.actions(pad, jump="pad.south") for pad in (pad_one, pad_two)]
    first.unplug()
    second.tap(PadButton.SOUTH)
    game.frame()
    assert [player.pressed("jump") for player in players] == [False, True]
    second.unplug()
    game.frame(times=5)
    (second, _), (first, _) = plug("two", 1), plug("one", 2)
    first.tap(PadButton.SOUTH)
    game.frame()
    assert [player.pressed("jump") for player in players] == [True, False]


def test_the_model_is_the_last_resort_and_another_serial_is_another_pad(game):
    for old, new, is_same in (
        ({}, {}, True),
        ({"serial": "1"}, {"serial": "2"}, False),
        ({}, {"name": "Other"}, False),
    ):
        virtual, pad = game.pad(vendor=len(old) + 2 * len(new), **old)
        virtual.unplug()
        game.frame(times=3)
        assert (game.pad(vendor=len(old) + 2 * len(new), **new)[1] is pad) == is_same


def test_changing_a_seats_devices_cancels_the_old_and_finds_the_new(game):
    virtual, pad = game.pad()
    player = game.actions(game.keyboard, jump=["key.a", "pad.south"])
    game.v.press(Key.A)
    game.frame()
    esper.get_component(Seat)[0][1].devices = [pad]
    game.frame()
    assert edges(player, "jump") == "cancelled"
    with pytest.raises(TypeError, match="components"):
        Seat(virtual)


def test_joining_takes_any_name_for_buttons_and_refuses_the_rest(game):
    game.v.tap(Key.RIGHT_SHIFT)
    game.v.tap(Key.W)
    game.frame()
    assert game.plugin.joining("key.shift") == game.plugin.joining("wasd") == [game.keyboard]
    with pytest.raises(ValueError, match="not a key or a button"):
        game.plugin.joining("pad.left_stick")


def test_a_devices_seat_can_be_found(game):
    (_, pad), entity = game.pad(), esper.create_entity(Seat(game.keyboard))
    esper.create_entity(Seat(game.keyboard))
    assert [game.plugin.seat_of(device) for device in (game.keyboard, pad, None)] == [entity, None, None]
