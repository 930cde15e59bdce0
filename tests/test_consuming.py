"""`consume` reaches every press of a view, at least 32 earlier ones, and none that the view did not show."""

import copy
import pickle
import random

import pytest

from engine_plugin import ActionMap, Actions, Key

ARROWS = {Key.UP: (0, 1), Key.DOWN: (0, -1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}


def drain(actions, action, within):
    return [actions.direction(action) for _ in iter(lambda: actions.consume(action, within), False)]


def test_each_notch_of_one_scroll_is_a_press_of_its_own(game):
    actions = game.actions(next="mouse.wheel_up")
    game.v.scroll(0, 3)
    game.frame()
    assert actions.consume("next")
    game.frame()
    assert len(drain(actions, "next", 1)) == 2


def test_every_press_of_a_frame_is_reached_however_many(game):
    actions, keys = game.actions(step={"bind": "arrows", "grid": True}), random.Random(0).choices(list(ARROWS), k=1500)
    for key in keys:
        game.v.tap(key)
    game.frame()
    assert drain(actions, "step", 0) == [ARROWS[key] for key in keys]


@pytest.mark.parametrize("driven", [False, True])
def test_the_last_32_presses_are_kept_with_their_ways_through_every_trim(game, driven):
    live, rng = game.actions(step={"bind": "arrows", "grid": True}), random.Random(0)
    actions = Actions(live.map, driven=True) if driven else live
    for _ in range(25):
        keys = rng.choices(list(ARROWS), k=32)
        for key in keys:
            for act in (game.v.press, game.v.release):
                act(key)
                game.frame()
                if driven:
                    actions.apply(live.snapshot())
        actions = pickle.loads(pickle.dumps(copy.deepcopy(actions))) if driven and rng.random() < 0.3 else actions
        assert drain(actions, "step", 60) == [ARROWS[key] for key in keys]


@pytest.mark.parametrize("seed", range(30))
def test_the_steps_can_consume_just_the_presses_that_they_showed(game, seed):
    rng, owed, is_time = random.Random(seed), [0], [False]
    actions = game.actions(fire={"bind": ["key.a", "key.b"], **rng.choice([{}, {"repeat": True}, {"hold": 0.05}])})

    def step():
        if actions.cancelled("fire"):  # which voids the earlier ones, for this step
            drain(actions, "fire", 999)
            owed[0] = None
        elif owed[0] is not None:
            owed[0] += actions.presses("fire")
        if is_time[0] and not actions.cancelled("fire"):
            consumed = len(drain(actions, "fire", 999))
            assert owed[0] is None or min(32, owed[0]) <= consumed <= owed[0]
            owed[0] = 0

    game.steps(step)
    for _ in range(300):
        rng.choice([game.v.press, game.v.press, game.v.release, game.v.tap])(rng.choice([Key.A, Key.B]))
        game.plugin.clock.scale, is_time[0] = int(rng.random() < 0.7), rng.random() < 0.1
        game.frame(0.05, times=rng.choice([1, 1, 15]))


def test_a_press_from_before_a_flush_is_not_reached(game):
    actions = game.actions(jump="key.a")
    game.v.tap(Key.A)
    game.plugin.flush()
    game.frame()
    assert not actions.consume("jump", 9)


def test_a_driven_player_keeps_few_edges_however_long_it_plays():
    actions = Actions(ActionMap({"play": {"fire": "key.a"}}), driven=True)
    for tick in range(5000):
        actions.drive({"fire": tick % 2 == 0})
    assert len(pickle.dumps(actions)) < 20_000 and len(drain(actions, "fire", 999)) in range(32, 200)


def test_the_repeats_of_a_pause_stay_out_of_reach_however_many_pauses_follow(game):
    actions = game.actions(fire={"bind": "key.a", "repeat": True})
    shown = game.steps(lambda: actions.presses("fire"))
    game.v.press(Key.A)
    for frames_paused in [200] + [1] * 40:
        game.plugin.clock.scale = 1
        game.frame()
        game.plugin.clock.scale = 0
        game.frame(times=frames_paused)
    consumed = game.steps(lambda: len(drain(actions, "fire", 99)))
    game.plugin.clock.scale = 1
    game.frame()
    assert 0 < sum(consumed) <= sum(shown)
