"""The only file that touches pyglet's private parts. They let a second X connection work beside pyglet's.

An XInput2 selection takes the pointer's events away from pyglet, so we forward them, merged. While pyglet holds a
grab they go to pyglet alone, so we overhear them. Each event takes exactly one of the two ways.
"""

from collections import deque
from collections.abc import Callable
from ctypes import string_at
from itertools import repeat
from math import inf
from typing import Any, Protocol

import pyglet
from pyglet.libs.x11 import xlib

from engine_plugin.hosts.pyglet_private.patches import Patches
from engine_plugin.sources.x11.decoder import BUTTON, KEY, MOVE, RAW, Record

_NEEDED = (
    "_window _view _scale _active _x_display _default_event_mask _event_handlers _view_event_handlers _create "
    "_update_exclusivity _mouse_exclusive _applied_keyboard_exclusive _mouse_x _mouse_y _translate_modifiers "
    "_event_stack pressed_keys"
).split()
_KEY_PRESS, _KEY_RELEASE, _BUTTON_PRESS, _BUTTON_RELEASE, _MOTION, _ENTER, _LEAVE = range(2, 9)
_OTHER_KEY_EVENTS = ("on_key_release", "on_text", "on_text_motion", "on_text_motion_select")
_KEY_EVENTS = frozenset(("on_key_press", *_OTHER_KEY_EVENTS))
_ALL_MOTION_MASKS = 0x3FC0
_LONGEST_SLEEP = 1 / 60
_MAX_UNDELIVERED = 8192


class Listener(Protocol):
    """What the X11 source does for the window."""

    def pump(self) -> None:
        """Read the second connection. Never raises."""

    def overhear(self, record: Record) -> None:
        """Take an event that only pyglet received."""

    def is_escape(self, keycode: int, state: int) -> bool:
        """Whether a key is Escape, which pyglet itself acts on."""

    def rebind(self) -> None:
        """Select on the new X windows."""

    def before_grab(self, exclusive: bool) -> None:
        """Let go of the pointer, so that pyglet can grab it."""

    def after_grab(self, exclusive: bool) -> None:
        """Go back to positions, unless the pointer is now exclusive."""


class XlibWindow:
    """A pyglet window on X11. Making one raises if this pyglet lacks a part that we need."""

    def __init__(self, window: Any) -> None:
        if missing := [name for name in _NEEDED if not hasattr(window, name)]:
            raise AttributeError(f"pyglet {pyglet.version} has no {', '.join(missing)}")
        self.undelivered: deque[Record] = deque(maxlen=_MAX_UNDELIVERED)
        self._window = window
        self._handlers = dict(window._view_event_handlers)
        self._event = xlib.XEvent()
        self._patches = Patches()
        self._is_plain = all(
            getattr(getattr(window, name), "__func__", None) is getattr(pyglet.window.BaseWindow, name)
            for name in ("on_key_press", "dispatch_event")
        )
        self._exclusive = False
        self._grab_refused = False

    @property
    def display_name(self) -> str:
        """The X display that the window is on."""
        return string_at(xlib.XDisplayString(self._window._x_display)).decode()

    def ids(self) -> tuple[int, int]:
        """The top-level X window and its child, once the server knows of both."""
        xlib.XSync(self._window._x_display, False)
        return self._window._window, self._window._view

    def geometry(self) -> tuple[float, int, int]:
        """X's pixels per pyglet pixel, and the window's width and height."""
        return self._window._scale, *self._window.get_size()

    def hook(self, listener: Listener) -> None:
        """Start forwarding and overhearing."""
        self._listener = listener
        window, wrap = self._window, self._patches.wrap
        self._own_methods = (window.on_key_press, window.dispatch_event) if self._is_plain else None
        wrap(window, "dispatch_events", self._dispatch_events)
        wrap(pyglet.app.platform_event_loop, "step", self._step)
        wrap(window, "_create", self._create)
        wrap(window, "_update_exclusivity", self._update_exclusivity)
        for kind in (_KEY_PRESS, _KEY_RELEASE):
            wrap(window._event_handlers, kind, self._key)
            wrap(window._view_event_handlers, kind, self._key)
        for kind in (_ENTER, _LEAVE):
            wrap(window._view_event_handlers, kind, self._in_order)
        for kind in (_BUTTON_PRESS, _BUTTON_RELEASE, _MOTION):
            wrap(window._view_event_handlers, kind, self._overhear_pointer)
        if window._mouse_exclusive:
            window._update_exclusivity()

    def unhook(self) -> None:
        """Leave the window as it was found."""
        self._patches.undo()
        if self._exclusive:
            self._select_motion(True)

    def lock(self, locked: bool) -> None:
        """Have pyglet hide and confine the pointer, or free it."""
        if self._window._window:
            self._window._active |= locked  # we only lock while focused, and may have heard of that first
            self._window.set_exclusive_mouse(locked)

    def _dispatch_events(self, dispatch_events: Callable[[], None]) -> None:
        dispatch_events()
        self._listener.pump()
        if self._grab_refused:
            self._grab()
        if self.undelivered:
            self._deliver()
            if self._window._window:
                self._window.dispatch_pending_events()

    def _step(self, step: Callable[[float], bool], timeout: float | None = None) -> bool:
        # Waking for each of a fast mouse's events would cost more than all the rest, so look once a frame instead.
        woken = step(0 if self.undelivered else _LONGEST_SLEEP if timeout is None else min(timeout, _LONGEST_SLEEP))
        self._listener.pump()
        if self._grab_refused:
            self._grab()
        self._deliver()
        return woken

    def _in_order(self, handle: Callable[[Any], None], event: Any) -> None:
        """Before pyglet handles an event of its own, give it the pointer's events that came first."""
        self._listener.pump()
        if self.undelivered:
            self._deliver(event.xkey.time - (event.type == _ENTER))
        if self._window._window:
            handle(event)

    def _deliver(self, until: float = inf) -> None:
        window, event = self._window, self._event.xbutton
        while self.undelivered and self.undelivered[0][1] <= until:
            kind, _, *rest = self.undelivered.popleft()
            if not window._window:
                continue
            if kind == RAW:
                self._deliver_raw(*rest)
                continue
            x, y, event.state, *button = rest
            event.x, event.y = int(x), int(y)
            if button:
                event.button, event.type = button[0], _BUTTON_PRESS if button[1] else _BUTTON_RELEASE
            self._handlers[event.type if button else _MOTION](self._event)

    def _deliver_raw(self, dx: float, dy: float, state: int) -> None:
        window = self._window
        where = (window._mouse_x, window._mouse_y, dx, dy)
        if buttons := state >> 8 & 7:  # X's first three buttons have pyglet's bits
            window.dispatch_event("on_mouse_drag", *where, buttons, window._translate_modifiers(state))
        else:
            window.dispatch_event("on_mouse_motion", *where)

    def _key(self, handle: Callable[[Any], None], event: Any) -> None:
        window, key = self._window, event.xkey
        is_press = key.type == _KEY_PRESS
        if window._applied_keyboard_exclusive:
            self._listener.overhear((KEY, key.time, key.keycode, key.state, is_press))
        # pyglet's look-up of a key costs more than all of ours, so spare it when nobody would hear the result.
        if window.pressed_keys or self._has_key_handlers() or self._listener.is_escape(key.keycode, key.state):
            self._in_order(handle, event) if is_press else handle(event)

    def _has_key_handlers(self) -> bool:
        window = self._window
        if self._own_methods != (window.on_key_press, window.dispatch_event):
            return True
        for handlers in window._event_stack:
            if not _KEY_EVENTS.isdisjoint(handlers):
                return True
        return any(map(hasattr, repeat(window), _OTHER_KEY_EVENTS))

    def _overhear_pointer(self, handle: Callable[[Any], None], event: Any) -> None:
        each = event.xbutton
        if each.type == _MOTION:
            self._listener.overhear((MOVE, each.time, each.x, each.y, each.state))
        else:
            down = each.type == _BUTTON_PRESS
            self._listener.overhear((BUTTON, each.time, each.x, each.y, each.state, each.button, down))
        handle(event)

    def _create(self, create: Callable[[], None]) -> None:
        create()
        self._listener.rebind()

    def _update_exclusivity(self, update: Callable[[], None]) -> None:
        window = self._window
        exclusive = bool(window._active and window._mouse_exclusive)
        if not (exclusive or self._exclusive):
            return update()
        self._exclusive = exclusive
        self._listener.before_grab(exclusive)
        # Raw deltas replace pyglet's way, which is to warp the pointer back after every single event.
        self._select_motion(False)
        update()
        self._grab()
        self._listener.after_grab(exclusive)
        if not exclusive:
            self._select_motion(True)
        return None

    def _grab(self) -> None:
        """Repeat pyglet's grab, to learn what pyglet does not ask: whether another program has the pointer."""
        display, top, either = self._window._x_display, self._window._window, xlib.GrabModeAsync
        self._grab_refused = bool(
            top
            and self._exclusive
            and xlib.XGrabPointer(display, top, True, 0, either, either, top, 0, xlib.CurrentTime)
        )
        xlib.XSync(display, False)

    def _select_motion(self, wanted: bool) -> None:
        window = self._window
        mask = window._default_event_mask if wanted else window._default_event_mask & ~_ALL_MOTION_MASKS
        if window._window:
            for each in (window._window, window._view):
                xlib.XSelectInput(window._x_display, each, mask)
            xlib.XSync(window._x_display, False)
