"""All of a plugin's sources as one: a single ordered stream on one clock, which outlives any source's failure."""

import logging
from collections.abc import Callable
from itertools import starmap
from operator import itemgetter
from time import monotonic
from typing import TypeVar

from engine_plugin.components.records.device import KEYBOARD, POINTER, Device
from engine_plugin.components.records.observation import ATTACH, CANCEL, DETACH, HOLD, PRESS, RELEASE, Observation
from engine_plugin.systems.platform.checks import checked
from engine_plugin.systems.platform.source import BaseSource, Source

DRAIN_LIMIT = 4096  # per source and frame

log = logging.getLogger("engine_plugin")
by_time = itemgetter(0)
T = TypeVar("T")


class Link:
    """A source, and the devices that it has spoken of."""

    __slots__ = ("devices", "holds", "is_ours", "same_clock", "source")

    def __init__(self, source: Source, same_clock: bool) -> None:
        self.source = source
        self.same_clock = same_clock
        self.is_ours = type(source).__module__.startswith("engine_plugin.")
        self.devices: dict[Device, None] = {}
        self.holds: dict[tuple[Device, str], None] = {}  # other sources may be holding other keys


class SourceSet:
    """Polls and drains the sources. `now` is the time of the last read, and never runs backwards."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.links: tuple[Link, ...] = ()
        self.now = clock()
        self.listener: Callable[[float, list[Observation]], None] | None = None
        self._clock = clock
        self._skew = 0.0
        self._ready: list[Link] = []
        self._extra: list[Observation] = []
        self._failed: list[Link] = []
        self._owners: dict[Device, Link] = {}

    def add(self, source: Source) -> Link | None:
        """Start reading a source. Adding it again does nothing, and gives None."""
        if any(link.source is source for link in self.links):
            return None
        on_monotonic = getattr(source.clock, "__func__", None) is BaseSource.clock
        link = Link(source, source.clock == self._clock or (on_monotonic and self._clock is monotonic))
        self.links += (link,)
        for device in self.guard(link, source.devices) or ():
            link.devices[device] = None
            self._owners[device] = link
            if not isinstance(source, BaseSource):  # which has queued its own
                self._extra.append(Observation(0.0, device, ATTACH, None, self.guard(link, source.power, device)))
        return link

    def read(self) -> list[Observation]:
        """Give what has happened since the last read, stamped between then and `now`, in order."""
        ready = self._ready
        for link in self.links:
            try:
                if link.source.poll() is not False:
                    ready.append(link)
            except Exception as error:
                ready.append(link)  # what it saw before it failed still counts
                self._fail(link, error)
        start, now = self.now, self._clock() + self._skew
        if now < start:
            self._skew += start - now
            now = start
        self.now = now
        observations = self._gather(start, now) if ready or self._extra or self._failed else []
        if self.listener:
            self.listener(now, observations)
        return observations

    def owner(self, device: Device) -> Link | None:
        """The link to the source that attached a device."""
        return self._owners.get(device)

    def guard(self, link: Link, call: Callable[..., T], *arguments: object) -> T | None:
        """Call into a source. If that raises, or the source has been dropped, give None."""
        try:
            return call(*arguments) if link in self.links else None
        except Exception as error:
            self._fail(link, error)
            return None

    def close(self) -> None:
        """Close every source."""
        links, self.links = (*self.links, *self._failed), ()
        self._failed.clear()
        for link in links:
            try:
                link.source.close()
            except Exception as error:
                log.warning("%s failed to close: %r", type(link.source).__name__, error)

    def _gather(self, start: float, now: float) -> list[Observation]:
        observations = [each._replace(time=start) for each in self._extra] if self._extra else []
        self._extra.clear()
        ready, self._ready = self._ready, []
        for link in ready:
            try:
                self._drain(link, start, now, observations)
            except Exception as error:
                self._fail(link, error)
        if len(ready) > 1:
            observations.sort(key=by_time)
        while self._failed:
            link = self._failed.pop()
            observations += (Observation(now, device, CANCEL, control) for device, control in link.holds)
            for device in (each for each in link.devices if each is not KEYBOARD and each is not POINTER):
                self._owners.pop(device, None)
                observations.append(Observation(now, device, DETACH))
            try:
                link.source.close()
            except Exception:
                log.debug("the dropped source also failed to close", exc_info=True)
        return observations

    def _drain(self, link: Link, floor: float, now: float, observations: list[Observation]) -> None:
        offset = self._skew if link.same_clock else now - link.source.clock()
        devices = link.devices
        batch = link.source.drain(DRAIN_LIMIT)
        for observation in batch if link.is_ours else starmap(checked, batch):
            time, device, kind, control, value = observation
            if not offset and floor <= time <= now:
                floor = time
            else:
                floor = min(max(floor, time + offset), now)
                observation = Observation(floor, device, kind, control, value)
            if device not in devices:
                devices[device] = None
                self._owners[device] = link
            if kind is DETACH:
                del devices[device]
                self._owners.pop(device, None)
            elif device is KEYBOARD or device is POINTER:
                if kind is PRESS or kind is HOLD:
                    link.holds[device, control] = None
                elif kind is RELEASE:
                    link.holds.pop((device, control), None)
            observations.append(observation)

    def _fail(self, link: Link, error: Exception) -> None:
        if link in self.links:
            self.links = tuple(other for other in self.links if other is not link)
            self._failed.append(link)
            name = getattr(link.source, "name", type(link.source).__name__)
            log.warning("input source %s was dropped: %r", name, error)
            log.debug("where it failed", exc_info=error)
