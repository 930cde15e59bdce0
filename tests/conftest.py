import atexit
import ctypes
import os
import sys
from pathlib import Path

import esper
import pytest

from engine_plugin import Plugin
from tests.rigs.timeline import Timeline

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

if sys.platform == "win32":  # or a child would start Wine's desktop, which then keeps that child's pipes open
    ctypes.windll.user32.GetDesktopWindow()


@pytest.fixture(autouse=True)
def clean_slate(request, tmp_path, monkeypatch):
    """A new world and config folder for each test, and no plugin left open after it."""
    for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "config"))
    for name in [name for name in os.environ if name.startswith("SDL_GAMECONTROLLER")]:
        monkeypatch.delenv(name)
    closers, register = [], atexit.register

    def note(function, *args, **kwargs):
        if isinstance(getattr(function, "__self__", None), Plugin):
            closers.append(function)
        return register(function, *args, **kwargs)

    monkeypatch.setattr(atexit, "register", note)
    esper.switch_world("test")
    yield
    for close in closers:
        close()
    esper.switch_world("default")
    for name in set(esper.list_worlds()) - {"default"}:
        esper.delete_world(name)


@pytest.fixture
def game():
    return Timeline()


@pytest.fixture(scope="session")
def xserver():
    from tests.rigs.xserver import XServer

    server = XServer()
    os.environ["DISPLAY"] = server.name
    # Not before the end: Xlib ends the process that loses its display, and pyglet never closes its own.
    atexit.register(server.__exit__)
    return server


@pytest.fixture
def hands(xserver):
    yield xserver.hands
    xserver.hands.let_go()


def shared(name):
    """A path in the outside test data, which is not part of the project."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is absent")
    return SHARED / name
