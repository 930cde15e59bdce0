"""Changing some entries of a TOML file, and leaving its comments, layout and line ends as they are."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table, Whitespace

_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")  # strings are matched only to pass over them


class TomlEdits:
    """A TOML text whose top-level tables are being edited."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._document: Any = tomlkit.parse(text.replace("\r\n", "\n").removesuffix("\n") + "\n" if text else "")
        self._new: dict[str, dict[str, Any]] = {}
        self._last_lines: list[str] = []

    def put(self, table: str, key: str, value: Any, inside: str | None = None) -> None:
        """Set an entry, or if it is a table that has the key `inside`, set that."""
        entries = self._document.get(table, {})
        if key not in entries:
            self._new.setdefault(table, {})[key] = value
            return
        inner = entries[key] if isinstance(entries[key], dict) else {}
        if keys := [spelt for spelt in inner if spelt.strip().lower() == inside]:
            entries, key = entries[key], keys[0]
        entries[key] = _inline(value)

    def remove(self, table: str, key: str) -> None:
        """Take an entry out."""
        del self._document[table][key]

    def replace_tables(self, names: list[str], tables: dict[str, Any]) -> None:
        """Take whole tables out, and write others at the end, with a line for each value."""
        for name in names:
            del self._document[name]
        self._last_lines = list(_sections((), tables))
        if not (self._last_lines or self._document):  # another process would take an empty file for a lost one
            self._last_lines = [f"\n[{name}]" for name in tables]

    def text(self) -> str:
        """The edited text."""
        for name, entries in self._new.items():
            table = self._document.setdefault(name, tomlkit.table(False))
            if isinstance(table, Table) and not any(isinstance(inner, Table | AoT) for inner in table.values()):
                # They go in as text, since tomlkit searches a whole table for each key that it adds.
                body = table.value.body
                ending = body.pop()[1].as_string() if body and isinstance(body[-1][1], Whitespace) else ""
                table.add(tomlkit.ws("".join(f"{entry_line(key, value)}\n" for key, value in entries.items()) + ending))
            else:
                table.update({key: _inline(value) for key, value in entries.items()})
        written = tomlkit.dumps(self._document)
        if self._last_lines:
            written = "\n".join([written.rstrip("\n"), *self._last_lines, ""]).lstrip("\n")
        written = _with_lost_comments(written, self._text)
        return written.replace("\n", "\r\n") if "\r\n" in self._text else written


def _sections(path: tuple[str, ...], table: dict[str, Any]) -> Iterator[str]:
    if lines := [entry_line(key, value) for key, value in table.items() if not isinstance(value, dict)]:
        yield from ("", f"[{'.'.join(tomlkit.key(name).as_string() for name in path)}]", *lines)
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _sections((*path, key), value)


def entry_line(key: str, value: Any) -> str:
    """An entry as a file has it."""
    return f"{tomlkit.key(key).as_string()} = {as_toml(value)}"


def as_toml(value: Any) -> str:
    """A value as a file has it."""
    return str(_inline(value).as_string())


def _with_lost_comments(written: str, original: str) -> str:
    """A comment goes when the entry that it was on does, so put such comments back at the end."""
    before, after = (Counter(filter(None, map(str.strip, _COMMENT.findall(text)))) for text in (original, written))
    lost = "".join(comment + "\n" for comment in (before - after).elements())
    return written + "\n" + lost if lost else written


def _inline(value: Any) -> Any:
    """Keep a value on one line, where tomlkit would give each of its tables a section."""
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    return tomlkit.item(value)
