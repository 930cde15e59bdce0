"""One open node.

The kernel keeps only about 128 unread events for each descriptor, which moving sticks fill in a 33 ms hitch. So a
node is opened up to three times, in lanes that each mask out the others' events: switches, triggers and sticks.
"""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from time import monotonic

from engine_plugin.components.records.device import Battery, Device
from engine_plugin.sources.evdev import events, requests
from engine_plugin.sources.evdev.codes import EV_ABS, EV_KEY, EV_SW, EV_SYN, FF_RUMBLE, SW_LID
from engine_plugin.sources.evdev.debounce import Debouncer
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.events import DROPPED
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.evdev.rumble import Rumble
from engine_plugin.sources.mapping.inputs import event_id, type_and_code
from engine_plugin.sources.mapping.mapper import BUTTON, PLAIN_AXIS, STICK, Emit, Mapper

LID_SWITCH = event_id(EV_SW, SW_LID)

_READ_BYTES = events.RECORD_BYTES * 512


class Node:
    """`lanes` gives the reader for each descriptor. `device` is None for a node that is open for its lid alone."""

    emit: Emit
    on_lid: Callable[[bool], None]
    want_every_sample: Collection[object] = ()

    def __init__(
        self,
        path: str,
        descriptor: int,
        description: Description,
        layout: Layout,
        device: Device | None,
        mapper: Mapper,
        debounce: float = 0.0,
    ) -> None:
        self.description, self.layout, self.device, self.mapper = description, layout, device, mapper
        self.battery = Battery()
        self.debouncer = Debouncer(debounce) if debounce else None
        self.lanes: dict[int, Callable[[int], None]] = {}
        self.rumble: Rumble | None = None
        self._first = descriptor
        self._events: dict[int, set[int]] = {}
        sticks = {e for e, outputs in mapper.by_event.items() if all(o.shape in (STICK, PLAIN_AXIS) for o in outputs)}
        switches = set(filter(self._is_switch, mapper.raw))
        self._sampled = [each for each in mapper.outputs if any(w.event in sticks - switches for w in each.x + each.y)]
        try:
            self._add_lane(descriptor, switches | ({LID_SWITCH} if description.has_lid else set()), self._read_all)
            for wanted, reader in ((set(mapper.raw) - sticks, self._read_all), (sticks, self._read_last)):
                if wanted - switches:
                    self._add_lane(os.open(path, os.O_RDONLY | os.O_NONBLOCK), wanted - switches, reader)
            for lane in self.lanes:
                self._query(lane)
        except Exception:
            for lane in self.lanes.keys() - {descriptor}:  # that one is still the caller's
                os.close(lane)
            raise
        self._assume_rest()
        if device and FF_RUMBLE in description.effects and os.access(path, os.W_OK):
            self.rumble = Rumble(descriptor)

    def start(self, time: float, emit: Emit, on_lid: Callable[[bool], None]) -> None:
        """Report the state that it was found in. From now on the lanes may be read."""
        self.emit, self.on_lid = emit, on_lid
        self.mapper.report(time, self.mapper.outputs, emit, found=True)
        self._report_lid()

    def settle(self, now: float) -> None:
        """Catch up with the keys whose bouncing has ended."""
        for time, event, value in self.debouncer.settled(now) if self.debouncer else ():
            self.mapper.raw[event] = value
            self.mapper.report(time, self.mapper.by_event[event], self.emit)

    def close(self) -> None:
        """Close every descriptor. Each takes the kernel 10 to 20 ms, so this is not for the frame's thread."""
        if self.rumble:
            self.rumble.close()
        for descriptor in self.lanes:
            os.close(descriptor)
        self.lanes.clear()

    def _read_all(self, descriptor: int) -> None:
        changes, dropped = events.every_event(os.read(descriptor, _READ_BYTES))
        mapper = self.mapper
        for time, event, value in changes:
            if event == LID_SWITCH:
                self.on_lid(bool(value))
            elif event in mapper.by_event:
                if self.debouncer and type_and_code(event)[0] == EV_KEY:
                    self.settle(time)
                    if value == 2 or not self.debouncer.admits(time, event, value):  # 2 is auto-repeat
                        continue
                mapper.raw[event] = value
                mapper.report(time, mapper.by_event[event], self.emit)
        if dropped:
            self._recover(descriptor)

    def _read_last(self, descriptor: int) -> None:
        data = os.read(descriptor, _READ_BYTES)
        for piece in events.reports(data) if self.want_every_sample else (data,):
            time, values = events.last_values(piece, len(self._events[descriptor]))
            if DROPPED in values:
                return self._recover(descriptor)
            self.mapper.raw.update(values)
            self.mapper.report(time, self._sampled, self.emit)

    def _recover(self, descriptor: int) -> None:
        self._query(descriptor)
        self.mapper.report(monotonic(), self.mapper.outputs, self.emit)
        if descriptor == self._first:
            self._report_lid()
            if self.debouncer:
                self.debouncer.settling.clear()

    def _query(self, descriptor: int) -> None:
        wanted = {event: type_and_code(event) for event in self._events[descriptor] - {LID_SWITCH}}
        down = requests.keys_down(self._first) if any(kind == EV_KEY for kind, _ in wanted.values()) else ()
        for event, (kind, code) in wanted.items():
            self.mapper.raw[event] = code in down if kind == EV_KEY else requests.axis_range(self._first, code).value

    def _report_lid(self) -> None:
        if self.description.has_lid:
            self.on_lid(SW_LID in requests.switches_on(self._first))

    def _assume_rest(self) -> None:
        """Until a pad's first report the kernel holds 0 on each axis, wherever in its range that is."""
        raw, outputs = self.mapper.raw, self.mapper.outputs
        for output in outputs:
            analog = [wire for wire in output.x + output.y if not wire.step]
            if output.shape is STICK and len(analog) > 1 and not any(raw[wire.event] for wire in analog):
                raw.update({wire.event: wire.centre for wire in analog})  # a round stick cannot reach that corner
        halves = {
            wire for each in outputs if each.shape is BUTTON for wire in each.x if wire.span == -1 and wire.centre > 0
        }
        if len(halves) > 1 and not any(raw[wire.event] for wire in halves):  # likewise a d-pad on two axes
            raw.update({wire.event: wire.centre for wire in halves})
        self.mapper.rest_silent_triggers()

    def _is_switch(self, event: int) -> bool:
        kind, code = type_and_code(event)
        return kind == EV_KEY or (self.layout.ranges[code].min, self.layout.ranges[code].max) == (-1, 1)

    def _add_lane(self, descriptor: int, wanted: set[int], reader: Callable[[int], None]) -> None:
        self.lanes[descriptor], self._events[descriptor] = reader, wanted
        codes = [type_and_code(event) for event in wanted]
        requests.mask(descriptor, EV_SYN, {EV_SYN, *(kind for kind, _ in codes)})
        for masked in (EV_KEY, EV_ABS, EV_SW):
            requests.mask(descriptor, masked, {code for kind, code in codes if kind == masked})
        with suppress(BlockingIOError):
            os.read(descriptor, _READ_BYTES)  # whatever came before the masks
        requests.use_monotonic_stamps(descriptor)
