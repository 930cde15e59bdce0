"""What the pointer's queries and a `Cursor` cost on each host, with a flip and a sleep between frames."""

import statistics
import subprocess
import sys
import time
from collections import defaultdict

import esper

from benchmarks.frames import focus_and_point
from benchmarks.worker import SLEEP
from engine_plugin import Cursor
from tests.hosts.game import Game
from tests.hosts.listening import add_pad
from tests.rigs.xserver import XServer

HOSTS = ("pyglet", "arcade", "pygame-ce", "tcod")
TARGETS = [(16 * column, 15 * row, 16, 15) for column in range(25) for row in range(20)]


def flipper(game, name):
    if name == "tcod":
        console = sys.modules["tcod"].console.Console(4, 3)
        return lambda: game.host.window.present(console)
    return sys.modules["pygame"].display.flip if "pygame" in name else game.host.window.flip


def measure(name):
    game = Game(name)
    game.bind({"use": "mouse.left"})
    pad, flip, times = add_pad(game), flipper(game, name), defaultdict(list)
    actions, pointer = game.actions, game.plugin.pointer
    game.plugin.set_viewport((320, 180))
    print("ready", flush=True)
    while not pointer.inside:
        game.frames(1)

    def timed(what, call):
        start = time.thread_time()
        call()
        times[what].append((time.thread_time() - start) * 1e6)

    def frame(what=None):
        flip()
        time.sleep(SLEEP)
        timed(what, lambda: (game.host.pump(game.plugin), esper.process()))

    for _ in range(15):
        for what in ("A frame with no cursor", "With a cursor at rest"):
            entity = esper.create_entity(*[Cursor(targets=lambda: TARGETS)] * ("at rest" in what))
            frame()
            for _ in range(10):
                frame(what)
        for number in range(20):
            pad.set(left_stick=(0.9 if number < 10 else -0.9, 0))
            frame("With a moving cursor")
        pad.set(left_stick=(0, 0))
        for way in ("right", "left") * 3:
            frame()
            pad.tap(f"dpad_{way}")
            frame("With a jump among 500 targets")
        for query, ending in (("pressed_at", 0), ("drag", 8), ("clicks", 1), ("position", 3)):
            pad.press("south")
            for number in range(ending):
                pad.set(left_stick=(0.9 * (ending > 1) * (1 if query == "drag" else -1), 0))
                frame()
                if number == ending - 1 and query == "clicks":
                    pad.release("south")
            frame(), frame()
            ask = (
                (lambda: pointer.position)
                if query == "position"
                else lambda query=query: getattr(actions, query)("use")
            )
            timed(f"`{query}`, when it has an answer", ask)
            pad.set(left_stick=(0, 0)), pad.release("south"), frame(), frame(), frame()
        timed(
            "All three, when nothing is pressed",
            lambda: (actions.pressed_at("use"), actions.clicks("use"), actions.drag("use")),
        )
        esper.delete_entity(entity, immediate=True)
    for what, found in times.items():
        if what:
            print(f"result: {what}: {statistics.median(found):.0f}")


def main():
    rows = defaultdict(list)
    for name in HOSTS:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        command = [sys.executable, "-m", "benchmarks.mouse", name]
        with XServer() as server, subprocess.Popen(command, env=server.environment, **pipes) as game:
            assert "ready\n" in game.stdout
            focus_and_point(server, y=150)
            for _, what, figure in (line.strip().split(": ") for line in game.stdout if line.startswith("result: ")):
                rows[what].append(figure)
    for what, cells in {"µs": HOSTS, "---": ["---"] * len(HOSTS), **rows}.items():
        print(f"| {' | '.join((what, *cells))} |")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
