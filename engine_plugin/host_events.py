"""Handing a host's events to the sources, and sleeping until there are some."""

from math import inf
from typing import Any

from engine_plugin.attachments import Shared
from engine_plugin.components.common import logger
from engine_plugin.game import RunningGame
from engine_plugin.sources.window import WindowSource
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.poller import fine_clock
from engine_plugin.systems.platform.system import Reason

_BETWEEN_LOOKS = 0.05  # seconds; what a game's own threads post to its host shows on no descriptor


class HostEvents:
    """The way from a game's loop to its host's events. While it `wants_every_feed`, even an empty list matters."""

    def __init__(self, shared: Shared, game: RunningGame) -> None:
        self.wants_every_feed, self.needs_a_window = True, False
        self._shared, self._platform, self._game = shared, shared.platform, game
        self._fed: list[BuiltInSource] = []
        self._last_fed: list[Any] = []
        self._fed_at: float | None = None
        self._flushed: list[Any] = []
        self._woke_in_frame = -1

    def add(self, source: BuiltInSource) -> None:
        """Feed another source, if it takes its host's events."""
        self.needs_a_window &= not isinstance(source, WindowSource)
        if source.takes_host_events:
            self._fed.append(source)
            self.wants_every_feed = True

    def feed(self, events: list[Any]) -> list[Any]:
        """Give the sources those that they have not just had. Give them back, after any that a flush has taken."""
        fresh, last, now = events, self._last_fed, self._platform.now
        if events and last and (now == self._fed_at or events[0] is last[0] or events[-1] is last[-1]):
            seen = set(map(id, last))
            fresh = [event for event in events if id(event) not in seen]
        if fresh:
            self._last_fed, self._fed_at = last + fresh if now == self._fed_at else events[:], now
        for source in self._fed:
            self._platform.guard(source, source.feed, fresh)
        if not self.wants_every_feed:
            return events
        if self.needs_a_window:
            logger.warning("feed() has nowhere to send keys, as install() was given no window")
        flushed, self._flushed, self.wants_every_feed, self.needs_a_window = self._flushed, [], False, False
        return flushed + events if flushed else events

    def take_from_host(self) -> list[Any]:
        """Have each window's host look for events, feed those, and give them."""
        events = [event for source in self._platform.sources for event in source.take_host_events()]
        return self.feed(events) if events or (self.wants_every_feed and self._fed) else events

    def take_for_flush(self) -> None:
        """Empty the hosts' queues, and keep pygame's or tcod's events for when the game next asks for them."""
        self._flushed = self.take_from_host()
        self.wants_every_feed |= bool(self._flushed)

    def wait(self, timeout: float | None, next_timer: float) -> list[Any]:
        """Sleep until a source has news, a timer is due or the time is up, and give the host's events.

        It wakes a game once for each piece of news, even if the game then runs no frame, as in a pause menu.
        """
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise ValueError(f"wait takes a timeout of 0 or more seconds, or None, not {timeout!r}")
        platform, until_timer = self._platform, next_timer - self._platform.time()
        if self._shared.is_replaying:  # looking at a replay would move it on a frame
            return self.take_from_host()
        if self._woke_in_frame == platform.frames:
            until_timer = until_timer if until_timer > 0 else inf
            if any(source.queue for source in platform.sources):
                self._shared.between_frames.read(Reason.PUMP)
        self._woke_in_frame = platform.frames
        with self._game.as_one_pump():
            return self._sleep_until(fine_clock() + min(inf if timeout is None else timeout, until_timer))

    def _sleep_until(self, deadline: float) -> list[Any]:
        platform = self._platform
        watched = {source: found for source in platform.sources if (found := source.hosts_descriptor()) is not None}
        while True:
            events = self.take_from_host()
            if events or platform.has_news() or platform.closed or (left := deadline - fine_clock()) <= 0:
                return events
            patience = (_BETWEEN_LOOKS if source in watched else source.patience for source in platform.sources)
            platform.poller.sleeper.sleep(min([left, *patience]), [*platform.poller.readers, *watched.values()])
