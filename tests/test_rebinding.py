"""Capturing the control that a player wants."""

import esper
import pytest

from engine_plugin import ActionMap, ControlsError, DeviceKind, Key, MouseButton, PadButton
from engine_plugin.components.keyboard.text_field import TextField


@pytest.mark.parametrize(
    ("act", "expected"),
    [
        (lambda v, pad, stick: v.tap(Key.J), "key.j"),
        (lambda v, pad, stick: v.tap(MouseButton.BACK), "mouse.back"),
        (lambda v, pad, stick: v.scroll(0, -1), "mouse.wheel_down"),
        (lambda v, pad, stick: pad.tap(PadButton.LEFT_STICK), "pad.left_stick_click"),
        (lambda v, pad, stick: pad.tap(PadButton.LEFT_TRIGGER), "pad.left_trigger"),
        (lambda v, pad, stick: pad.set(right_stick=(0.2, -0.9)), "pad.right_stick_down"),
        (lambda v, pad, stick: stick.tap("hat_0_up"), "joy.hat_0_up"),
        (lambda v, pad, stick: stick.set(axis_0=-1), "joy.axis_0_minus"),
        (lambda v, pad, stick: stick.set(axis_1=-1), "joy.axis_1_from_max"),
    ],
)
def test_capture_gives_text_that_rebind_takes_and_fires_no_action(game, act, expected):
    pad, stick = game.v.add_pad(), game.v.add_joystick()
    stick.set(axis_1=1)
    actions = game.actions(jump="key.space", other=expected)
    capture = actions.capture()
    game.frame()
    assert capture.binding is None
    act(game.v, pad, stick)
    game.v.tap(Key.SPACE)
    game.frame()
    assert (capture.binding, capture.open, actions.just_pressed) == (expected, False, ())
    actions.map.rebind("jump", capture.binding)
    game.frame()
    assert actions.map.bindings("jump") == [expected] and not actions.just_pressed


def test_capture_ignores_drift_and_what_was_already_down(game):
    virtual, _ = game.pad()
    game.v.press(Key.ENTER)
    virtual.set(left_stick=(1, 0), left_trigger=1)
    capture = game.actions(jump="key.space").capture()
    game.v.press(Key.ENTER)
    game.v.move(300, 0)
    virtual.set(left_stick=(0.95, 0.1), left_trigger=0.9, right_stick=(0.3, 0.2))
    virtual.set(left_stick=(0, 0))
    game.frame()
    assert capture.binding is None
    virtual.set(left_stick=(1, 0))
    game.frame()
    assert capture.binding == "pad.left_stick_right"


def test_a_cancelled_capture_gives_the_actions_back(game):
    actions = game.actions(jump="key.space")
    capture = actions.capture()
    game.frame()
    capture.cancel()
    game.v.tap(Key.SPACE)
    game.frame()
    assert capture.binding is None and actions.pressed("jump")


def test_a_vector_capture_takes_a_whole_stick(game):
    virtual, _ = game.pad()
    capture = game.actions(move="wasd").capture(vector=True)
    virtual.set(right_stick=(0, 1))
    game.frame()
    assert capture.binding == "pad.right_stick"


def test_clashes_copies_and_resetting():
    controls = ActionMap(
        {"gameplay": {"move": ["wasd", "pad.left_stick"], "run": "key.shift"}, "menu": {"up": "key.w", "run": []}}
    )
    assert controls.clashes("key.w") == ["move", "up"] and controls.clashes("key.w", "move") == []
    assert controls.clashes("key.left_shift") == ["run"] and controls.clashes("pad.left_stick_up") == ["move"]
    assert controls.clashes("key.ctrl + key.w") == []
    other = controls.copy()
    other.rebind("run", "key.r")
    assert other.bindings("run", "menu") == ["key.r"] and controls.bindings("run") == ["key.shift"]
    other.reset()
    assert other.bindings("run") == ["key.shift"]


def test_a_capture_hears_only_its_kinds_of_device_but_any_can_cancel_it(game):
    pad, actions = game.v.add_pad(), game.actions(jump="key.space", pause="key.escape")
    for last, expected in ((lambda: pad.tap("west"), "pad.west"), (lambda: game.v.tap(Key.ESCAPE), None)):
        capture = actions.capture(devices=["gamepad"], cancel=["key.escape", "pad.start"])
        game.v.tap(Key.J)
        game.v.scroll(0, 1)
        game.frame()
        assert capture.open
        last()
        game.frame()
        assert (capture.binding, capture.open, actions.just_pressed) == (expected, False, ())


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("+right_ctrl +left_shift +s", "key.ctrl + key.shift + key.s"),
        ("+left_shift -left_shift", "key.left_shift"),
        ("+left_ctrl +left_alt -left_ctrl", "key.ctrl + key.alt"),
        ("+u +j -u", "key.u + key.j"),
        ("+left_ctrl +mouse.left", "key.ctrl + mouse.left"),
        ("+pad.left_trigger +pad.south -pad.south", "pad.left_trigger + pad.south"),
        ("+left_ctrl +pad.south -pad.south", "pad.south"),
        ("+left_ctrl", None),
    ],
)
def test_a_capture_takes_a_chord(game, script, expected):
    pad, capture = game.v.add_pad(), game.actions(jump="key.space").capture(chord=True)
    for step in script.split():
        device = pad if "pad." in step else game.v
        (device.press if step[0] == "+" else device.release)(step[1:])
        game.frame()
    assert capture.binding == expected


def test_a_chord_is_forgotten_with_the_focus_and_can_end_on_the_wheel(game):
    capture = game.actions(jump="key.space").capture(chord=True)
    game.v.press(Key.LEFT_ALT)
    game.v.focus(False)
    game.v.focus(True)
    game.v.press(Key.LEFT_CTRL)
    game.v.scroll(0, 1)
    game.frame()
    assert capture.binding == "key.ctrl + mouse.wheel_up"


@pytest.mark.parametrize(("wait", "expected"), [(0.4, "key.j"), (0.6, None)])
def test_a_capture_times_out_by_the_stamps_also_in_a_pause(game, wait, expected):
    game.plugin.clock.scale = 0
    capture = game.actions(jump="key.space").capture(timeout=1)
    game.frame(0.5)
    assert capture.seconds_left == pytest.approx(0.5)
    game.v.advance(wait)
    game.v.tap(Key.J)
    game.frame(2)
    assert (capture.binding, capture.open, capture.seconds_left) == (expected, False, 0)


def test_a_capture_uses_each_devices_own_dead_zone(game):
    pad = game.v.add_pad(dead_zones={"axis.left_stick": 0.5, "axis.left_trigger": 0.5})
    stick = game.v.add_pad(kind=DeviceKind.JOYSTICK, axes=("joy.axis_0",), buttons=(), dead_zones={"joy.axis_0": 0.5})
    capture = game.actions(jump="key.space").capture()
    pad.set(left_stick=(0.7, 0), left_trigger=0.7)
    stick.set(axis_0=0.7)
    game.frame()
    assert capture.open
    stick.set(axis_0=0.8)
    game.frame()
    assert capture.binding == "joy.axis_0_plus"


def test_a_capture_for_a_slot_waits_for_what_fits_it(game):
    pad, actions = game.v.add_pad(), game.actions(look=["key.l", "pad.right_stick", "mouse.motion_x"])
    for slot, expected in zip(actions.map.slots("look"), ("key.j", "pad.left_stick", "mouse.motion_x"), strict=True):
        capture = actions.capture(slot)
        pad.tap("south")
        pad.set(left_stick=(0, 1))
        pad.set(left_stick=(0, 0))
        game.v.move(game.pointer.position.x + 100, 0)
        game.v.tap(Key.J)
        game.frame()
        assert capture.binding == expected


@pytest.mark.parametrize("wrong", [{"devices": ["pad"]}, {"cancel": ["key.escpe"]}, {"timeout": -1}, {"slot": "jump"}])
def test_a_captures_mistakes_are_refused(game, wrong):
    with pytest.raises(ControlsError):
        game.actions(jump="key.space").capture(**wrong)


def test_a_capture_comes_before_a_text_field(game):
    capture = game.actions(jump="key.space").capture()
    esper.create_entity(field := TextField())
    game.frame()
    game.v.tap(Key.J)
    game.v.type("j")
    game.frame()
    assert (capture.binding, field.text) == ("key.j", "")
