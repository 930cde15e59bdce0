"""Pads from pygame's SDL, for where there is no evdev."""

from contextlib import suppress
from itertools import compress
from typing import Any

import pygame

from engine_plugin.formats.mapping_rows import HAT_MASKS
from engine_plugin.hosts.sdl.library import AXIS_EVENT, BUTTON_EVENT, HAT_EVENT, Sdl, library_of
from engine_plugin.hosts.sdl.pads import Event, SdlPads

_KINDS = (pygame.JOYAXISMOTION, pygame.JOYHATMOTION, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)


class PygamePads(SdlPads):
    """A source that takes its events from `plugin.feed`."""

    takes_host_events = True
    has_motion = False  # pygame drops the samples' values, and holds Python's lock where a watch would need it

    def __init__(self) -> None:
        super().__init__(Sdl(library_of(pygame.base, pygame.get_sdl_version()[0])))

    def feed(self, events: list[Any]) -> None:
        if not self._attached:
            return
        for event in events:
            if getattr(event, "type", None) in _KINDS:
                with suppress(AttributeError, TypeError, ValueError):  # the game has posted it, with other fields
                    self.hear([_read(event)])

    def is_blocked(self, kind: int) -> bool:
        return pygame.display.get_init() and pygame.event.get_blocked(kind)


def _read(event: Any) -> Event:
    if event.type == pygame.JOYAXISMOTION:
        return event.instance_id, AXIS_EVENT, event.axis, round(event.value * 32768)
    if event.type == pygame.JOYHATMOTION:
        x, y = event.value
        return event.instance_id, HAT_EVENT, event.hat, sum(compress(HAT_MASKS.values(), (y > 0, y < 0, x < 0, x > 0)))
    return event.instance_id, BUTTON_EVENT, event.button, event.type == pygame.JOYBUTTONDOWN
