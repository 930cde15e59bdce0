"""Reading and writing users' TOML files, and saving what can be saved of a damaged one."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

from .files import AnyPath, read_text

E = TypeVar("E", bound=Exception)
MAX_TOML_BYTES = 1_000_000
_MAX_DOTS_IN_A_LINE = 5000  # tomllib takes quadratic time over one dotted key
_MOST_BAD_LINES = 20
_TOO_DEEP = "it is nested too deeply"
_ENTRY_OR_TABLE = re.compile(r"""\s*(\[|("[^"]*"|'[^']*'|[\w .-])+=)""")


def read_toml(path: AnyPath, error: type[Exception], *, missing_ok: bool = False) -> tuple[str, dict[str, Any]]:
    """Give a TOML file's text and its tables, or raise `error`. With `missing_ok`, an absent file is an empty one."""
    text = _read_toml_text(path, error, missing_ok)
    return text, _parse_toml(path, text, error)


def salvage_toml(path: AnyPath, error: type[E], on_error: Callable[[E], object]) -> dict[str, Any]:
    """Give a TOML file's tables without the entries that are not valid, or none if its damage goes further."""
    try:
        lines = _read_toml_text(path, error, missing_ok=True).split("\n")
    except error as mistake:
        on_error(mistake)
        return {}
    for _ in range(_MOST_BAD_LINES):
        try:
            return _parse_toml(path, "\n".join([*lines, ""]), error)
        except error as mistake:
            on_error(mistake)
            if str(mistake).endswith(_TOO_DEEP) or not _blank_the_entry(lines, str(mistake)):
                break
    return {}


def _blank_the_entry(lines: list[str], message: str) -> bool:
    """A bracket that is left open shows only on a later line, so the entry at fault is the first that fails alone."""
    import tomllib

    place = re.search(r"\(at line ([0-9]+), ", message)
    end = min(int(place[1]), len(lines)) if place else len(lines)
    starts = [number for number in range(end) if _ENTRY_OR_TABLE.match(lines[number])][-2:]
    for start, stop in pairwise([*starts, end]):
        with suppress(ValueError, RecursionError):
            if stop < end and tomllib.loads("\n".join([*lines[start:stop], ""])):
                continue
        if lines[start].lstrip().startswith("["):
            break  # without it, its entries would fall to the table before
        lines[start:stop] = [""] * (stop - start)
        return True
    return False


def _read_toml_text(path: AnyPath, error: type[Exception], missing_ok: bool) -> str:
    try:
        return read_text(path, MAX_TOML_BYTES, error)
    except OSError as cause:
        if missing_ok and isinstance(cause, FileNotFoundError):
            return ""
        raise error(f"{path}: {cause.strerror}") from cause


def _parse_toml(path: AnyPath, text: str, error: type[Exception]) -> dict[str, Any]:
    import tomllib

    if any(line.count(".") > _MAX_DOTS_IN_A_LINE for line in text.splitlines()):
        raise error(f"{path}: {_TOO_DEEP}")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise error(f"{path}: {_TOO_DEEP}") from None
    except ValueError as cause:
        hint = "; it has a no-break space, as text pasted from a web page can" if "\xa0" in text else ""
        raise error(f"{path}: not valid TOML: {cause}{hint}") from None


def check_toml(path: AnyPath, text: str, error: type[Exception]) -> dict[str, Any]:
    """Give the tables of a text that is about to be saved, or raise `error` if it could not be read again."""
    try:
        if len(text.encode()) > MAX_TOML_BYTES:
            raise error(f"it would be over the limit of {MAX_TOML_BYTES / 1e6:g} MB")
        return _parse_toml("the new text", text, error)
    except (error, UnicodeError) as cause:  # editing an unusual layout can spoil it
        raise error(f"{path}: it cannot be updated, and is left as it was: {cause}") from None
