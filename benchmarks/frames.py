"""A frame's CPU time, ours beside the peers': `python -m benchmarks.frames keys` or, on a kernel, `pads`."""

import json
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from engine_plugin import Key
from tests.rigs.pads import EV_ABS, SOUTH, Uinput, plain_pad, report
from tests.rigs.xserver import XServer, wait_for

NAMES = ("ours", "pygame", "pyglet")
ROUNDS, WARM_UP, FRAMES = int(os.environ.get("ROUNDS", "10")), 4, 30
XBOX = plain_pad(name="Microsoft X-Box 360 pad", vendor=0x045E, product=0x028E, version=0x114)
RESULTS = Path("build/benchmarks")


class Worker:
    def __init__(self, name, environment, cleanup):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        command = [sys.executable, "-m", "benchmarks.worker", name]
        self.process = cleanup.enter_context(subprocess.Popen(command, env=environment, **pipes))
        self.frame()

    def frame(self):
        """Nanoseconds in this frame, then totals: nanoseconds on other threads, and presses."""
        self.process.stdin.write("\n")
        line = next(line for line in self.process.stdout if line.startswith("frame "))
        return [int(word) for word in line.split()[1:]]


def race(workers, send):
    """Median microseconds a frame for each worker. They take turns, so that all meet the same machine."""
    times, background = {name: [] for name in workers}, dict.fromkeys(workers, 0)
    for _ in range(ROUNDS):
        for name, worker in workers.items():
            for number in range(WARM_UP):  # a pad's queue has overflowed while the others had their turns
                send(name, number)
                _, threads_before, presses_before = worker.frame()
            sent = 0
            for number in range(FRAMES):
                sent += send(name, number)
                spent, threads, presses = worker.frame()
                times[name].append(spent)
            assert presses - presses_before == sent, f"{name} saw {presses - presses_before} of {sent} presses"
            background[name] += max(0, threads - threads_before)
    return {name: (statistics.median(each) + background[name] / len(each)) / 1000 for name, each in times.items()}


def keys(cleanup):
    servers = {name: cleanup.enter_context(XServer()) for name in NAMES}
    workers = {name: Worker(f"keys_{name}", server.environment, cleanup) for name, server in servers.items()}
    for name, server in servers.items():
        (window,) = wait_for(lambda server=server: server.hands.root_property("_NET_CLIENT_LIST"), workers[name].frame)
        server.hands.focus(window)
        server.hands.move_to(window, 300, 300)

    for load, motions in (("idle", 0), ("1 kHz mouse, and key presses", 17), ("8 kHz mouse, and key presses", 133)):

        def send(name, number, motions=motions):
            if motions:
                servers[name].hands.nudge(-1 if number % 2 else 1, 0, times=motions)
                servers[name].hands.tap(Key.SPACE)
            return bool(motions)

        yield load, race(workers, send)


def move_sticks(devices, number, reports):
    values = [1000 * (number % 2) + 1500 * step + 1 for step in range(reports)]
    for device in devices if reports else ():
        os.write(
            device.device.fd, b"".join(report(*((EV_ABS, code, each) for code in (0, 1, 3, 4))) for each in values)
        )


def pads(cleanup):
    environment = cleanup.enter_context(XServer()).environment  # pyglet's controllers need a display
    devices = []
    for count in (1, 4):
        devices += [Uinput(XBOX) for _ in range(count - len(devices))]
        with ExitStack() as running:
            workers = {name: Worker(f"pads_{name}", environment, running) for name in NAMES}
            for load, reports in (("idle", 0), ("sticks at 250 Hz", 4), ("sticks at 1 kHz", 17)):

                def send(name, number, reports=reports, devices=tuple(devices)):
                    move_sticks(devices, number, reports)
                    if reports and number % 5 == 0:
                        devices[number % len(devices)].tap(SOUTH)
                        return 1
                    return 0

                yield f"{count} pad{'s' * (count > 1)}, {load}", race(workers, send)


def main(job):
    results = {}
    with ExitStack() as cleanup:
        for load, times in {"keys": keys, "pads": pads}[job](cleanup):
            results[load] = times
            print(f"{load:32}", *(f"{name} {time:7.1f} us " for name, time in times.items()), flush=True)
    RESULTS.mkdir(parents=True, exist_ok=True)
    (RESULTS / f"{job}.json").write_text(json.dumps(results))


if __name__ == "__main__":
    main(sys.argv[1])
