"""Giving pyglet the keys and pointer events that the X11 source has taken from it."""

from collections import deque
from collections.abc import Callable
from ctypes import byref
from math import inf
from typing import Any

import pyglet
from pyglet.libs.x11 import xlib

from engine_plugin.sources.x11.decoder import BUTTON, KEY, MOVE, Record

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION, ENTER, LEAVE, FOCUS_IN, FOCUS_OUT = range(2, 11)
_OTHER_KEY_EVENTS = ("on_key_release", "on_text", "on_text_motion", "on_text_motion_select")
_MOTION_EVENTS = ("on_mouse_motion", "on_mouse_drag")
_MAX_UNDELIVERED = 8192


class Forwarder:
    """Make it before the window is patched. pyglet's handling costs more than ours, so what nobody hears is skipped."""

    def __init__(self, window: Any) -> None:
        self.undelivered: deque[Record] = deque(maxlen=_MAX_UNDELIVERED)
        self._window = window
        self._handlers = dict(window._view_event_handlers)
        self._event = xlib.XEvent()
        self._are_pyglets_own = [
            getattr(getattr(window, name), "__func__", None) is getattr(pyglet.window.BaseWindow, name)
            for name in ("dispatch_event", "on_key_press")
        ]

    def start(self, is_escape: Callable[[int, int], bool]) -> None:
        """Note how the window looks now that it is patched, so that a game's later changes can be told from ours."""
        self._is_escape = is_escape
        self._plain_dispatch = self._are_pyglets_own[0] and self._window.dispatch_event
        self._plain_key_press = self._are_pyglets_own[1] and self._window.on_key_press

    def deliver(self, until: float = inf) -> None:
        """Hand over what happened up to a time on the server's clock."""
        window, undelivered = self._window, self.undelivered
        while undelivered and undelivered[0][1] <= until:
            record = undelivered.popleft()
            if not window._window:
                continue
            if record[0] == MOVE and not self._is_heard(_MOTION_EVENTS):
                # pyglet draws an image cursor here, and measures the next motion from here.
                window._mouse_x, window._mouse_y = record[2] // 1 / window._scale, self._flip(record[3] // 1)
                window._mouse_in_window = True
            elif record[0] == KEY:
                self._deliver_key(*record[1:])
            elif record[0] == MOVE or record[0] == BUTTON:
                self._deliver_pointer(*record[2:])
            elif self._is_heard(_MOTION_EVENTS):
                self._deliver_raw(*record[2:])

    def _flip(self, y: float) -> float:
        flipped: float = self._window.height - 1 - y / self._window._scale
        return flipped

    def _is_heard(self, names: tuple[str, ...]) -> bool:
        window = self._window
        for name in names:
            if hasattr(window, name):
                return True
            for handlers in window._event_stack:
                if name in handlers:
                    return True
        return window.dispatch_event is not self._plain_dispatch

    def _deliver_key(self, time: int, keycode: int, state: int, down: bool) -> None:
        window, event = self._window, self._event
        is_wanted = window.pressed_keys or window.on_key_press is not self._plain_key_press
        is_wanted = is_wanted or any("on_key_press" in handlers for handlers in window._event_stack)
        if not (is_wanted or self._is_heard(_OTHER_KEY_EVENTS) or self._is_escape(keycode, state)):
            return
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
