"""A paused clock, and a flush: what the steps see afterwards."""

import gc

import pytest

from engine_plugin import Key, PadButton
from engine_plugin.components.history.edges import PRESSED, Edge, Track
from engine_plugin.components.history.log import Log
from tests.rigs.timeline import edges


def step_edges(game, actions):
    """Gives every edge that the steps have seen so far."""
    steps = game.steps(lambda: [event.edge for event in actions.events])
    return lambda: [edge for step in steps for edge in step]


def count_edges():
    gc.collect()
    return sum(isinstance(each, Edge) for each in gc.get_objects())


def pause(game, frames, during=lambda: None):
    game.plugin.clock.scale = 0
    game.frame()
    during()
    game.frame(times=frames)
    game.plugin.clock.scale = 1


@pytest.mark.parametrize("paused_frames", [2, 6, 600], ids=["fires after it", "fires at its end", "fires during it"])
def test_a_hold_begun_before_a_pause_fires_once(game, paused_frames):
    seen = step_edges(game, actions := game.actions(charge={"bind": "key.c", "hold": 0.4}))
    game.v.press(Key.C)
    game.frame(times=18)
    pause(game, paused_frames)
    game.frame(times=30)
    assert seen() == ["pressed"] and actions.step.held("charge")
    game.v.release(Key.C)
    game.frame()
    assert seen() == ["pressed", "released"]


def test_a_hold_that_fired_during_a_pause_shows_in_the_first_step_after_it(game):
    seen = step_edges(game, game.actions(charge={"bind": "key.c", "hold": 0.1}))
    game.v.press(Key.C)
    game.frame()
    pause(game, 30)
    game.frame()
    assert seen() == ["pressed"]


@pytest.mark.parametrize("paused_frames", [2, 60], ids=["due after it", "due during it"])
@pytest.mark.parametrize("options", [{"hold": 0.4}, {"repeat": True}, {"hold": 0.4, "repeat": True}], ids=str)
def test_a_timer_begun_during_a_pause_never_fires_in_a_step(game, options, paused_frames):
    seen = step_edges(game, actions := game.actions(fire={"bind": "key.c", **options}))
    in_frames = game.frames(lambda: actions.presses("fire"))
    pause(game, paused_frames, during=lambda: game.v.press(Key.C))
    game.frame(times=60)
    game.v.release(Key.C)
    game.frame()
    assert seen() == [] and sum(in_frames) > 0


def test_a_hold_that_the_steps_know_of_ends_for_them_when_its_last_binding_lets_go(game):
    seen = step_edges(game, game.actions(charge={"bind": ["key.a", "key.b"], "hold": 0.1}))
    game.v.press(Key.A)
    game.frame(times=10)
    pause(game, 10, during=lambda: game.v.press(Key.B))
    for key in (Key.A, Key.B):
        game.v.release(key)
        game.frame()
    assert seen() == ["pressed", "released"]


@pytest.mark.parametrize("options", [{}, {"hold": 0.1}], ids=str)
@pytest.mark.parametrize("let_go", [(Key.A, Key.B), (Key.B, Key.A)], ids=str)
def test_a_binding_pressed_during_a_pause_swallows_no_press_after_it(game, options, let_go):
    seen = step_edges(game, game.actions(fire={"bind": ["key.a", "key.b"], **options}))
    pause(game, 10, during=lambda: game.v.press(Key.A))
    game.v.press(Key.B)
    game.frame(times=10)
    for key in let_go:
        game.v.release(key)
        game.frame()
    assert seen() == ["pressed", "released"]


def test_a_binding_pressed_during_a_pause_does_not_stop_the_repeats(game):
    seen = step_edges(game, game.actions(fire={"bind": ["key.a", "key.b"], "repeat": True}))
    game.v.press(Key.A)
    game.frame()
    pause(game, 2, during=lambda: game.v.press(Key.B))
    game.frame(times=60)
    assert len(seen()) == 8


def test_a_tap_during_a_pause_does_not_spoil_the_double_tap_after_it(game):
    seen = step_edges(game, game.actions(dash={"bind": "key.a", "taps": 2}))
    pause(game, 1, during=lambda: game.v.tap(Key.A))
    for _ in range(2):
        game.frame(times=2)
        game.v.tap(Key.A)
    game.frame()
    assert seen() == ["pressed", "released"]


def test_a_repeat_begun_before_a_pause_goes_on_and_does_not_pile_up(game):
    actions = game.actions(fire={"bind": "key.c", "repeat": True})
    steps = game.steps(lambda: actions.presses("fire"))
    game.v.press(Key.C)
    game.frame()
    pause(game, 300)
    steps.clear()
    game.frame(times=30)
    assert max(steps) == 1 and 5 <= sum(steps) <= 6


@pytest.mark.parametrize(("paused_tap", "expected"), [(None, 1), (0, 0), (1, 0)])
def test_a_double_tap_reaches_the_steps_only_if_they_saw_both_taps(game, paused_tap, expected):
    actions = game.actions(dash={"bind": "key.c", "taps": 2})
    steps = game.steps(lambda: actions.presses("dash"))
    for number in range(2):
        if number == paused_tap:
            pause(game, 1, during=lambda: game.v.tap(Key.C))
        else:
            game.v.tap(Key.C)
        game.frame()
        pause(game, 1)
    game.frame()
    assert sum(steps) == expected


def test_a_jump_buffered_before_a_hit_stop_is_there_after_it_and_one_made_in_it_is_not(game):
    actions = game.actions(jump="key.a", dash="key.b")
    steps = game.steps(lambda: (actions.pressed_within("jump", 0.2), actions.pressed_within("dash", 0.2)))
    game.v.tap(Key.A)
    game.frame()
    pause(game, 2, during=lambda: game.v.tap(Key.B))
    game.frame()
    assert steps[-1] == (True, False)


@pytest.mark.parametrize("scale", [0, 1])
def test_old_edges_are_let_go_of_also_in_an_endless_pause(game, scale):
    virtual, _ = game.pad()
    actions = game.actions(jump="key.a", charge={"bind": "key.c", "hold": 0.1}, move="pad.left_stick")
    seen = step_edges(game, actions)
    game.v.press(Key.C)
    game.frame()
    game.plugin.clock.scale = scale
    before = count_edges()
    for number in range(5000):
        game.v.tap(Key.A)
        virtual.set(left_stick=(number % 2, 0))
        game.frame()
    assert count_edges() - before < 2000
    game.plugin.clock.scale = 1
    game.frame()
    assert seen().count("pressed") == 1 + (5000 + 2500) * scale


@pytest.mark.parametrize("change", ["flush", "layers"])
def test_old_edges_are_let_go_of_also_when_no_input_comes(game, change):
    actions = game.actions(walk="key.w", layers={"menu": {}})
    game.v.press(Key.W)
    before = count_edges()
    for number in range(2000):
        game.plugin.flush() if change == "flush" else actions.pop() if number % 2 else actions.push("menu")
        game.frame()
    assert count_edges() - before < 1000


def test_freeing_a_long_chain_of_edges_does_not_recurse():
    """A deep recursion is fatal on WebAssembly, whatever Python does about it elsewhere."""
    log, track = Log(), Track(None, "jump")
    for time in range(5000):
        log.add(track, time, PRESSED)
    del log
    assert len(track.history()) == 1


def test_a_flush_forgets_what_is_waiting_and_what_is_down_is_held_only(game):
    virtual, pad = game.pad()
    actions = game.actions(jump=["key.a", "pad.south"], charge={"bind": "key.b", "hold": 0.05}, walk="key.w")
    in_frames, in_steps = (
        watch(lambda: sum(map(actions.presses, ("jump", "charge", "walk")))) for watch in (game.frames, game.steps)
    )
    game.v.tap(Key.A)
    virtual.tap(PadButton.SOUTH)
    game.v.press(Key.B)
    game.v.press(Key.W)
    game.v.type("x")
    game.v.scroll(0, 1)
    game.plugin.flush()
    game.frame()
    assert (edges(actions, "walk"), edges(pad, "south"), game.keyboard.text) == ("held", "", "")
    assert game.pointer.scroll == (0, 0)
    game.frame(times=10)
    assert sum(in_frames) == sum(in_steps) == 0
    game.v.tap(Key.A)
    game.frame()
    assert sum(in_frames) == sum(in_steps) == 1


def test_a_flush_also_forgets_a_press_that_no_step_has_seen(game):
    steps = game.steps(lambda: game.keyboard.presses(Key.A))
    game.v.tap(Key.A)
    game.frame(0.001)
    game.plugin.flush()
    assert game.keyboard.pressed(Key.A), "the frame that is running keeps its answer"
    game.frame(times=2)
    assert steps == [0, 0]


def test_a_hold_that_the_steps_saw_is_cancelled_though_only_one_from_the_pause_still_held_it(game):
    actions = game.actions(charge={"bind": ["key.j", "key.k"], "hold": 0.05})
    steps = game.steps(lambda: [each.edge for each in actions.events])
    for scale, act, key in ((0, game.v.press, Key.J), (1, game.v.press, Key.K), (1, game.v.release, Key.K)):
        game.plugin.clock.scale = scale
        game.frame()
        act(key)
        game.frame(times=6)
    game.plugin.flush()
    game.frame(times=2)
    assert [edge for step in steps for edge in step] == ["pressed", "cancelled"]
