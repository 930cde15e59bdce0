"""The recording format: JSON lines. The first is a header, and each further one is a frame.

A frame is `[time, [observation, ...]]`, and an observation is `[time, device, kind, control, value]`. A device is a
number: 0 to 3 are the shared ones, and any other is described by the value of the `attach` that introduces it.
A `message` is stored as its `repr`, and read back if that is a plain literal.
"""

import json
from dataclasses import fields
from itertools import count
from typing import Any, NamedTuple

from engine_plugin.components.records.device import SHARED_DEVICES, WINDOW, Battery, Control, Device, DeviceKind
from engine_plugin.components.records.observation import ATTACH, CLOSE, DETACH, MESSAGE, Observation
from engine_plugin.systems.platform.checks import checked, control_named, number, text

FORMAT = "esper-input recording"
VERSION = 1
MAX_LINE_BYTES = 64_000_000

_to_json = json.JSONEncoder(separators=(",", ":"), default=dict).encode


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
            start = None if data["start"] is None else number(data["start"])
            hertz, alpha = number(data["fixed_hz"], 1e-6, 1e4), number(data["alpha"], 0, 1)
            return Header(hertz, bool(data["background"]), start, alpha)
    except (ValueError, TypeError, LookupError, RecursionError):
        version = None
    if isinstance(version, int) and version > VERSION:
        raise RecordingError(f"its format is version {version}, and this release reads up to {VERSION}; upgrade")
    raise RecordingError("it is not an esper-input recording")


class Encoder:
    """Turns frames into lines."""

    def __init__(self) -> None:
        self._numbers = {device: place for place, device in enumerate(SHARED_DEVICES)}
        self._next = count(len(SHARED_DEVICES))

    def encode(self, now: float, observations: list[Observation]) -> bytes:
        """One frame's line."""
        if not observations:
            return b"[%r,[]]\n" % float(now)
        rows = []
        for time, device, kind, control, value in observations:
            if kind is ATTACH:
                described = {each.name: getattr(device, each.name) for each in fields(device)}
                value = [value or Battery(), None if device in self._numbers else described]
                self._numbers[device] = self._numbers[device] if device in self._numbers else next(self._next)
            elif kind is MESSAGE or kind is CLOSE:
                device, value = device if device in self._numbers else WINDOW, repr(value)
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
            return number(now), [self._observation(*row) for row in rows]
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise RecordingError(f"the frame is damaged ({type(error).__name__})") from None

    def _observation(self, time: Any, device_number: Any, kind: Any, control: Any, value: Any) -> Observation:
        if kind == ATTACH:
            value, described = value
            if described is not None and device_number not in self._devices:
                self._devices[device_number] = _device(described)
        device = self._devices[device_number]
        if kind == DETACH and device not in SHARED_DEVICES:
            del self._devices[device_number]
        return checked(time, device, kind, control, _message(text(value)) if kind == MESSAGE else value)


def _message(literal: str) -> Any:
    import ast

    try:
        return ast.literal_eval(literal)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return literal


def _device(data: Any) -> Device:
    return Device(
        **{name: text(data[name]) for name in ("name", "guid", "serial", "port", "family", "mapping")},
        kind=DeviceKind(data["kind"]),
        vendor=int(number(data["vendor"])),
        product=int(number(data["product"])),
        buttons=tuple(map(control_named, data["buttons"])),
        axes=tuple(map(control_named, data["axes"])),
        controls=tuple(Control(*control) for control in data["controls"]),
        dead_zones={axis: number(size, 0, 0.99) for axis, size in data["dead_zones"].items()},
    )
