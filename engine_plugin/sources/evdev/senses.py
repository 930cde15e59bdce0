"""The pads' open motion sensors and touchpads, as the frame reads them."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from engine_plugin.components.names.controls import STICKS, Fact
from engine_plugin.components.records.device import Device
from engine_plugin.components.records.observation import STATE, TOUCH
from engine_plugin.sources.evdev.node import Node, report_failure
from engine_plugin.sources.evdev.sense import Sense
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.poller import Reader


class Senses:
    """Each is switched on once a game wants it, whichever comes first."""

    def __init__(self, source: BuiltInSource, close_later: Callable[[Sense], None]) -> None:
        self.switched_on: list[Sense] = []
        self._source, self._close_later = source, close_later
        self._open: dict[Sense, Device] = {}
        self._wanted: WeakKeyDictionary[Device, set[Fact]] = WeakKeyDictionary()

    def adopt(self, sense: Sense) -> None:
        """Take one that has just been opened. Its pad may have gone meanwhile."""
        device = sense.pad.device
        if device is None or device not in self._source.devices():
            return self._close_later(sense)
        self._open[sense] = device
        self._source.emit(device, STATE, sense.fact, True)
        sense.start(partial(self._source.emit, device))
        self._read_as_wanted(sense)

    def switch_on(self, device: Device, fact: Fact) -> None:
        """Have one of a pad's reported from now on, or from when it appears."""
        self._wanted.setdefault(device, set()).add(fact)
        for sense in [each for each in self._open if self._open[each] is device]:
            self._read_as_wanted(sense)

    def report(self) -> None:
        """Queue what their threads have gathered."""
        moments = [each.time for each in self._source.queue if each.control not in STICKS and each.kind is not TOUCH]
        for sense in self.switched_on[:]:
            try:
                sense.report(moments)
            except OSError as error:
                self._fail(sense, error)

    def drop(self, sense: Sense) -> None:
        """Stop reading one, and have it closed. Nothing happens if that has been done."""
        if device := self._open.pop(sense, None):
            self.switched_on = [each for each in self.switched_on if each is not sense]
            for descriptor in sense.lanes:
                self._source.poller.forget(descriptor)
            sense.let_go()
            self._source.emit(device, STATE, sense.fact, False)
            self._close_later(sense)

    def drop_those_of(self, pad: Node) -> None:
        """For a pad that is going."""
        for sense in [each for each in self._open if each.pad is pad]:
            self.drop(sense)

    def _read_as_wanted(self, sense: Sense) -> None:
        try:
            if sense.fact in self._wanted.get(self._open[sense], ()) and sense not in self.switched_on:
                self.switched_on.append(sense)
                sense.switch_on(self._source.ask_for_poll)
        except OSError as error:
            return self._fail(sense, error)
        for descriptor, read in sense.lanes.items():
            self._source.poller.watch(descriptor, Reader(partial(read, descriptor), partial(self._fail, sense)))

    def _fail(self, sense: Sense, error: Exception) -> None:
        if report_failure(sense.description, error):
            self.drop(sense)
