"""Locking pygame's pointer."""

from contextlib import suppress
from typing import Any

import pygame


class PygameLock:
    """`counts_motion` is true while motion events are no use, because they are scaled or the game has blocked them."""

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
            is_scaled = surface is not None and surface.get_size() != pygame.display.get_window_size()
            was_counting = self.counts_motion
            self.counts_motion = is_scaled or pygame.event.get_blocked(pygame.MOUSEMOTION)
            counts = pygame.mouse.get_rel() if self.counts_motion else None
            return counts if was_counting else None
        return None

    def _apply(self, visible: bool, grabbed: bool) -> None:
        if self._window:
            pygame.mouse.set_relative_mode(grabbed)
        else:  # both together are pygame's way into SDL's relative mode
            pygame.mouse.set_visible(visible)
            pygame.event.set_grab(grabbed)
