"""Choosing the sources for a window and a platform.

Every source is imported by a real `import`, which a freezer can follow, and only when it is needed.
"""

import sys
from collections.abc import Callable
from typing import Any

from engine_plugin.components.common import logger
from engine_plugin.systems.platform.source import Source

_NATIVE_WINDOWS = {"XlibWindow": "x11", "Win32Window": "win32", "CocoaWindow": "cocoa"}
_HOSTS = {
    ("pyglet", "BaseWindow"): "pyglet",
    ("pygame", "Surface"): "pygame",
    ("pygame", "Window"): "pygame",
    ("tcod", "Context"): "tcod",
    ("tcod", "Console"): "tcod",
}
_IS_ON_SCREEN: dict[str, Callable[[Any], bool]] = {
    "Surface": lambda surface: surface is sys.modules["pygame"].display.get_surface(),
    "Console": lambda console: not console.console_c,  # which libtcod takes to mean the root
}


def host_of(window: Any) -> str | None:
    """Name the library that a window belongs to, without importing any. None for no window."""
    if window is None:
        return None
    for kind in type(window).__mro__:
        host = _HOSTS.get((kind.__module__.partition(".")[0], kind.__name__))
        if host and (kind.__name__ not in _IS_ON_SCREEN or _IS_ON_SCREEN[kind.__name__](window)):
            return host
    raise TypeError(
        "install() takes a pyglet or arcade window, pygame's display surface or window, or tcod's context or root "
        f"console, not {'any other ' if type(window).__name__ in _IS_ON_SCREEN else ''}{type(window).__name__}"
    )


def window_source(host: str, window: Any) -> Source:
    """Open the best source of a window's keys and pointer. It raises if even the host's own events cannot be read."""
    for name in filter(None, (_NATIVE_WINDOWS.get(kind.__name__) for kind in type(window).__mro__)):
        try:
            return _source_class(name)(window)
        except Exception as error:
            logger.warning("input source %s could not start: %r; using pyglet's own events", name, error)
    try:
        return _source_class(host)(window)
    except Exception as error:
        raise RuntimeError(f"the keyboard and the mouse of this {host} window cannot be read: {error!r}") from error


def pad_source(host: str | None) -> Source | None:
    """Open evdev where it exists, and SDL elsewhere. None if no source of pads can start."""
    names = [f"{host}_pads"] if host in ("pygame", "tcod") else ["bundled_pads", "pyglet_pads"]
    for name in ["evdev", *names] if sys.platform == "linux" else names:
        try:
            return _source_class(name)()
        except ImportError as error:
            logger.info("input source %s is not installed: %r", name, error)
        except Exception as error:
            logger.warning("input source %s could not start: %r", name, error)
            return None
    logger.warning("no source of pads is installed")
    return None


def _source_class(name: str) -> Callable[..., Source]:
    chosen: Callable[..., Source]
    if name == "x11":
        from engine_plugin.sources.x11 import X11Source as chosen
    elif name == "win32":
        from engine_plugin.hosts.pyglet_private.win32 import Win32Input as chosen
    elif name == "cocoa":
        from engine_plugin.hosts.pyglet_private.cocoa import CocoaInput as chosen
    elif name == "pygame":
        from engine_plugin.hosts.pygame_input import PygameInput as chosen
    elif name == "tcod":
        from engine_plugin.hosts.tcod_input import TcodInput as chosen
    elif name == "pyglet":
        from engine_plugin.hosts.pyglet_input import PygletInput as chosen
    elif name == "evdev":
        from engine_plugin.sources.evdev import EvdevSource as chosen
    elif name == "pygame_pads":
        from engine_plugin.hosts.pygame_pads import PygamePads as chosen
    elif name == "tcod_pads":
        from engine_plugin.hosts.tcod_pads import TcodPads as chosen
    elif name == "bundled_pads":
        from engine_plugin.hosts.sdl.bundled_pads import BundledPads as chosen
    else:
        from engine_plugin.hosts.pyglet_pads import PygletPads as chosen
    return chosen
