"""A forked child that exits leaves the parent's window, pointer lock, drivers and recording alone."""

import subprocess
import sys

import pytest

from tests.conftest import ROOT

GAME = """
import os, sys, esper
from engine_plugin import Key, install
from engine_plugin.testing import VirtualInput
from tests.hosts.game import open_host
from tests.rigs.xserver import Hands
from tests.rigs.waiting import wait_for

host, ending, folder = sys.argv[1:]
hands = Hands(os.environ["DISPLAY"])
game = open_host(host)
plugin = install(game.window)

def driver(*_):
    try:
        while True:
            yield
    finally:
        print("the driver closed in", "the parent" if os.getpid() == parent else "the child")

def frame():
    game.pump(plugin)
    esper.process()

parent = os.getpid()
plugin.add_driver(driver)
plugin.record(folder + "/run")
wait_for(lambda: plugin.app.focused, frame)
plugin.pointer.locked = True
frame()
if os.fork() == 0:
    plugin.add_source(v := VirtualInput())
    v.tap(Key.A)
    esper.process()
    if ending == "close":
        plugin.close()
    sys.exit() if host == "pyglet" else os._exit(0)  # pygame's own exit handler would close the window
os.wait()
hands.tap(Key.A)
wait_for(lambda: plugin.keyboard.pressed(Key.A), frame)
plugin.close()
print(open(folder + "/run").read().count('"press","key.a"'), "press was recorded")
"""


@pytest.mark.parametrize(("host", "ending"), [("pyglet", "exit"), ("pyglet", "close"), ("pygame", "close")])
def test_the_parent_plays_on(hands, tmp_path, host, ending):
    command = [sys.executable, "-u", "-c", GAME, host, ending, tmp_path]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.stdout.splitlines()[-2:] == ["the driver closed in the parent", "1 press was recorded"], result.stderr
    assert "child" not in result.stdout and not result.stderr
