"""Reading the sources whenever pyglet looks for events, and sparing pyglet that look when it has none."""

from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.window.xlib import xlib

from engine_plugin.sources.window import WindowSource
from .forwarding import Forwarder
from .handlers import Handlers
from .window import Patches

_LONGEST_SLEEP = 1 / 60
_BETWEEN_LOOKS = 0.25  # seconds after which the window's handlers are looked at again, whatever the signs


class Pump:
    """What stands in for `dispatch_events` and the event loop's `step`. While `grab` fails, each tries it again."""

    def __init__(
        self, window: Any, source: WindowSource, forwarder: Forwarder, handlers: Handlers, grab: Callable[[], bool]
    ) -> None:
        self._window, self._source, self._forwarder, self._handlers = window, source, forwarder, handlers
        self._dispatch_events, self._grab = window.dispatch_events, grab
        self._undelivered, self._event_queue = forwarder.undelivered, window._event_queue
        self._can_skip = getattr(window.dispatch_events, "__module__", "").startswith("pyglet.")
        self._look_at = 0.0
        self._is_quiet = self._lacks_grab = False

    def start(self, patches: Patches, descriptor: int) -> None:
        """Take over. A quiet event loop also wakes for `descriptor`."""
        self._waker = _Waker(descriptor)
        patches.set(self._window, "dispatch_events", self._dispatch)
        patches.wrap(pyglet.app.platform_event_loop, "step", self._step)

    def stop(self) -> None:
        """A game that has wrapped our `dispatch_events` gets pyglet's through it from now on."""
        self._can_skip = False

    def grab(self) -> None:
        """Try to grab the pointer."""
        self._lacks_grab = not self._grab()

    def _dispatch(self) -> None:
        poller = self._source.poller
        poller.check()
        if not self._can_skip or xlib.XPending(self._window._x_display):
            self._dispatch_events()
        if self._lacks_grab or poller.checked_at > self._look_at:
            self._look_again()
        if self._undelivered:
            self._forwarder.deliver()
        if self._event_queue and self._window._window:
            self._window.dispatch_pending_events()
        self._source.game.host_pumped()

    def _look_again(self) -> None:
        if self._lacks_grab:
            self.grab()
        if self._source.poller.checked_at > self._look_at:
            self._look_at, self._handlers.stale = self._source.poller.checked_at + _BETWEEN_LOOKS, True

    def _step(self, step: Callable[[float | None], bool], timeout: float | None = None) -> bool:
        devices = pyglet.app.platform_event_loop.select_devices
        if self._forwarder.undelivered:
            timeout = 0
        elif self._is_quiet and not self._lacks_grab:
            devices.add(self._waker)
        else:  # waking for each of a fast mouse's events would cost more than all the rest
            timeout = _LONGEST_SLEEP if timeout is None else min(timeout, _LONGEST_SLEEP)
        try:
            woken = step(timeout)
        finally:
            devices.discard(self._waker)
        self._look_again()
        self._is_quiet = not self._source.poller.check() and not self._forwarder.undelivered
        self._forwarder.deliver()
        self._source.game.host_pumped()
        return woken


class _Waker:
    """What ends the sleep of pyglet's event loop when a descriptor is readable."""

    def __init__(self, descriptor: int) -> None:
        self.fileno = lambda: descriptor

    def poll(self) -> bool:
        return False

    def select(self) -> None:
        pass
