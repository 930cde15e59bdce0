"""Writing a map's changes into a file, and leaving all else in it as it is."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from engine_plugin.components.action_map.bindings.parsing import Binding, parse_action, parse_bindings
from engine_plugin.components.action_map.editing import BindingsEdit, EditableLayers, SlotPlace
from engine_plugin.components.action_map.entry import Entry
from engine_plugin.components.action_map.file.settings import (
    BESIDE,
    KEYS,
    REPLACED,
    SETTINGS,
    SHARED,
    Address,
    Settings,
    option_address,
)
from engine_plugin.components.action_map.layers import checked_layers
from engine_plugin.components.action_map.tuning import OptionsEdit
from engine_plugin.components.common.names import ControlsError


class InStep(NamedTuple):
    """Where a map stood when it last loaded or saved a file."""

    edits: Mapping[BindingsEdit, int] = {}
    option_edits: Mapping[OptionsEdit, int] = {}
    shared: tuple[SlotPlace, ...] = ()

    @classmethod
    def of(cls, controls: EditableLayers) -> Self:
        """Where it stands now."""
        return cls(dict(controls._edits), dict(controls._option_edits), tuple(controls._contested()))


class ChangeSaver:
    """Edits one file's text. Whatever the map has not changed since it was `before` in step with that file stays."""

    def __init__(self, controls: EditableLayers, text: str, tables: dict[str, Any], before: InStep) -> None:
        from engine_plugin.components.action_map.file.toml_edits import TomlEdits

        self._map, self._before, self.now = controls, before, InStep.of(controls)
        self._toml, self._settings = TomlEdits(text), Settings(tables)
        self._as_found = list(self._settings)
        layers = {name: each for name, each in tables.items() if isinstance(each, Mapping) or name in controls._entries}
        self._lists = {(layer, name): each for layer, table in checked_layers(layers) for name, each in table.items()}
        # An entry under another layer's name applies on loading, so only an entry in place can undo it.
        places = [*self._lists, *(address[1:3] for address, _ in self._as_found if address[0] == KEYS and address[2:])]
        self._misplaced = {action for layer, action in places if action not in controls._entries.get(layer, ())}
        self._news = [edit for edit, count in self.now.edits.items() if count != before.edits.get(edit)]

    def put_changes(self) -> None:
        """Write the changed lists and slots, and which defaults the player shares."""
        for layer, action, key in sorted(self._news, key=lambda edit: edit.key is not None):
            entry = self._map._entries[layer][action]
            if action in self._map._outline.sequence_actions:
                continue
            if key is None:
                self._put_list(layer, action, entry)
            for each in [key] if key else entry.changes:
                unchanged = (each.default or "") if action in self._misplaced else None
                control = (entry.changes[each] or "") if each in entry.changes else unchanged
                self._settings.put((KEYS, layer, action, str(each)), control)
            others = [each for each in self._map._homes[action] if each != layer]
            is_changed = entry.changes or entry.listed != entry.defaults
            self._settings.put((BESIDE, layer, action), others if others and is_changed else None)
        before, now = set(self._before.shared), set(self.now.shared)
        for layer, action, key in (
            each for each in (*self._before.shared, *self.now.shared) if each not in before or each not in now
        ):
            stored = self._settings.get((SHARED, layer, action))
            others = [each for each in (stored if isinstance(stored, list) else ()) if each != str(key)]
            self._settings.put((SHARED, layer, action), others + [str(key)] * ((layer, action, key) in now) or None)

    def put_as_defaults(self) -> None:
        """Write the bindings as the game's own, since this is the game's file."""
        changed = {edit[:2] for edit in self._news}
        for layer, entries in self._map._entries.items():
            for action, entry in entries.items():
                old = self._lists.get((layer, action))
                is_wanted = old is None or ((layer, action) in changed and _parsed(old, True) != entry.bindings)
                if is_wanted and action not in self._map._outline.sequence_actions:
                    self._toml.put(layer, action, _specs(entry.bindings), inside="bind")

    def put_options(self) -> None:
        """Write the changed options."""
        news = [edit for edit, count in self.now.option_edits.items() if count != self._before.option_edits.get(edit)]
        for action, option in sorted(news, key=lambda edit: edit.option is not None):
            tuning = self._map._tunings.get(action, {})
            self._settings.put(option_address(action, option), tuning.get(option) if option else None)

    def put_others(self, lists: Mapping[tuple[str, str], Any], settings: Mapping[Address, Any]) -> None:
        """Carry over what was loaded for actions that this game lacks, where the file has nothing of its own."""
        for (layer, action), specs in lists.items():
            if (layer, action) not in self._lists:
                self._toml.put(layer, action, specs)
        for address, value in settings.items():
            if self._settings.get(address) is None:
                self._settings.put(address, value)

    def text(self) -> str:
        """The file's new text."""
        if list(self._settings) != self._as_found:
            for name in self._settings.names:
                self._toml.replace_table(name, {})
            self._toml.replace_table(SETTINGS, self._settings.table)
        return self._toml.text()

    def _put_list(self, layer: str, action: str, entry: Entry) -> None:
        old = self._lists.get((layer, action))
        is_needed = action in self._misplaced or entry.listed != entry.defaults
        if is_needed and (old is None or _parsed(old, False) != entry.listed):
            self._toml.put(layer, action, _specs(entry.listed))
        elif old is not None and not is_needed:
            self._toml.remove(layer, action)
        replaced = [each.spelling for each in entry.defaults] if is_needed and not entry.is_bare else None
        self._settings.put((REPLACED, layer, action), replaced)
        self._settings.put((KEYS, layer, action), None)


def _specs(bindings: tuple[Binding, ...]) -> list[Any]:
    return [each.spec() for each in bindings]


def _parsed(specs: object, is_the_games: bool) -> tuple[Binding, ...] | None:
    try:
        return parse_action(specs)[0] if is_the_games else parse_bindings(specs)
    except ControlsError:
        return None
