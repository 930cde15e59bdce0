"""Sleeping until there is input."""

from collections.abc import Callable
from math import inf
from typing import Any

from engine_plugin.attachment import Shared
from engine_plugin.feeding import Feeder
from engine_plugin.systems.input.between_frames import Turn
from engine_plugin.systems.platform.clock import fine_clock

_BETWEEN_LOOKS = 0.05  # seconds; what a game's own threads post to its host shows on no descriptor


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
