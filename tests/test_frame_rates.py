"""The same stamped input gives the same action edges at any frame rate."""

import random

import esper
import pytest

from tests.rigs.random_play import CONDITIONS, CONTROLS, RandomPlayer
from tests.rigs.timeline import Timeline


def edges_at(fps, seed, controls):
    esper.switch_world(f"{fps} fps")
    game, rng = Timeline(), random.Random(seed)
    player = RandomPlayer(rng, game.v)
    actions = game.actions(**controls["gameplay"])
    frames, steps = game.frames(lambda: actions.events), game.steps(lambda: actions.events)
    start = game.v.clock()
    moments = [(rng.uniform(0, 9), player.disturb if rng.random() < 0.03 else player.act) for _ in range(600)]
    moments += [(number / fps, esper.process) for number in range(1, 10 * fps + 1)]
    for moment, act in sorted(moments, key=lambda each: each[0]):
        game.v.advance(start + moment - game.v.clock())
        act()
    return [[(round(time, 6), *rest) for events in seen for time, *rest in events] for seen in (frames, steps)]


@pytest.mark.parametrize("controls", [CONTROLS, CONDITIONS], ids=["timers", "conditions"])
@pytest.mark.parametrize("seed", range(10))
def test_action_edges_do_not_depend_on_the_frame_rate(seed, controls):
    first, *others = (seen for fps in (15, 60, 240) for seen in edges_at(fps, seed, controls))
    assert len(first) > 50 and others == [first] * 5
