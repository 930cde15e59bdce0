"""A cursor's events for a pyglet or arcade window. They reach its handlers at the next pump."""

from collections import deque
from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.window import mouse

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.hosts.mouse import HostMouse, Pixel
from .window import Patches, wrap_pumps

_BUTTONS: dict[str, int] = {MouseButton.LEFT: mouse.LEFT, MouseButton.RIGHT: mouse.RIGHT}
_MOST_UNDELIVERED = 8192


class PygletMouse(HostMouse):
    """What dispatches them past our own wrappers. `warp` moves the real pointer."""

    def __init__(self, window: Any, patches: Patches, warp: Callable[[Pixel], None]) -> None:
        super().__init__()
        self._window, self._warp = window, warp
        self._undelivered: deque[tuple[Any, ...]] = deque(maxlen=_MOST_UNDELIVERED)
        wrap_pumps(patches, window, self._pump)

    def warp(self, at: Pixel) -> None:
        if self._window.context:
            self._warp(at)

    def post_motion(self, at: Pixel, delta: Pixel) -> None:
        buttons = sum(_BUTTONS[button] for button in self.buttons)
        self._undelivered.append(
            ("on_mouse_drag", *at, *delta, buttons, 0) if buttons else ("on_mouse_motion", *at, *delta)
        )

    def post_button(self, at: Pixel, button: str, is_down: bool) -> None:
        self._undelivered.append(("on_mouse_press" if is_down else "on_mouse_release", *at, _BUTTONS[button], 0))

    def post_scroll(self, at: Pixel, right: int, up: int) -> None:
        self._undelivered.append(("on_mouse_scroll", *at, right, up))

    def deliver(self) -> None:
        """Call the window's handlers with what has been posted."""
        window = self._window
        while self._undelivered and window.context:
            was_allowed, window._allow_dispatch_event = window._allow_dispatch_event, True
            try:
                type(window).dispatch_event(window, *self._undelivered.popleft())
            finally:
                window._allow_dispatch_event = was_allowed

    def _pump(self, pump: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        self.deliver()
        return pump(*arguments, **options)


def warp_by_pyglet(window: Any, at: Pixel) -> Pair:
    """Move the pointer, and give the place that pyglet will report. On Windows its rows count from 1."""
    is_xlib, is_windows = hasattr(window, "_x_display"), pyglet.compat_platform == "win32"
    scale = window._scale if is_xlib else window._mouse_scale if is_windows else 1
    x, y = round(at[0] * scale), max(round(at[1] * scale), is_windows)
    window.set_mouse_position(x, y + is_xlib)
    window._mouse_x, window._mouse_y = (x, y) if is_windows else at  # which it measures the next motion from
    return x / scale, y / scale
