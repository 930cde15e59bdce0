"""The controls file: the game's defaults, and the player's changes laid over them."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from engine_plugin.components.bindings.layers import Layers, Place, checked_layers, located, place_of
from engine_plugin.components.bindings.parsing import Binding, Specs, parse_action, parse_bindings
from engine_plugin.components.driven.encoding import decode
from engine_plugin.components.driven.snapshot import Snapshot
from engine_plugin.components.names.lookup import ControlsError
from engine_plugin.formats.files import AnyPath, read_toml, real_path, write_toml

_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(#.*)""")  # strings are matched only to pass over them


class ActionMap(Layers):
    """Actions and their bindings, from `{layer: {action: bindings}}` or a file. Mistakes raise `ControlsError`."""

    def __init__(self, layers: Mapping[Any, Mapping[Any, Specs]], overrides: AnyPath | None = None) -> None:
        super().__init__(layers)
        self._defaults_path: Path | None = None
        self._orphans: dict[Place, Any] = {}  # overrides for actions that this game does not have
        self._edits_in_file: dict[Path, dict[Place, int]] = {}  # `_edits` as it was when each file was last in step
        self._load_overrides(overrides)

    @classmethod
    def load(cls, path: AnyPath, overrides: AnyPath | None = None) -> Self:
        """Read the game's controls file, and lay the player's saved changes over it if that file exists."""
        _, layers = read_toml(path, ControlsError)
        with located(str(path)):
            controls = cls(layers)
        controls._defaults_path = real_path(path)
        controls._load_overrides(overrides)
        return controls

    @property
    def fingerprint(self) -> str:
        """It is equal where two maps have the same actions and sequences, whatever their bindings and options."""
        return self._outline.fingerprint

    def decode(self, data: bytes) -> Snapshot:
        """The snapshot that `bytes(snapshot)` was made from. Any other bytes raise `ControlsError`."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise ControlsError(f"decode takes bytes, not {type(data).__name__}")
        return Snapshot(self._outline, *decode(self._outline, bytes(data)))

    def save(self, path: AnyPath) -> None:
        """Write what the player has changed or reset, atomically. All else in an existing file stays as it is.

        If that file is not valid TOML, this raises `ControlsError` and leaves it alone.
        """
        import tomlkit

        text, existing = read_toml(path, ControlsError, missing_ok=True)
        layers = {name: each for name, each in existing.items() if isinstance(each, Mapping) or name in self._entries}
        with located(str(path)):
            stored = {(layer, name): each for layer, table in checked_layers(layers) for name, each in table.items()}
        document: Any = tomlkit.parse(text.replace("\r\n", "\n"))
        target = real_path(path)
        is_defaults = target == self._defaults_path
        saved_edits = self._edits_in_file.get(target) if text else None
        # An override under another layer's name applies on loading, so only an entry in place can undo it.
        misplaced = {action for layer, action in stored if action not in self._entries.get(layer, ())}
        for layer, entries in self._entries.items():
            for action, entry in entries.items():
                old = stored.get((layer, action))
                is_news = self._edits.get((layer, action)) != (saved_edits or {}).get((layer, action))
                if action in self._outline.sequence_actions or not (is_news or (is_defaults and old is None)):
                    continue
                if is_defaults or action in misplaced or entry != self._defaults[layer][action]:
                    if old is None or _parsed(old, is_defaults) != entry.bindings:
                        _put(document, layer, action, [each.spec() for each in entry.bindings], is_defaults)
                elif old is not None:
                    del document[layer][action]
        for (layer, action), specs in self._orphans.items():
            if saved_edits is None and (layer, action) not in stored and not is_defaults:
                _put(document, layer, action, specs, False)
        written = _with_lost_comments(tomlkit.dumps(document), text)
        write_toml(path, written.replace("\n", "\r\n") if "\r\n" in text else written, ControlsError)
        self._note_in_step(path)

    def _note_in_step(self, path: AnyPath) -> None:
        # A new dict, since copies of this map share the old one.
        self._edits_in_file = self._edits_in_file | {real_path(path): dict(self._edits)}

    def _load_overrides(self, path: AnyPath | None) -> None:
        if path is not None:
            _, changes = read_toml(path, ControlsError, missing_ok=True)
            with located(str(path)):
                self._override(changes)
            self._note_in_step(path)

    def _override(self, changes: dict[str, Any]) -> None:
        moved, in_place = [], []
        for layer, actions in checked_layers(changes):
            for action, specs in actions.items():
                if action not in self._action_names or action in self._outline.sequence_actions:
                    self._orphans[layer, action] = specs
                    continue
                with located(place_of(layer, action)):
                    bindings = parse_bindings(specs)
                if action in self._entries.get(layer, ()):
                    in_place.append((layer, action, bindings))
                else:
                    moved += [(other, action, bindings) for other in self._layers_with(action)]
        for layer, action, bindings in moved + in_place:
            with located(place_of(layer, action)):
                self._entries[layer][action].check(bindings)
            self._set(layer, action, bindings)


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
    table[action] = _inline(specs)


def _with_lost_comments(written: str, original: str) -> str:
    """A comment goes when the entry that it was on does, so put such comments back at the end."""
    before, after = (Counter(filter(None, map(str.strip, _COMMENT.findall(text)))) for text in (original, written))
    lost = "".join(comment + "\n" for comment in (before - after).elements())
    return written + "\n" + lost if lost else written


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
