"""Running contenders in turns, so that all meet the same machine."""

import os
import statistics
import subprocess
import sys
from typing import NamedTuple

ROUNDS = int(os.environ.get("ROUNDS", "30"))
WARM_UP, TURN = 2, 10  # frames; a pad's queue has overflowed while the others had their turns


class Cost(NamedTuple):
    microseconds: float
    calls: int


class Worker:
    def __init__(self, name, environment, cleanup):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        command = [sys.executable, "-m", "benchmarks.worker", name]
        self.process = cleanup.enter_context(subprocess.Popen(command, env=environment, **pipes))
        self.frame()

    def flip(self):
        """Have it show its window before the next frame. That is not timed."""
        self.process.stdin.write("flip\n")
        assert "flipped\n" in self.process.stdout

    def frame(self, measure="time"):
        """This frame's nanoseconds or calls, then totals: nanoseconds on other threads, and presses."""
        self.process.stdin.write(measure + "\n")
        line = next(line for line in self.process.stdout if line.startswith("frame "))
        return [int(word) for word in line.split()[1:]]


def race(workers, send, with_other_threads=True):
    """Each worker's mean cost a frame. `send(name, number)` makes a frame's input, and says how many presses."""
    times, background = {name: [] for name in workers}, dict.fromkeys(workers, 0)
    for _ in range(ROUNDS):
        for name, worker in workers.items():
            for number in range(WARM_UP):
                send(name, number)
                _, threads_before, presses_before = worker.frame()
            sent = 0
            for number in range(TURN):
                sent += send(name, number)
                spent, threads, presses = worker.frame()
                times[name].append(spent)
            assert presses - presses_before == sent, f"{name} saw {presses - presses_before} of {sent} presses"
            background[name] += max(0, threads - threads_before)
    costs = {}
    for name, worker in workers.items():
        calls = [(send(name, number), worker.frame("count")[0])[1] for number in range(TURN)]
        nanoseconds = statistics.mean(times[name]) + with_other_threads * background[name] / len(times[name])
        costs[name] = Cost(nanoseconds / 1000, statistics.median_high(calls))
    return costs
