"""A pyglet window's size and closing, through wrappers round its public methods that can be undone."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

import pyglet

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER, WINDOW
from engine_plugin.components.devices.observation import CLOSE, DETACH
from engine_plugin.sources.window import WindowSource

_ESCAPE = 0xFF1B
_LONGEST_CLOSE_DELAY = 0.25
_CLOSE_CHECK = 0.005


class Patches:
    """The wrappers that one adapter has put in place. Pushed handlers will not do: `@window.event` overwrites them."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], None]] = []

    def wrap(self, target: Any, name: Any, wrapper: Callable[..., Any]) -> None:
        """Have `wrapper(original, *arguments)` called in place of a method, or of a dict's item."""
        original = target[name] if isinstance(target, dict) else getattr(target, name)
        patched = partial(wrapper, original)
        self.set(target, name, patched)
        # Someone may wrap ours, and go on calling it after the undo, so it then becomes the original.
        self._undo.append(lambda: patched.__setstate__((original, (), {}, None)))  # type: ignore[attr-defined]

    def set(self, target: Any, name: Any, value: object) -> None:
        """Replace an attribute, or a dict's item."""
        table = target if isinstance(target, dict) else vars(target)
        before = {name: table[name]} if name in table else {}

        def undo() -> None:
            if table.get(name) is value:
                del table[name]
                table.update(before)

        table[name] = value
        self._undo.append(undo)

    def undo(self) -> None:
        """Put everything back."""
        while self._undo:
            self._undo.pop()()


def wrap_pumps(patches: Patches, window: Any, wrapper: Callable[..., Any]) -> None:
    """Wrap each of the ways in which pyglet looks for a window's events."""
    patches.wrap(window, "dispatch_events", wrapper)
    for name in ("step", "nsapp_step"):  # the second is for Apple's own processors
        if hasattr(pyglet.app.platform_event_loop, name):
            patches.wrap(pyglet.app.platform_event_loop, name, wrapper)


class PygletWindow:
    """A window that reports to a source, and calls `listeners` with the events of those names."""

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
        if self._source.queue and monotonic() < deadline:
            pyglet.clock.schedule_once(self._close_after_a_frame, _CLOSE_CHECK, deadline)
        elif self._delayed_close and self._window.context:
            self._delayed_close()
