"""`pyinstaller game.py`, with no flags, on each host. The builds are slow, so scripts/test-platforms runs these."""

import os
import subprocess
import sys

import pytest

from engine_plugin import Key
from tests.conftest import ROOT

WINDOWS = {
    "pyglet": ("import pyglet; window = pyglet.window.Window()", "window.dispatch_events()"),
    "arcade": ("import arcade; window = arcade.Window()", "window.dispatch_events()"),
    "pygame": ("import pygame; window = pygame.display.set_mode((99, 99))", "plugin.feed(pygame.event.get())"),
    "tcod": ("import tcod.context; window = tcod.context.new(width=99, height=99)", "plugin.wait(0)"),
}
GAME = """
import sys, time, esper
from engine_plugin import ActionMap, Actions, install
window = None
if "--pads-only" not in sys.argv:
    {}
plugin = install(window)
esper.create_entity(actions := Actions(ActionMap({{"gameplay": {{"jump": ["key.w", "pad.west"]}}}})))
print("ready", flush=True)
while not actions.pressed("jump"):
    time.sleep(0.01)
    window and {}
    esper.process()
print("jumped", plugin.keyboard.label("w"), *(pad.device.mapping for pad in plugin.gamepads))
"""
WITH_A_PAD = """
import subprocess, sys
from benchmarks.frames import XBOX
from tests.rigs.pads import Uinput
pad = Uinput(XBOX)
for path in sys.argv[1:]:
    with subprocess.Popen([path, "--pads-only"], stdout=subprocess.PIPE, text=True) as game:
        game.stdout.readline()
        pad.tap(307)
        print(game.stdout.read(), end="")
"""


@pytest.fixture(scope="module")
def builds(tmp_path_factory, xserver):
    folder = tmp_path_factory.mktemp("frozen")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder / "site", ROOT], check=True
    )
    for host, lines in WINDOWS.items():
        (folder / f"{host}_game.py").write_text(GAME.format(*lines))
        command = [sys.executable, "-m", "PyInstaller", f"{host}_game.py"]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder / "site")}, check=True)
    return {host: folder / "dist" / f"{host}_game" / f"{host}_game" for host in WINDOWS}


@pytest.mark.parametrize("host", WINDOWS)
def test_keys_arrive_by_position_and_nothing_is_logged(builds, hands, host, request):
    hands.set_layout("fr")
    request.addfinalizer(lambda: hands.set_layout("us"))
    with subprocess.Popen([builds[host]], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as game:
        try:
            assert "ready\n" in game.stdout, game.stderr.read()
            hands.focus(hands.root_property("_NET_CLIENT_LIST")[-1])
            hands.tap(Key.W)
            output, errors = game.communicate(timeout=30)
        finally:
            game.kill()
    assert output == "jumped Z\n" and "input source" not in errors


def test_a_pad_is_read_through_its_mapping_row(builds):
    command = ["scripts/with-kernel", sys.executable, "-c", WITH_A_PAD, *builds.values()]
    output = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"WITH_KERNEL_TIMEOUT": "200"}, text=True)
    assert output.splitlines() == ["jumped W pyglet's database"] * len(builds)


@pytest.mark.parametrize("host", ["pygame", "tcod", "pyglet"])
def test_a_build_carries_no_other_host(builds, host):
    modules = (builds[host].parents[2] / "build" / f"{host}_game" / "PYZ-00.toc").read_text()
    assert [each for each in ("pygame", "tcod", "pyglet") if f"('{each}'," in modules] == [host]
