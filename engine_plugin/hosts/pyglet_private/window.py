"""A pyglet window's size and closing, through its public methods."""

from collections.abc import Callable
from time import monotonic
from typing import Any

import pyglet

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER, WINDOW
from engine_plugin.components.devices.observation import CLOSE, DETACH
from engine_plugin.hosts.pyglet_private.patches import Patches
from engine_plugin.sources.window import WindowSource

_ESCAPE = 0xFF1B
_LONGEST_CLOSE_DELAY = 0.25
_CLOSE_CHECK = 0.005


class PygletWindow:
    """Reports a window to a source, and calls `listeners` with the events of those names."""

    def __init__(
        self,
        window: Any,
        source: WindowSource,
        listeners: dict[str, Callable[..., None]],
        escape_is_claimed: Callable[[], bool],
    ) -> None:
        self._window, self._source = window, source
        self._listeners = listeners
        self._escape_is_claimed = escape_is_claimed
        self._refuse_close = False
        self._asked_to_close = False
        self._delayed_close: Callable[[], None] | None = None
        self._patches = Patches()
        self._patches.wrap(window, "dispatch_event", self._dispatch)
        self._patches.wrap(window, "on_key_press", self._key_press)
        self._patches.wrap(window, "close", self._close)
        source.open_window(window.get_size(), y_down=False)

    def undo(self) -> None:
        """Leave the window as it was found."""
        self._patches.undo()

    def _dispatch(self, dispatch: Callable[..., Any], name: str, *arguments: Any) -> Any:
        if listener := self._listeners.get(name):
            listener(*arguments)
        if name == "on_resize":
            self._source.tell(Fact.SIZE, tuple(self._window.get_size()))
        if name != "on_close":
            return dispatch(name, *arguments)
        if self._refuse_close:
            return None
        self._source.emit(WINDOW, CLOSE, time=self._source.latest)
        self._asked_to_close = True
        try:
            return dispatch(name, *arguments)
        finally:
            self._asked_to_close = False

    def _key_press(self, on_key_press: Callable[..., Any], symbol: int, modifiers: int) -> Any:
        self._refuse_close = symbol == _ESCAPE and self._escape_is_claimed()
        try:
            return on_key_press(symbol, modifiers)
        finally:
            self._refuse_close = False

    def _close(self, close: Callable[[], None]) -> None:
        self._source.emit(KEYBOARD, DETACH, time=self._source.latest)
        self._source.emit(POINTER, DETACH, time=self._source.latest)
        self._source.tell(Fact.OPEN, False)
        if not (self._asked_to_close and pyglet.app.event_loop.is_running):
            close()
        elif self._delayed_close is None:
            # pyglet would close at once and end its loop, and no system would get to see `close_requested`.
            self._delayed_close = close
            pyglet.clock.schedule_once(self._close_after_a_frame, _CLOSE_CHECK, monotonic() + _LONGEST_CLOSE_DELAY)

    def _close_after_a_frame(self, dt: float, deadline: float) -> None:
        if self._source.has_backlog and monotonic() < deadline:
            pyglet.clock.schedule_once(self._close_after_a_frame, _CLOSE_CHECK, deadline)
        elif self._delayed_close and self._window.context:
            self._delayed_close()
