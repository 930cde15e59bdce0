"""Builds for Windows, made and run under Wine. The pad is a virtual one of the SDL that the host has loaded."""

import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.hosts.platforms import WITH_WINDOWS

HOSTS = {
    "pygame": ("import pygame; window = pygame.display.set_mode((99, 99))", "SDL2.dll"),
    "tcod": ("import tcod.context; window = tcod.context.new(width=99, height=99)", "SDL3.dll"),
}
GAME = """
import ctypes, struct, esper
from engine_plugin import ActionMap, Actions, install
{opening}
find = ctypes.WinDLL("kernel32").GetModuleHandleW
find.restype = ctypes.c_void_p
sdl, is_3 = ctypes.CDLL("the host's", handle=find("{library}")), "3" in "{library}"
plugin = install(window)
esper.create_entity(actions := Actions(ActionMap({{"gameplay": {{"jump": "pad.south"}}}})))
sdl.SDL_SetClipboardText(b"pasted")
if is_3:
    description = struct.pack("=I6H", 136, 1, 0, 0, 0, 6, 15).ljust(136, b"\\0")
    number, open_it = sdl.SDL_AttachVirtualJoystick(description), sdl.SDL_GetJoystickFromID
else:
    number = sdl.SDL_JoystickGetDeviceInstanceID(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0))
    open_it = sdl.SDL_JoystickFromInstanceID
open_it.restype, presses = ctypes.c_void_p, 0
for frame in range(100):
    if frame == 50:
        press = sdl.SDL_SetJoystickVirtualButton if is_3 else sdl.SDL_JoystickSetVirtualButton
        press(ctypes.c_void_p(open_it(number)), 0, 1)
    plugin.wait(0.01)
    esper.process()
    presses += actions.presses("jump")
print("result", presses, plugin._platform.read_clipboard(), flush=True)
"""
# Wine's own C library lacks a function that numpy needs, so the build is given Python's.
RUN = """
import shutil, subprocess, sys
shutil.copy(sys.prefix + "/ucrtbase.dll", "dist/game")
subprocess.run("dist/game/game.exe")
"""


def on_windows(*arguments, folder):
    return subprocess.run([WITH_WINDOWS, "python", *arguments], cwd=folder, capture_output=True, text=True, timeout=600)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder, ROOT], check=True)
    return folder


@pytest.mark.parametrize("host", HOSTS)
def test_a_pad_reports_a_paste_has_text_and_there_is_no_spare_sdl(host, site, xserver, tmp_path, monkeypatch):
    opening, library = HOSTS[host]
    (tmp_path / "game.py").write_text(GAME.format(opening=opening, library=library))
    monkeypatch.setenv("PYTHONPATH", f"Z:{site}")
    built = on_windows("-m", "PyInstaller", "game.py", folder=tmp_path)
    assert (tmp_path / "dist" / "game" / "game.exe").exists(), built.stderr
    assert not list(tmp_path.glob("dist/**/sdl2dll/**/*.dll"))
    ran = on_windows("-c", RUN, folder=tmp_path)
    assert "result 1 pasted" in ran.stdout, ran.stderr
