"""Where our frame goes, with the same sleep between frames. A tight loop under a profiler would mislead."""

import os
import statistics
import sys
import time
from collections import defaultdict
from contextlib import ExitStack

from benchmarks import contenders
from benchmarks.worker import SLEEP
from engine_plugin import Key
from engine_plugin.systems.action_system import ActionSystem
from engine_plugin.systems.fixed_step_system import FixedStepSystem
from engine_plugin.systems.input_system import InputSystem
from engine_plugin.systems.platform_system import PlatformSystem
from tests.rigs.xserver import XServer, wait_for

FRAMES = 200
spent, inner = defaultdict(int), [0]


def timed(name, function):
    def wrapper(*arguments):
        outer, inner[0], start = inner[0], 0, time.perf_counter_ns()
        result = function(*arguments)
        elapsed = time.perf_counter_ns() - start
        spent[name] += elapsed - inner[0]
        inner[0] = outer + elapsed
        return result

    return wrapper


def watch(name, owner, method):
    setattr(owner, method, timed(name, getattr(owner, method)))


def measure(load, frame, send):
    frame, rows = timed("esper, the game's system and its queries", frame), []
    for number in range(FRAMES):
        send(number)
        time.sleep(SLEEP)
        spent.clear()
        frame()
        rows.append(dict(spent))
    print(load)
    for name in dict.fromkeys(name for row in rows for name in row):
        print(f"  {name:42}{statistics.median(row.get(name, 0) for row in rows) / 1000:7.0f} us")


def keys(cleanup):
    server = cleanup.enter_context(XServer())
    os.environ["DISPLAY"], hands = server.name, server.hands
    from pyglet.window.xlib import XlibWindow as PygletWindow

    from engine_plugin.hosts.pyglet_xlib import XlibWindow
    from engine_plugin.sources.x11.source import X11Source

    watch("pyglet's own dispatch", PygletWindow, "dispatch_events")
    watch("reading and decoding X", X11Source, "_read")
    watch("forwarding the pointer to pyglet", XlibWindow, "_deliver")
    frame = contenders.keys_ours()
    (window,) = wait_for(lambda: hands.root_property("_NET_CLIENT_LIST"), frame)
    hands.focus(window)
    hands.move_to(window, 300, 300)
    measure("idle", frame, lambda number: None)
    measure("1 kHz mouse", frame, lambda number: (hands.nudge(number % 2 * 2 - 1, 0, 17), hands.tap(Key.SPACE)))


def pads(cleanup):
    from benchmarks.frames import XBOX, move_sticks
    from engine_plugin.sources.evdev import EvdevSource
    from tests.rigs.pads import Uinput

    watch("reading, decoding and mapping", EvdevSource, "poll")
    devices = [Uinput(XBOX) for _ in range(4)]
    measure("4 pads at 1 kHz", contenders.pads_ours(), lambda number: move_sticks(devices, number, 17))


if __name__ == "__main__":
    for system in (PlatformSystem, InputSystem, ActionSystem, FixedStepSystem):
        watch(system.__name__, system, "process")
    with ExitStack() as stack:
        {"keys": keys, "pads": pads}[sys.argv[1]](stack)
        sys.stdout.flush()
