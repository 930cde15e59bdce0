"""The first system of a frame: it reads all the sources as one ordered stream, which outlives any source's failure."""

from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

import esper

from engine_plugin.components.records.device import Device
from engine_plugin.components.records.observation import Observation, by_time
from engine_plugin.systems.logger import log
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.outside import OutsideSource
from engine_plugin.systems.platform.poller import Poller
from engine_plugin.systems.platform.source import DRAIN_LIMIT, BaseSource, Source

T = TypeVar("T")
_JUST_NOW = 0.0002  # seconds; when the host has checked the descriptors this recently, the frame need not


class PlatformSystem(esper.Processor):
    """`observations` are those of the latest read, stamped from the read before it up to `now`. All worlds share it.

    `on_read` is given each read's time and observations, before they are applied.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self.now = float(clock())
        self.observations: list[Observation] = []
        self.sources: tuple[BuiltInSource, ...] = ()
        self.poller = Poller()
        self.on_read: Callable[[float, list[Observation]], None] | None = None
        self.closed = False
        self._clock = clock
        self._skew = 0.0  # keeps `now` from running backwards when the clock does
        self._on_other_clocks: set[BuiltInSource] = set()
        self._failed: list[BuiltInSource] = []

    def add(self, source: Source) -> BuiltInSource:
        """Start reading a source, and give it as it is read."""
        reading = source if isinstance(source, BuiltInSource) else OutsideSource(source)
        is_monotonic = getattr(source.clock, "__func__", None) is BaseSource.clock
        if source.clock != self._clock and not (is_monotonic and self._clock is monotonic):
            self._on_other_clocks.add(reading)
        self.sources += (reading,)
        reading.share(self.poller)
        if isinstance(reading, OutsideSource):
            self.guard(reading, reading.start)
        return reading

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Read every source that has news."""
        poller = self.poller
        if poller.readers and monotonic() - poller.checked_at > _JUST_NOW:
            poller.check()
        ready = []
        for source in self.sources:
            if source.needs_poll:
                self.guard(source, source.poll)
            if source.queue:
                ready.append(source)
        start, now = self.now, self._clock() + self._skew
        if now < start:
            self._skew += start - now
            now = start
        self.now = now
        self.observations = self._gather(ready, start) if ready or self._failed else []
        if self.on_read:
            self.on_read(now, self.observations)

    def time(self) -> float:
        """What `now` would be if the sources were read at once."""
        return self._clock() + self._skew

    def owner(self, device: Device) -> BuiltInSource | None:
        """The source that has attached a device."""
        return next((source for source in self.sources if device in source.devices()), None)

    def guard(self, source: BuiltInSource, call: Callable[..., T], *arguments: object) -> T | None:
        """Call into a source. If that raises, or the source has been dropped, give None."""
        try:
            return call(*arguments) if source in self.sources else None
        except Exception as error:
            self.drop(source, error)
            return None

    def drop(self, source: BuiltInSource, error: Exception) -> None:
        """Log a source's failure. The next read ends its holds and devices."""
        if source in self.sources:
            self.sources = tuple(other for other in self.sources if other is not source)
            self._failed.append(source)
            log.warning("input source %s was dropped: %r", source.name, error)
            log.debug("where it failed", exc_info=error)

    def close(self, leave_open: bool = False) -> None:
        """Stop reading, and close every source unless they are to be left open."""
        sources, self.sources, self._failed = (*self.sources, *self._failed), (), []
        self.closed, self.poller, self.on_read = True, Poller(), None
        for source in () if leave_open else sources:
            try:
                source.close()
            except Exception as error:
                log.warning("%s failed to close: %r", source.name, error)

    def _gather(self, ready: list[BuiltInSource], start: float) -> list[Observation]:
        observations: list[Observation] = []
        now = self.now
        for source in ready:
            try:
                offset = now - source.clock() if source in self._on_other_clocks else self._skew
                batch = source.drain(DRAIN_LIMIT)
            except Exception as error:
                self.drop(source, error)
                continue
            floor = start
            for observation in batch:
                time = observation[0]
                if offset or not floor <= time <= now:
                    time = min(max(floor, time + offset), now)
                    observation = tuple.__new__(Observation, (time, *observation[1:]))
                floor = time
                observations.append(observation)
        if len(ready) > 1:
            observations.sort(key=by_time)
        while self._failed:
            source = self._failed.pop()
            self._on_other_clocks.discard(source)
            observations += source.endings(now)
            try:
                source.close()
            except Exception:
                log.debug("the dropped source also failed to close", exc_info=True)
        return observations
