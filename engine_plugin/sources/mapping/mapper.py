"""The one table-driven mapper: from a controller's raw inputs to buttons, triggers, sticks and axes. It is pure."""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from struct import Struct
from typing import Any, NamedTuple

from engine_plugin.components.devices.observation import AXIS, CANCEL, FOUND_DOWN, LEVEL, PRESS, RELEASE, Kind

EV_KEY, EV_ABS = 0x01, 0x03
_TYPE_AND_CODE = Struct("@HH")
Emit = Callable[[Kind, str | None, Any, float], None]
BUTTON, TRIGGER, STICK, PLAIN_AXIS = "button", "trigger", "stick", "axis"
_LONG_AGO = 1.0  # seconds


class AxisRange(NamedTuple):
    """An axis as its driver gives it, with its value when it was read."""

    value: int
    min: int
    max: int
    fuzz: int = 0
    flat: int = 0
    resolution: int = 0

    @property
    def is_centred(self) -> bool:
        """Whether it was nearer its middle than either end, as a stick is and a trigger or pedal is not."""
        return abs(self.value - (self.min + self.max) / 2) < (self.max - self.min) / 4


@dataclass
class Inputs:
    """A controller's codes, by SDL's number. A hat is the code of its x axis, and its y axis has the next."""

    buttons: list[int]
    axes: list[int]
    hats: list[int]
    ranges: Mapping[int, AxisRange]


def event_id(kind: int, code: int) -> int:
    """One number for an input's type and code, as the two lie in a kernel's event."""
    return int.from_bytes(_TYPE_AND_CODE.pack(kind, code), sys.byteorder)


def type_and_code(event: int) -> tuple[int, ...]:
    """The reverse of `event_id`."""
    return _TYPE_AND_CODE.unpack(event.to_bytes(4, sys.byteorder))


@dataclass(slots=True, eq=False)
class Wire:
    """One raw input's way to an output.

    The raw value is scaled to -1..1 about `centre`. From `start` to `start + span` of that it gives `low` to
    `low + width`, and elsewhere 0. With `step` it is a switch: all from that share of the span on, else nothing.
    """

    event: int
    centre: float
    below: float
    above: float
    start: float
    span: float
    low: float
    width: float
    step: float = 0.0
    flat: float = 0.0  # a result no larger than this is 0
    _sign: float = field(init=False)  # if the result is just the scaled value or its negative, as a stick's is

    def __post_init__(self) -> None:
        is_plain = abs(self.span) == abs(self.width) == 2 and not (self.step or self.flat)
        self._sign = self.width / self.span if is_plain else 0.0

    def read(self, raw: dict[int, float]) -> float:
        """This input's present share of its output. It is 0 until the input has reported."""
        if self.event not in raw:
            return 0.0
        offset = raw[self.event] - self.centre
        value = offset / self.above if offset > 0.0 else offset / self.below
        value = 1.0 if value > 1.0 else -1.0 if value < -1.0 else value
        if self._sign:
            return value * self._sign or 0.0
        share = (value - self.start) / self.span
        if not self.step <= share <= 1.0:
            return 0.0
        result = self.low + (self.width if self.step else share * self.width)
        return 0.0 if self.flat and -self.flat <= result <= self.flat else result


@dataclass(slots=True, eq=False)
class Output:
    """One control, and the wires to it. Only a stick has `y` wires. The first wire that is not 0 gives the value."""

    control: str
    shape: str
    x: list[Wire] = field(default_factory=list)
    y: list[Wire] = field(default_factory=list)
    last: Any = None


class Mapper:
    """The raw values of the inputs that have reported, and the outputs that they change."""

    def __init__(self, outputs: list[Output]) -> None:
        self.outputs = outputs
        self.by_event: dict[int, list[Output]] = {}
        self.raw: dict[int, float] = {}
        self._first_report = inf
        for output in outputs:
            for wire in (*output.x, *output.y):
                if output not in self.by_event.setdefault(wire.event, []):
                    self.by_event[wire.event].append(output)

    def report(self, time: float, outputs: Iterable[Output], emit: Emit, found: bool = False) -> None:
        """Emit those of the outputs that have changed. If `found`, they were so already and make no presses."""
        raw = self.raw
        for output in outputs:
            x = y = 0.0
            for wire in output.x:
                if x := wire.read(raw):
                    break
            for wire in output.y:
                if y := wire.read(raw):
                    break
            value = (x, y) if output.shape is STICK else x
            if value == output.last:
                continue
            if output.last is None and output.shape is PLAIN_AXIS:
                self._report_first(time, output, x, emit, found)
                continue
            was, output.last = output.last, value
            if output.shape is not BUTTON:
                emit(LEVEL if found else AXIS, output.control, value, time)
            elif x or was:
                emit((FOUND_DOWN if found else PRESS) if x else RELEASE, output.control, None, time)

    def forget_silent_triggers(self) -> None:
        """A trigger that has yet to report can read as the middle of its range."""
        triggers = (wire for output in self.outputs if output.shape is TRIGGER for wire in output.x)
        for wire in (wire for wire in triggers if abs(wire.span) == 2):
            if abs(self.raw.get(wire.event, wire.centre) - wire.centre) <= 1:
                self.raw.pop(wire.event, None)

    def let_go(self, time: float, emit: Emit) -> None:
        """Cancel every output, for a node that has gone while its pad's other nodes stay."""
        for output in self.outputs:
            if output.shape is BUTTON:
                emit(CANCEL, output.control, None, time)
            else:
                emit(LEVEL, output.control, (0.0, 0.0) if output.shape is STICK else 0.0, time)

    def _report_first(self, time: float, axis: Output, value: float, emit: Emit, found: bool) -> None:
        """A first report says where an axis is, unless it may well have rested at raw 0 and now moved.

        That is so if 0 is its centre, or if the other axes reported long ago, since the kernel passes on only changes.
        """
        if not axis.x or (wire := axis.x[0]).event not in self.raw:
            return
        axis.last, self._first_report = value, min(self._first_report, time)
        has_moved = abs(wire.centre) <= 1
        if not (found or has_moved) and time - self._first_report > _LONG_AGO:
            emit(LEVEL, axis.control, wire.read({wire.event: 0}), time)
            has_moved = True
        emit(AXIS if has_moved and not found else LEVEL, axis.control, value, time)
