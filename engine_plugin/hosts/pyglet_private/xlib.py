"""A pyglet window on X11, with a second X connection working beside pyglet's.

That connection takes the keys and the pointer, and they are forwarded to pyglet, with motion merged. While pyglet
holds a grab they go to pyglet alone, so we overhear them. Each event takes exactly one of the two ways.
"""

from collections.abc import Callable
from ctypes import string_at
from math import inf
from typing import Any, Protocol

import pyglet
from pyglet.window.xlib import xlib

from engine_plugin.hosts.mouse import HostMouse, Pixel
from engine_plugin.sources.window import WindowSource
from engine_plugin.sources.x11.decoder import BUTTON, KEY, MOVE, Record
from . import forwarding
from .forwarding import Forwarder
from .handlers import Handlers
from .pumping import Pump
from .states import States
from .window import Patches, PygletWindow

_NEEDED = (
    "_window _scale _active _x_display _default_event_mask _event_handlers _view_event_handlers _create "
    "_update_exclusivity _mouse_exclusive _applied_keyboard_exclusive _mouse_x _mouse_y _translate_modifiers "
    "_event_stack _event_queue pressed_keys"
).split()
_KEY_MASKS, _MOTION_MASKS = 0x3, 0x3FC0


class WindowListener(Protocol):
    """What the X11 source does for the window. The host's loop calls these, so none of them raises."""

    def overhear(self, record: Record) -> None:
        """Take an event that only the host received."""

    def rebind(self) -> None:
        """Select on the new X windows."""

    def measure(self) -> None:
        """Take the window's new size."""

    def before_grab(self, exclusive: bool) -> None:
        """Let go of the pointer, so that the host can grab it."""

    def after_grab(self, exclusive: bool) -> None:
        """Go back to positions, unless the pointer is now exclusive."""

    def escape_is_claimed(self) -> bool:
        """Whether the game had a use for the latest press of Escape."""


class XlibWindow:
    """A pyglet window whose keys and pointer the X11 source takes, and puts in `undelivered` for pyglet.

    Making one raises if this pyglet lacks a part that we need.
    """

    def __init__(self, window: Any, source: WindowSource) -> None:
        self._view_name = "_x_window" if hasattr(window, "_x_window") else "_view"  # which is pyglet 2's
        if missing := [name for name in (*_NEEDED, self._view_name) if not hasattr(window, name)]:
            raise AttributeError(f"pyglet {pyglet.version} has no {', '.join(missing)}")
        self._window, self._source = window, source
        self._forwarder, self.handlers = Forwarder(window), Handlers(window)
        self._pump = Pump(window, source, self._forwarder, self.handlers, self._grab)
        self.states, self._patches = States(window, self.handlers), Patches()
        self._watched: PygletWindow | None = None
        self._exclusive = False
        self.undelivered = self._forwarder.undelivered

    @property
    def display_name(self) -> str:
        """The X display that the window is on."""
        return string_at(xlib.XDisplayString(self._window._x_display)).decode()

    def ids(self) -> tuple[int, int]:
        """The top-level X window and its child, once the server knows of both."""
        xlib.XSync(self._window._x_display, False)
        return self._window._window, getattr(self._window, self._view_name)

    def geometry(self) -> tuple[float, int, int]:
        """X's pixels per pyglet pixel, and the window's width and height."""
        return self._window._scale, *self._window.get_size()

    def hook(self, listener: WindowListener, descriptor: int) -> None:
        """Start forwarding and overhearing."""
        self._listener = listener
        window, wrap = self._window, self._patches.wrap
        listeners: dict[str, Callable[..., None]] = {"on_resize": lambda *size: listener.measure()}
        self._watched = PygletWindow(window, self._source, listeners, listener.escape_is_claimed)
        self.handlers.start(self._patches)
        self._pump.start(self._patches, descriptor)
        wrap(window, "_create", self._create)
        wrap(window, "_update_exclusivity", self._update_exclusivity)
        for kind in (forwarding.KEY_PRESS, forwarding.KEY_RELEASE):
            wrap(window._event_handlers, kind, self._overhear_key)
            wrap(window._view_event_handlers, kind, self._overhear_key)
        wrap(window._event_handlers, forwarding.FOCUS_OUT, self._in_order)
        for kind in (forwarding.ENTER, forwarding.LEAVE):
            wrap(window._view_event_handlers, kind, self._in_order)
        for kind in (forwarding.BUTTON_PRESS, forwarding.BUTTON_RELEASE, forwarding.MOTION):
            wrap(window._view_event_handlers, kind, self._overhear_pointer)
        self._patches.set(window, "_default_event_mask", window._default_event_mask & ~_KEY_MASKS)
        self._select(motion=True)
        if window._mouse_exclusive:
            window._update_exclusivity()

    def unhook(self) -> None:
        """Leave the window as it was found."""
        self._patches.undo()
        self._pump.stop()
        if self._watched:
            self._watched.undo()
        self._select(motion=True)

    def dispatch_events(self) -> None:
        """Have pyglet handle its events, unless the window has closed."""
        if self._window._window:
            self._window.dispatch_events()

    def open_mouse(self, warp: Callable[[Pixel], None]) -> HostMouse:
        """Make what posts a cursor's events."""
        from engine_plugin.hosts.pyglet_private.mouse import PygletMouse

        def warp_and_note(at: Pixel) -> None:
            self._window._mouse_x, self._window._mouse_y = at  # which pyglet measures the next motion from
            warp(at)

        return PygletMouse(self._window, self._patches, warp_and_note)

    def own_clipboard(self) -> str:
        """The clipboard's text if the game has put it there, or else ""."""
        return getattr(self._window, "_clipboard_str", None) or ""

    def lock(self, locked: bool) -> None:
        """Have pyglet hide and confine the pointer, or free it."""
        if self._window._window:
            self._window._active |= locked  # we only lock while focused, and may have heard of that first
            self._window.set_exclusive_mouse(locked)

    def _in_order(self, handle: Callable[[Any], None], event: Any) -> None:
        """Before pyglet handles an event of its own, give it those of ours that came first."""
        self._source.poller.check()
        has_time = event.type != forwarding.FOCUS_OUT
        self._forwarder.deliver(event.xcrossing.time - (event.type == forwarding.ENTER) if has_time else inf)
        if self._window._window:
            handle(event)

    def _overhear_key(self, handle: Callable[[Any], None], event: Any) -> None:
        key = event.xkey
        if self._window._applied_keyboard_exclusive and key.keycode:
            self._listener.overhear((KEY, key.time, key.keycode, key.state, key.type == forwarding.KEY_PRESS))
        handle(event)

    def _overhear_pointer(self, handle: Callable[[Any], None], event: Any) -> None:
        pointer = event.xbutton
        if pointer.type == forwarding.MOTION:
            self._listener.overhear((MOVE, pointer.time, pointer.x, pointer.y, pointer.state))
        else:
            down = pointer.type == forwarding.BUTTON_PRESS
            self._listener.overhear((BUTTON, pointer.time, pointer.x, pointer.y, pointer.state, pointer.button, down))
        self._forwarder.deliver(pointer.time)  # the keys that came first
        if self._window._window:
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
        self._select(motion=False)
        update()
        self._pump.grab()
        self._listener.after_grab(exclusive)
        if not exclusive:
            self._select(motion=True)
        return None

    def _grab(self) -> bool:
        """Repeat pyglet's grab, to learn what pyglet does not ask: whether another program has the pointer."""
        display, top, either = self._window._x_display, self._window._window, xlib.GrabModeAsync
        wanted = top and self._exclusive
        refused = wanted and xlib.XGrabPointer(display, top, True, 0, either, either, top, 0, xlib.CurrentTime)
        xlib.XSync(display, False)
        return not refused

    def _select(self, motion: bool) -> None:
        window = self._window
        mask = window._default_event_mask if motion else window._default_event_mask & ~_MOTION_MASKS
        if window._window:
            for x_window in (window._window, getattr(window, self._view_name)):
                xlib.XSelectInput(window._x_display, x_window, mask)
            xlib.XSync(window._x_display, False)
