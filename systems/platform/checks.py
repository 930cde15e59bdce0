"""Checking an observation that comes from outside: a recording, or a source that a user wrote."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from engine_plugin.components.common.names import quote
from engine_plugin.components.devices.controls import STICKS, Fact, MouseButton, PadAxis, PadButton
from engine_plugin.components.devices.device import KEYBOARD, POINTER, Battery, BatteryState, Device, DeviceKind
from engine_plugin.components.devices.observation import Kind, Observation, UiObservation
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.pads.sensors import Finger, Turning

_LARGEST = 1e15
_KINDS = {str(kind): kind for kind in Kind}
_BUTTONS = {KEYBOARD: frozenset(Key), POINTER: frozenset(MouseButton)}
_PAD_BUTTONS = frozenset(PadButton)
_CONTROLS = {str(control): control for names in (Key, MouseButton, PadButton, PadAxis, Fact) for control in names}


def checked(time: Any, device: Any, kind: Any, control: Any, value: Any) -> Observation:
    """Give the observation with proper enums and tuples and its axis clamped, or raise `ValueError`."""
    try:
        if not isinstance(device, Device):
            raise ValueError
        kind = _KINDS[kind]
        control = None if control is None else control_named(control)
        return Observation(number(time), device, kind, control, _value(device, kind, control, value))
    except (ValueError, TypeError, LookupError, AttributeError):
        raise ValueError(f"a malformed observation: {quote(kind)} of {quote(control)} with {quote(value)}") from None


def marked_for_ui(observations: Iterable[Observation]) -> Iterator[Observation]:
    """Outside the plugin, a `UiObservation` is spelt as a `Kind.FOR_UI` and then a plain one."""
    is_for_ui = False
    for observation in observations:
        if observation.kind is not Kind.FOR_UI:
            yield UiObservation(*observation) if is_for_ui else observation
        is_for_ui = observation.kind is Kind.FOR_UI


def control_named(name: Any) -> str:
    """Give the enum's member with this spelling, or the text itself for a joystick's control."""
    return _CONTROLS.get(name) or text(name)


def number(value: Any, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    """Give a finite number in the range, or raise `ValueError`."""
    if isinstance(value, str) or not low <= value <= high:
        raise ValueError
    return value if isinstance(value, int) else float(value)


def text(value: Any) -> str:
    """Give a string, or raise `ValueError`."""
    if not isinstance(value, str):
        raise ValueError
    return value


def _value(device: Device, kind: Kind, control: Any, value: Any) -> Any:
    if kind in (Kind.TURN, Kind.TOUCH) and device.kind is not DeviceKind.GAMEPAD:
        raise ValueError
    if kind in _VALUES:
        return _VALUES[kind](value)
    if kind is Kind.STATE:
        return _FACTS.get(Fact(control), bool)(value)
    if kind is Kind.AXIS or kind is Kind.LEVEL:
        if not device.can_report(control):
            raise ValueError
        if value is None and kind is Kind.LEVEL and not isinstance(control, PadAxis):
            return None
        return tuple(map(_clamped, _numbers(value, 2))) if control in STICKS else _clamped(number(value))
    if control not in device.buttons and control not in _BUTTONS.get(device, _PAD_BUTTONS):
        raise ValueError
    return value if isinstance(value, str) else None


def _clamped(value: float) -> float:
    return max(-1.0, min(1.0, value))


def _numbers(values: Any, length: int) -> tuple[float, ...]:
    if len(values) != length:
        raise ValueError
    return tuple(map(number, values))


def _turning(value: Any) -> Turning | None:
    return Turning._make(_numbers(*pair) for pair in zip(value, (3, 3, 3, 2), strict=True)) if value else None


def _fingers(values: Any) -> tuple[Finger, ...]:
    return tuple(Finger(int(number(id)), number(x, 0, 1), number(y, 0, 1)) for id, x, y in values or ())


def _battery(value: Any) -> Battery:
    return Battery(BatteryState(value[0]), int(number(value[1]))) if value else Battery()


_FACTS: dict[Fact, Callable[[Any], Any]] = {
    Fact.SIZE: lambda size: _numbers(size, 2),
    Fact.SCALE: lambda scale: number(scale, 0),
    Fact.COMPOSING: text,
    Fact.LAYOUT: lambda labels: {Key(key): text(label) for key, label in labels.items()},
}
_VALUES: dict[Kind, Callable[[Any], Any]] = {
    Kind.MOTION: lambda motion: _numbers(motion, 4),
    Kind.SCROLL: lambda notches: _numbers(notches, 2),
    Kind.TURN: _turning,
    Kind.TOUCH: _fingers,
    Kind.TEXT: text,
    Kind.ATTACH: _battery,
    Kind.POWER: _battery,
    Kind.MESSAGE: lambda message: message,
    Kind.DETACH: lambda _: None,
    Kind.FOR_UI: lambda _: None,
    Kind.CLOSE: lambda _: None,
}
