"""`install` on machines and versions that are not the usual ones."""

import os
import subprocess
import sys

import pytest

from tests.rigs.packages import environment_with

INSTALL = "; from engine_plugin import install; plugin = install(window); import esper; esper.process(); print('ran')"


def run(opening, environment):
    return subprocess.run([sys.executable, "-c", opening + INSTALL], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    "opening",
    ["import pygame; window = pygame.display.set_mode((99, 99))", "import pyglet; window = pyglet.window.Window()"],
)
def test_it_runs_under_a_preloaded_allocator(xserver, opening):
    result = run(opening, os.environ | {"LD_PRELOAD": "libjemalloc.so.2"})
    assert result.stdout.endswith("ran\n") and "preloaded" not in result.stderr


def test_a_tcod_that_is_too_old_is_named(xserver):
    result = run(
        "import tcod; window = tcod.context.new(width=99, height=99, tileset=tcod.tileset.Tileset(8, 8))",
        environment_with("tcod==15.0.3"),
    )
    assert "needs tcod 16 or later, and this is tcod 15.0.3" in result.stderr.splitlines()[-1]
