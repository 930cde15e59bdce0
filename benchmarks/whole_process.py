"""The share of a core that a whole game takes under `pyglet.app.run`, at 60 frames a second and drawing nothing."""

import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.frames import focus_and_point
from tests.rigs.xserver import XServer

GAME = """
import esper, pyglet
from benchmarks import contenders

frame = contenders.{name}()  # which keeps the window alive
pyglet.clock.schedule_interval(esper.process, 1 / 60)
pyglet.app.run(None)
"""
NAMES = ("ours_on_pyglet", "plain_pyglet")
TURNS, SECONDS = 5, 1.0


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def share_of_a_core(game, hands, rate):
    before, start, sent = cpu_seconds(game), time.monotonic(), 0
    while (elapsed := time.monotonic() - start) < SECONDS:
        if due := int(elapsed * rate) - sent:
            hands.nudge(1 if int(elapsed * 100) % 2 else -1, 0, times=due)
            sent += due
        time.sleep(0.0005)
    return (cpu_seconds(game) - before) / elapsed


def main(cleanup):
    games = {}
    for name in NAMES:
        server = cleanup.enter_context(XServer())
        game = subprocess.Popen([sys.executable, "-c", GAME.format(name=name)], env=server.environment)
        cleanup.callback(game.kill)
        focus_and_point(server)
        games[name] = game, server.hands
    time.sleep(1)
    print("| mouse | with the plugin | plain pyglet |\n|---|---|---|")
    for load, rate in (("still", 0), ("1 kHz", 1000), ("8 kHz", 8000)):
        turns = [[share_of_a_core(*games[name], rate) for name in NAMES] for _ in range(TURNS)]
        print(f"| {load} |", *(f"{statistics.median(shares):.1%} |" for shares in zip(*turns, strict=True)), flush=True)


if __name__ == "__main__":
    with ExitStack() as stack:
        main(stack)
