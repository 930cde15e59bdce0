"""What menus and prompts cost, on pygame-ce with a flip and a sleep between frames."""

import statistics
import subprocess
import sys
import time

import esper

from benchmarks.frames import focus_and_point
from benchmarks.worker import SLEEP
from engine_plugin import ActionMap, Actions, ControlsMenu, Menu, glyph
from tests.hosts.game import Game
from tests.hosts.listening import add_pad
from tests.rigs.xserver import XServer

GRID = {number: (10 * (number % 40), 12 * (number // 40), 10, 12) for number in range(1000)}
CONTROLS = {"move": ["wasd", "pad.left_stick"], "jump": ["key.space", "pad.south"], "back": ["key.escape", "pad.east"]}


def timed(call, times=1):
    start = time.thread_time()
    for _ in range(times):
        call()
    return (time.thread_time() - start) * 1e6 / times


def measure():
    game = Game("pygame-ce")
    game.bind(CONTROLS)
    pad, actions = add_pad(game), game.actions
    print("ready", flush=True)
    while not game.plugin.pointer.inside:
        game.frames(1)

    def frame():
        sys.modules["pygame"].display.flip()
        time.sleep(SLEEP)
        return timed(lambda: (game.host.pump(game.plugin), esper.process()))

    def with_menu(items, measured):
        entity = esper.create_entity(*[Menu(items)] * bool(items))
        frame(), frame()
        times = [measured(number) for number in range(10)]
        esper.delete_entity(entity, immediate=True)
        return times

    def move(number):
        pad.tap(("dpad_down", "dpad_right")[number % 2])
        return frame()

    idle = [[with_menu(items, lambda _: frame()) for items in ([], GRID)] for _ in range(30)]
    without, beside = (statistics.median(time for turn in idle for time in turn[side]) for side in (0, 1))
    big = Actions(ActionMap({"play": {f"action_{n}": f"joy.button_{n}" for n in range(200)}}))
    first_of_all = timed(lambda: glyph("key.q"))
    firsts = [timed(lambda c=c: glyph(c, "xbox")) for c in ("pad.south", "pad.left_stick_up", "key.space", "wasd")]
    formatting = timed(lambda: actions.format("{move} to walk, {jump} to jump, {back} to go back"), 5000)
    making = timed(lambda: ControlsMenu(big, None).rows)
    results = {
        "An idle frame with a menu, against one without": f"{beside / without:.2f} times",
        "A frame with a move among 1,000 rectangles": f"{statistics.median(with_menu(GRID, move)):.0f} µs",
        "`format` with three actions, in a tight loop": f"{formatting:.1f} µs",
        "A cached `actions.glyph`, in a tight loop": f"{timed(lambda: actions.glyph('jump'), 20000):.1f} µs",
        "Drawing a glyph of 32 pixels, at worst": f"{max(firsts) / 1000:.1f} ms",
        "The very first, which imports Pillow and loads its font": f"{first_of_all / 1000:.0f} ms",
        "Making a `ControlsMenu` and its rows, for 200 actions": f"{making / 1000:.1f} ms",
    }
    print(*(f"| {what} | {figure} |" for what, figure in results.items()), sep="\n")


def main():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    command = [sys.executable, "-m", "benchmarks.menus", "measure"]
    with XServer() as server, subprocess.Popen(command, env=server.environment, **pipes) as game:
        assert "ready\n" in game.stdout
        focus_and_point(server, y=150)
        print("| what | figure |\n|---|---|\n" + game.stdout.read())


if __name__ == "__main__":
    measure() if sys.argv[1:] else main()
