"""What snapshots, driven actions and the conditions cost."""

import copy
import random
import statistics
import time

import esper

from benchmarks.calls import frames_side_by_side, new_game, resident_megabytes, seconds, show
from benchmarks.worker import SLEEP
from engine_plugin import ActionMap, Actions, InputQueue, Key

FIGHT = ActionMap.load("examples/fight.toml")
KEYS = (Key.W, Key.A, Key.S, Key.D, Key.U, Key.J)
FRAME, REDONE = 1 / 60, 8


def played(ticks, seed):
    """The snapshots of a busy player, who presses or releases a key in every third tick."""
    game, rng, snapshots = new_game(), random.Random(seed), []
    esper.create_entity(actions := Actions(FIGHT))
    for _ in range(ticks):
        if rng.random() < 1 / 3:
            key = rng.choice(KEYS)
            (game.v.release if game.keyboard.held(key) else game.v.press)(key)
        game.frame()
        snapshots.append(actions.snapshot())
    return actions, snapshots


def cold(call, times=200):
    """Median microseconds, with a sleep before each call."""
    return statistics.median(time.sleep(SLEEP) or seconds(call, 1) for _ in range(times)) * 1e6


def rollback(inputs):
    queue, saved, ticks = InputQueue(FIGHT, 2), {0: [Actions(FIGHT, driven=True) for _ in inputs]}, iter(range(10**6))
    for player, snapshots in enumerate(inputs):
        for tick, snapshot in enumerate(snapshots):
            queue.add(player, tick, snapshot)

    def frame():
        first = next(ticks)
        players = saved[first]
        for tick in range(first, first + REDONE):
            saved[tick] = [copy.deepcopy(each) for each in players]
            for actions, snapshot in zip(players, queue.get(tick), strict=True):
                actions.apply(snapshot)

    taken = cold(frame, 400)
    show(
        "Two driven players, saved in every tick, with 8 ticks redone", f"{taken:.0f} µs, or {taken / FRAME / 1e4:.1f}%"
    )


def soak(snapshots):
    queue, actions, readings = InputQueue(FIGHT, 1), Actions(FIGHT, driven=True), []
    for tick in range(1_000_001):
        queue.get(tick)
        queue.add(0, tick, snapshots[tick % len(snapshots)])
        queue.redo_from()
        actions = copy.deepcopy(actions)
        actions.apply(*queue.get(tick))
        actions.consume("punch", 0.1)
        queue.forget(tick)
        if tick in (100_000, 1_000_000):
            readings.append(resident_megabytes())
    show("Memory after 100,000 and 1,000,000 driven ticks", "{:.1f} and {:.1f} MB".format(*readings))


def conditions():
    def game_with(**actions):
        game = new_game()
        game.actions(**{"move": "wasd", "punch": "key.u"} | actions)
        return esper.current_world, game, lambda: (game.v.tap(Key.D), game.v.tap(Key.U))

    moves = {f"move {n}": {"sequence": ["move.down", *["move.forward"] * (1 + n % 3), "punch"]} for n in range(20)}
    games = {
        "`opposite`": game_with(move={"bind": "wasd", "opposite": "last"}),
        "`grid`": game_with(move={"bind": "wasd", "grid": True}),
        "`tap`": game_with(punch={"bind": "key.u", "tap": 0.2}),
        "`toggle`": game_with(punch={"bind": "key.u", "toggle": True}),
        "`together`": game_with(throw={"bind": "key.u + key.j", "together": 0.05}),
        "20 sequences": game_with(**moves),
    }
    plain, *others = frames_side_by_side(game_with(), *games.values())
    for name, taken in zip(games, others, strict=True):
        show(f"{name}, against a plain frame with two taps", f"{taken / plain:.2f} times")


if __name__ == "__main__":
    (local, first), (_, second) = played(500, 1), played(500, 2)
    data, bot = bytes(first[-1]), Actions(FIGHT, driven=True)
    show("`snapshot` and `bytes`, of the fighter's actions", f"{cold(lambda: bytes(local.snapshot())):.0f} µs")
    show("`decode`", f"{cold(lambda: FIGHT.decode(data)):.0f} µs")
    show("`drive`", f"{cold(lambda: bot.drive({'move': (random.random(), 1), 'punch': random.random() < 0.2})):.0f} µs")
    rollback((first, second))
    conditions()
    soak(first)
