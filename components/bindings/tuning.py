"""The options that a player sets, and how they go with the game's own."""

from typing import Any

from engine_plugin.components.bindings.options import EXCLUSIONS, Options, checked_options
from engine_plugin.components.bindings.parsing import Leg
from engine_plugin.components.names.lookup import ControlsError, quote, tidy

Tuning = dict[tuple[str, str | None], Any]  # one action's, by option and by kind of device or None for all

TUNABLE = ("scale", "invert", "dead_zone", "toggle", "hold")


def tuned(options: Options, tuning: Tuning | None, leg: Leg) -> Options:
    """A leg's options with the player's in place. One that an update has since ruled out is passed over."""
    if not tuning:
        return options
    values = {name: setting(tuning, name, leg.device) for name in TUNABLE if allows(options, name)}
    values = {name: value for name, value in values.items() if value is not None}
    return options._replace(**values | {"scale": options.scale * values.get("scale", 1)})


def setting(tuning: Tuning, name: str, device: str | None) -> Any:
    """What the player has set for a kind of device, or else for all. None if neither."""
    return tuning.get((name, device), tuning.get((name, None)))


def allows(options: Options, name: str) -> bool:
    """Whether a binding with these options can take one of the player's."""
    return not any(getattr(options, key) and name in excluded for key, excluded in EXCLUSIONS.items())


def checked_name(name: object) -> str:
    """Refuse an option that is not a player's."""
    if not isinstance(name, str) or tidy(name) not in TUNABLE:
        raise ControlsError(f"a player's option is one of {', '.join(TUNABLE)}, not {quote(name)}")
    return tidy(name)


def checked_value(name: str, value: object) -> Any:
    """Refuse a value that an option cannot have."""
    return checked_options({name: value}, ())[name]
