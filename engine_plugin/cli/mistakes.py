"""Finding every mistake in a controls file, where loading it stops at the first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from engine_plugin.components.action_map.bindings.parsing import SIDES
from engine_plugin.components.action_map.file.settings import Settings, listed
from engine_plugin.components.action_map.layers import Layers, place_of
from engine_plugin.components.common.files import read_text
from engine_plugin.components.common.names import ControlsError, tidy
from engine_plugin.components.common.toml_files import MAX_TOML_BYTES, salvage_toml

MOST_MISTAKES = 100
_HEADER = re.compile(r"""\s*\[\s*["']?(.*?)["']?\s*(?:\.\s*["']?(.*?)["']?\s*)?\]\s*(?:#.*)?""")
_KEY = re.compile(r"""\s*(?:"(.*?)"|'(.*?)'|([\w-]+))\s*[=.]""")

Tables = dict[str, dict[str, Any]]


def mistakes_in(path: str) -> list[str]:
    """A message for each, with its line where that can be told."""
    damage: list[ControlsError] = []
    tables = salvage_toml(path, ControlsError, damage.append)
    Settings(tables)  # which takes them out
    lines = _lines_of(path)
    found = sorted(islice(_of_entries(tables), MOST_MISTAKES), key=lambda mistake: lines.get(mistake[0], 0))
    placed = (
        f"{path}, line {lines[place]}: {words}" if place in lines else f"{path}: {words}" for place, words in found
    )
    return [*map(str, damage), *placed]


def _of_entries(tables: dict[str, Any]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each entry is tried alone, and the sequences then among all the actions, with the faulty ones left unbound."""
    sound: Tables = {}
    sequences: list[tuple[str, str, dict[str, Any]]] = []
    names = {action for actions in tables.values() if isinstance(actions, dict) for action in actions}
    for layer, actions in tables.items():
        if not isinstance(actions, dict):
            yield ("", layer), _mistake({layer: actions})
            continue
        sound[layer] = {}
        for action, specs in actions.items():
            sound[layer][action] = []
            if isinstance(specs, dict) and "sequence" in map(tidy, specs):
                sequences.append((layer, action, {tidy(key): value for key, value in specs.items()}))
            elif _mistake({layer: (others := dict.fromkeys(_named_in(specs) & names, ())) | {action: specs}}):
                pieces = (piece for piece in _pieces(specs) if str(piece).strip() not in others)
                messages = (_mistake({layer: others | {action: piece}}) for piece in (specs, *pieces))
                yield from (((layer, action), words) for words in dict.fromkeys(filter(None, messages)))
            else:
                sound[layer][action] = specs
    while sequences and (words := _mistake(_with(sound, sequences))):
        faulty = next((one for one in sequences if words.startswith(place_of(*one[:2]))), sequences[0])
        layer, action, table = faulty
        sequences.remove(faulty)
        steps = [step for step in listed(table["sequence"]) if isinstance(step, str) and step != action]
        parts: list[dict[str, Any]] = [{"sequence": [step, step]} for step in steps[:32]]
        parts += ({"sequence": [action, action], key: value} for key, value in table.items() if key != "sequence")
        more = (_mistake(_with(sound, [(layer, action, part)])) for part in parts)
        more = (one for one in more if "contains itself" not in one)
        yield from (((layer, action), one) for one in dict.fromkeys(filter(None, (words, *more))))


def _pieces(specs: object) -> Iterator[object]:
    """Each binding, direction and option of an entry, as an entry of its own."""
    if isinstance(specs, list):
        yield from (piece for spec in specs for piece in _pieces(spec))
    elif not isinstance(specs, dict):
        yield specs
        yield from specs.split("+") if isinstance(specs, str) and "char" not in specs and "+" in specs else ()
    else:
        for key, value in specs.items():
            if tidy(key) == "bind":
                yield from _pieces(value)
            elif tidy(key) in SIDES:
                yield from ({key: control} for control in listed(value))
            elif tidy(key) != "together":  # which is a mistake without its chord
                yield {"bind": [], key: value}


def _named_in(specs: object) -> set[str]:
    """The parts of an entry's chords, since those may be actions."""
    return {piece.strip() for piece in _pieces(specs) if isinstance(piece, str)}


def _with(tables: Tables, entries: list[tuple[str, str, dict[str, Any]]]) -> Tables:
    joined = {layer: dict(actions) for layer, actions in tables.items()}
    for layer, action, specs in entries:
        joined[layer][action] = specs
    return joined


def _mistake(tables: dict[str, Any]) -> str:
    try:
        Layers(tables)
    except ControlsError as error:
        return str(error)
    return ""


def _lines_of(path: str) -> dict[tuple[str, str], int]:
    """The first line of each layer's each action. `tomllib` keeps no places."""
    lines: dict[tuple[str, str], int] = {}
    layer: str | None = ""
    with suppress(OSError, ControlsError):
        for number, line in enumerate(read_text(path, MAX_TOML_BYTES, ControlsError).split("\n"), start=1):
            if header := _HEADER.fullmatch(line[:200].rstrip()):
                layer = None if header[2] else header[1]
                lines.setdefault((header[1], header[2] or ""), number)
            elif layer is not None and (key := _KEY.match(line[:200])):
                lines.setdefault((layer, "".join(key.groups(""))), number)
    return lines
