"""Changing a map: one slot, one action or one option at a time."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple, Self

from engine_plugin.components.action_map.bindings.options import (
    OptionName,
    Options,
    allows,
    checked_name,
    checked_value,
    setting,
)
from engine_plugin.components.action_map.bindings.parsing import MAX_BINDINGS, Binding, Leg, Specs, parse_bindings
from engine_plugin.components.action_map.bindings.vocabulary import AnyKind, checked_kind
from engine_plugin.components.common.component import Subscribers
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.common.vectors import STICK_DEAD_ZONE
from engine_plugin.components.devices.controls import MOUSE_POSITION, STICKS
from .action_chords import bindings_in
from .entry import Cell, ClashIndex, Entry, is_a_distance, legs_of
from .layers import Layers, located, place_of
from .preferences import PREFERENCES, checked_preference
from .slots import Slot, SlotKey, axes_of, checked_part, device_of, fitted
from .typed_keys import with_other_spellings

SlotPlace = tuple[str, str, SlotKey]  # a layer, an action and a slot


class BindingsEdit(NamedTuple):
    """A change to one slot, or with no key, to all of an entry."""

    layer: str
    action: str
    key: SlotKey | None = None


class OptionsEdit(NamedTuple):
    """A change to one option for one kind of device, or with no option, to all of an action's."""

    action: str
    option: tuple[str, str | None] | None = None


class EditableLayers(Layers):
    """The layers that a player can change. The changes are counted, so that `save` can tell what is new."""

    def __init__(self, layers: Mapping[Any, Mapping[Any, Specs]]) -> None:
        super().__init__(layers)
        self._edits: Counter[BindingsEdit] = Counter()
        self._option_edits: Counter[OptionsEdit] = Counter()
        self._preferences: dict[str, Any] = {}
        self._preference_edits: Counter[str] = Counter()
        self._indexes: dict[str, ClashIndex] = {}
        self._withheld: dict[SlotPlace, None] = {}

    def slots(self, action: str, layer: str | None = None) -> list[Slot]:
        """One for each thing that a player can rebind, in one layer or in all, with `wasd` and the like opened up."""
        action = self._action_names[action]
        layers = [home for home in self._homes[action] if layer is None or home == self._layer_names[layer]]
        cells = ((layer, cell) for layer in layers for cell in self._entries[layer][action].cells)
        return [_slot(home, action, cell) for home, cell in cells if cell.key.control != MOUSE_POSITION]

    def assign(self, slot: Slot, control: str | None, swap: bool = False) -> list[Slot]:
        """Change one slot, or with None clear it, and give the other slots of its layer that had that control.

        With `swap` they get its old control, unless one is a whole stick and the other a button. Otherwise they share.
        """
        layer, action, cell = self._find(slot)
        with located(place_of(layer, action)):
            control = None if control is None else fitted(control, cell.key.part, cell.key.default)
        users = self._rivals(layer, legs_of(control))
        clashing = [(other, rival) for other, rival in users if (other, rival.key) != (action, cell.key)]
        self._change(layer, action, cell, control)
        is_a_swap = swap and control != cell.control
        for other, rival in clashing:
            if is_a_swap and axes_of(rival.control) == axes_of(cell.control or control):
                self._change(layer, other, rival, cell.control)
        self._give_back()
        return [_slot(layer, other, rival) for other, rival in clashing]

    def rebind(self, action: str, bindings: Specs, layer: str | None = None) -> None:
        """Replace all of an action's bindings, in one layer or in every one that has it. Its `hold` and so on stay."""
        action = self._action_names[action]
        layers = self._homes[action] if layer is None else [self._layer_of(action, layer)]
        with located(f"action {quote(action)}"):
            if bindings is None:
                raise ControlsError("the binding is None, as a capture's is until the player presses something")
            parsed = parse_bindings(bindings, self._homes)
            self._check_parts(action, parsed)
            is_no_change = [binding.spec() for binding in parsed] == self.bindings(action, layer)
            if not is_no_change:
                for home in layers:
                    self._entries[home][action].check(parsed)
        for home in layers:
            entry = self._entries[home][action]
            self._edit(BindingsEdit(home, action), entry if is_no_change else _listing(entry, parsed))
        self._give_back()

    def set_option(self, action: str, name: OptionName, value: object, device: AnyKind | None = None) -> None:
        """Set the player's `scale`, `invert`, `dead_zone`, `toggle` or `hold`, for all devices or for one kind.

        `scale` multiplies the game's, and the others replace it. None takes the setting back.
        """
        action = self._action_names[action]
        with located(f"action {quote(action)}"):
            name, device = checked_name(name), None if device is None else checked_kind(device)
            value = None if value is None else checked_value(name, value)
            games = self._games_options(action, device)
            if action in self._outline.sequence_actions:
                raise ControlsError("it is a sequence, which has no options for a player to set")
            if value and name == "toggle" and games and all(is_a_distance(leg) for _, leg in games):
                raise ControlsError("'toggle' needs presses, and its bindings make none")
            if value and games and not any(allows(options, name) for options, _ in games):
                raise ControlsError(f"its 'tap' or 'grid' excludes {quote(name)}")
        self._tune(action, (name, device), value)

    def option(self, action: str, name: OptionName, device: AnyKind | None = None) -> Any:
        """The player's setting for a kind of device, or for all. With none it is the game's, or for `scale`, 1."""
        action, name = self._action_names[action], checked_name(name)
        device = None if device is None else checked_kind(device)
        if (value := setting(self._tunings.get(action, {}), name, device)) is not None:
            return value
        games = self._games_options(action, device)
        if name == "dead_zone":
            return max((_usual_dead_zone(*game) for game in games), default=0.0)
        return getattr(games[0][0] if games and name != "scale" else Options(), name)

    @property
    def prompt_family(self) -> str | None:
        """The family of pad that prompts show, such as "playstation". With None it is the pad's own. It can be set."""
        return self._preferences.get("prompt_family")

    @prompt_family.setter
    def prompt_family(self, family: str | None) -> None:
        if family != self.prompt_family:
            self._prefer("prompt_family", family)

    @property
    def rumble_strength(self) -> float:
        """What `Actions.rumble` is multiplied by, from 0 to 1. It can be set."""
        strength = self._preferences.get("rumble_strength")
        return 1.0 if strength is None else float(strength)

    @rumble_strength.setter
    def rumble_strength(self, strength: float | None) -> None:
        self._prefer("rumble_strength", strength)

    def reset(self, action: str | None = None) -> None:
        """Put one action back to the game's bindings and options, or with None, all that the player has changed.

        An action that has been given one of its defaults, as by a swap, has that slot put back too.
        """
        moved: list[tuple[str, Cell]] = []
        for preference in PREFERENCES if action is None else ():
            self._prefer(preference, None)
        for name in self._action_names if action is None else [self._action_names[action]]:
            self._tunings.pop(name, None)
            self._option_edits[OptionsEdit(name)] += 1
            for layer in self._homes[name]:
                entry = self._entries[layer][name]
                moved += ((layer, cell) for cell in entry.cells if action and cell.key in entry.changes)
                self._edit(BindingsEdit(layer, name), _listing(entry, entry.defaults))
        self._undo_swaps(moved)
        self._give_back()

    def clashes(self, binding: Specs, action: str | None = None, layer: str | None = None) -> list[str]:
        """The actions that already use a binding, or a direction of it.

        With `action`, only the others in the layers that have it. With `layer`, only those in that layer.
        """
        legs = [leg for parsed in parse_bindings(binding, self._homes) for leg in parsed.legs]
        own = self.layers if action is None else self._homes[self._action_names[action]]
        layers = own if layer is None else [self._layer_names[layer]]
        found = (other for layer in layers for other, _ in self._rivals(layer, legs) if other != action)
        return list(dict.fromkeys(found))

    @property
    def displaced(self) -> list[Slot]:
        """The slots that are empty because an update gave them a `default` that the player had chosen for another."""
        slots = (_slot(layer, action, self._cell(layer, action, key)) for layer, action, key in self._withheld)
        return [slot for slot in slots if replace(slot, control=slot.default) not in self.slots(slot.action)]

    def copy(self) -> Self:
        """A map with the same bindings, options and defaults, which can be changed on its own."""
        other = copy.copy(self)
        other._entries = {layer: dict(entries) for layer, entries in self._entries.items()}
        other._tunings, other._option_edits = dict(self._tunings), self._option_edits.copy()
        other._preferences, other._preference_edits = dict(self._preferences), self._preference_edits.copy()
        other._routes, other._two_axes, other._subscribers = {}, {}, Subscribers()
        other._edits, other._indexes, other._withheld = self._edits.copy(), {}, dict(self._withheld)
        return other

    def _layer_of(self, action: str, layer: str) -> str:
        if action not in self._entries[self._layer_names[layer]]:
            raise ControlsError(f"layer {quote(layer)} has no action {quote(action)}")
        return self._layer_names[layer]

    def _find(self, slot: Slot) -> tuple[str, str, Cell]:
        """A slot's present contents. One that was made by hand is found by its control, or else is a new one."""
        if not isinstance(slot, Slot):
            raise ControlsError(f"assign takes one of the slots that map.slots gives, not {quote(slot)}")
        action = self._action_names[slot.action]
        layer = self._layer_of(action, slot.layer)
        cells, new = self._entries[layer][action].cells, SlotKey(checked_part(slot.part), checked_kind(slot.device))
        same = (cell for cell in cells if (cell.key == slot._key if slot._key else _slot(layer, action, cell) == slot))
        if found := next(same, None):
            return layer, action, found
        if slot.default:
            place = place_of(layer, action)
            raise ControlsError(f"{place} has no slot for {quote(slot.default)}; ask for its slots again")
        keys = {cell.key for cell in cells}
        free = (key for number in count(1) if (key := new._replace(number=number)) not in keys)
        return layer, action, Cell(slot._key or next(free), None)

    def _cell(self, layer: str, action: str, key: SlotKey) -> Cell:
        return next(cell for cell in self._entries[layer][action].cells if cell.key == key)

    def _change(self, layer: str, action: str, cell: Cell, control: str | None) -> None:
        entry = self._entries[layer][action]
        changes = entry.changes | {cell.key: control}
        if control == (cell.key.control if cell.source else None):
            del changes[cell.key]
        entry = replace(entry, changes=changes, withheld=entry.withheld - {cell.key})
        with located(place_of(layer, action)):
            entry.check(entry.bindings)
            if max(len(entry.bindings), len(changes)) > MAX_BINDINGS:
                raise ControlsError(f"an action can have at most {MAX_BINDINGS} bindings")
        self._edit(BindingsEdit(layer, action, cell.key), entry)

    def _edit(self, edit: BindingsEdit, entry: Entry) -> None:
        self._edits[edit] += 1
        self._put(edit.layer, edit.action, entry)

    def _put(self, layer: str, action: str, entry: Entry) -> None:
        old, self._entries[layer][action] = self._entries[layer][action], entry
        if layer in self._indexes:
            self._indexes[layer].replace(action, old.cells, entry.cells)
        for key in old.withheld - entry.withheld:
            del self._withheld[layer, action, key]
        self._withheld |= {(layer, action, key): None for key in entry.withheld}
        self._has_changed()

    def _rivals(self, layer: str, legs: Iterable[Leg]) -> list[tuple[str, Cell]]:
        legs, index = list(legs), self._index(layer)
        is_by_character = index.has_characters or any(leg.chord[-1].character for leg in legs)
        return index.users(with_other_spellings(legs) if is_by_character else legs)

    def _undo_swaps(self, moved: list[tuple[str, Cell]]) -> None:
        """Give each slot that has taken the default of one of these its own again, and so on."""
        while moved:
            home, cell = moved.pop()
            for layer in (layer for layer in self._entries if self._can_meet(layer, home)):
                for action, rival in self._rivals(layer, legs_of(cell.key.default)):
                    if rival.key in self._entries[layer][action].changes:
                        self._change(layer, action, rival, rival.key.control if rival.source else None)
                        moved.append((layer, rival))

    def _index(self, layer: str) -> ClashIndex:
        if layer not in self._indexes:
            self._indexes[layer] = ClashIndex(self._entries[layer])
        return self._indexes[layer]

    def _contested(self) -> Iterator[SlotPlace]:
        """The slots whose defaults the player has also chosen for something else."""
        for layer, entries in self._entries.items():
            changed = (entry for entry in entries.values() if entry.changes or entry.own)
            chosen = {cell.control for entry in changed for cell in entry.cells if entry.is_chosen(cell)}
            users = self._index(layer).users(leg for control in chosen for leg in legs_of(control)) if chosen else ()
            yield from ((layer, action, cell.key) for action, cell in users if entries[action].is_default(cell))

    def _withhold(self, layer: str, action: str, key: SlotKey) -> None:
        entry = self._entries[layer][action]
        self._put(layer, action, replace(entry, withheld=entry.withheld | {key}))

    def _give_back(self) -> None:
        """A displaced slot has its default again once the player's choice has moved on."""
        for layer, action, key in list(self._withheld):
            entries, users = self._entries[layer], self._index(layer).users(legs_of(key.control))
            if not any(entries[other].is_chosen(cell) for other, cell in users):
                self._put(layer, action, replace(entries[action], withheld=entries[action].withheld - {key}))

    def _games_options(self, action: str, device: str | None) -> list[tuple[Options, Leg]]:
        entries = self._entries_of(action).items()
        bindings = ((entry, one) for layer, entry in entries for one in bindings_in(self._entries, layer, action))
        legs = ((entry, binding, leg) for entry, binding in bindings for leg in binding.legs)
        return [(entry.options_of(binding), leg) for entry, binding, leg in legs if device in (None, leg.device)]

    def _prefer(self, name: str, value: object) -> None:
        self._preferences[name] = checked_preference(name, value)
        self._preference_edits[name] += 1
        self._subscribers.notify()

    def _tune(self, action: str, option: tuple[str, str | None], value: Any) -> None:
        tuning = self._tunings.get(action, {}) | {option: value}  # a new dict, since copies of this map share the old
        self._tunings[action] = {key: kept for key, kept in tuning.items() if kept is not None}
        self._option_edits[OptionsEdit(action, option)] += 1
        self._has_changed()


def _usual_dead_zone(options: Options, leg: Leg) -> float:
    is_stick = leg.chord[-1].controls[0] in STICKS
    return STICK_DEAD_ZONE * is_stick if options.dead_zone is None else options.dead_zone


def _listing(entry: Entry, bindings: tuple[Binding, ...]) -> Entry:
    own = None if bindings == entry.defaults else bindings
    return Entry(entry.defaults, entry.options, own, None if own is None else entry.defaults)


def _slot(layer: str, action: str, cell: Cell) -> Slot:
    control = cell.control or cell.key.default
    device = device_of(control) if control else checked_kind(cell.key.control)
    return Slot(action, layer, cell.key.part, cell.control, device, cell.key)
