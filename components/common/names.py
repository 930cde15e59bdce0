"""Looking names up, so that a misspelt one raises and never reads as false."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")

SPELL_VALUE: ContextVar[Callable[[Any], str]] = ContextVar("SPELL_VALUE", default=repr)  # for `quote`
_LONGEST_QUOTE = 80
# Names from other libraries and from the pads themselves, whose nearest spelling would be the wrong control.
_OTHER_NAMES = {
    "pad.south": "a cross",
    "pad.east": "b circle",
    "pad.west": "x square",
    "pad.north": "y triangle",
    "pad.back": "select share view",
    "pad.start": "options menu",
    "pad.guide": "home ps",
    **{f"pad.{side}_shoulder": f"{side[0]} {side[0]}b {side[0]}1 {side}_bumper" for side in ("left", "right")},
    **{f"pad.{side}_trigger": f"{side[0]}t {side[0]}2 z{side[0]}" for side in ("left", "right")},
    **{f"pad.{side}_stick_click": f"{side[0]}s {side[0]}3" for side in ("left", "right")},
    **{f"pad.dpad_{way}": way for way in ("up", "down", "left", "right")},
    **{f"key.{side}_{key}": side[0] + key for side in ("left", "right") for key in ("shift", "ctrl", "alt")},
}
_MEANT = {name[:4] + other: name for name, others in _OTHER_NAMES.items() for other in others.split()}


class ControlsError(ValueError):
    """A misspelt action, layer or control, or a mistake in a controls file."""


def quote(value: object) -> str:
    """Show a user's value in a message: escaped, and cut short if long."""
    text = repr(str.__str__(value)) if isinstance(value, str) else SPELL_VALUE.get()(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def unknown(what: str, name: object, valid: Iterable[str]) -> ControlsError:
    """Make the error for a name that is not valid, with the nearest one that is."""
    from difflib import get_close_matches

    names = [str(candidate) for candidate in valid]
    meant = [candidate for candidate in names if candidate == _MEANT.get(str(name))]
    nearest = meant or get_close_matches(str(name)[:_LONGEST_QUOTE], names, n=1, cutoff=0)
    hint = f"did you mean {quote(nearest[0])}?" if nearest else "there are none"
    return ControlsError(f"unknown {what} {quote(name)}; {hint}")


@lru_cache(maxsize=1024)  # a game that asks for "space" does so in every frame
def tidy(name: str) -> str:
    """Spell a control as the tables do: `Key. Left Shift` gives `key.left_shift`."""
    return ".".join(re.sub(r"[\s_-]+", "_", part.strip()) for part in name.lower().split("."))


class Names(dict[Any, T]):
    """What each name that a component answers to stands for. With a `prefix`, `"space"` also finds `key.space`.

    Those that are `unlisted` can be looked up, and are not among its keys.
    """

    def __init__(self, what: str, valid: Mapping[Any, T], prefix: str = "", unlisted: Mapping[str, T] = {}) -> None:
        super().__init__(valid)
        self._what, self._prefix, self._unlisted = what, prefix, unlisted

    def __missing__(self, name: object) -> T:
        if self._prefix and isinstance(name, str):
            name = tidy(name) if "." in name else self._prefix + tidy(name)
            if name in self or name in self._unlisted:
                return self[name] if name in self else self._unlisted[name]
        if isinstance(name, int) and 0 not in self:
            example = quote(next(iter(self), ""))
            raise ControlsError(f"unknown {self._what} {name}; use a name such as {example}, not a host's number")
        raise unknown(self._what, name, (known for known in (*self, *self._unlisted) if isinstance(known, str)))


def spellings(what: str, valid: Iterable[str], prefix: str = "") -> Names[str]:
    """Names that stand for their own proper spelling."""
    return Names(what, {name: name for name in valid}, prefix)
