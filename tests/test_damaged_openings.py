"""An opening that is still JSON, but says something impossible, is refused or plays. It never breaks a frame."""

import copy
import json
import os
import random
from contextlib import suppress

import esper
import pytest

from engine_plugin import ActionMap, Actions, RecordingError, Replay, install
from tests.rigs.random_play import CONDITIONS, CONTROLS, RandomPlayer
from tests.rigs.timeline import Timeline
from tests.rigs.transcript import transcribe

ROUNDS = int(os.environ.get("FUZZ", "600")) // 10
ODD = [None, -1, 0, 1, 2, 7, 99, 0.5, -1e9, 1e9, True, "", "nothing", "pressed", "key.w", "move", "connected", []]


def record(path, seed, controls):
    game, rng = Timeline(), random.Random(seed)
    player = RandomPlayer(rng, game.v)
    esper.create_entity(Actions(ActionMap(controls)))
    for number in range(46):
        if number == 40:
            game.plugin.record(path)
        game.plugin.clock.scale = not 34 < number < 42 - seed % 8
        for _ in range(5):
            player.disturb() if rng.random() < 0.02 else player.act()
        game.frame(0.01)
    game.plugin.close()
    return path.read_text().splitlines(keepends=True)


def places(node):
    """Each list with each index into it."""
    for index, child in enumerate(node) if isinstance(node, list) else ():
        yield node, index
        yield from places(child)


def damage(opening, rng):
    spots = list(places(opening))
    node, index = rng.choice(spots)
    other, other_index = rng.choice([spot for spot in spots if type(spot[0][spot[1]]) is type(node[index])])
    node[index : index + 1] = rng.choice(
        [[rng.choice(ODD)], [copy.deepcopy(other[other_index])], [], [node[index]] * 2]
    )


def play(path, controls):
    with install(sources=[replay := Replay(path)]) as plugin:
        esper.create_entity(actions := Actions(ActionMap(controls)))
        transcribe(plugin, [])
        while not replay.finished:
            esper.process()
            plugin.clock.scale = 1
            (
                bytes(actions.snapshot()),
                [(actions.consume(name, 9), actions.aim(name, (0, 0))) for name in controls["gameplay"]],
            )


@pytest.mark.parametrize("seed", range(8))
def test_it_is_refused_or_plays(tmp_path, seed):
    rng, controls, path = random.Random(seed), CONDITIONS if seed % 2 else CONTROLS, tmp_path / "run"
    header, opening, *frames = record(path, seed, controls)
    played = 0
    for number in range(ROUNDS):
        damage(damaged := json.loads(opening), rng)
        path.write_text("".join([header, json.dumps(damaged), "\n", *frames]))
        esper.switch_world(str(number))
        with suppress(RecordingError):
            play(path, controls)
            played += 1
    assert 0 < played < ROUNDS


def test_a_timer_that_belongs_to_nothing_is_refused_at_once(tmp_path):
    header, opening, *frames = record(path := tmp_path / "run", 0, CONTROLS)
    bindings = (damaged := json.loads(opening))[2][0][7][0][3]
    bindings.append([["jump", ["key.space"], [], 0, 1], [], [[0.1, 0.1, False]], True, 0.5, None])
    path.write_text("".join([header, json.dumps(damaged), "\n", *frames]))
    with pytest.raises(RecordingError, match=r"run: line 2: the opening is damaged"):
        Replay(path)


def test_a_press_from_the_future_or_a_count_below_zero_is_refused_at_once(tmp_path):
    header, opening, *frames = record(path := tmp_path / "run", 0, CONTROLS)
    future, negative = json.loads(opening), json.loads(opening)
    future[0][-1][0] = 1e9
    negative[2][0][7][0][11].append([False, "jump", 0.1, -7])
    for damaged in (future, negative):
        path.write_text("".join([header, json.dumps(damaged), "\n", *frames]))
        with pytest.raises(RecordingError, match=r"run: line 2: the opening is damaged"):
            Replay(path)
