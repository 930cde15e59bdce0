"""One open node.

The kernel keeps only about 128 unread events for each descriptor, which moving sticks fill in a 33 ms hitch. So a
node is opened up to three times, in lanes that each mask out the others' events: switches, triggers and sticks. One
pull of a trigger can overflow even that lane, so it also has a spool. A kernel without masks gives just one lane.
"""

import errno
import os
from collections.abc import Callable
from functools import partial
from time import monotonic
from time import time as wall_clock

from engine_plugin.components.common import logger
from engine_plugin.components.devices.device import Battery, Device
from engine_plugin.sources.mapping.mapper import PLAIN_AXIS, STICK, Mapper, event_id, type_and_code
from engine_plugin.systems.platform.built_in import BuiltInSource
from . import events, requests
from .codes import EV_KEY, EV_SW, FF_RUMBLE, SW_LID
from .description import Description, PermissionWarning
from .events import DROPPED, READ_BYTES, Debouncer
from .layout import Layout
from .outputs import Lights, Rumble
from .spool import Spool, open_spool

LID_SWITCH = event_id(EV_SW, SW_LID)


class Node:
    """One open node, with a reader for each descriptor in `lanes`. `device` is None for a lid or a touchpad's click.

    With `has_reported`, an axis at 0 is taken to be there, even if all the others are too.
    """

    may_be_a_wheel = False  # it was taken for a gamepad before its first report

    def __init__(
        self,
        path: str,
        descriptor: int,
        description: Description,
        layout: Layout,
        device: Device | None,
        mapper: Mapper,
        debounce: float = 0.0,
        has_reported: bool = False,
    ) -> None:
        self.description, self.layout, self.device, self.mapper = description, layout, device, mapper
        self.battery = Battery()
        self.debouncer = Debouncer(debounce) if debounce else None
        self.lanes: dict[int, Callable[[int], None]] = {}
        self.rumble: Rumble | None = None
        self.warn_of_permission = PermissionWarning(description).log
        self.lights = Lights(description, self.warn_of_permission)
        self._first = descriptor
        self._events: dict[int, set[int]] = {}
        self._spools: dict[int, Spool] = {}
        try:
            self._open_lanes(path)
            self._read_first_state(has_reported)
        except Exception:
            for lane in self.lanes.keys() - {descriptor}:  # that one is still the caller's
                os.close(lane)
            for spool in self._spools.values():
                spool.close()
            raise
        if device and FF_RUMBLE in description.effects and os.access(path, os.W_OK):
            self.rumble = Rumble(descriptor)

    def start(self, source: BuiltInSource, device: Device, on_lid: Callable[[bool], None]) -> None:
        """Report the state that it was found in. From now on the lanes may be read."""
        self._source, self.emit, self._on_lid = source, partial(source.emit, device), on_lid
        self.mapper.report(monotonic(), self.mapper.outputs, self.emit, found=True)
        self._report_lid()

    def present_layout(self) -> Layout:
        """Its layout, with each axis where it now is."""
        return Layout.read(self._first, self.description)

    def settle(self, now: float) -> None:
        """Catch up with the keys whose bouncing has ended."""
        if self.debouncer:
            for time, event, value in self.debouncer.settled(now):
                self.mapper.raw[event] = value
                self.mapper.report(time, self.mapper.by_event[event], self.emit)

    def close(self) -> None:
        """Close every descriptor. Each takes the kernel 10 to 20 ms, so this is not for the frame's thread."""
        for helper in (*self._spools.values(), self.rumble, self.lights):
            if helper:
                helper.close()
        self._spools.clear()
        for descriptor in self.lanes:
            os.close(descriptor)
        self.lanes.clear()

    def _read_all(self, descriptor: int) -> None:
        data, spool, mapper = os.read(descriptor, READ_BYTES), self._spools.get(descriptor), self.mapper
        changes, dropped = events.every_event(spool.mended(data) if spool else data)
        if not self._is_monotonic:
            skew = monotonic() - wall_clock()
            changes = [(time + skew, event, value) for time, event, value in changes]
        for time, event, value in changes:
            if event == LID_SWITCH:
                self._on_lid(bool(value))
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
        data = os.read(descriptor, READ_BYTES)
        for piece in events.reports(data) if self._source.game.needs_every_sample() else (data,):
            time, values = events.last_values(piece, len(self._events[descriptor]))
            if DROPPED in values:
                return self._recover(descriptor)
            self.mapper.raw.update(values)
            self.mapper.report(time, self._sampled, self.emit)

    def _recover(self, descriptor: int) -> None:
        raw = self.mapper.raw
        raw.update({event: value for event, value in self._query(descriptor).items() if value or event in raw})
        self.mapper.report(monotonic(), self.mapper.outputs, self.emit)
        if descriptor == self._first:
            self._report_lid()
            if self.debouncer:
                self.debouncer.settling.clear()

    def _read_first_state(self, has_reported: bool) -> None:
        """Until a device's first report the kernel holds 0 on each axis, wherever in its range that is."""
        values = self._query(*self.lanes)
        has_reported |= any(value for event, value in values.items() if not self._is_switch(event))
        self.mapper.raw.update({event: value for event, value in values.items() if value or has_reported})
        self.mapper.forget_silent_triggers()

    def _query(self, *lanes: int) -> dict[int, int]:
        wanted = {event: type_and_code(event) for lane in lanes for event in self._events[lane] - {LID_SWITCH}}
        down = requests.keys_down(self._first) if any(kind == EV_KEY for kind, _ in wanted.values()) else ()
        return {
            event: code in down if kind == EV_KEY else requests.axis_range(self._first, code).value
            for event, (kind, code) in wanted.items()
        }

    def _report_lid(self) -> None:
        if self.description.has_lid:
            self._on_lid(SW_LID in requests.switches_on(self._first))

    def _is_switch(self, event: int) -> bool:
        kind, code = type_and_code(event)
        return kind == EV_KEY or (self.layout.ranges[code].min, self.layout.ranges[code].max) == (-1, 1)

    def _open_lanes(self, path: str) -> None:
        mapper, lid = self.mapper, {LID_SWITCH} if self.description.has_lid else set()
        switches = set(filter(self._is_switch, mapper.by_event))
        analog = mapper.by_event.keys() - switches
        shapes = {event: {output.shape for output in mapper.by_event[event]} for event in analog}
        sticks = {event for event in analog if shapes[event] <= {STICK, PLAIN_AXIS}}
        sampled = {output for event in sticks for output in mapper.by_event[event]}
        self._sampled = [output for output in mapper.outputs if output in sampled]
        if not self._add_lane(self._first, switches | lid, self._read_all):
            self._events[self._first] |= analog
            return
        if triggers := analog - sticks:
            self._add_lane(descriptor := requests.open_to_read(path), triggers, self._read_all)
            if spool := open_spool(path, triggers):
                self._spools[descriptor] = spool
        if sticks:
            self._add_lane(requests.open_to_read(path), sticks, self._read_last)

    def _add_lane(self, descriptor: int, wanted: set[int], reader: Callable[[int], None]) -> bool:
        """Say whether the other events could be masked out."""
        self.lanes[descriptor], self._events[descriptor] = reader, wanted
        is_masked = requests.queue_only(descriptor, wanted)
        self._is_monotonic = requests.start_afresh(descriptor)
        return is_masked


def report_failure(node: Description, error: Exception) -> bool:
    """Log what went wrong with a read, unless it is just an unplug, and say whether the node is of no more use."""
    if not isinstance(error, BlockingIOError) and getattr(error, "errno", None) != errno.ENODEV:
        logger.warning("%s was dropped: %r", node.name, error)
    return not isinstance(error, BlockingIOError)
