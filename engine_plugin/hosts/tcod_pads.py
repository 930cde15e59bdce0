"""Pads from tcod's SDL, for where there is no evdev."""

from typing import Any

import tcod.event
from tcod import _libtcod

from engine_plugin.hosts.sdl.library import AXIS_EVENT, BUTTON_EVENT, HAT_EVENT, Sdl, library_of
from engine_plugin.hosts.sdl.pads import SdlPads
from engine_plugin.hosts.sdl.tcod_version import sdl_version


class TcodPads(SdlPads):
    """A source that takes its events from `plugin.feed`."""

    takes_host_events = True

    def __init__(self) -> None:
        super().__init__(Sdl(library_of(_libtcod, sdl_version())))

    def feed(self, events: list[Any]) -> None:
        if not self._attached:
            return
        for event in events:
            if isinstance(event, tcod.event.JoystickAxis):
                self.hear([(event.which, AXIS_EVENT, event.axis, event.value)])
            elif isinstance(event, tcod.event.JoystickButton):
                self.hear([(event.which, BUTTON_EVENT, event.button, event.pressed)])

    def is_blocked(self, kind: int) -> bool:
        """Whether the game has disabled such events. tcod's for a hat have lost its direction, so are no use."""
        return kind == HAT_EVENT or not self.sdl.is_enabled(kind)
