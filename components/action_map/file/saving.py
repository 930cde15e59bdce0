"""Writing a map's changes into a file, and leaving all else in it as it is."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple, Self

from engine_plugin.components.action_map.bindings.parsing import Binding, parse_action, parse_bindings
from engine_plugin.components.action_map.editing import BindingsEdit, EditableLayers, OptionsEdit, SlotPlace
from engine_plugin.components.action_map.entry import Entry
from engine_plugin.components.action_map.slots import SlotKey
from engine_plugin.components.common.names import ControlsError
from .settings import BESIDE, KEYS, PLAYER, REPLACED, SETTINGS, SHARED, Settings, listed, option_address


class EditCounts(NamedTuple):
    """Where a map stood when it last loaded or saved a file, and which defaults its player then shared."""

    edits: Mapping[BindingsEdit, int] = {}
    option_edits: Mapping[OptionsEdit, int] = {}
    shared: tuple[SlotPlace, ...] = ()
    filled: frozenset[BindingsEdit] = frozenset()  # the changed slots
    preference_edits: Mapping[str, int] = {}

    @classmethod
    def of(cls, controls: EditableLayers) -> Self:
        """Where it stands now."""
        filled = (edit for edit in controls._edits if edit.key in controls._entries[edit.layer][edit.action].changes)
        edits, options, shared = dict(controls._edits), dict(controls._option_edits), tuple(controls._contested())
        return cls(edits, options, shared, frozenset(filled), dict(controls._preference_edits))


class ChangeSaver:
    """The editor of one file's text. Whatever the map has not changed since it stood as `before` stays."""

    def __init__(self, controls: EditableLayers, text: str, tables: dict[str, Any], before: EditCounts) -> None:
        from engine_plugin.components.action_map.file.toml_edits import TomlEdits  # tomlkit is slow to import

        self._map, self._before, self.now = controls, before, EditCounts.of(controls)
        self._toml, self._file = TomlEdits(text), Settings(tables)
        layers = {name: one for name, one in tables.items() if isinstance(one, Mapping)}
        self._lists = {(layer, name): one for layer, table in layers.items() for name, one in table.items()}
        self._file.lists, self._as_found = dict(self._lists), list(self._file)
        edits = (edit for edit, count in self.now.edits.items() if count != before.edits.get(edit))
        self._news = [edit for edit in edits if edit.action not in controls._outline.sequence_actions]

    def put_changes(self) -> None:
        """Write the changed lists and slots, and which defaults the player shares."""
        file, was_shared, is_shared = self._file, set(self._before.shared), set(self.now.shared)
        sharing, layers = sorted(was_shared ^ is_shared), file.layers_by_action()
        actions = dict.fromkeys(action for _, action, _ in (*self._news, *sharing))
        for action in actions:
            file.follow(action, layers.get(action, []), self._map._entries_of(action))
        for layer, action, key in sorted(self._news, key=lambda edit: edit.key is not None):
            key = key and self._unused_key(BindingsEdit(layer, action), key)
            entry = self._map._entries[layer][action]
            if key is None:
                self._put_list(layer, action, entry)
            for slot in [key] if key else entry.changes:
                file.put((KEYS, layer, action, str(slot)), entry.changes[slot] or "" if slot in entry.changes else None)
        for layer, action, key in sharing:
            others = [other for other in listed(file.get((SHARED, layer, action)) or []) if other != str(key)]
            file.put((SHARED, layer, action), others + [str(key)] * ((layer, action, key) in is_shared) or None)
        for action in actions:
            for layer in (homes := self._map._homes[action]):
                place = layer, action
                is_used = place in file.lists or file.changes(*place) or file.get((SHARED, *place))
                file.put((BESIDE, *place), homes if is_used and len(homes) > 1 else None)

    def put_as_defaults(self) -> None:
        """Write the bindings as the game's own, since this is the game's file."""
        changed = {edit[:2] for edit in self._news}
        for layer, entries in self._map._entries.items():
            for action, entry in entries.items():
                old = self._lists.get((layer, action))
                is_wanted = old is None or ((layer, action) in changed and self._parsed(old, True) != entry.bindings)
                if is_wanted and action not in self._map._outline.sequence_actions:
                    self._toml.put(layer, action, _specs(entry.bindings), inside="bind")

    def put_options(self) -> None:
        """Write the changed options."""
        news = [edit for edit, count in self.now.option_edits.items() if count != self._before.option_edits.get(edit)]
        for action, option in sorted(news, key=lambda edit: edit.option is not None):
            tuning = self._map._tunings.get(action, {})
            self._file.put(option_address(action, option), tuning.get(option) if option else None)
        for name, edits in self.now.preference_edits.items():
            if edits != self._before.preference_edits.get(name):
                self._file.put((PLAYER, name), self._map._preferences[name])

    def put_others(self, others: Settings) -> None:
        """Carry over what was loaded for actions that this game lacks, where the file has nothing of its own."""
        self._file.lists = others.lists | self._file.lists
        for address, value in others:
            if self._file.get(address) is None:
                self._file.put(address, value)

    def text(self) -> str:
        """The file's new text."""
        for place in self._lists.keys() - self._file.lists.keys():
            self._toml.remove(*place)
        for place, specs in self._file.lists.items():
            if specs is not self._lists.get(place):
                self._toml.put(*place, specs)
        if list(self._file) != self._as_found:
            self._toml.replace_tables(self._file.names, {SETTINGS: self._file.table})
        return self._toml.text()

    def _unused_key(self, place: BindingsEdit, key: SlotKey) -> SlotKey:
        """Renumber a slot that the player has added, if another process has saved a different one under its key."""
        layer, action, _ = place
        changes, saved = (entry := self._map._entries[layer][action]).changes, self._file.changes(layer, action)
        is_new = not key.default and key in changes and (layer, action, key) not in self._before.filled
        if not is_new or saved.get(str(key), changes[key]) == changes[key]:
            return key
        free = next(one for n in count(1) if (one := key._replace(number=n)) not in changes and str(one) not in saved)
        changes = {free if old == key else old: control for old, control in changes.items()}
        self._map._edit(BindingsEdit(layer, action, free), replace(entry, changes=changes))
        self.now = EditCounts.of(self._map)
        return free

    def _put_list(self, layer: str, action: str, entry: Entry) -> None:
        file = self._file
        if entry.own is None:
            file.lists.pop((layer, action), None)
        elif self._parsed(file.lists.get((layer, action)), False) != entry.own:
            file.lists[layer, action] = _specs(entry.own)
        replaced = None if entry.own is None or entry.replaced is None else [old.spelling for old in entry.replaced]
        file.put((REPLACED, layer, action), replaced)
        file.put((KEYS, layer, action), None)

    def _parsed(self, specs: object, is_the_games: bool) -> tuple[Binding, ...] | None:
        try:
            actions = self._map._homes
            return parse_action(specs, actions)[0] if is_the_games else parse_bindings(specs, actions)
        except ControlsError:
            return None


def _specs(bindings: tuple[Binding, ...]) -> list[Any]:
    return [binding.spec() for binding in bindings]
