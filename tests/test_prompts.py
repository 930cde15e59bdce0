"""Prompts follow the device that the player last used."""

import pytest

from engine_plugin import Key, PadButton, Prompt


def test_labels_follow_the_last_device(game):
    (sony, pad), (nintendo, _) = game.pad(family="playstation"), game.pad(family="nintendo")
    actions = game.actions(jump=["key.space", "pad.south"], move=["wasd", "pad.left_stick"], save="key.ctrl + key.s")
    assert actions.last_device is None
    assert [actions.label(name) for name in ("jump", "move", "save")] == ["Space", "WASD", "Ctrl+S"]
    sony.set(left_stick=(0, 1))
    nintendo.set(left_stick=(0.2, 0))
    game.frame()
    assert actions.last_device is pad and (actions.label("jump"), actions.label("move")) == ("Cross", "Left Stick")
    nintendo.tap(PadButton.START)
    game.frame()
    assert actions.prompt("jump") == Prompt("B", ("pad.south",), "nintendo", "gamepad")


def test_a_pad_player_is_never_shown_a_key(game):
    virtual, pad = game.pad(family="xbox")
    mixed = {"left": ["key.a", "pad.dpad_left"], "right": ["key.d", "pad.dpad_right"]}
    seated, actions = game.actions(pad, save="key.f5"), game.actions(save=["key.f5", "key.alt + pad.west"], move=mixed)
    assert (seated.prompt("save"), seated.label("save"), actions.label("save")) == (None, "", "F5")
    virtual.tap("north")
    game.frame()
    assert (actions.prompt("save"), actions.label("save")) == (None, "")
    assert actions.prompt("move").controls == ("pad.dpad_left", "pad.dpad_right")
    assert actions.prompt("move", "pointer") == Prompt("A/D", ("key.a", "key.d"), "", "keyboard")


def test_the_keyboard_and_the_pointer_are_one_unless_the_seat_lacks_one(game):
    both, keys = game.actions(fire=["mouse.left", "key.f"]), game.actions(game.keyboard, fire=["mouse.left", "key.f"])
    game.v.tap(Key.F)
    game.frame()
    assert (both.prompt("fire").device, keys.prompt("fire").label, both.prompt("fire", "gamepad")) == (
        "pointer",
        "F",
        None,
    )


def test_any_control_can_be_worded(game):
    game.pad(family="playstation")
    controls = ("pad.left_trigger + pad.east", "key.left_shift", "wasd", "mouse.wheel_up", "joy.button_3", None)
    words = ["L2+Circle", "Left Shift", "WASD", "Mouse Wheel Up", "Button 3", ""]
    assert list(map(game.actions(jump=[]).label_of, controls)) == words


@pytest.mark.parametrize(
    ("binding", "xs", "seconds", "is_the_mouse"),
    [
        ("mouse.motion", range(10, 90, 10), 0.016, True),
        ("mouse.position", range(2, 70, 2), 0.016, True),
        ("key.f", [300], 0.016, True),
        ("pad.south", [300], 0.016, False),
        ("mouse.motion", [6, -5, 8, 0] * 50, 0.016, False),
        ("mouse.motion", range(200), 0.1, False),
    ],
)
def test_only_a_deliberate_move_of_the_mouse_takes_the_prompts_from_a_pad(game, binding, xs, seconds, is_the_mouse):
    (virtual, pad), actions = game.pad(), game.actions(look=binding)
    virtual.tap("south")
    for x in xs:
        game.v.move(x, 0)
        game.frame(seconds)
    assert actions.last_device is (game.pointer if is_the_mouse else pad)
