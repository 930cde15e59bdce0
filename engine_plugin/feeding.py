"""Handing a host's events to the sources that read them."""

from collections.abc import Callable
from typing import Any

from engine_plugin.systems.logger import log
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.system import PlatformSystem


class Feeder:
    """`has_chores` is true when even an empty list of events must be given to `feed`."""

    def __init__(self, platform: PlatformSystem) -> None:
        self.has_chores = True
        self.needs_a_window = False
        self._platform = platform
        self._feeds: list[tuple[BuiltInSource, Callable[[list[Any]], None]]] = []
        self._last_fed: list[Any] = []
        self._fed_at: float | None = None
        self._owed: list[Any] = []

    def add(self, source: BuiltInSource, feed: Callable[[list[Any]], None]) -> None:
        """Feed another source."""
        self._feeds.append((source, feed))
        self.has_chores = True

    def feed(self, events: list[Any]) -> list[Any]:
        """Give the sources those that they have not just had. Give them back, after any that the game is owed."""
        fresh, last, now = events, self._last_fed, self._platform.now
        if events and last and (now == self._fed_at or events[0] is last[0] or events[-1] is last[-1]):
            seen = set(map(id, last))
            fresh = [event for event in events if id(event) not in seen]
        if fresh:
            self._last_fed, self._fed_at = last + fresh if now == self._fed_at else events[:], now
        for source, feed in self._feeds:
            self._platform.guard(source, feed, fresh)
        return self._do_chores(events) if self.has_chores else events

    def take_from_host(self) -> list[Any]:
        """Have each window's host look for events, feed those, and give them."""
        events: list[Any] = []
        for source in self._platform.sources:
            if take := getattr(getattr(source, "source", source), "take_host_events", None):
                events += take()
        return self.feed(events) if events or (self.has_chores and self._feeds) else events

    def take_for_flush(self) -> None:
        """Empty the hosts' queues, and keep pygame's or tcod's events for when the game next asks for them."""
        self._owed = self.take_from_host()
        self.has_chores |= bool(self._owed)

    def _do_chores(self, events: list[Any]) -> list[Any]:
        owed, self._owed, self.has_chores = self._owed, [], False
        if self.needs_a_window:
            self.needs_a_window = False
            log.warning("feed() has nowhere to send keys, as install() was given no window")
        return owed + events if owed else events
