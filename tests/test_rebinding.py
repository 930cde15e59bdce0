"""What a rebinding screen and a prompt need."""

import pytest

from engine_plugin import ActionMap, Key, MouseButton, PadButton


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


def test_prompts_follow_the_last_device(game):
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
    assert actions.label("jump") == "B"
