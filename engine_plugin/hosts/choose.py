"""Choosing the sources for a window and a platform.

Every source is imported by a real `import`, which a freezer can follow, and only when it is needed.
"""

import sys
from collections.abc import Callable
from typing import Any

from engine_plugin.components.common import logger
from engine_plugin.systems.platform.source import Source

Opener = Callable[[Any], Source]

_HOSTS = {
    ("pyglet", "BaseWindow"): "pyglet",
    ("pygame", "Surface"): "pygame",
    ("pygame", "Window"): "pygame",
    ("tcod", "Context"): "tcod",
    ("tcod", "Console"): "tcod",
}
_MAY_BE_OFF_SCREEN: dict[str, Callable[[Any], bool]] = {
    "Surface": lambda surface: surface is sys.modules["pygame"].display.get_surface(),
    "Console": lambda console: not console.console_c,  # which libtcod takes to mean the root
}


def host_of(window: Any) -> str | None:
    """Name the library that a window belongs to, without importing any. None for no window."""
    if window is None:
        return None
    for kind in type(window).__mro__:
        host = _HOSTS.get((kind.__module__.partition(".")[0], kind.__name__))
        if host and _is_on_screen(kind.__name__, window):
            return host
    raise TypeError(
        "install() takes a pyglet or arcade window, pygame's display surface or window, or tcod's context or root "
        f"console, not {'any other ' if type(window).__name__ in _MAY_BE_OFF_SCREEN else ''}{type(window).__name__}"
    )


def _is_on_screen(kind: str, window: Any) -> bool:
    return kind not in _MAY_BE_OFF_SCREEN or _MAY_BE_OFF_SCREEN[kind](window)


def window_source(host: str, window: Any) -> Source:
    """Open the best source of a window's keys and pointer. It raises if even the host's own events cannot be read."""
    for native in filter(None, (_NATIVE_WINDOWS.get(kind.__name__) for kind in type(window).__mro__)):
        try:
            return native(window)
        except Exception as error:
            logger.warning("input source %s could not start: %r; using pyglet's own events", _name(native), error)
    try:
        return _WINDOWS[host](window)
    except Exception as error:
        raise RuntimeError(f"the keyboard and the mouse of this {host} window cannot be read: {error!r}") from error


def pad_source(host: str | None) -> Source | None:
    """Open evdev where it exists, and SDL elsewhere. None if no source of pads can start."""
    openers = [_evdev] if sys.platform == "linux" else []
    for opener in openers + _PADS.get(host, [_bundled_pads, _pyglet_pads]):
        try:
            return opener()
        except ImportError as error:
            logger.info("input source %s is not installed: %r", _name(opener), error)
        except Exception as error:
            logger.warning("input source %s could not start: %r", _name(opener), error)
            return None
    logger.warning("no source of pads is installed")
    return None


def _name(opener: Callable[..., Source]) -> str:
    return opener.__name__.strip("_")


def _x11(window: Any) -> Source:
    from engine_plugin.sources.x11 import X11Source

    return X11Source(window)


def _win32(window: Any) -> Source:
    from engine_plugin.hosts.pyglet_private.win32 import Win32Input

    return Win32Input(window)


def _cocoa(window: Any) -> Source:
    from engine_plugin.hosts.pyglet_private.cocoa import CocoaInput

    return CocoaInput(window)


def _pyglet(window: Any) -> Source:
    from engine_plugin.hosts.pyglet_input import PygletInput

    return PygletInput(window)


def _pygame(window: Any) -> Source:
    from engine_plugin.hosts.pygame_input import PygameInput

    return PygameInput(window)


def _tcod(window: Any) -> Source:
    from engine_plugin.hosts.tcod_input import TcodInput

    return TcodInput(window)


def _evdev() -> Source:
    from engine_plugin.sources.evdev import EvdevSource

    return EvdevSource()


def _pygame_pads() -> Source:
    from engine_plugin.hosts.pygame_pads import PygamePads

    return PygamePads()


def _tcod_pads() -> Source:
    from engine_plugin.hosts.tcod_pads import TcodPads

    return TcodPads()


def _bundled_pads() -> Source:
    from engine_plugin.hosts.sdl.bundled_pads import BundledPads

    return BundledPads()


def _pyglet_pads() -> Source:
    from engine_plugin.hosts.pyglet_pads import PygletPads

    return PygletPads()


_NATIVE_WINDOWS: dict[str, Opener] = {"XlibWindow": _x11, "Win32Window": _win32, "CocoaWindow": _cocoa}
_WINDOWS: dict[str, Opener] = {"pyglet": _pyglet, "pygame": _pygame, "tcod": _tcod}
_PADS: dict[str | None, list[Callable[[], Source]]] = {"pygame": [_pygame_pads], "tcod": [_tcod_pads]}
