"""The player's settings that belong to no action."""

from collections.abc import Callable
from typing import Any

from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.pads.gamepad import FAMILIES


def _checked_family(family: object) -> str:
    if not (isinstance(family, str) and tidy(family) in FAMILIES):
        raise ControlsError(f"prompt_family is one of {', '.join(map(quote, FAMILIES))}, not {quote(family)}")
    return tidy(family)


_CHECKS: dict[str, Callable[[Any], Any]] = {"prompt_family": _checked_family}


def checked_preference(name: str, value: object) -> Any:
    """Refuse a setting that there is not, or a value that it cannot have. None takes it back."""
    if name not in _CHECKS:
        raise unknown("setting", name, _CHECKS)
    return None if value is None else _CHECKS[name](value)


PREFERENCES = tuple(_CHECKS)
