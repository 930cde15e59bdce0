"""What a player's file holds, as plain data.

[LAYER]                               ACTION = [a whole list of bindings]
[esper-input.keys.LAYER.ACTION]       "up: key.w" = "key.i", a slot's key and its control, or "" if it is cleared
[esper-input.options.ACTION]          scale = 1.5; for one kind of device, in [esper-input.options.ACTION.gamepad]
[esper-input.player]                  prompt_family = "xbox", and rumble_strength = 0.5
[esper-input.shared.LAYER]            ACTION = [the keys of its slots whose defaults the player shares on purpose]
[esper-input.replaced.LAYER]          ACTION = [the defaults that its whole list was chosen in place of]
[esper-input.beside.LAYER]            ACTION = [the layers that had it, as these changes are for no other; "*" is all]
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from engine_plugin.components.action_map.bindings.vocabulary import DEVICE_KINDS
from engine_plugin.components.action_map.entry import Entry
from engine_plugin.components.action_map.slots import SlotKey, axes_of, opened_up, read_key
from engine_plugin.components.common.names import ControlsError, tidy

SETTINGS = "esper-input"
KEYS, OPTIONS, SHARED, REPLACED, BESIDE, PLAYER = "keys", "options", "shared", "replaced", "beside", "player"
DEPTHS = {KEYS: 4, OPTIONS: 3, SHARED: 3, REPLACED: 3, BESIDE: 3, PLAYER: 2}  # how many names lead to a value

_EVERY_LAYER = "*"

Address = tuple[str, ...]


class Settings:
    """A file's settings, in proper spelling, and its whole `lists`. What makes no sense is kept as it is."""

    def __init__(self, tables: dict[str, Any]) -> None:
        """Take them out of a file's tables. `names` are those that they stood under."""
        self.names = [name for name in tables if tidy(name) == tidy(SETTINGS) and isinstance(tables[name], dict)]
        self.table: dict[str, Any] = {}
        self.lists: dict[tuple[str, str], Any] = {}  # by layer and action
        for name in self.names:
            for address, value in _values((), tables.pop(name)):
                self.put(_proper(address), value)

    def __iter__(self) -> Iterator[tuple[Address, Any]]:
        return _values((), self.table)

    def get(self, address: Address) -> Any:
        """The value or the table at an address, or None."""
        found: Any = self.table
        for name in address:
            found = found.get(name) if isinstance(found, dict) else None
        return found

    def put(self, address: Address, value: Any) -> None:
        """Set a value, or with None, remove whatever is at an address."""
        table = self.table
        for name in address[:-1]:
            if not isinstance(table.get(name), dict):
                if value is None:
                    return
                table[name] = {}
            table = table[name]
        if value is None:
            table.pop(address[-1], None)
        else:
            table[address[-1]] = value

    def layers_by_action(self) -> dict[str, list[str]]:
        """The layers under which each action has a list, changed slots or shared ones."""
        places = (address[1:3] for address, _ in self if address[0] in (KEYS, SHARED) and len(address) > 2)
        found: dict[str, list[str]] = {}
        for layer, action in dict.fromkeys((*self.lists, *places)):
            found.setdefault(action, []).append(layer)
        return found

    def follow(self, action: str, layers: list[str], homes: Mapping[str, Entry]) -> None:
        """Copy what stands under layers that have lost an action to its present `homes`, and have it follow no more.

        It is not moved, since it may be another map's. What a home has of its own wins, and then the later in the file.
        """
        has_own_list = {home for home in homes if (home, action) in self.lists}
        for layer in (layer for layer in reversed(layers) if layer not in homes):
            beside = listed(self.get((BESIDE, layer, action)))
            self.put((BESIDE, layer, action), [_EVERY_LAYER])
            gone = [name for name in beside if not isinstance(name, str) or name not in homes]
            new = [home for home in homes if home not in beside and _EVERY_LAYER not in beside]
            for home in [new[gone.index(layer)]] if layer in gone and len(gone) == len(new) else new:  # all renamed
                shared = (self.get((SHARED, place, action)) for place in (home, layer))
                self.put((SHARED, home, action), [key for keys in shared if keys for key in listed(keys)] or None)
                if (layer, action) in self.lists and (home, action) not in self.lists:
                    self.lists[home, action] = self.lists[layer, action]
                    self.put((REPLACED, home, action), self.get((REPLACED, layer, action)))
                if home not in has_own_list:
                    self.put((KEYS, home, action), self.changes(layer, action) | self.changes(home, action) or None)
        for home, entry in homes.items():
            if (home, action) not in self.lists:
                self._add_directions(home, action, entry)

    def changes(self, layer: str, action: str) -> dict[str, Any]:
        """An action's changed slots, by their keys."""
        return changes if isinstance(changes := self.get((KEYS, layer, action)), dict) else {}

    def _add_directions(self, layer: str, action: str, entry: Entry) -> None:
        """People write "key.w" for the slot "up: key.w"."""
        changes, keys = self.changes(layer, action), [key for key, _ in opened_up(entry.defaults)]
        for key in (key for key in keys if key.control in changes and SlotKey("", key.control) not in keys):
            with suppress(ControlsError):
                if not axes_of(str(changes[key.control]).strip()):
                    free = SlotKey("", key.control, 2) if str(key) in changes else key  # or it is a further binding
                    changes[str(free)] = changes.pop(key.control)


def option_address(action: str, option: tuple[str, str | None] | None) -> Address:
    """Where one option is, or with None, all of an action's."""
    name, device = option or (None, None)
    return (OPTIONS, action, *filter(None, (device, name)))


def is_complete(address: Address) -> bool:
    """Whether an address leads to a value of its section's."""
    is_for_a_kind = address[0] == OPTIONS and len(address) > 2 and address[2] in DEVICE_KINDS
    return len(address) == DEPTHS[address[0]] + is_for_a_kind


def listed(value: Any) -> list[Any]:
    """A list as it is, and anything else as a list of one."""
    return value if isinstance(value, list) else [value]


def _values(address: Address, table: dict[str, Any]) -> Iterator[tuple[Address, Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and len(address) < max(DEPTHS.values()):
            yield from _values((*address, name), value)
        else:
            yield (*address, name), value


def _proper(address: Address) -> Address:
    section, *names = tidy(address[0]), *address[1:]
    if section == OPTIONS:
        names[1:] = map(tidy, names[1:])
    elif section == PLAYER:
        names = list(map(tidy, names))
    elif section == KEYS and len(address) >= DEPTHS[KEYS]:
        with suppress(ControlsError):
            names[2:] = [str(read_key(".".join(names[2:])))]  # TOML splits a name that lacks its quotes
    return (section, *names)
