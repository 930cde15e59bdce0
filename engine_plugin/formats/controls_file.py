"""The controls file: the game's defaults, and the player's changes laid over them."""

import os
import re
from collections.abc import Mapping
from typing import Any, Self

from engine_plugin.components.bindings import Binding, Specs, parse_action, parse_bindings
from engine_plugin.components.layers import Layers, checked_layers, located, place_of
from engine_plugin.components.names import ControlsError
from engine_plugin.formats.files import AnyPath, read_toml, write_atomically


class ActionMap(Layers):
    """Actions and their bindings, from `{layer: {action: bindings}}` or a file. Mistakes raise `ControlsError`."""

    def __init__(self, layers: Mapping[Any, Mapping[Any, Specs]]) -> None:
        super().__init__(layers)
        self._defaults_path: str | None = None
        self._orphans: dict[tuple[str, str], Any] = {}

    @classmethod
    def load(cls, path: AnyPath, overrides: AnyPath | None = None) -> Self:
        """Read the game's controls file, and lay the player's saved changes over it if that file exists."""
        try:
            _, layers = read_toml(path, ControlsError)
        except OSError as error:
            raise ControlsError(f"{path}: {error.strerror}") from error
        with located(str(path)):
            controls = cls(layers)
        controls._defaults_path = os.path.realpath(path)
        if overrides is not None:
            _, changes = _read_if_present(overrides)
            with located(str(overrides)):
                controls._override(changes)
        return controls

    def save(self, path: AnyPath) -> None:
        """Write the player's changes, atomically. An existing file keeps its comments and its unknown actions.

        If that file is broken, this raises `ControlsError` and leaves it alone.
        """
        import tomlkit

        text, existing = _read_if_present(path)
        with located(str(path)):
            stored = {(layer, name): each for layer, table in checked_layers(existing) for name, each in table.items()}
        document: Any = tomlkit.parse(text.replace("\r\n", "\n"))
        is_defaults = os.path.realpath(path) == self._defaults_path
        for layer, action in stored:
            if action in self._action_names and action not in self._entries.get(layer, ()):
                _remove(document[layer], action)  # the game has moved it, and it is written again where it now is
        for layer, entries in self._entries.items():
            for action, entry in entries.items():
                old = stored.get((layer, action))
                if is_defaults or entry != self._defaults[layer][action]:
                    if old is None or _parsed(old, is_defaults) != entry.bindings:
                        _put(document, layer, action, [each.spec() for each in entry.bindings], is_defaults)
                elif old is not None:
                    _remove(document[layer], action)
        for (layer, action), specs in self._orphans.items():
            if (layer, action) not in stored and not is_defaults:
                _put(document, layer, action, specs, False)
        written = tomlkit.dumps(document)
        write_atomically(path, written.replace("\n", "\r\n") if "\r\n" in text else written)

    def _override(self, changes: dict[str, Any]) -> None:
        moved, in_place = [], []
        for layer, actions in checked_layers(changes):
            for action, specs in actions.items():
                if action not in self._action_names:
                    self._orphans[layer, action] = specs
                    continue
                with located(place_of(layer, action)):
                    bindings = parse_bindings(specs)
                if action in self._entries.get(layer, ()):
                    in_place.append((layer, action, bindings))
                else:
                    moved += [(other, action, bindings) for other in self._layers_with(action)]
        for layer, action, bindings in moved + in_place:
            self._set(layer, action, bindings)


def _read_if_present(path: AnyPath) -> tuple[str, dict[str, Any]]:
    try:
        return read_toml(path, ControlsError)
    except FileNotFoundError:
        return "", {}
    except OSError as error:
        raise ControlsError(f"{path}: {error.strerror}") from error


def _parsed(specs: object, is_defaults: bool) -> tuple[Binding, ...] | None:
    try:
        return parse_action(specs)[0] if is_defaults else parse_bindings(specs)
    except ControlsError:
        return None


def _put(document: Any, layer: str, action: str, specs: Any, keep_options: bool) -> None:
    table = document.setdefault(layer, {})
    old = table.get(action)
    if keep_options and isinstance(old, dict) and (keys := [key for key in old if key.strip().lower() == "bind"]):
        table, action = old, keys[0]
    comments = _comments_in(table[action]) if action in table else []
    table[action] = _inline(specs)
    _keep(table, [each for each in comments if each not in _comments_in(table[action])])


def _remove(table: Any, action: str) -> None:
    comments = _comments_in(table[action])
    del table[action]
    _keep(table, comments)


def _keep(table: Any, comments: list[str]) -> None:
    import tomlkit

    for comment in comments if isinstance(table, tomlkit.items.Table) else ():
        table.add(tomlkit.comment(comment.removeprefix("#").strip()))


def _comments_in(item: Any) -> list[str]:
    if not hasattr(item, "trivia"):  # tomlkit gives a plain bool, or a proxy for a table written in pieces
        return []
    found = re.findall(r"""(?:"(?:\\.|[^"\\])*"|'[^']*')|(#.*)""", f"{item.as_string()}\n{item.trivia.comment}")
    return [comment for comment in found if comment]


def _inline(value: Any) -> Any:
    """Keep an action on one line, where tomlkit would give each of its tables a section."""
    import tomlkit

    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    return value
