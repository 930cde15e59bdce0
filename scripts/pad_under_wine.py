"""Play a uinput pad into a pyglet game and a pygame game under Wine. It takes minutes, so CI does not run it.

Run scripts/test-platforms once, install libsdl2-2.0-0, and then: scripts/with-kernel python -m scripts.pad_under_wine
"""

import subprocess
import time

from benchmarks.frames import XBOX
from tests.rigs.pads import SOUTH, Uinput
from tests.rigs.xserver import XServer

HOSTS = {
    "pyglet": "import pyglet; window = pyglet.window.Window(); pump = window.dispatch_events",
    "pygame": "import pygame; window = pygame.display.set_mode((9, 9)); pump = lambda: plugin.feed(pygame.event.get())",
}
GAME = """
import time, esper
from engine_plugin import install
plugin = install(window, background=True)
def until(condition):
    end = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < end, [(pad.left_stick, pad.right_trigger) for pad in plugin.gamepads]
        time.sleep(0.02); pump(); esper.process()
until(lambda: plugin.gamepads)
pad = plugin.gamepads[0]
print(pad.device, pad.battery, "triggers", pad.left_trigger, pad.right_trigger, "\\nready", flush=True)
until(lambda: pad.pressed("south"))
until(lambda: pad.left_stick.y > 0.9 and pad.right_trigger > 0.9 and pad.held("dpad_left"))
print("passed", flush=True)
"""


def play(host, environment):
    device, command = Uinput(XBOX), ["scripts/with-windows", "python", "-c", HOSTS[host] + GAME]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as game:
        for line in game.stdout:
            print(host, line, end="", flush=True)
            if line.strip() == "ready":
                for code, value in ((1, -9000), (5, 90), (1, "min"), (5, "max"), (16, "min")):
                    time.sleep(1)
                    device.move(code, value)
                device.key(SOUTH, 1)
    device.unplug()


if __name__ == "__main__":
    with XServer() as server:
        for name in HOSTS:
            play(name, server.environment | {"SDL_JOYSTICK_DISABLE_UDEV": "1"})
