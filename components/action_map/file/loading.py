"""Laying a player's file over a map."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from engine_plugin.components.action_map.bindings.options import checked_name, checked_value
from engine_plugin.components.action_map.bindings.parsing import MAX_BINDINGS, parse_bindings
from engine_plugin.components.action_map.bindings.vocabulary import checked_kind
from engine_plugin.components.action_map.editing import BindingsEdit, EditableLayers
from engine_plugin.components.action_map.entry import Entry
from engine_plugin.components.action_map.layers import checked_layers, place_of
from engine_plugin.components.action_map.slots import fitted, read_key
from engine_plugin.components.common import logger
from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from .settings import DEPTHS, KEYS, OPTIONS, PLAYER, REPLACED, SETTINGS, SHARED, Address, Settings, is_complete, listed

_MOST_REPORTED = 20

OnError = Callable[[ControlsError], object]


class ChangeLoader:
    """What checks a file and applies it. `others` keeps its entries for the actions that this game lacks."""

    def __init__(self, controls: EditableLayers, path: str, on_error: OnError | None) -> None:
        self.others, self._parsed = Settings({}), Settings({})
        self._map, self._path, self._on_error = controls, path, on_error

    def load(self, tables: dict[str, Any], settings: Settings) -> None:
        """Apply a file. An entry under a layer that has lost its action follows that action to its new layers."""
        controls, parsed = self._map, self._parsed
        for address, value in settings:
            with self._skippable(".".join((SETTINGS, *(n if n.isidentifier() else quote(n) for n in address)))):
                self._take_setting(address, value)
        for name, table in tables.items():
            if not isinstance(table, dict):
                with self._skippable(""):
                    next(checked_layers({name: table}))
            else:
                self._take_lists(name, table)
        for action, layers in parsed.layers_by_action().items():
            parsed.follow(action, layers, homes := controls._entries_of(action))
            for layer, entry in homes.items():
                with self._skippable(place_of(layer, action)):
                    self._change(layer, action, entry)
        for layer, action, key in list(controls._contested()):
            if key not in (parsed.get((SHARED, layer, action)) or ()):
                controls._withhold(layer, action, key)

    def warn_of_misspellings(self) -> None:
        """Unknown actions are no error, since an update may have removed them. But they may be misspelt."""
        actions = [action for _, action in self.others.lists]
        actions += (address[1 if address[0] == OPTIONS else 2] for address, _ in self.others)
        for action in [name for name in dict.fromkeys(actions) if name not in self._map._homes][:_MOST_REPORTED]:
            if meant := [name for name in self._map._homes if sorted(tidy(name)) == sorted(tidy(action))]:
                message = "%s: %s is kept and not used; did you mean %s?"
                logger.warning(message, self._path, quote(action), quote(meant[0]))

    def _take_setting(self, address: Address, value: Any) -> None:
        section, *names = address
        if section not in DEPTHS:
            raise unknown("section", section, DEPTHS)
        if section == OPTIONS and len(names) == 3:
            checked_kind(names[1])
        if section == KEYS and len(address) > DEPTHS[KEYS]:
            read_key(".".join(names[2:]))
        if not is_complete(address):
            raise ControlsError(f"a value does not belong here; {section} has {DEPTHS[section] - 1} names before each")
        if section == PLAYER:
            return self._map._prefer(names[0], value)
        action = names[0 if section == OPTIONS else 1]
        if not self._knows(action):
            self.others.put(address, value)
        elif section == OPTIONS:
            name = checked_name(names[-1])
            self._map._tune(action, (name, names[1] if len(names) == 3 else None), checked_value(name, value))
        elif section == KEYS:
            key = read_key(names[2])
            self._parsed.put(address, fitted(value, key.part, key.default) if str(value).strip() else "")
        elif section == SHARED:
            self._parsed.put(address, [read_key(str(key)) for key in listed(value)])
        else:
            self._parsed.put(address, parse_bindings(value, self._map._homes) if section == REPLACED else value)

    def _take_lists(self, layer: str, lists: dict[str, Any]) -> None:
        for action, specs in lists.items():
            if not self._knows(action):
                self.others.lists[layer, action] = specs
                continue
            with self._skippable(place_of(layer, action)):
                self._parsed.lists[layer, action] = parse_bindings(specs, self._map._homes)

    def _change(self, layer: str, action: str, entry: Entry) -> None:
        own, replaced = self._parsed.lists.get((layer, action)), self._parsed.get((REPLACED, layer, action))
        changes = {read_key(key): control or None for key, control in self._parsed.changes(layer, action).items()}
        if len(changes) > MAX_BINDINGS:
            raise ControlsError(f"an action can have at most {MAX_BINDINGS} changed keys")
        entry.check(own or ())
        self._map._put(layer, action, Entry(entry.defaults, entry.options, own, replaced, changes))
        self._map._edits.update(BindingsEdit(layer, action, key) for key in [None] * (own is not None) + [*changes])

    def _knows(self, action: str) -> bool:
        return action in self._map._homes and action not in self._map._outline.sequence_actions

    @contextmanager
    def _skippable(self, place: str) -> Iterator[None]:
        try:
            yield
        except ControlsError as cause:
            error = ControlsError(": ".join(filter(None, (self._path, place, str(cause)))))
            if self._on_error is None:
                raise error from None
            self._on_error(error)
