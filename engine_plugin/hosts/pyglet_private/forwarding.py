"""Giving pyglet the keys and pointer events that the X11 source has taken from it."""

from collections import deque
from ctypes import byref
from math import inf
from typing import Any

from pyglet.window.xlib import xlib

from engine_plugin.sources.x11.decoder import KEY, RAW, Record

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION, ENTER, LEAVE, FOCUS_IN, FOCUS_OUT = range(2, 11)
_MAX_UNDELIVERED = 8192


class Forwarder:
    """The events that pyglet has yet to be given. Make it before the window is patched."""

    def __init__(self, window: Any) -> None:
        self.undelivered: deque[Record] = deque(maxlen=_MAX_UNDELIVERED)
        self._window = window
        self._handlers = dict(window._view_event_handlers)
        self._event = xlib.XEvent()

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
