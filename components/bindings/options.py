"""The options that shape and time a binding."""

from collections.abc import Mapping
from math import hypot
from typing import Any, NamedTuple

from engine_plugin.components.names.lookup import ControlsError, quote, unknown

_HUGE = 1_000_000


class Options(NamedTuple):
    """A binding's options, with their defaults. Times are in seconds."""

    dead_zone: float | None = None  # None takes the device's own
    scale: float = 1.0
    invert: bool | str = False  # true, "x" or "y"
    curve: float = 1.0  # an exponent: 2 gives finer control near the centre
    hold: float = 0.0
    taps: int = 1
    tap_gap: float = 0.3
    repeat: bool = False
    repeat_delay: float = 0.4
    repeat_interval: float = 0.1

    @property
    def is_shaping(self) -> bool:
        """Whether the scale, the inversion or the curve changes anything."""
        return self.scale != 1 or bool(self.invert) or self.curve != 1

    def aim(self, direction: tuple[float, float] | None, x: float, y: float) -> tuple[float, float]:
        """Turn an amount to its binding's direction, if any, and apply the curve, the scale and the inversion."""
        if direction:
            x, y = direction[0] * x, direction[1] * x
        gain = self.scale
        if self.curve != 1 and (length := hypot(x, y)):
            gain *= length**self.curve / length
        flip_x, flip_y = self.invert in (True, "x"), self.invert in (True, "y")
        return -x * gain if flip_x else x * gain, -y * gain if flip_y else y * gain


def _between(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


_SECONDS = ("seconds, from 0.001 to 3600", lambda value: _between(value, 0.001, 3600))
_RULES = {
    "dead_zone": ("a number from 0 to 0.99", lambda value: _between(value, 0, 0.99)),
    "scale": (f"a number from -{_HUGE} to {_HUGE}", lambda value: _between(value, -_HUGE, _HUGE)),
    "invert": ('true, false, "x" or "y"', lambda value: isinstance(value, bool) or value in ("x", "y")),
    "curve": ("an exponent from 0.1 to 10", lambda value: _between(value, 0.1, 10)),
    "hold": ("seconds, from 0 to 3600", lambda value: _between(value, 0, 3600)),
    "taps": ("a whole number from 1 to 100", lambda value: isinstance(value, int) and _between(value, 1, 100)),
    "tap_gap": _SECONDS,
    "repeat": ("true or false", lambda value: isinstance(value, bool)),
    "repeat_delay": _SECONDS,
    "repeat_interval": _SECONDS,
}


def checked_options(table: Mapping[str, Any], other_keys: tuple[str, ...]) -> dict[str, Any]:
    """Take the options out of a table, and refuse a wrong value or a key that is neither one nor in `other_keys`."""
    options = {}
    for key, value in table.items():
        if key in other_keys:
            continue
        if key not in _RULES:
            raise unknown("option", key, [*_RULES, *other_keys])
        wanted, accepts = _RULES[key]
        options[key] = value.strip().lower() if isinstance(value, str) else value
        if not accepts(options[key]):  # type: ignore[no-untyped-call]
            raise ControlsError(f"{key} must be {wanted}, not {quote(value)}")
    return options
