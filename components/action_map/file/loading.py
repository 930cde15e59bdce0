"""Laying a player's file over a map."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from engine_plugin.components.action_map.bindings.options import checked_name, checked_value
from engine_plugin.components.action_map.bindings.parsing import MAX_BINDINGS, Binding, parse_bindings
from engine_plugin.components.action_map.bindings.vocabulary import checked_kind
from engine_plugin.components.action_map.editing import BindingsEdit, EditableLayers, SlotPlace
from engine_plugin.components.action_map.entry import Entry
from engine_plugin.components.action_map.file.settings import (
    BESIDE,
    DEPTHS,
    KEYS,
    OPTIONS,
    REPLACED,
    SETTINGS,
    SHARED,
    Address,
    Settings,
    is_complete,
)
from engine_plugin.components.action_map.layers import checked_layers, located, place_of
from engine_plugin.components.action_map.slots import SlotKey, fitted, opened_up, read_key
from engine_plugin.components.common import logger
from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown

_MOST_REPORTED = 20

OnError = Callable[[ControlsError], object]


class ChangeLoader:
    """The lists and settings for actions that this game lacks are kept in `other_lists` and `other_settings`."""

    def __init__(self, controls: EditableLayers, path: str, on_error: OnError | None) -> None:
        self.other_lists: dict[tuple[str, str], Any] = {}
        self.other_settings: dict[Address, Any] = {}
        self._map, self._path, self._on_error = controls, path, on_error
        self._listed_in_place: set[tuple[str, str]] = set()
        self._replaced: dict[tuple[str, str], tuple[Binding, ...]] = {}
        self._beside: dict[tuple[str, str], list[Any]] = {}
        self._changes: dict[tuple[str, str], dict[SlotKey, str | None]] = {}
        self._shared: set[SlotPlace] = set()

    def load(self, tables: dict[str, Any], settings: Settings) -> None:
        """Apply a file. An entry under a layer that has lost its action follows that action to its new layers."""
        slots: list[tuple[Address, Any]] = []
        for address, value in settings:
            with self._skippable(
                f"{SETTINGS}.{'.'.join(each if each.isidentifier() else quote(each) for each in address)}"
            ):
                slots += self._take_setting(address, value)
        self._take_lists(tables)
        for (section, layer, action, *_), value in sorted(slots, key=lambda each: self._is_in_place(*each[0][1:3])):
            for home in self._homes(layer, action):
                if section == SHARED:
                    self._shared |= {(home, action, key) for key in value}
                elif home == layer or (home, action) not in self._listed_in_place:
                    self._changes.setdefault((home, action), {}).update(value)
        for (layer, action), changes in self._changes.items():
            with self._skippable(place_of(layer, action)):
                self._change(layer, action, changes)
        for place in [each for each in self._map._contested() if each not in self._shared]:
            self._map._withhold(*place)
        self._report_unknown_actions()

    def _report_unknown_actions(self) -> None:
        """They are no error, since an update may have removed them. But they may be misspelt."""
        actions = [action for _, action in self.other_lists]
        actions += (address[1 if address[0] == OPTIONS else 2] for address in self.other_settings)
        actions = [each for each in dict.fromkeys(actions) if each not in self._map._homes]
        for action in actions[:_MOST_REPORTED]:
            if meant := [each for each in self._map._homes if sorted(tidy(each)) == sorted(tidy(action))]:
                logger.warning(
                    "%s: %s is kept and not used; did you mean %s?", self._path, quote(action), quote(meant[0])
                )

    def _take_setting(self, address: Address, value: Any) -> list[tuple[Address, Any]]:
        """Check a setting, and apply it or note it. Give it back, parsed, if it must wait for the lists."""
        section, *names = address
        if section not in DEPTHS:
            raise unknown("section", section, DEPTHS)
        if section == OPTIONS and len(names) == 3:
            checked_kind(names[1])
        if section == KEYS and len(address) > DEPTHS[KEYS]:
            read_key(".".join(names[2:]))
        if not is_complete(address):
            raise ControlsError(f"a value does not belong here; {section} has {DEPTHS[section] - 1} names before each")
        action = names[0 if section == OPTIONS else 1]
        if not self._knows(action):
            self.other_settings[address] = value
        elif section == OPTIONS:
            name = checked_name(names[-1])
            self._map._tune(action, (name, names[1] if len(names) == 3 else None), checked_value(name, value))
        elif section == REPLACED:
            self._replaced[names[0], action] = parse_bindings(value)
        elif section == BESIDE:
            self._beside[names[0], action] = _listed(value)
        elif section == KEYS:
            key = read_key(names[2])
            return [(address, {key: fitted(value, key.part, key.default) if str(value).strip() else None})]
        else:
            return [(address, [read_key(str(each)) for each in _listed(value)])]
        return []

    def _take_lists(self, tables: dict[str, Any]) -> None:
        lists: list[tuple[str, str, Any]] = []
        for name, table in tables.items():
            with self._skippable(""):
                lists += (
                    (layer, *each) for layer, actions in checked_layers({name: table}) for each in actions.items()
                )
        for layer, action, specs in sorted(lists, key=lambda each: self._is_in_place(*each[:2])):
            if not self._knows(action):
                self.other_lists[layer, action] = specs
                continue
            with self._skippable(place_of(layer, action)):
                bindings, replaced = parse_bindings(specs), self._replaced.get((layer, action))
                for home in self._homes(layer, action):
                    entry = self._map._entries[home][action]
                    entry.check(bindings)
                    listed = bindings if replaced is None else _with_later_defaults(bindings, replaced, entry.defaults)
                    entry = Entry(entry.defaults, entry.options, listed, is_bare=replaced is None)
                    self._map._edit(BindingsEdit(home, action), entry)
                self._listed_in_place.add((layer, action))

    def _change(self, layer: str, action: str, changes: dict[SlotKey, str | None]) -> None:
        if len(changes) > MAX_BINDINGS:
            raise ControlsError(f"an action can have at most {MAX_BINDINGS} changed keys")
        self._map._put(layer, action, replace(self._map._entries[layer][action], changes=changes))
        self._map._edits.update(BindingsEdit(layer, action, key) for key in changes)

    def _knows(self, action: str) -> bool:
        return action in self._map._homes and action not in self._map._outline.sequence_actions

    def _is_in_place(self, layer: str, action: str) -> bool:
        return action in self._map._entries.get(layer, ())

    def _homes(self, layer: str, action: str) -> list[str]:
        if self._is_in_place(layer, action):
            return [layer]
        return [each for each in self._map._homes[action] if each not in self._beside.get((layer, action), ())]

    @contextmanager
    def _skippable(self, place: str) -> Iterator[None]:
        try:
            with located(f"{self._path}: {place}" if place else self._path):
                yield
        except ControlsError as error:
            if self._on_error is None:
                raise
            self._on_error(error)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _with_later_defaults(
    listed: tuple[Binding, ...], replaced: tuple[Binding, ...], defaults: tuple[Binding, ...]
) -> tuple[Binding, ...]:
    """Add the defaults that the player never saw, but not one that only takes the place of one that they did."""
    before, now, own = ({key for key, _ in opened_up(each)} for each in (replaced, defaults, listed))
    gone = {key.shape for key in before - now}
    seen = {id(binding) for key, binding in opened_up(defaults) if key in before or key in own or key.shape in gone}
    return (*listed, *(each for each in defaults if id(each) not in seen))
