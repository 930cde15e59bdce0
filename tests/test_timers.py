"""hold, taps, repeat, and the queries about time."""

import pytest

from engine_plugin import Key
from tests.rigs.timeline import edges


def test_hold_presses_at_its_time_and_is_not_held_before(game):
    actions = game.actions(charge={"bind": "key.a", "hold": 0.4})
    start, seen = game.v.clock(), game.frames(lambda: edges(actions, "charge"))
    game.v.press(Key.A)
    game.frame(0.39)
    assert actions.value("charge") == 0
    game.frame(0.11)
    assert actions.events == [(pytest.approx(start + 0.4), "charge", "pressed")]
    assert actions.held_for("charge") == pytest.approx(0.1)
    game.v.release(Key.A)
    game.frame()
    assert seen == ["", "pressed held", "released"] and actions.held_for("charge") == pytest.approx(0.1)


@pytest.mark.parametrize(("seconds", "expected"), [(0.39, ""), (0.41, "pressed released")])
def test_a_hold_inside_one_long_frame_goes_by_its_stamps(game, seconds, expected):
    actions = game.actions(charge={"bind": "key.a", "hold": 0.4})
    game.v.press(Key.A)
    game.v.advance(seconds)
    game.v.release(Key.A)
    game.frame(1)
    assert edges(actions, "charge") == expected


def test_a_key_that_was_already_down_makes_no_press_but_its_hold_becomes_held(game):
    game.v.press(Key.A)
    game.frame()
    actions = game.actions(charge={"bind": "key.a", "hold": 0.1}, scroll={"bind": "key.a", "repeat": True})
    seen = game.frames(lambda: actions.just_pressed)
    assert not actions.held("charge")
    game.frame(0.1, times=10)
    assert not any(seen) and actions.held("charge")


@pytest.mark.parametrize(
    ("down", "gap", "presses"), [(0.05, 0.29, [0, 1, 0, 1]), (0.05, 0.31, [0] * 4), (1.0, 0.05, [0] * 4)]
)
def test_taps_must_be_short_and_close(game, down, gap, presses):
    actions = game.actions(dash={"bind": "key.a", "taps": 2})
    seen = []
    for _ in range(4):
        game.v.press(Key.A)
        game.frame(down)
        seen.append(actions.presses("dash"))
        game.v.release(Key.A)
        game.frame(gap)
    assert seen == presses


def test_taps_of_different_directions_do_not_add_up(game):
    actions = game.actions(dash={"bind": "wasd", "taps": 2})
    for key, vector in ((Key.A, (0, 0)), (Key.D, (0, 0)), (Key.D, (1, 0))):
        game.v.tap(key)
        game.frame()
        assert actions.vector("dash") == vector


def test_repeat_adds_presses_at_most_one_a_frame(game):
    actions = game.actions(next={"bind": "key.a", "repeat": True})
    seen = game.frames(lambda: actions.presses("next"))
    game.v.press(Key.A)
    game.frame(0.05, times=12)
    game.frame(2)
    assert seen == [1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 1]


def test_pressed_within_buffers_a_jump_in_frames_and_steps(game):
    actions = game.actions(jump="key.a")
    steps = game.steps(lambda: actions.pressed_within("jump", 0.06))
    game.v.tap(Key.A)
    game.frame(6 / 60)
    assert steps == [True, True, True, False, False, False]
    assert actions.pressed_within("jump", 0)
    game.frame()
    assert actions.pressed_within("jump", 0.12) and not actions.pressed_within("jump", 0.11)


def test_events_keep_a_combos_order_inside_one_frame(game):
    actions = game.actions(down="key.s", forward="key.d", punch="key.j")
    for act, key in (("press", Key.S), ("press", Key.D), ("release", Key.S), ("press", Key.J)):
        getattr(game.v, act)(key)
        game.v.advance(0.002)
    game.frame()
    expected = [("down", "pressed"), ("forward", "pressed"), ("down", "released"), ("punch", "pressed")]
    assert [(event.action, event.edge) for event in actions.events] == expected
    assert actions.events[3].time - actions.events[0].time == pytest.approx(0.006)


def test_repeat_carries_on_after_a_second_binding_is_tapped(game):
    actions = game.actions(walk={"bind": "arrows", "repeat": True})
    game.v.press(Key.DOWN)
    game.v.tap(Key.RIGHT)
    game.frame()
    game.frame(0.4)
    assert actions.pressed("walk")
