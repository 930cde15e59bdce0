"""A cursor's events for a pyglet or arcade window. They reach its handlers at the next pump."""

from collections import deque
from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.window import key, mouse

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.keyboard.keys import EITHER_SIDE
from engine_plugin.hosts.mouse import HostMouse, Pixel
from .window import Patches, wrap_pumps

_BUTTONS: dict[str, int] = dict(zip(MouseButton, (mouse.LEFT, mouse.MIDDLE, mouse.RIGHT), strict=False))
_MODIFIERS = {"key.shift": key.MOD_SHIFT, "key.ctrl": key.MOD_CTRL, "key.alt": key.MOD_ALT}
_MOST_UNDELIVERED = 8192


class PygletMouse(HostMouse):
    """What dispatches them past our own wrappers. `warp` moves the real pointer."""

    def __init__(self, window: Any, patches: Patches, warp: Callable[[Pixel], None]) -> None:
        super().__init__()
        self._window, self._warp, self._while_down = window, warp, Patches()
        self._undelivered: deque[tuple[Any, ...]] = deque(maxlen=_MOST_UNDELIVERED)
        wrap_pumps(patches, window, self._pump)

    def warp(self, at: Pixel) -> None:
        if self._window.context:
            self._warp(at)

    def post_motion(self, at: Pixel, delta: Pixel) -> None:
        self._undelivered.append(self._motion(*at, *delta))

    def post_button(self, at: Pixel, button: str, is_down: bool) -> None:
        name = "on_mouse_press" if is_down else "on_mouse_release"
        self._undelivered.append((name, *at, _BUTTONS[button], self._modifiers()))
        self._while_down.undo()
        if self.buttons:
            self._while_down.wrap(self._window, "dispatch_event", self._as_a_drag)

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

    def close(self) -> None:
        """Leave no button down in the window, which may outlive the plugin."""
        self._while_down.undo()
        self.deliver()

    def _motion(self, *where: float) -> tuple[Any, ...]:
        buttons = sum(_BUTTONS.get(control, 0) for control in self.held)
        return ("on_mouse_drag", *where, buttons, self._modifiers()) if buttons else ("on_mouse_motion", *where)

    def _modifiers(self) -> int:
        return sum({_MODIFIERS.get(EITHER_SIDE.get(control, ""), 0) for control in self.held})

    def _as_a_drag(self, dispatch: Callable[..., Any], name: str, *arguments: Any) -> Any:
        """The system does not know that a button is down."""
        return dispatch(*self._motion(*arguments)) if name == "on_mouse_motion" else dispatch(name, *arguments)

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
