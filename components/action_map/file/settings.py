"""The table of a player's file that holds all but whole lists of bindings.

[esper-input.keys.LAYER.ACTION]       "up: key.w" = "key.i", a slot's key and its control, or "" if it is cleared
[esper-input.options.ACTION]          scale = 1.5; for one kind of device, in [esper-input.options.ACTION.gamepad]
[esper-input.shared.LAYER]            ACTION = [the keys of its slots whose defaults the player shares on purpose]
[esper-input.replaced.LAYER]          ACTION = [the defaults that its whole list was chosen in place of]
[esper-input.beside.LAYER]            ACTION = [the other layers that had it, and which these changes are not for]
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from engine_plugin.components.action_map.bindings.vocabulary import DEVICE_KINDS
from engine_plugin.components.action_map.slots import read_key
from engine_plugin.components.common.names import ControlsError, tidy

SETTINGS = "esper-input"
KEYS, OPTIONS, SHARED, REPLACED, BESIDE = "keys", "options", "shared", "replaced", "beside"
DEPTHS = {KEYS: 4, OPTIONS: 3, SHARED: 3, REPLACED: 3, BESIDE: 3}  # how many names lead to a value

Address = tuple[str, ...]


class Settings:
    """A file's settings, with their names in proper spelling. What makes no sensor is kept as it is."""

    def __init__(self, tables: dict[str, Any]) -> None:
        """Take them out of a file's tables. `names` are those that they stood under."""
        self.names = [name for name in tables if tidy(name) == tidy(SETTINGS) and isinstance(tables[name], dict)]
        self.table: dict[str, Any] = {}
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


def option_address(action: str, option: tuple[str, str | None] | None) -> Address:
    """Where one option is, or with None, all of an action's."""
    name, device = option or (None, None)
    return (OPTIONS, action, *filter(None, (device, name)))


def is_complete(address: Address) -> bool:
    """Whether an address leads to a value of its section's."""
    is_for_a_kind = address[0] == OPTIONS and len(address) > 2 and address[2] in DEVICE_KINDS
    return len(address) == DEPTHS[address[0]] + is_for_a_kind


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
    elif section == KEYS and len(address) >= DEPTHS[KEYS]:
        with suppress(ControlsError):
            names[2:] = [str(read_key(".".join(names[2:])))]  # TOML splits a name that lacks its quotes
    return (section, *names)
