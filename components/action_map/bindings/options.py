"""The options that shape and time a binding, and how a player's own go with the game's."""

from collections.abc import Callable, Mapping
from math import hypot
from typing import Any, Literal, NamedTuple, cast, get_args

from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.common.vectors import Pair

ONLY_THE_LAST = "only the last"  # the `opposite` of a grid that has no diagonals, or has keys for them
_HUGE = 1_000_000
Tuning = dict[tuple[str, str | None], Any]  # one action's, by option and by kind of device or None for all

OptionName = Literal["scale", "invert", "dead_zone", "toggle", "hold"]  # those that a player can set
TUNABLE = get_args(OptionName)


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
    tap: float = 0.0
    toggle: bool = False
    together: float = 0.0
    grid: bool | int = False  # true, or 4 for no diagonals
    opposite: str = "cancel"  # or "first" or "last"

    @property
    def is_shaping(self) -> bool:
        """Whether the scale, the inversion or the curve changes anything."""
        return self.scale != 1 or bool(self.invert) or self.curve != 1

    def aim(self, direction: Pair | None, x: float, y: float) -> Pair:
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


_Rule = tuple[str, Callable[[object], bool]]  # what an option must be, in words and as a test
_SECONDS: _Rule = ("seconds, from 0.001 to 3600", lambda value: _between(value, 0.001, 3600))
_SWITCH: _Rule = ("true or false", lambda value: isinstance(value, bool))
_RULES: dict[str, _Rule] = {
    "dead_zone": ("a number from 0 to 0.99", lambda value: _between(value, 0, 0.99)),
    "scale": (f"a number from -{_HUGE} to {_HUGE}", lambda value: _between(value, -_HUGE, _HUGE)),
    "invert": ('true, false, "x" or "y"', lambda value: isinstance(value, bool) or value in ("x", "y")),
    "curve": ("an exponent from 0.1 to 10", lambda value: _between(value, 0.1, 10)),
    "hold": ("seconds, from 0 to 3600", lambda value: _between(value, 0, 3600)),
    "taps": ("a whole number from 1 to 100", lambda value: isinstance(value, int) and _between(value, 1, 100)),
    "tap_gap": _SECONDS,
    "repeat": _SWITCH,
    "repeat_delay": _SECONDS,
    "repeat_interval": _SECONDS,
    "tap": _SECONDS,
    "toggle": _SWITCH,
    "together": ("seconds, from 0.001 to 1", lambda value: _between(value, 0.001, 1)),
    "grid": ("true, false or 4", lambda value: isinstance(value, bool) or (type(value) is int and value == 4)),
    "opposite": ('"cancel", "first" or "last"', lambda value: value in ("cancel", "first", "last")),
}
EXCLUSIONS = {"tap": ("hold", "taps", "repeat"), "grid": ("hold", "taps", "tap", "toggle")}


def checked_options(table: Mapping[str, Any], other_keys: tuple[str, ...]) -> dict[str, Any]:
    """Take the options out of a table, and refuse a wrong value or a key that is neither one nor in `other_keys`."""
    options = {}
    for key, value in table.items():
        if key in other_keys:
            continue
        if key not in _RULES:
            if key in ("sequence", "within"):
                raise ControlsError(f"{quote(key)} belongs in an action's own table, with a 'sequence' and no 'bind'")
            raise unknown("option", key, [*_RULES, *other_keys, "sequence"])
        wanted, accepts = _RULES[key]
        options[key] = value.strip().lower() if isinstance(value, str) else value
        if not accepts(options[key]):
            raise ControlsError(f"{key} must be {wanted}, not {quote(value)}")
    return options


def checked_seconds(key: str, value: Any) -> float:
    """Refuse what is not a length of time."""
    if not _SECONDS[1](value):
        raise ControlsError(f"{key} must be {_SECONDS[0]}, not {quote(value)}")
    return float(value)


def check_exclusions(options: Mapping[str, Any]) -> None:
    """Refuse options that cannot both hold."""
    used = {key for key, value in options.items() if value != Options._field_defaults[key]}
    for key, others in EXCLUSIONS.items():
        for other in (other for other in others if key in used and other in used):
            raise ControlsError(f"{quote(key)} and {quote(other)} exclude each other; give each an action of its own")


def tidy_keys(table: Mapping[Any, Any]) -> dict[str, Any]:
    """A table with its keys in their proper spelling."""
    tidied = {tidy(str(key)): value for key, value in table.items()}
    if len(tidied) < len(table):
        raise ControlsError("an option is given twice, in different spellings")
    return tidied


def tuned(options: Options, tuning: Tuning | None, device: str) -> Options:
    """A binding's options with the player's in place. One that an update has since ruled out is passed over."""
    if not tuning:
        return options
    values = {name: setting(tuning, name, device) for name in TUNABLE if allows(options, name)}
    values = {name: value for name, value in values.items() if value is not None}
    return options._replace(**values | {"scale": options.scale * values.get("scale", 1)})


def setting(tuning: Tuning, name: str, device: str | None) -> Any:
    """What the player has set for a kind of device, or else for all. None if neither."""
    return tuning.get((name, device), tuning.get((name, None)))


def allows(options: Options, name: str) -> bool:
    """Whether a binding with these options can take one of the player's."""
    return not any(getattr(options, key) and name in excluded for key, excluded in EXCLUSIONS.items())


def checked_name(name: object) -> OptionName:
    """Refuse an option that is not a player's."""
    if not isinstance(name, str) or tidy(name) not in TUNABLE:
        raise ControlsError(f"a player's option is one of {', '.join(TUNABLE)}, not {quote(name)}")
    return cast(OptionName, tidy(name))


def checked_value(name: str, value: object) -> Any:
    """Refuse a value that an option cannot have."""
    return checked_options({name: value}, ())[name]
