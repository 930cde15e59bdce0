"""Every transition shows in exactly one frame and exactly one step."""

import esper
import pytest

from engine_plugin import ControlsError, Key, Kind, MouseButton, PadButton
from engine_plugin.components.devices.device import KEYBOARD
from tests.rigs.timeline import Call, Timeline, edges


def test_a_press_is_pressed_once_then_held_then_released_once(game):
    frames = game.frames(lambda: edges(game.keyboard, Key.A))
    steps = game.steps(lambda: edges(game.keyboard, Key.A))
    game.v.press(Key.A)
    game.frame(times=2)
    game.v.release(Key.A)
    game.frame(times=2)
    assert frames == steps == ["pressed held", "held", "released", ""]


def test_a_touchpad_tap_has_both_edges_in_one_frame_and_one_step(game):
    actions = game.actions(fire="mouse.left")
    steps = game.steps(lambda: (edges(game.pointer, MouseButton.LEFT), edges(actions, "fire"), actions.presses("fire")))
    game.v.tap(MouseButton.LEFT)
    game.frame()
    assert edges(game.pointer, MouseButton.LEFT) == edges(actions, "fire") == "pressed released"
    game.v.tap(MouseButton.LEFT)
    game.v.tap(MouseButton.LEFT)
    game.frame()
    assert game.pointer.presses(MouseButton.LEFT) == 2
    assert steps == [("pressed released", "pressed released", 1), ("pressed released", "pressed released", 2)]


@pytest.mark.parametrize("fps", [240, 20])
def test_a_press_shows_once_whether_the_frame_runs_no_step_or_three(game, fps):
    actions = game.actions(jump="key.space")
    frames, steps = game.frames(lambda: actions.pressed("jump")), game.steps(lambda: actions.pressed("jump"))
    game.v.tap(Key.SPACE)
    game.frame(1 / fps)
    assert len(steps) == {240: 0, 20: 3}[fps]
    game.frame(1 / fps, times=10)
    assert frames.count(True) == steps.count(True) == 1


def test_auto_repeat_and_stray_releases_make_no_edge(game):
    game.v.release(Key.B)
    game.v.press(Key.A)
    game.frame()
    game.v.press(Key.A)
    game.frame()
    assert (edges(game.keyboard, Key.A), edges(game.keyboard, Key.B)) == ("held", "")


def test_frame_and_step_can_be_asked_for_by_name(game):
    steps = game.steps(lambda: (game.keyboard.frame.pressed(Key.A), game.keyboard.step.pressed(Key.A)))
    game.v.press(Key.A)
    game.frame(2 / 60)
    assert steps == [(True, True), (True, False)]
    assert game.keyboard.pressed(Key.A) and game.keyboard.pressed(Key.A) and not game.keyboard.step.pressed(Key.A)


def test_deltas_scroll_and_text_add_up_alike_in_frames_and_steps(game):
    def read():
        return game.pointer.delta.x, game.pointer.scroll.y, game.keyboard.text

    frames, steps = game.frames(read), game.steps(read)
    for number, seconds in enumerate([0.004, 0.004, 0.05, 0.001, 0.4, 0.02]):
        game.v.move(10 * (number + 1), 0)
        game.v.scroll(0, 1)
        game.v.type("ab\b\n"[number % 4])
        game.frame(seconds)
    for seen in (frames, steps):
        deltas, scrolls, texts = zip(*seen, strict=True)
        assert (sum(deltas), sum(scrolls), "".join(texts)) == (60, 6, "ab\b\nab")


def test_observations_are_stamped_and_in_order(game):
    game.v.advance(0.005)
    game.v.press(Key.A)
    game.v.advance(0.005)
    game.v.release(Key.A)
    game.frame()
    assert [(each.time, each.kind, each.control) for each in game.plugin.observations] == [
        (0.005, Kind.PRESS, Key.A),
        (0.01, Kind.RELEASE, Key.A),
    ]


def test_a_trigger_pulled_and_let_go_inside_a_frame_is_a_tap(game):
    virtual, pad = game.pad()
    seen = game.frames(lambda: edges(pad, PadButton.RIGHT_TRIGGER))
    for pulls in ([1, 0], [0.49], [0.5], [0.38], [0.37]):
        for pull in pulls:
            virtual.set(right_trigger=pull)
        game.frame()
    assert seen == ["pressed released", "", "pressed held", "held", "released"]
    assert pad.right_trigger == pad.value(PadButton.RIGHT_TRIGGER) == 0.37


@pytest.mark.parametrize(("name", "nearest"), [("spcae", "key.space"), (PadButton.SOUTH, "key.")])
def test_a_misspelt_control_raises_and_names_the_nearest(game, name, nearest):
    with pytest.raises(ControlsError, match=f"did you mean '{nearest}"):
        game.keyboard.pressed(name)


def test_another_librarys_name_gets_the_control_that_was_meant(game):
    _, pad = game.pad()
    for name, meant in (("A", "pad.south"), ("lb", "pad.left_shoulder"), ("select", "pad.back")):
        with pytest.raises(ControlsError, match=f"did you mean '{meant}'"):
            pad.pressed(name)
    with pytest.raises(ControlsError, match="not a host's number"):
        game.keyboard.pressed(32)


def test_gameplay_cannot_write_a_device(game):
    _, pad = game.pad()
    for component, name in (
        (game.keyboard, "text"),
        (game.keyboard, "held"),
        (pad, "left_stick"),
        (game.plugin.app, "focused"),
    ):
        with pytest.raises(AttributeError):
            setattr(component, name, None)


def test_the_systems_take_any_arguments_and_run_before_the_games_own():
    seen = []
    esper.add_processor(Call(lambda: seen.append(game.keyboard.pressed(Key.A) if seen else None)), priority=10**9)
    game = Timeline()
    game.v.tap(Key.A)
    esper.process("anything", dt=None)
    assert seen == [None, True]


def test_without_auto_only_update_runs_a_frame():
    game = Timeline(auto=False)
    game.v.tap(Key.A)
    game.frame()
    assert not game.keyboard.pressed(Key.A)
    game.plugin.update()
    assert game.keyboard.pressed(Key.A)


def test_a_modifier_on_either_side_goes_down_with_the_first_and_up_with_the_last(game):
    frames = game.frames(lambda: edges(game.keyboard, "key.shift"))
    steps = game.steps(lambda: edges(game.keyboard.step, "Shift"))
    left, right = Key.LEFT_SHIFT, Key.RIGHT_SHIFT
    for act, key in [("tap", left), ("press", right), ("press", left), ("release", right), ("release", left)]:
        getattr(game.v, act)(key)
        game.frame()
    game.v.press(right)
    game.frame()
    assert (game.keyboard.just_pressed, game.keyboard.label("key.shift")) == ((right,), "Shift")
    game.v.focus(False)
    game.frame()
    assert (
        frames == steps == ["pressed released", "pressed held", "held", "held", "released", "pressed held", "cancelled"]
    )


def test_alt_gr_is_no_alt_on_either_side(game):
    game.v.emit(KEYBOARD, Kind.STATE, "alt_gr", True)
    game.v.press(Key.RIGHT_ALT)
    game.frame()
    assert not game.keyboard.held("key.alt")


def test_a_modifier_that_was_found_down_does_not_swallow_the_other_sides_press(game):
    game.v.emit(KEYBOARD, Kind.HOLD, Key.LEFT_SHIFT)
    game.v.tap(Key.RIGHT_SHIFT)
    game.frame()
    assert edges(game.keyboard, "key.shift") == "pressed held"
