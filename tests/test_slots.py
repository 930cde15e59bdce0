"""Rebinding one slot at a time, and the player's options."""

import copy
import pickle

import pytest

from engine_plugin import KEYBOARD, ActionMap, ControlsError, Fact, Key, Kind, Slot

LAYERS = {
    "play": {
        "move": ["wasd", "pad.left_stick"],
        "jump": ["key.space", "pad.south"],
        "fire": {"bind": ["mouse.left", {"bind": "key.f", "hold": 1}]},
    },
    "menu": {"jump": "key.enter"},
}


@pytest.fixture
def controls():
    return ActionMap(LAYERS)


def held_by(controls, action):
    return [slot.control for slot in controls.slots(action)]


def test_composites_and_tables_are_opened_up():
    table = {"negative": ["key.q", "pad.west"], "positive": "joy.button_1"}
    controls = ActionMap(
        {"play": {"go": ["key.shift + wasd", "pad.left_stick", table, "mouse.position", "mouse.left"]}}
    )
    assert [(slot.part, slot.control, slot.device) for slot in controls.slots("go")] == [
        ("up", "key.shift + key.w", "keyboard"),
        ("down", "key.shift + key.s", "keyboard"),
        ("left", "key.shift + key.a", "keyboard"),
        ("right", "key.shift + key.d", "keyboard"),
        ("", "pad.left_stick", "gamepad"),
        ("negative", "key.q", "keyboard"),
        ("negative", "pad.west", "gamepad"),
        ("positive", "joy.button_1", "joystick"),
        ("", "mouse.left", "pointer"),
    ]


def test_one_direction_changes_and_plays_from_the_next_frame(game):
    actions = game.actions(move=["wasd", "pad.left_stick"])
    game.v.press(Key.W)
    game.frame()
    assert actions.map.assign(actions.map.slots("move")[0], "Key.I") == []
    game.frame()
    assert actions.cancelled("move")
    game.v.press(Key.I)
    game.v.press(Key.D)
    game.frame()
    assert actions.direction("move") == (1, 1) and actions.label("move") == "IASD"


@pytest.mark.parametrize(("swap", "jump"), [(True, "key.w"), (False, "key.space")])
def test_a_clash_is_swapped_or_shared(controls, swap, jump):
    before = controls.slots("jump")[0]
    assert controls.assign(controls.slots("move")[0], "key.space", swap=swap) == [before]
    assert (held_by(controls, "move")[0], held_by(controls, "jump")) == ("key.space", [jump, "pad.south", "key.enter"])


def test_a_slot_keeps_its_place_and_options_through_clearing_and_an_old_copy_still_names_it(controls):
    slot = controls.slots("fire")[1]
    controls.assign(slot, None)
    assert controls.slots("fire")[1] == Slot("fire", "play", "", None, "keyboard") and slot.default == "key.f"
    assert controls.bindings("fire") == ["mouse.left"]
    controls.assign(slot, "key.g")
    assert controls.bindings("fire") == ["mouse.left", {"bind": "key.g", "hold": 1}]


def test_an_empty_slot_adds_a_binding_and_swapping_with_it_clears_the_other(controls):
    controls.assign(Slot("fire", "play", device="gamepad"), "pad.south", swap=True)
    assert (held_by(controls, "fire")[2], held_by(controls, "jump")[1]) == ("pad.south", None)


def test_a_whole_stick_takes_a_stick_and_is_not_swapped_with_a_button(controls):
    stick = controls.slots("move")[-1]
    controls.assign(stick, "pad.right_stick_up")
    assert controls.assign(controls.slots("jump")[1], "pad.right_stick_up", swap=True)[0].control == "pad.right_stick"
    assert held_by(controls, "move")[-1] == "pad.right_stick"


@pytest.mark.parametrize(
    ("place", "control", "cause"),
    [(0, "pad.left_stick", "must be a button"), (4, "pad.south", "needs a stick"), (0, "key.ww", "did you mean")],
)
def test_what_does_not_fit_changes_nothing(controls, place, control, cause):
    with pytest.raises(ControlsError, match=f"'move'.*{cause}"):
        controls.assign(controls.slots("move")[place], control, swap=True)
    assert controls.bindings("move") == ["wasd", "pad.left_stick"]


def test_rebinding_one_layer_or_to_what_it_has_leaves_the_other_layer_alone(controls):
    controls.rebind("jump", controls.bindings("jump"))
    assert controls.bindings("jump", "menu") == ["key.enter"]
    controls.rebind("jump", "key.j", layer="menu")
    assert held_by(controls, "jump") == ["key.space", "pad.south", "key.j"]
    with pytest.raises(ControlsError, match="'menu' has no action 'move'"):
        controls.rebind("move", "arrows", layer="menu")


def test_scale_multiplies_and_invert_replaces_for_one_kind_of_device(game):
    actions = game.actions(look=[{"bind": "mouse.motion", "scale": 0.5}, {"bind": "pad.right_stick", "invert": "y"}])
    (pad, _), controls = game.pad(), actions.map
    assert [controls.option("look", name, "gamepad") for name in ("scale", "invert", "dead_zone")] == [1, "y", 0.15]
    controls.set_option("look", "scale", 3)
    controls.set_option("look", "scale", 2, "gamepad")
    controls.set_option("look", "invert", False, "gamepad")
    controls.set_option("look", "dead_zone", 0.5)
    game.v.move(10, 0)
    pad.set(right_stick=(0, 0.75))
    game.frame()
    assert actions.delta("look", 1) == (15, 1) and controls.option("look", "scale", "pointer") == 3
    controls.set_option("look", "scale", None, "gamepad")
    assert controls.option("look", "scale", "gamepad") == 3


def test_a_hold_can_be_shortened_and_become_a_toggle(game):
    actions = game.actions(crouch={"bind": "key.c", "hold": 2})
    actions.map.set_option("crouch", "hold", 0)
    actions.map.set_option("crouch", "toggle", True)
    game.v.tap(Key.C)
    game.frame(times=2)
    assert actions.held("crouch")
    actions.map.reset("crouch")
    game.frame()
    assert actions.cancelled("crouch") and actions.map.option("crouch", "hold") == 2


@pytest.mark.parametrize("clone", [ActionMap.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_each_copy_has_its_own_slots_and_options(controls, clone):
    controls.set_option("move", "scale", 2)
    controls.assign(controls.slots("move")[0], "key.i")
    other = clone(controls)
    other.set_option("move", "scale", 3)
    other.assign(controls.slots("move")[1], "key.k")
    assert (controls.option("move", "scale"), controls.clashes("key.k"), other.clashes("key.i")) == (2, [], ["move"])
    assert other.fingerprint == controls.fingerprint


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("dodge", "curve", 2), "one of scale"),
        (("dodge", "dead_zone", 1), "from 0 to 0.99"),
        (("dodge", "scale", 2, "mouse"), "keyboard, pointer"),
        (("dodge", "hold", 1), "excludes 'hold'"),
        (("combo", "scale", 1), "a sequence"),
    ],
)
def test_a_wrong_option_is_refused(arguments, cause):
    controls = ActionMap({"play": {"dodge": {"bind": "key.d", "tap": 0.2}, "combo": {"sequence": ["dodge"] * 2}}})
    with pytest.raises(ControlsError, match=cause):
        controls.set_option(*arguments)


def test_resetting_one_action_undoes_the_swaps_that_moved_it_and_nothing_else():
    controls = ActionMap({"play": {name: f"key.{name}" for name in "abcd"}})
    for action, key in (("a", "key.b"), ("a", "key.c"), ("d", "key.x")):
        controls.assign(controls.slots(action)[0], key, swap=True)
    controls.reset("a")
    assert [controls.bindings(action) for action in "abcd"] == [["key.a"], ["key.b"], ["key.c"], ["key.x"]]


def test_a_key_clashes_with_the_character_that_it_types_in_the_players_layout(game):
    controls = ActionMap({"play": {"bag": "char.a", "down": "char.>", "walk": "key.w"}})
    assert [controls.clashes(one) for one in ("key.a", "key.q", "key.left_shift + key.period", "char.w")] == [
        ["bag"],
        [],
        ["down"],
        ["walk"],
    ]
    game.v.emit(KEYBOARD, Kind.STATE, Fact.LAYOUT, {Key.Q: "A", Key.A: "Q"}), game.frame()
    assert [controls.clashes(one) for one in ("key.a", "key.q")] == [[], ["bag"]]
