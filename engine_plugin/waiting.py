"""Sleeping until there is input."""

from collections.abc import Callable
from math import inf
from typing import Any

from engine_plugin.feeding import Feeder
from engine_plugin.systems.platform.clock import fine_clock
from engine_plugin.systems.platform.system import PlatformSystem


def wait(platform: PlatformSystem, feeder: Feeder, next_timer: Callable[[], float], timeout: float | None) -> list[Any]:
    """Sleep until a source has news, a timer is due or the time is up, and give the host's events."""
    if timeout is not None and not timeout >= 0:
        raise ValueError(f"wait takes a timeout of 0 or more seconds, or None, not {timeout!r}")
    deadline = fine_clock() + min(inf if timeout is None else timeout, next_timer() - platform.time())
    while True:
        platform.poller.is_pumped = False  # however often it looks, a wait is one turn of the game's loop
        events = feeder.take_from_host()
        if events or platform.has_news() or platform.closed or (left := deadline - fine_clock()) <= 0:
            return events
        seconds = min([left, *(source.patience for source in platform.sources)])
        platform.poller.sleeper.sleep(seconds, platform.poller.readers)
