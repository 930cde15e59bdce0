"""A cursor's events for tcod. Their `which` is a mouse that no system has."""

from collections.abc import Callable, Collection
from typing import Any

import tcod.event
from tcod._libtcod import ffi, lib

from engine_plugin.components.common import logger
from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.hosts.mouse import HostMouse, Pixel

_MOTION, _BUTTON_DOWN, _BUTTON_UP, _WHEEL = range(0x400, 0x404)
_BUTTONS: dict[str, int] = {button: number for number, button in enumerate(MouseButton, start=1)}
_WHICH = 0x7FFF_C0DE


class TcodMouse(HostMouse):
    """What pushes them on to SDL's queue. `expect` is told where each warp has gone."""

    def __init__(self, window_id: Callable[[], int], expect: Callable[[Pair | None], None]) -> None:
        super().__init__()
        self._window_id, self._expect = window_id, expect
        self._can_be_told_apart = hasattr(tcod.event.MouseWheel, "which")
        if not self._can_be_told_apart:
            logger.warning("a Cursor makes tcod's own mouse events only with tcod 21.2 or later")

    def adapt(self, event: Any) -> bool:
        is_posted = getattr(event, "which", None) == _WHICH
        if self.buttons and type(event) is tcod.event.MouseMotion and not is_posted:
            event.state |= _mask(self.buttons)
        return not is_posted

    def warp(self, at: Pixel) -> None:
        window = lib.SDL_GetWindowFromID(self._window_id())
        is_on_wayland = window and ffi.string(lib.SDL_GetCurrentVideoDriver()) == b"wayland"
        can_warp = window and window == lib.SDL_GetKeyboardFocus() and not is_on_wayland
        self._expect(at if can_warp else None)
        if can_warp:
            lib.SDL_WarpMouseInWindow(window, *at)

    def post_motion(self, at: Pixel, delta: Pixel) -> None:
        self._post("motion", type=_MOTION, x=at[0], y=at[1], xrel=delta[0], yrel=delta[1], state=_mask(self.held))

    def post_button(self, at: Pixel, button: str, is_down: bool) -> None:
        kind = _BUTTON_DOWN if is_down else _BUTTON_UP
        self._post("button", type=kind, x=at[0], y=at[1], button=_BUTTONS[button], down=is_down, clicks=1)

    def post_scroll(self, at: Pixel, right: int, up: int) -> None:
        self._post("wheel", type=_WHEEL, x=right, y=up, integer_x=right, integer_y=up, mouse_x=at[0], mouse_y=at[1])

    def _post(self, member: str, **fields: Any) -> None:
        if self._can_be_told_apart and lib.SDL_GetWindowFromID(self._window_id()):
            event = ffi.new("SDL_Event*", {member: {"windowID": self._window_id(), "which": _WHICH, **fields}})
            lib.SDL_PushEvent(event)


def _mask(controls: Collection[str]) -> int:
    return sum(1 << number - 1 for button, number in _BUTTONS.items() if button in controls)
