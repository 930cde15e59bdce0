"""A frame's cost, ours beside the peers': `python -m benchmarks.frames keys` or, on a kernel, `pads`.

Further words choose loads and contenders by a part of their names. ROUNDS sets the number of turns.
"""

import json
import os
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.race import Worker, race
from engine_plugin import Key
from tests.rigs.pads import EV_ABS, SOUTH, Uinput, plain_pad, report
from tests.rigs.waiting import wait_for
from tests.rigs.xserver import XServer

ON_A_DESKTOP = """ours_on_pyglet ours_beside_pyglet_handlers plain_pyglet ours_on_arcade arcades_input_manager
plain_pygame ours_on_pygame ours_on_pygame_with_a_ui ours_on_tcod plain_tcod"""
WITH_PADS = "our_pads pygame_pads pyglet_pads bare_pads"
XBOX = plain_pad(name="Microsoft X-Box 360 pad", vendor=0x045E, product=0x028E, version=0x114)
RESULTS = Path("build/benchmarks")


def chosen(names):
    return [name for name in names if any(word in name for word in sys.argv[2:])] or list(names)


def focus_and_point(server, step=lambda: None, y=300):
    (window,) = wait_for(lambda: server.hands.root_property("_NET_CLIENT_LIST"), step, seconds=60)
    server.hands.focus(window)
    server.hands.move_to(window, 300, y)


def keys(cleanup):
    servers = {name: cleanup.enter_context(XServer()) for name in chosen(ON_A_DESKTOP.split())}
    workers = {name: Worker(name, server.environment, cleanup) for name, server in servers.items()}
    for name, server in servers.items():
        focus_and_point(server, workers[name].frame)

    def mouse(motions, key=True):
        def send(name, number):
            hands, is_press = servers[name].hands, key and number % 2 == 0
            workers[name].flip()
            if motions:
                hands.nudge(-1 if number % 2 else 1, 0, times=motions)
            if key:
                (hands.press if is_press else hands.release)(Key.SPACE)
            return is_press

        return send

    loads = {"idle": mouse(0, key=False), "1 kHz mouse": mouse(17), "8 kHz mouse": mouse(133)}
    for load in chosen(loads):
        yield load, race(workers, loads[load], with_other_threads=False)  # which here only draw


def move_sticks(devices, number, reports):
    """Move both sticks on both axes in each report."""
    values = [1000 * (number % 2) + 1500 * step + 1 for step in range(reports)]
    for device in devices if reports else ():
        os.write(
            device.device.fd, b"".join(report(*((EV_ABS, code, each) for code in (0, 1, 3, 4))) for each in values)
        )


def pads(cleanup):
    environment = cleanup.enter_context(XServer()).environment  # pyglet's controllers need a display
    devices = [Uinput(XBOX) for _ in range(4)]
    workers = {name: Worker(name, environment, cleanup) for name in chosen(WITH_PADS.split())}
    time.sleep(5)  # for what the contenders still load on other threads
    loads = {"4 pads, idle": 0, "4 pads at 250 Hz": 4, "4 pads at 1 kHz": 17}
    for load in chosen(loads):

        def send(name, number, reports=loads[load]):
            move_sticks(devices, number, reports)
            if is_tap := bool(reports) and number % 5 == 4:
                devices[number % len(devices)].tap(SOUTH)
            return is_tap

        yield load, race(workers, send)


def main(job):
    results = {}
    with ExitStack() as cleanup:
        for load, costs in {"keys": keys, "pads": pads}[job](cleanup):
            results[load] = costs
            print(load, flush=True)
            for name, cost in costs.items():
                print(f"  {name:30}{cost.microseconds:8.1f} µs {cost.calls:5} calls", flush=True)
    RESULTS.mkdir(parents=True, exist_ok=True)
    (RESULTS / f"{job}.json").write_text(json.dumps(results))


if __name__ == "__main__":
    main(sys.argv[1])
