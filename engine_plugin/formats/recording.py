"""The recording format: JSON lines. The first is a header, and each further one is a frame.

A frame is `[time, [observation, ...]]`, and an observation is `[time, device, kind, control, value]`. A device is a
number: 0 to 3 are the shared ones, and any other is described by the value of the `attach` that introduces it.
"""

import json
from collections.abc import Callable
from dataclasses import fields
from itertools import count
from typing import Any, NamedTuple

from engine_plugin.components.controls import STICKS, Fact, MouseButton, PadAxis, PadButton
from engine_plugin.components.device import SHARED_DEVICES, Battery, BatteryState, Control, Device, DeviceKind
from engine_plugin.components.keys import Key
from engine_plugin.components.observation import ATTACH, DETACH, Kind, Observation

FORMAT = "esper-input recording"
VERSION = 1
MAX_LINE_BYTES = 64_000_000

_KINDS = {str(kind): kind for kind in Kind}
_CONTROLS = {str(control): control for names in (Key, MouseButton, PadButton, PadAxis, Fact) for control in names}
_LARGEST = 1e15
_to_json = json.JSONEncoder(separators=(",", ":"), default=repr, skipkeys=True).encode


class RecordingError(ValueError):
    """A file that is not a recording, is damaged, or comes from a newer release."""


class Header(NamedTuple):
    """How the game was installed, and where its clock stood if the recording began mid-game."""

    fixed_hz: float
    background: bool
    start: float | None
    alpha: float


def encode_header(header: Header) -> bytes:
    """The first line of a recording."""
    return (_to_json({"format": FORMAT, "version": VERSION, **header._asdict()}) + "\n").encode()


def decode_header(line: bytes) -> Header:
    """Read the first line, or raise `RecordingError`."""
    try:
        data = json.loads(line)
        version = data["version"] if data["format"] == FORMAT else None
        if version == VERSION:
            start = None if data["start"] is None else _number(data["start"])
            hertz, alpha = _number(data["fixed_hz"], 1e-6, 1e4), _number(data["alpha"], 0, 1)
            return Header(hertz, bool(data["background"]), start, alpha)
    except (ValueError, TypeError, LookupError, RecursionError):
        version = None
    if isinstance(version, int) and version > VERSION:
        raise RecordingError(f"its format is version {version}, and this release reads up to {VERSION}; upgrade")
    raise RecordingError("it is not an esper-input recording")


class Encoder:
    """Turns frames into lines."""

    def __init__(self) -> None:
        self._numbers = {device: number for number, device in enumerate(SHARED_DEVICES)}
        self._next = count(len(SHARED_DEVICES))

    def encode(self, now: float, observations: list[Observation]) -> bytes:
        """One frame's line. A message that is not JSON is kept as its `repr`."""
        if not observations:
            return b"[%r,[]]\n" % float(now)
        rows = []
        for time, device, kind, control, value in observations:
            if kind is ATTACH:
                described = {each.name: getattr(device, each.name) for each in fields(device)}
                value = [value or Battery(), None if device in self._numbers else described]
                self._numbers[device] = self._numbers[device] if device in self._numbers else next(self._next)
            if device in self._numbers:
                rows.append((time, self._numbers[device], kind, control, value))
            if kind is DETACH and device not in SHARED_DEVICES:
                self._numbers.pop(device, None)
        return (_to_json([now, rows]) + "\n").encode()


class Decoder:
    """Turns lines into frames, checking every value, so that a damaged file cannot break the systems."""

    def __init__(self) -> None:
        self._devices = dict(enumerate(SHARED_DEVICES))

    def decode(self, line: bytes) -> tuple[float, list[Observation]]:
        """One frame's time and observations, or `RecordingError`."""
        try:
            now, rows = json.loads(line)
            return _number(now), [self._observation(*row) for row in rows]
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise RecordingError(f"the frame is damaged ({type(error).__name__})") from None

    def _observation(self, time: Any, number: Any, name: Any, control: Any, value: Any) -> Observation:
        kind = _KINDS[name]
        if kind is ATTACH:
            value, described = value
            if described is not None and number not in self._devices:
                self._devices[number] = _device(described)
        device = self._devices[number]
        if kind is DETACH and device not in SHARED_DEVICES:
            del self._devices[number]
        control = None if control is None else _CONTROLS.get(control) or _text(control)
        if kind in (Kind.AXIS, Kind.LEVEL):
            if control not in device.axes:
                raise ValueError
            value = _numbers(value, 2, 1) if control in STICKS else _number(value, -1, 1)
        elif kind is Kind.STATE:
            value = _FACTS[control](value) if Fact(control) in _FACTS else bool(value)
        elif kind in _VALUES:
            value = _VALUES[kind](value)
        elif kind is not Kind.MESSAGE:  # a button
            if control not in device.buttons and not isinstance(control, Key | MouseButton | PadButton):
                raise ValueError
            value = None if value is None else _text(value)
        return Observation(_number(time), device, kind, control, value)


def _number(value: Any, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    if not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError
    return value


def _numbers(values: Any, length: int, limit: float = _LARGEST) -> tuple[float, ...]:
    if len(values) != length:
        raise ValueError
    return tuple(_number(value, -limit, limit) for value in values)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value


def _battery(value: Any) -> Battery:
    return Battery(BatteryState(value[0]), int(_number(value[1])))


def _device(data: Any) -> Device:
    return Device(
        **{name: _text(data[name]) for name in ("name", "guid", "serial", "port", "family", "mapping")},
        kind=DeviceKind(data["kind"]),
        vendor=int(_number(data["vendor"])),
        product=int(_number(data["product"])),
        buttons=tuple(_CONTROLS.get(name) or _text(name) for name in data["buttons"]),
        axes=tuple(_CONTROLS.get(name) or _text(name) for name in data["axes"]),
        controls=tuple(Control(*control) for control in data["controls"]),
        dead_zones={axis: _number(size, 0, 0.99) for axis, size in data["dead_zones"].items()},
    )


_FACTS: dict[Fact, Callable[[Any], Any]] = {
    Fact.SIZE: lambda size: _numbers(size, 2),
    Fact.LAYOUT: lambda labels: {Key(key): _text(label) for key, label in labels.items()},
}
_VALUES: dict[Kind, Callable[[Any], Any]] = {
    Kind.MOTION: lambda motion: _numbers(motion, 4),
    Kind.SCROLL: lambda notches: _numbers(notches, 2),
    Kind.TEXT: _text,
    Kind.ATTACH: _battery,
    Kind.POWER: _battery,
    Kind.DETACH: lambda _: None,
    Kind.CLOSE: lambda _: None,
}
