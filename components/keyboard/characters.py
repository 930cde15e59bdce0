"""Where a line of text may be cut. A character is what a reader takes for one, as a flag or an é is."""

import re
from functools import cache
from itertools import islice
from typing import Any

MAX_LENGTH = 10_000  # code points

_LOOK_BACK = 256  # code points; no real character is longer
# Control characters, line breaks, halves of surrogate pairs, the BOM, and the marks that reorder the text round them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def without_controls(text: str) -> str:
    """Drop what has no place in a line of text."""
    return _CONTROLS.sub("", text)


def boundary_before(text: str, place: int) -> int:
    """Where the character that ends at a place, or runs across it, starts."""
    starts = [match.start() for match in _pattern(r"\X").finditer(text, max(0, place - _LOOK_BACK), place)]
    return starts[-1] if starts else 0


def boundary_from(text: str, place: int) -> int:
    """The first place between two characters that is not before this one."""
    return boundary_after(text, boundary_before(text, place)) if place else 0


def boundary_after(text: str, place: int) -> int:
    """Where the character that starts at a place ends."""
    found = _pattern(r"\X").match(text, place)
    return int(found.end()) if found else len(text)


def word_before(text: str, place: int) -> int:
    """Where the word before a place starts. A run of signs or emoji counts as a word."""
    start = _pattern(r"(?r)(?:\w+|[^\w\s]+)?\s*").match(text, 0, place).start()
    return boundary_before(text, start + 1) if start < place else place


def word_after(text: str, place: int) -> int:
    """Where the word after a place ends."""
    return boundary_from(text, _pattern(r"\s*(?:\w+|[^\w\s]+)?").match(text, place).end())


def as_much_as_fits(before: str, new: str, after: str, limit: int | None) -> str:
    """The whole characters at the start of `new` that can go between two texts."""
    room = MAX_LENGTH - len(before) - len(after)
    if len(new) > room:
        new = new[: boundary_before(new, room + 1)]
    if limit is None or len(before) + len(new) + len(after) <= limit:
        return new
    characters = _pattern(r"\X")
    kept = islice(characters.finditer(before + new), max(0, limit - len(characters.findall(after))))
    return new[: max(0, max((match.end() for match in kept), default=0) - len(before))]


@cache
def _pattern(pattern: str) -> Any:
    import regex  # which knows Unicode's rules for characters, and is slow to import

    return regex.compile(pattern)
