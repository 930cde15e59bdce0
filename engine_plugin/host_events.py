"""Handing a host's events to the sources, and sleeping until there are some."""

from collections.abc import Callable
from math import inf
from typing import Any

from engine_plugin.attachments import Shared
from engine_plugin.components.common import logger
from engine_plugin.systems.input.between_frames import Turn
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.poller import fine_clock
from engine_plugin.systems.platform.system import PlatformSystem

_BETWEEN_LOOKS = 0.05  # seconds; what a game's own threads post to its host shows on no descriptor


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
            logger.warning("feed() has nowhere to send keys, as install() was given no window")
        return owed + events if owed else events


class Waiter:
    """It wakes a game once for each piece of news, even if the game then runs no frame, as in a pause menu."""

    def __init__(self, shared: Shared, feeder: Feeder, next_timer: Callable[[], float]) -> None:
        self._shared, self._platform, self._feeder, self._next_timer = shared, shared.platform, feeder, next_timer
        self._woke_after: float | None = None  # the time of the frame before the latest wait

    def wait(self, timeout: float | None) -> list[Any]:
        """Sleep until a source has news, a timer is due or the time is up, and give the host's events."""
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise ValueError(f"wait takes a timeout of 0 or more seconds, or None, not {timeout!r}")
        platform, shared = self._platform, self._shared
        was_pumped, until_timer = platform.poller.is_pumped, self._next_timer() - platform.time()
        if shared.replay and not shared.replay.finished:
            until_timer = 0.0
        elif was_pumped and self._woke_after == shared.loop.last_frame:
            until_timer = until_timer if until_timer > 0 else inf
            if any(source.queue for source in platform.sources):
                shared.between_frames.read(Turn.PUMP)
        events = self._sleep_until(fine_clock() + min(inf if timeout is None else timeout, until_timer))
        if was_pumped:
            shared.between_frames.pumped_again()
        platform.poller.is_pumped, self._woke_after = True, shared.loop.last_frame
        return events

    def _sleep_until(self, deadline: float) -> list[Any]:
        platform = self._platform
        watched = {source: each for source in platform.sources if (each := source.hosts_descriptor()) is not None}
        while True:
            platform.poller.is_pumped = False  # however often it looks, a wait is one turn of the game's loop
            events = self._feeder.take_from_host()
            if events or platform.has_news() or platform.closed or (left := deadline - fine_clock()) <= 0:
                return events
            patience = (_BETWEEN_LOOKS if source in watched else source.patience for source in platform.sources)
            platform.poller.sleeper.sleep(min([left, *patience]), [*platform.poller.readers, *watched.values()])
