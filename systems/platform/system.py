"""The first system of a frame: it reads all the sources as one ordered stream, which outlives any source's failure."""

from collections.abc import Callable, Sized
from enum import StrEnum
from math import inf
from time import monotonic
from typing import Any, Protocol, TypeVar

import esper

from engine_plugin.components.common import logger
from engine_plugin.components.devices.device import KEYBOARD, Device
from engine_plugin.components.devices.observation import CLOSE, TEXT, Observation, by_time
from engine_plugin.components.keyboard.characters import MAX_LENGTH, without_controls
from .built_in import BuiltInSource, Game
from .latest import LatestState
from .outside import OutsideSource
from .poller import Poller, fine_clock
from .source import DRAIN_LIMIT, BaseSource, Source

T = TypeVar("T")
_JUST_NOW = 0.0005  # seconds; when the host has checked the descriptors this recently, the frame need not


class Reason(StrEnum):
    """Why the sources were read."""

    FRAME = "frame"
    PUMP = "pump"
    FLUSH = "flush"
    CHANGE = "change"  # of a player's layers, between a pump and its frame
    PASTE = "paste"  # only the clipboard was, during the frame before


class Recording(Protocol):
    """Where reads are written."""

    def write(self, now: float, observations: list[Observation], reason: Reason) -> None:
        """Add one read, before it is applied."""


class Playback(BuiltInSource):
    """A source that stands in for all the others, which are muted until it `has_ended`."""

    has_ended = False


class PlatformSystem(esper.Processor):
    """The reader of all sources, which all worlds share.

    `observations` are those of the latest read, stamped from the read before it up to `now`.
    """

    def __init__(self, clock: Callable[[], float], playback: Playback | None) -> None:
        self.now, self.frames = float(clock()), 0
        self.observations: list[Observation] = []
        self.sources: tuple[BuiltInSource, ...] = ()
        self.poller, self.game, self.is_polling = Poller(), Game(), False
        self.recording: Recording | None = None
        self.closed = False
        self.clock = clock if clock is fine_clock else lambda: float(clock())
        self._given_clock = clock
        self._playback, self._muted = playback, LatestState()
        self._reason, self._world = Reason.FRAME, 0  # what the present read is for
        self._worlds_in_this_loop: set[int] = set()
        self._skew = 0.0  # keeps `now` from running backwards when the clock does
        self._on_other_clocks: set[BuiltInSource] = set()
        self._just_now = _JUST_NOW if clock is fine_clock else -inf
        self._failed: list[BuiltInSource] = []
        self._queues: list[Sized] = [self._failed]  # if all are empty, there is nothing to gather

    def add(self, source: Source) -> BuiltInSource:
        """Start reading a source, and give it as it is read."""
        reading = source if isinstance(source, BuiltInSource) else OutsideSource(source)
        is_monotonic = getattr(source.clock, "__func__", None) is BaseSource.clock
        if source.clock != self._given_clock and not (is_monotonic and self._given_clock is monotonic):
            self._on_other_clocks.add(reading)
        self.sources += (reading,)
        self._queues.append(reading.queue)
        reading.join(self.poller, self.game)
        if isinstance(reading, OutsideSource):
            self.guard(reading, reading.start)
        return reading

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Read every source that has news."""
        poller, start, now = self.poller, self.now, self.clock()
        self.frames += 1
        if poller.readers and (poller.checked_at <= start or now - poller.checked_at > self._just_now):
            poller.check()
            now = self.clock()
        if poller.due:
            self._poll_those_due()
            now = self.clock()
        self.now = now = now + self._skew
        if now < start:
            self._skew += start - now
            self.now = now = start
        self.observations = self._gather(start, now) if any(self._queues) else []
        if self.recording:
            self.recording.write(now, self.observations, self._reason)

    def read(self, reason: Reason, world: int = 0) -> None:
        """The same, for anything but a frame of the first world."""
        self._reason, self._world = reason, world
        self.frames -= reason is not Reason.FRAME
        try:
            self.process()
        finally:
            self._reason, self._world = Reason.FRAME, 0

    def read_clipboard(self) -> str:
        """The first text that any source has there, as a text field can take it."""
        sources = [self._playback] if self._playback else self.sources
        texts = (self.guard(source, source.read_clipboard) for source in sources)
        lines = next(filter(None, texts), "")[: 2 * MAX_LENGTH].splitlines()
        text = without_controls(" ".join(filter(None, lines)))
        if self.recording:
            self.recording.write(self.now, [Observation(self.now, KEYBOARD, TEXT, None, text)], Reason.PASTE)
        return text

    def has_news(self) -> bool:
        """Look at the sources, and say whether the next read will have anything."""
        if self.poller.readers:
            self.poller.check()
        if self.poller.due:
            self._poll_those_due()
        return any(self._queues)

    def time(self) -> float:
        """What `now` would be if the sources were read at once."""
        return self.clock() + self._skew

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
        """Log a source's failure. The next read ends its buttons and devices."""
        if source in self.sources:
            self.sources = tuple(other for other in self.sources if other is not source)
            self._failed.append(source)
            logger.warning("input source %s was dropped: %r", source.name, error)
            logger.debug("where it failed", exc_info=error)

    def close(self, leave_open: bool = False) -> None:
        """Stop reading, and close every source unless they are to be left open."""
        sources, self.sources, self._queues = (*self.sources, *self._failed), (), []
        self._failed.clear()
        self.closed, self.poller, self.recording = True, Poller(), None
        if leave_open:
            return
        for source in sources:
            try:
                source.close()
            except Exception as error:
                logger.warning("%s failed to close: %r", source.name, error)

    def _poll_those_due(self) -> None:
        worlds = self._worlds_in_this_loop
        if is_new_loop := not worlds or self._world in worlds:  # a loop runs each world once at most
            worlds.clear()
        worlds.add(self._world)
        self.is_polling = True
        for source in self.sources:
            if source in self.poller.due and (is_new_loop or not source.is_polled_once_a_loop):
                self.guard(source, source.poll)
        self.is_polling = False

    def _gather(self, start: float, now: float) -> list[Observation]:
        observations: list[Observation] = []
        for source in (*self.sources, *self._failed) if self._failed else self.sources:
            if source.queue:
                try:
                    batch = source.drain(DRAIN_LIMIT)
                    if source in self._on_other_clocks:
                        batch = _clamped(batch, now - float(source.clock()), start, now)
                    elif self._skew or not source.is_in_order or batch[0][0] < start or batch[-1][0] > now:
                        batch = _clamped(batch, self._skew, start, now)
                except Exception as error:
                    self.drop(source, error)
                else:
                    if self._playback and source is not self._playback:
                        self._muted.note(batch)
                        batch = [observation for observation in batch if observation.kind is CLOSE]
                    observations = sorted(observations + batch, key=by_time) if observations else batch
        if self._playback and self._playback.has_ended:  # the other sources' devices are found as they now are
            self._playback, observations = None, observations + self._muted.observations(now)
        while self._failed:
            source = self._failed.pop()
            self._queues = [queue for queue in self._queues if queue is not source.queue]
            self._on_other_clocks.discard(source)
            self.poller.due.discard(source)
            observations += source.endings(now)
            try:
                source.close()
            except Exception:
                logger.debug("the dropped source also failed to close", exc_info=True)
        return observations


class SharedPlatformSystem(esper.Processor):
    """The platform system, as each world after the first runs it."""

    def __init__(self, platform: PlatformSystem) -> None:
        self._platform = platform

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Read every source that has news."""
        self._platform.read(Reason.FRAME, id(self))


def _clamped(batch: list[Observation], offset: float, start: float, now: float) -> list[Observation]:
    """Put stamps on our clock, inside the frame, and never running backwards."""
    clamped, floor = [], start
    for observation in batch:
        time = observation.time + offset
        floor = floor if time < floor else now if time > now else time
        clamped.append(observation if floor == observation.time else observation._replace(time=floor))
    return clamped
