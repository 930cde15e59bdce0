"""The recording format: JSON lines. The first is a `Header`, the second an `Opening`, and each further one a `Read`.

A read is `[time, [observation, ...]]`, followed by its `Reason` if it was not for a frame. An
observation is `[time, device, kind, control, value]`. A device is a number: 0 to 3 are the shared ones, and any other
is described by the value of the `attach` that introduces it. A `message` is stored as its `repr`, and read back if that
is a plain literal. Version 1 has frames only, and no opening. In version 2, an opening's worlds end at `players`, and
its players at `travel`.
"""

import json
from collections.abc import Sequence
from dataclasses import fields
from itertools import count
from numbers import Integral, Real
from typing import Any, NamedTuple

from engine_plugin.components.devices.device import SHARED_DEVICES, WINDOW, Battery, Control, Device, DeviceKind
from engine_plugin.components.devices.observation import ATTACH, DETACH, Kind, Observation, UiObservation
from engine_plugin.components.fixed_clock import MAX_SCALE
from engine_plugin.components.pads.gamepad import PANDORA_FAMILY, PANDORA_LABELS
from engine_plugin.systems.platform.checks import checked, control_named, marked_for_ui, number, text
from engine_plugin.systems.platform.system import Reason
from .opening import SavedWorld, is_sound, read_as

FORMAT = "esper-input recording"
VERSION = 3
MAX_LINE_BYTES = 64_000_000


def _plain(value: Any) -> object:
    return int(value) if isinstance(value, Integral) else float(value) if isinstance(value, Real) else dict(value)


_to_json = json.JSONEncoder(separators=(",", ":"), default=_plain).encode
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class RecordingError(ValueError):
    """A file that is not a recording, is damaged, or comes from a newer release."""


class Header(NamedTuple):
    """How the game was installed, and where its clock stood if the recording began mid-game."""

    fixed_hz: float
    background: bool
    start: float | None
    alpha: float
    version: int = VERSION


class Opening(NamedTuple):
    """The input from before the recording that still mattered, and the worlds, with the running ones first.

    `positions` go with `observations`. Any further observations say what unfocused pads and the lid are doing.
    """

    observations: Sequence[Observation] = ()
    positions: Sequence[float] = ()
    worlds: Sequence[SavedWorld] = ()
    for_ui: Sequence[int] = ()  # the numbers of the observations that a UI took


class Read(NamedTuple):
    """One read of the sources."""

    time: float
    observations: list[Observation]
    reason: Reason


def encode_header(header: Header) -> bytes:
    """The first line of a recording."""
    return (_to_json({"format": FORMAT, **header._asdict()}) + "\n").encode()


def decode_header(line: bytes) -> Header:
    """Read the first line, or raise `RecordingError`."""
    try:
        data = json.loads(line)
        version = data["version"] if data["format"] == FORMAT else None
        if version in range(1, VERSION + 1):
            start = None if data["start"] is None else number(data["start"])
            hertz, alpha = number(data["fixed_hz"], 1e-6, 1e4), number(data["alpha"], 0, 1)
            return Header(hertz, bool(data["background"]), start, alpha, data["version"])
    except _DAMAGE:
        version = None
    if isinstance(version, int) and version > VERSION:
        raise RecordingError(f"its format is version {version}, and this release reads up to {VERSION}; upgrade")
    raise RecordingError("it is not an esper-input recording")


class Encoder:
    """The maker of a recording's lines."""

    def __init__(self) -> None:
        self._numbers = {device: place for place, device in enumerate(SHARED_DEVICES)}
        self._next = count(len(SHARED_DEVICES))

    def opening(self, opening: Opening) -> bytes:
        """The second line of a recording."""
        return (_to_json([self._rows(opening.observations), *opening[1:]]) + "\n").encode()

    def read(self, time: float, observations: list[Observation], reason: Reason) -> bytes:
        """One read's line."""
        if reason is not Reason.FRAME:
            return (_to_json([time, self._rows(observations), reason]) + "\n").encode()
        if not observations:
            return b"[%r,[]]\n" % float(time)
        return (_to_json([time, self._rows(observations)]) + "\n").encode()

    def _rows(self, observations: Sequence[Observation]) -> list[tuple[object, ...]]:
        rows: list[tuple[object, ...]] = []
        for observation in observations:
            time, device, kind, control, value = observation
            if kind is ATTACH:
                described = {field.name: getattr(device, field.name) for field in fields(device)}
                value = [value or Battery(), None if device in self._numbers else described]
                self._numbers[device] = self._numbers[device] if device in self._numbers else next(self._next)
            elif kind is Kind.MESSAGE or kind is Kind.CLOSE:
                device, value = device if device in self._numbers else WINDOW, repr(value)
            if device in self._numbers:
                rows += [(time, self._numbers[device], Kind.FOR_UI, None, None)] * (type(observation) is UiObservation)
                rows.append((time, self._numbers[device], kind, control, value))
            if kind is DETACH and device not in SHARED_DEVICES:
                self._numbers.pop(device, None)
        return rows


class Decoder:
    """The reader of a recording's lines, which must be given to it in order."""

    def __init__(self, version: int) -> None:
        self._version = version
        self._devices = dict(enumerate(SHARED_DEVICES))

    def opening(self, line: bytes) -> Opening:
        """The second line, or `RecordingError`."""
        try:
            rows, positions, saved, for_ui = json.loads(line)
            worlds: Sequence[SavedWorld] = read_as(Sequence[SavedWorld], saved)
            observations = [self._observation(*row) for row in rows]
            devices = len(SHARED_DEVICES) + sum(observation.kind is ATTACH for observation in observations)
            for world in worlds:
                players_are_sound = all(is_sound(player, devices) for player in world.players if player)
                if not (
                    players_are_sound and 0 <= world.alpha <= 1 and 0 <= world.scale <= MAX_SCALE and world.waited >= 0
                ):
                    raise ValueError
            return Opening(observations, read_as(Sequence[float], positions), worlds, read_as(Sequence[int], for_ui))
        except _DAMAGE as error:
            raise RecordingError(f"line 2: the opening is damaged ({type(error).__name__})") from None

    def read(self, line: bytes) -> Read:
        """One read, or `RecordingError`."""
        try:
            time, rows, *reason = json.loads(line)
            observations = list(marked_for_ui(self._observation(*row) for row in rows))
            return Read(number(time), observations, Reason(reason[0]) if reason else Reason.FRAME)
        except _DAMAGE as error:
            raise RecordingError(f"the frame is damaged ({type(error).__name__})") from None

    def _observation(self, time: Any, device_number: Any, kind: Any, control: Any, value: Any) -> Observation:
        if kind == ATTACH:
            value, described = value
            if described is not None and device_number not in self._devices:
                self._devices[device_number] = _device(_from_version_1(described) if self._version == 1 else described)
        device = self._devices[device_number]
        if kind == DETACH and device not in SHARED_DEVICES:
            del self._devices[device_number]
        return checked(time, device, kind, control, _message(text(value)) if kind == Kind.MESSAGE else value)


def _message(literal: str) -> Any:
    import ast

    try:
        return ast.literal_eval(literal)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return literal


def _from_version_1(device: dict[str, Any]) -> dict[str, Any]:
    is_pandora = device["family"] == PANDORA_FAMILY
    return device | {"built_in": is_pandora, "labels": PANDORA_LABELS if is_pandora else {}}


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
        labels={text(button): text(label) for button, label in data["labels"].items()},
        built_in=bool(data["built_in"]),
    )
