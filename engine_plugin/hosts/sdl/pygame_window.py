"""What the plugin changes in pygame and puts back: the focus click, and the pointer's lock."""

import os
from collections.abc import Callable
from contextlib import suppress
from operator import truediv
from typing import Any

import pygame

_HINT = "SDL_MOUSE_FOCUS_CLICKTHROUGH"
_MULTIPLIES_COUNTS = not hasattr(pygame, "IS_CE") and pygame.version.vernum >= (2, 4)  # by the display's scale


def deliver_focus_clicks() -> Callable[[], object]:
    """Set SDL's hint, unless the game has, and give the function that undoes that."""
    if _HINT in os.environ:
        return lambda: None
    os.environ[_HINT] = "1"
    return lambda: os.environ.pop(_HINT, None)


def display_scale() -> float:
    """How many of the window's pixels each of the display surface's is. It is 1 unless that is `SCALED`."""
    surface = pygame.display.get_surface()
    return min(map(truediv, pygame.display.get_window_size(), surface.get_size())) if surface else 1.0


class PygameLock:
    """The pointer's lock. It `counts_motion` while motion events are no use, because they are scaled or blocked."""

    def __init__(self, window: Any) -> None:
        self.counts_motion = False
        self._window = window
        self._before: tuple[bool, bool] | None = None  # whether the cursor was visible, and whether it was grabbed

    def set(self, locked: bool) -> None:
        """Lock the pointer, or leave it as the game had it."""
        self.counts_motion = False
        with suppress(pygame.error):  # the game has quit the display
            if locked:
                grabbed = pygame.mouse.get_relative_mode() if self._window else pygame.event.get_grab()
                self._before = self._before or (pygame.mouse.get_visible(), grabbed)
                self._apply(visible=False, grabbed=True)
            elif self._before:
                (visible, grabbed), self._before = self._before, None
                self._apply(visible, grabbed)

    def keep(self) -> tuple[float, float] | None:
        """Lock a window that the game has made anew. While it `counts_motion`, give the mouse's counts."""
        with suppress(pygame.error):
            surface = None if self._window else pygame.display.get_surface()
            if surface and not pygame.event.get_grab() and pygame.key.get_focused():
                self.set(True)
            scale = display_scale() if surface else 1
            was_counting = self.counts_motion
            self.counts_motion = scale != 1 or pygame.event.get_blocked(pygame.MOUSEMOTION)
            if self.counts_motion:
                (x, y), factor = pygame.mouse.get_rel(), scale if _MULTIPLIES_COUNTS else 1
                return (x / factor, y / factor) if was_counting else None
        return None

    def _apply(self, visible: bool, grabbed: bool) -> None:
        if self._window:
            pygame.mouse.set_relative_mode(grabbed)
        else:  # both together are pygame's way into SDL's relative mode
            pygame.mouse.set_visible(visible)
            pygame.event.set_grab(grabbed)
