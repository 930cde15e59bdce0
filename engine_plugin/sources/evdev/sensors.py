"""The pads' open motion sensors and touchpads, as the frame reads them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar
from weakref import WeakKeyDictionary

from engine_plugin.components.devices.controls import STICKS, Fact
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import STATE, TOUCH
from engine_plugin.sources.mapping.mapper import Emit
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.poller import Reader
from .description import Description
from .node import Node, report_failure


class SensorNode:
    """The open motion sensors or touchpad of a `pad`. `lanes` has a reader for each descriptor to watch."""

    fact: ClassVar[Fact]
    emit: Emit

    def __init__(self, description: Description, pad: Node) -> None:
        self.description, self.pad = description, pad
        self.lanes: dict[int, Callable[[int], None]] = {}

    def start(self, source: BuiltInSource, device: Device) -> None:
        """Begin with whatever it reports unasked."""
        self.emit = partial(source.emit, device)

    def switch_on(self, wake_frame: Callable[[], None]) -> None:
        """Report all that it sensors from now on. This is called once."""

    def report(self, moments: Sequence[float]) -> None:
        """Hand over what a thread has gathered, merging nothing across any of these moments."""

    def let_go(self) -> None:
        """Report everything as at rest."""

    def close(self) -> None:
        """Close its descriptors. That is slow, so it is not for the frame's thread. It may be called twice."""


class OpenSensors:
    """All the open sensors. Each is switched on once a game wants it, even if it appears only later."""

    def __init__(self, source: BuiltInSource, close_later: Callable[[SensorNode], None]) -> None:
        self.switched_on: list[SensorNode] = []
        self._source, self._close_later = source, close_later
        self._open: dict[SensorNode, Device] = {}
        self._wanted: WeakKeyDictionary[Device, set[Fact]] = WeakKeyDictionary()

    def adopt(self, sensor: SensorNode) -> None:
        """Take one that has just been opened. Its pad may have gone meanwhile."""
        device = sensor.pad.device
        if device is None or device not in self._source.devices():
            return self._close_later(sensor)
        self._open[sensor] = device
        self._source.emit(device, STATE, sensor.fact, True)
        sensor.start(self._source, device)
        self._read_as_wanted(sensor)

    def switch_on(self, device: Device, fact: Fact) -> None:
        """Have one of a pad's reported from now on, or from when it appears."""
        self._wanted.setdefault(device, set()).add(fact)
        for sensor in [sensor for sensor in self._open if self._open[sensor] is device]:
            self._read_as_wanted(sensor)

    def report(self) -> None:
        """Queue what their threads have gathered."""
        moments = [
            time for time, _, kind, control, _ in self._source.queue if control not in STICKS and kind is not TOUCH
        ]
        for sensor in self.switched_on[:]:
            try:
                sensor.report(moments)
            except OSError as error:
                self._fail(sensor, error)

    def drop(self, sensor: SensorNode) -> None:
        """Stop reading one, and have it closed. Nothing happens if that has been done."""
        if device := self._open.pop(sensor, None):
            self.switched_on = [other for other in self.switched_on if other is not sensor]
            for descriptor in sensor.lanes:
                self._source.poller.forget(descriptor)
            sensor.let_go()
            self._source.emit(device, STATE, sensor.fact, False)
            self._close_later(sensor)

    def drop_those_of(self, pad: Node) -> None:
        """For a pad that is going."""
        for sensor in [sensor for sensor in self._open if sensor.pad is pad]:
            self.drop(sensor)

    def _read_as_wanted(self, sensor: SensorNode) -> None:
        try:
            if sensor.fact in self._wanted.get(self._open[sensor], ()) and sensor not in self.switched_on:
                self.switched_on.append(sensor)
                sensor.switch_on(self._source.ask_for_poll)
        except OSError as error:
            return self._fail(sensor, error)
        for descriptor, read in sensor.lanes.items():
            self._source.poller.watch(descriptor, Reader(partial(read, descriptor), partial(self._fail, sensor)))

    def _fail(self, sensor: SensorNode, error: Exception) -> None:
        if report_failure(sensor.description, error):
            self.drop(sensor)
