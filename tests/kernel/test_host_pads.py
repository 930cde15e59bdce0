"""The sources of pads that Windows and macOS use, chosen explicitly."""

import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.rigs.sdl import HEADLESS

GAME = """
import esper
from engine_plugin import PadButton, install
from tests.rigs.pads import Uinput, plain_pad
from tests.rigs.waiting import wait_for

device = Uinput(plain_pad(name="Microsoft X-Box 360 pad", vendor=0x045E, product=0x028E, version=0x114))
{setup}
plugin = install(sources=[Pads()])

def until(condition):
    return wait_for(condition, lambda: ({pump}, esper.process()), seconds=30)

(pad,) = until(lambda: plugin.gamepads)
assert (pad.vendor, pad.left_trigger) == (0x045E, 0)
for code, value in ((1, "min"), (5, "max"), (16, "min")):
    device.move(code, value)
device.tap(304)
until(lambda: pad.pressed(PadButton.SOUTH))
until(lambda: pad.left_stick.y > 0.99 and pad.right_trigger > 0.99 and pad.held(PadButton.DPAD_LEFT))
assert not pad.held(PadButton.SOUTH) and not pad.held(PadButton.DPAD_RIGHT)
device.unplug()
until(lambda: not pad.connected or pad.released(PadButton.DPAD_LEFT))
assert pad.cancelled(PadButton.DPAD_LEFT)
assert not pad.held(PadButton.DPAD_LEFT) and pad.left_stick == (0, 0)
"""
HOSTS = {
    "pygame": (
        "import pygame; pygame.display.init(); from engine_plugin.hosts.pygame_pads import PygamePads as Pads",
        "plugin.feed(pygame.event.get())",
    ),
    "tcod": (
        "import tcod.event; from engine_plugin.hosts.tcod_pads import TcodPads as Pads",
        "plugin.feed(tcod.event.get())",
    ),
    "bundled": ("from engine_plugin.hosts.sdl.bundled_pads import BundledPads as Pads", "None"),
    "pyglet": (
        "import pyglet; pyglet.options.shadow_window = False\n"
        "from engine_plugin.hosts.pyglet_pads import PygletPads as Pads",
        "pyglet.app.platform_event_loop.step(0.01), pyglet.clock.tick()",
    ),
}


def play(code):
    command = [sys.executable, "-c", code]
    result = subprocess.run(command, cwd=ROOT, env=os.environ | HEADLESS, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("host", HOSTS)
def test_a_hosts_own_pad_reads_right_and_unplugs(host, request):
    setup, pump = HOSTS[host]
    if host == "pyglet":
        request.getfixturevalue("xserver")
    play(GAME.format(setup=setup, pump=pump))


MOTION = """
import esper
from engine_plugin import install
from tests.rigs.sony import DualSense
from tests.rigs.waiting import wait_for

device = DualSense().plug()
try:
    wait_for(lambda: device.bar)
    {setup}
    plugin, turned = install(sources=[Pads()]), []

    def frame():
        {pump}
        esper.process()
        turned.extend(pad.motion.turned.y for pad in plugin.gamepads if pad.motion)

    wait_for(lambda: turned, frame, seconds=30)
    for rate, times in ((0, 2), (90, 50), (0, 2)):
        device.sample((0, rate, 0), times=times, between=frame)
    drift = plugin.gamepads[0].motion.gyro.y * 0.212
    assert abs(sum(turned) - drift - 0.314) < 0.001, sum(turned)
finally:
    device.unplug()
"""


@pytest.mark.parametrize("host", ["tcod", "bundled"])
def test_a_gyro_through_sdl(host):
    setup, pump = HOSTS[host]
    play(MOTION.format(setup=setup, pump=pump))
