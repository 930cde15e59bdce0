"""`esper-input doctor`."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import closing
from ctypes.util import find_library

import click

from engine_plugin.components.common.files import config_folder
from engine_plugin.formats.profile import ProfileError, load_profile
from .opening import open_evdev

Finding = tuple[str, str | None]  # what was found, and the fix if it is a problem


@click.command()
def doctor() -> None:
    """Check the display and the pads' permissions, and give each fix."""
    logging.disable(logging.WARNING)  # each problem is reported once, below
    click.get_current_context().call_on_close(lambda: logging.disable(logging.NOTSET))
    elsewhere: Finding = ("input comes from the game's own window library here, and needs no set-up", None)
    findings = [*([*_display(), *_devices()] if sys.platform == "linux" else [elsewhere]), *_profiles()]
    for what, fix in findings:
        click.echo(f"PROBLEM  {what}\n         Fix: {fix}" if fix else f"ok       {what}")
    sys.exit(any(fix for _, fix in findings))


def _display() -> Iterator[Finding]:
    from engine_plugin.sources.x11.connection import Connection
    from engine_plugin.sources.x11.extensions import enable_extensions
    from engine_plugin.sources.xkb.compose import compose_table
    from engine_plugin.sources.xkb.keymap import Keymap

    if not find_library("GL"):
        yield "OpenGL, which pyglet draws with, is missing", "install it (Debian: libgl1 and libgl1-mesa-dri)"
    name = os.environ.get("DISPLAY")
    if not name:
        wayland = "WAYLAND_DISPLAY" in os.environ
        yield "there is no X display", "turn on XWayland" if wayland else "run it from a desktop; pads work without one"
        return
    try:
        with closing(Connection(name)) as connection:
            enable_extensions(connection)
        yield f"the display {name} has XKB and XInput 2.2", None
    except RuntimeError as error:
        yield str(error), "enable that extension; until then keys come from pyglet, by symbol"
        return
    except Exception as error:
        yield f"the display {name!r} cannot be opened: {error}", "check DISPLAY and XAUTHORITY"
        return
    try:
        Keymap(name).close()
    except OSError as error:
        yield f"the keymap cannot be read: {error}", "install libxkbcommon-x11 (Debian: libxkbcommon-x11-0)"
        return
    yield "libxkbcommon reads the keymap", None
    if not compose_table():
        yield "there is no Compose table, so dead keys type nothing", "install it (Debian: libx11-data)"


def _devices() -> Iterator[Finding]:
    from engine_plugin.sources.evdev.description import access_advice, lights_advice

    finder = open_evdev().finder
    for name in finder.denied:
        yield f"no permission to read /dev/input/{name} ({finder.known[name].name})", access_advice(finder.known[name])
    for name in finder.broken:
        yield f"/dev/input/{name}: {finder.skipped[name]}", "plug it in again"
    pads = {name: node for name, (_, node) in finder.opened.items() if node.device}
    for name, node in pads.items():
        pad = node.description
        if pad.effects and not os.access(f"/dev/input/{name}", os.W_OK):
            yield f"/dev/input/{name} ({pad.name}) is read-only, so it cannot rumble", access_advice(pad)
        else:
            yield f"/dev/input/{name} ({pad.name}) can be read", None
        if node in finder.sensors.denied:
            yield f"no permission to read the motion sensors or touchpad of {pad.name}", access_advice(pad)
        if node.lights.lack_permission():
            yield f"no permission to set the lights of {pad.name}", lights_advice(pad)
    if not pads and not finder.denied:
        yield "no pad is plugged in", None


def _profiles() -> Iterator[Finding]:
    for path in sorted(config_folder().glob("profiles/*.toml")):
        try:
            load_profile(path)
        except ProfileError as error:
            yield str(error), "correct that file, or delete it"
