"""Reading the sources whenever pyglet looks for events, and sparing pyglet that look when it has none."""

from collections.abc import Callable
from ctypes import addressof, c_char, cast
from typing import Any

import pyglet
from pyglet.window.xlib import xlib

from engine_plugin.hosts.pyglet_private.forwarding import Forwarder
from engine_plugin.hosts.pyglet_private.handlers import Handlers
from engine_plugin.hosts.pyglet_private.patches import Patches
from engine_plugin.sources.window import WindowSource
from engine_plugin.systems.platform.poller import Reader

_LONGEST_SLEEP = 1 / 60
_LONGEST_TRUST = 0.25  # seconds after which pyglet's queue and handlers are looked at, whatever the signs


class Pump:
    """Stands in for `dispatch_events` and the event loop's `step`. `chore` is called at each while it is set."""

    def __init__(self, window: Any, source: WindowSource, forwarder: Forwarder, handlers: Handlers) -> None:
        self.chore: Callable[[], None] | None = None
        self._window, self._source, self._forwarder, self._handlers = window, source, forwarder, handlers
        self._dispatch_events = window.dispatch_events
        self._undelivered, self._event_queue = forwarder.undelivered, window._event_queue
        self._can_skip = getattr(window.dispatch_events, "__module__", "").startswith("pyglet.")
        self._host_descriptor = xlib.XConnectionNumber(window._x_display)
        # The queue's length and the request counters, as Xlib's own QLength and NextRequest macros read them.
        display = cast(window._x_display, xlib._XPrivDisplay).contents
        first, last = type(display).qlen, type(display).request
        self._counters = (c_char * (last.offset + last.size - first.offset)).from_address(
            addressof(display) + first.offset
        )
        self._counters_before = b""
        self._trusted_until = self._look_at = 0.0
        self._is_quiet = False

    def start(self, patches: Patches, descriptor: int) -> None:
        """Take over. A quiet event loop also wakes for `descriptor`."""
        self._waker = _Waker(descriptor)
        self._source.poller.watch(self._host_descriptor, Reader(self._distrust, lambda error: None))
        patches.set(self._window, "dispatch_events", self._dispatch)
        for name in ("present", "draw") if hasattr(self._window, "present") else ("flip",):  # pyglet 3 has two ways
            patches.wrap(self._window, name, self._flip)
        patches.wrap(pyglet.app.platform_event_loop, "step", self._step)

    def stop(self) -> None:
        """Stop watching pyglet's connection. A game that has wrapped our `dispatch_events` gets pyglet's through it."""
        self._source.poller.forget(self._host_descriptor)
        self._can_skip, self._trusted_until = False, 0.0

    def _distrust(self) -> None:
        self._trusted_until = 0.0

    def _flip(self, flip: Callable[..., None], *arguments: Any, **options: Any) -> None:
        flip(*arguments, **options)
        self._trusted_until = 0.0  # a driver that waits for its swap reads events into a queue that we cannot see

    def _dispatch(self) -> None:
        poller = self._source.poller
        poller.check()
        if poller.checked_at > self._trusted_until or self._counters.raw != self._counters_before:
            self._dispatch_pyglets_own()
        if self._undelivered:
            self._forwarder.deliver()
        if self._event_queue and self._window._window:
            self._window.dispatch_pending_events()
        if poller.is_pumped:
            self._source.pumped()
        poller.is_pumped = True

    def _dispatch_pyglets_own(self) -> None:
        self._counters_before = self._counters.raw  # if this moves them, there may be more to come
        self._trusted_until = self._next_look() if self._can_skip and not self.chore else 0.0
        if not self._can_skip or xlib.XPending(self._window._x_display):
            self._dispatch_events()
        else:
            self._window.dispatch_pending_events()
        if self.chore:
            self.chore()

    def _next_look(self) -> float:
        if self._source.poller.checked_at > self._look_at:
            self._look_at, self._handlers.stale = self._source.poller.checked_at + _LONGEST_TRUST, True
        return self._look_at

    def _step(self, step: Callable[[float | None], bool], timeout: float | None = None) -> bool:
        devices = pyglet.app.platform_event_loop.select_devices
        if self._forwarder.undelivered:
            timeout = 0
        elif self._is_quiet and not self.chore:
            devices.add(self._waker)
        else:  # waking for each of a fast mouse's events would cost more than all the rest
            timeout = _LONGEST_SLEEP if timeout is None else min(timeout, _LONGEST_SLEEP)
        try:
            woken = step(timeout)
        finally:
            devices.discard(self._waker)
        self._next_look()
        self._is_quiet = not self._source.poller.check() and not self._forwarder.undelivered
        if self.chore:
            self.chore()
        self._forwarder.deliver()
        self._source.pumped()
        return woken


class _Waker:
    """Ends the sleep of pyglet's event loop when a descriptor is readable."""

    def __init__(self, descriptor: int) -> None:
        self.fileno = lambda: descriptor

    def poll(self) -> bool:
        return False

    def select(self) -> None:
        pass
