"""What ten times the size costs, for the jobs that should grow in step with it."""

import gc
import time

import esper

from benchmarks.calls import new_game, show
from engine_plugin import ActionMap, Actions, Key


def worlds(size):
    game = new_game()
    names = [f"{esper.current_world} {number}" for number in range(size)]

    def attach():
        for name in names:
            esper.switch_world(name)
            game.plugin.attach()

    def run():
        for _ in range(10):
            game.v.tap(Key.A)
            game.v.advance(1 / 60)
            for name in names:
                esper.switch_world(name)
                esper.process()

    return attach, run


def running_worlds(size):
    attach, run = worlds(size)
    attach()
    return run


def holds(size):
    game, controls = new_game(), ActionMap({"play": {"charge": {"bind": "key.a", "hold": 0.1}}})
    for _ in range(size):
        esper.create_entity(Actions(controls))
    game.frame()
    game.v.press(Key.A)
    return lambda: game.frame(0.2)


def consuming(size):
    game = new_game()
    actions = game.actions(step={"bind": "arrows", "grid": True})
    for _ in range(size):
        game.v.tap(Key.UP)
    game.frame()
    return lambda: [actions.direction("step") for _ in iter(lambda: actions.consume("step", 1), False)]


def seconds(prepare, size):
    job = prepare(size)
    gc.collect()
    gc.disable()  # a collection costs by all that is alive, and not by the job
    start = time.perf_counter()
    job()
    taken = time.perf_counter() - start
    gc.enable()
    esper.switch_world("default")
    for name in set(esper.list_worlds()) - {"default"}:
        esper.delete_world(name)
    return taken


JOBS = (
    ("Attaching {} worlds", lambda size: worlds(size)[0], 50),
    ("Ten frames of each of {} worlds", running_worlds, 50),
    ("A frame in which {} players' `hold`s fire", holds, 200),
    ("Consuming a frame's {} presses", consuming, 200),
)

if __name__ == "__main__":
    for what, prepare, size in JOBS:
        small, large = (min(seconds(prepare, count) for _ in range(3)) for count in (size, 10 * size))
        show(what.format(f"{10 * size:,}"), f"{large * 1000:.1f} ms, which is {large / small:.0f} times {size}'s")
