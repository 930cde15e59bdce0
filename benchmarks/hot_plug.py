"""What a pad adds to start-up, and the CPU time of the frames in which one comes and goes. It needs uinput."""

import statistics
import subprocess
import sys
import time

import esper

from benchmarks.frames import XBOX
from benchmarks.worker import SLEEP
from engine_plugin import ActionMap, Actions, install
from tests.rigs.pads import Uinput
from tests.rigs.random_play import CONTROLS

START = """
import time
start = time.perf_counter()
import engine_plugin
engine_plugin.install()
print(time.perf_counter() - start)
"""


def start_up():
    return statistics.median(float(subprocess.check_output([sys.executable, "-c", START])) for _ in range(5))


def frames_until(condition):
    times = []
    while not times or not condition():
        time.sleep(SLEEP)
        start = time.thread_time()
        esper.process()
        times.append((time.thread_time() - start) * 1e6)
    return times


if __name__ == "__main__":
    alone, device = start_up(), Uinput(XBOX)
    print(f"import and install() with a pad take {start_up() / alone:.2f} times as long as with none")
    device.unplug()
    plugin, worst = install(), {"plug": [], "unplug": []}
    esper.create_entity(Actions(ActionMap(CONTROLS)))
    idle = statistics.median(frames_until(lambda: plugin.clock.tick > 200))
    for _ in range(20):
        device = Uinput(XBOX)
        worst["plug"].append(max(frames_until(lambda: plugin.gamepads)))
        device.unplug()
        worst["unplug"].append(max(frames_until(lambda: not plugin.gamepads)))
    print(
        f"idle {idle:.0f} us;",
        *(f"worst frame of a {name}: {statistics.median(each):.0f} us;" for name, each in worst.items()),
    )
