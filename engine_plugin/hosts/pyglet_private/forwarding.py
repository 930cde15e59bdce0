"""Giving pyglet the keys and pointer events that the X11 source has taken from it."""

from collections import deque
from ctypes import byref
from math import inf
from typing import Any

import pyglet
from pyglet.libs.x11 import xlib

from engine_plugin.sources.x11.decoder import KEY, RAW, Record

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION, ENTER, LEAVE, FOCUS_IN, FOCUS_OUT = range(2, 11)
_OTHER_KEY_EVENTS = frozenset(("on_key_release", "on_text", "on_text_motion", "on_text_motion_select"))
_KEY_EVENTS = _OTHER_KEY_EVENTS | {"on_key_press"}
_MOTION_EVENTS = frozenset(("on_mouse_motion", "on_mouse_drag"))
_MAX_UNDELIVERED = 8192


class Forwarder:
    """Make it before the window is patched. pyglet's handling costs more than ours, so what nobody hears is skipped."""

    def __init__(self, window: Any) -> None:
        self.undelivered: deque[Record] = deque(maxlen=_MAX_UNDELIVERED)
        self._window = window
        self._handlers = dict(window._view_event_handlers)
        self._event = xlib.XEvent()
        self._attributes = vars(window)
        self._was_patched = not self._attributes.keys().isdisjoint(("dispatch_event", "on_key_press"))
        self._has_missed_motion = False

    def start(self) -> None:
        """Note our own patches, so that a game's later ones can be told from them."""
        self._dispatch_event, self._on_key_press = self._window.dispatch_event, self._window.on_key_press
        self.look_at_class()

    def look_at_class(self) -> None:
        """Note which handlers the window's class has."""
        kind, base = type(self._window), pyglet.window.BaseWindow
        is_unusual = self._was_patched or kind.dispatch_event is not base.dispatch_event
        self._class_hears_motion = is_unusual or any(hasattr(kind, name) for name in _MOTION_EVENTS)
        self._class_hears_keys = is_unusual or any(hasattr(kind, name) for name in _OTHER_KEY_EVENTS)
        self._class_hears_keys |= kind.on_key_press is not base.on_key_press

    def hears_keys(self) -> bool:
        """Whether the game has a handler for keys, or pyglet is owed a release."""
        attributes = self._attributes
        return bool(
            self._class_hears_keys
            or attributes.get("on_key_press") is not self._on_key_press
            or attributes["pressed_keys"]
            or self._has_handler(_OTHER_KEY_EVENTS, _KEY_EVENTS)
        )

    def hears_motion(self, last_at: tuple[float, float] | None) -> bool:
        """Whether the game has a handler for motion, or a cursor that pyglet draws."""
        window = self._window
        if not (self._class_hears_motion or "_mouse_cursor" in self._attributes or self._has_handler(_MOTION_EVENTS)):
            self._has_missed_motion = True
            return False
        if self._has_missed_motion and last_at:  # pyglet measures each motion from the one before
            window._mouse_x, window._mouse_y = (
                last_at[0] / window._scale,
                window.height - 1 - last_at[1] / window._scale,
            )
        self._has_missed_motion = False
        return True

    def deliver(self, until: float = inf) -> None:
        """Hand over what happened up to a time on the server's clock."""
        undelivered = self.undelivered
        while undelivered and undelivered[0][1] <= until:
            kind, time, *rest = undelivered.popleft()
            if not self._window._window:
                continue
            if kind == KEY:
                self._deliver_key(time, *rest)
            elif kind == RAW:
                self._deliver_raw(*rest)
            else:
                self._deliver_pointer(*rest)

    def _has_handler(self, names: frozenset[str], pushed_names: frozenset[str] | None = None) -> bool:
        attributes = self._attributes
        for handlers in attributes.get("_event_stack", ()):
            if not handlers.keys().isdisjoint(pushed_names or names):
                return True
        return not attributes.keys().isdisjoint(names) or attributes.get("dispatch_event") is not self._dispatch_event

    def _deliver_key(self, time: int, keycode: int, state: int, down: bool) -> None:
        window, event = self._window, self._event
        key = event.xkey
        key.type, key.display, key.window = KEY_PRESS if down else KEY_RELEASE, window._x_display, window._window
        key.time, key.keycode, key.state, key.same_screen = time, keycode, state, True
        self._handlers[KEY_PRESS](event)
        # Xlib's input method queues what a dead key has composed as a press of its own.
        while down and window._window and xlib.XCheckTypedWindowEvent(key.display, key.window, KEY_PRESS, byref(event)):
            window._event_handlers[KEY_PRESS](event)

    def _deliver_pointer(self, x: float, y: float, state: int, button: int = 0, down: bool = False) -> None:
        event = self._event.xbutton
        event.type = MOTION if not button else BUTTON_PRESS if down else BUTTON_RELEASE
        event.x, event.y, event.state, event.button = int(x), int(y), state, button
        self._handlers[event.type](self._event)

    def _deliver_raw(self, dx: float, dy: float, state: int) -> None:
        window = self._window
        where = (window._mouse_x, window._mouse_y, dx, dy)
        if buttons := state >> 8 & 7:  # X's first three buttons have pyglet's bits
            window.dispatch_event("on_mouse_drag", *where, buttons, window._translate_modifiers(state))
        else:
            window.dispatch_event("on_mouse_motion", *where)
