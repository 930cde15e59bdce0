"""A cursor's events for pygame. Each has `from_cursor` set."""

from collections.abc import Callable
from contextlib import suppress
from ctypes import byref, c_float, c_int, c_void_p
from typing import Any

import pygame

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.hosts.mouse import HostMouse, Pixel
from .library import library_of

_BUTTONS: dict[str, int] = {MouseButton.LEFT: pygame.BUTTON_LEFT, MouseButton.RIGHT: pygame.BUTTON_RIGHT}


class PygameMouse(HostMouse):
    """What posts them, for a `pygame.Window` or with None the display. `expect` is told where each warp has gone."""

    def __init__(self, window: Any, expect: Callable[[Pair | None], None]) -> None:
        super().__init__()
        self._window, self._expect = window, expect
        self._sdl = sdl = library_of(pygame.base, pygame.get_sdl_version()[0])
        sdl.SDL_GetKeyboardFocus.restype = sdl.SDL_GetRenderer.restype = c_void_p

    def adapt(self, event: Any) -> bool:
        is_posted = hasattr(event, "from_cursor")
        if self.buttons and hasattr(event, "buttons") and not is_posted:
            states = zip(MouseButton, event.buttons, strict=False)
            event.buttons = tuple(int(is_down or button in self.buttons) for button, is_down in states)
        return not is_posted

    def warp(self, at: Pixel) -> None:
        """pygame's own `set_pos` does nothing while the pointer is outside the window."""
        window = c_void_p(self._sdl.SDL_GetKeyboardFocus())
        if not window or pygame.display.get_driver() == "wayland" or (self._window and not self._window.focused):
            return self._expect(None)
        x, y = map(c_int, at)
        if not self._window and (renderer := c_void_p(self._sdl.SDL_GetRenderer(window))):  # as with SCALED
            self._sdl.SDL_RenderLogicalToWindow(renderer, *(c_float(part + 0.5) for part in at), byref(x), byref(y))
        self._expect(at)
        self._sdl.SDL_WarpMouseInWindow(window, x, y)

    def post_motion(self, at: Pixel, delta: Pixel) -> None:
        buttons = tuple(int(button in self.held) for button in MouseButton)[:3]
        self._post(pygame.MOUSEMOTION, pos=at, rel=delta, buttons=buttons)

    def post_button(self, at: Pixel, button: str, is_down: bool) -> None:
        self._post(
            pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP, pos=at, button=_BUTTONS[button], clicks=1
        )

    def post_scroll(self, at: Pixel, right: int, up: int) -> None:
        """Older games know the wheel as two further buttons, which pygame also reports."""
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * abs(up):
            self._post(kind, pos=at, button=pygame.BUTTON_WHEELUP if up > 0 else pygame.BUTTON_WHEELDOWN, clicks=1)
        precise = {"precise_x": float(right), "precise_y": float(up)}
        self._post(pygame.MOUSEWHEEL, x=right, y=up, flipped=False, which=0, **precise)

    def _post(self, kind: int, **fields: Any) -> None:
        with suppress(pygame.error):  # the game has quit the display, or has let its queue fill up
            pygame.event.post(pygame.event.Event(kind, touch=False, window=self._window, from_cursor=True, **fields))
