"""The player's settings that belong to no action."""

from collections.abc import Callable
from typing import Any

from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.pads.gamepad import FAMILIES


def _checked_family(family: object) -> str:
    if not (isinstance(family, str) and tidy(family) in FAMILIES):
        raise ControlsError(f"prompt_family is one of {', '.join(map(quote, FAMILIES))}, not {quote(family)}")
    return tidy(family)


def _checked_strength(strength: object) -> float:
    if isinstance(strength, bool) or not (isinstance(strength, int | float) and 0 <= strength <= 1):
        raise ControlsError(f"rumble_strength is a number from 0 to 1, not {quote(strength)}")
    return strength


_CHECKS: dict[str, Callable[[Any], Any]] = {"prompt_family": _checked_family, "rumble_strength": _checked_strength}


def checked_preference(name: str, value: object) -> Any:
    """Refuse a setting that there is not, or a value that it cannot have. None takes it back."""
    if name not in _CHECKS:
        raise unknown("setting", name, _CHECKS)
    return None if value is None else _CHECKS[name](value)


PREFERENCES = tuple(_CHECKS)
