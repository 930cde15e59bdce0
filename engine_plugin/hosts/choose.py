"""Choosing the sources for a window and a platform."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from engine_plugin.sources.window import X11_ADAPTERS, WindowSource
from engine_plugin.systems.logger import log
from engine_plugin.systems.platform.source import Source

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


def _adapt_pyglet(window: Any, source: WindowSource) -> Any:
    from engine_plugin.hosts.pyglet_private.xlib import XlibWindow

    return XlibWindow(window, source)


X11_ADAPTERS["XlibWindow"] = _adapt_pyglet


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


def default_sources(host: str | None, window: Any) -> list[Source]:
    """Open X11 and evdev where they exist, and the host's own events and controllers elsewhere."""
    keys: Source | None = None
    if any(kind.__name__ in X11_ADAPTERS for kind in type(window).__mro__):
        keys = _open("sources.x11", "X11Source", window, otherwise="; using pyglet's own events")
    if host and keys is None:
        keys = _open(f"hosts.{host}_input", f"{host.title()}Input", window)
    if sys.platform == "linux" and find_spec("evdev"):
        pads = _open("sources.evdev", "EvdevSource")
    else:
        pads = _open(f"hosts.{host or 'pyglet'}_pads", f"{(host or 'pyglet').title()}Pads")
    return [source for source in (keys, pads) if source is not None]


def _open(module: str, name: str, *arguments: Any, otherwise: str = "") -> Source | None:
    try:
        source: Source = getattr(import_module("engine_plugin." + module), name)(*arguments)
    except Exception as error:
        log.warning("input source %s could not start: %r%s", name, error, otherwise)
        return None
    return source
