"""One action in one layer, as the game and then the player have bound it, and which of a layer's slots clash."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from engine_plugin.components.action_map.bindings.options import ONLY_THE_LAST, Options, check_exclusions
from engine_plugin.components.action_map.bindings.parsing import Binding, Leg, parse_text
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.devices.controls import DISTANCES, MOUSE_POSITION
from engine_plugin.components.keyboard.keys import EITHER_SIDE
from .slots import SlotKey, closed_up, opened_up


class Cell(NamedTuple):
    """One slot's contents, and the binding that it is part of. One that has no `source` is a further binding."""

    key: SlotKey
    control: str | None
    source: Binding | None = None


@dataclass(frozen=True)
class Entry:
    """The game's `defaults` for one action, under the player's `own` list, if any, and their `changes` to its slots.

    `replaced` has the defaults that the list was chosen in place of. A list from a file that does not say neither gains
    nor takes any. The slots that are `withheld` have given their defaults up to the player's choices for other slots.
    """

    defaults: tuple[Binding, ...]
    options: dict[str, Any]
    own: tuple[Binding, ...] | None = None
    replaced: tuple[Binding, ...] | None = None
    changes: dict[SlotKey, str | None] = field(default_factory=dict)
    withheld: frozenset[SlotKey] = frozenset()

    @cached_property
    def cells(self) -> list[Cell]:
        """Its slots. A choice whose slot an update has removed is a further binding, and comes first."""
        cells = {key: Cell(key, key.control, binding) for key, binding in opened_up(self._listed)}
        for key in self.withheld & cells.keys():
            cells[key] = cells[key]._replace(control=None)
        for key, control in self.changes.items():
            if control or key in cells:
                cells[key] = cells.get(key, Cell(key, None))._replace(control=control)
        return sorted(cells.values(), key=lambda cell: bool(cell.source or not cell.key.default))

    @cached_property
    def bindings(self) -> tuple[Binding, ...]:
        """What it all comes to."""
        if not (self.changes or self.withheld):
            return self._listed
        bindings: list[Binding] = []
        for _, group in groupby(self.cells, lambda cell: id(cell.source or cell)):
            cells = list(group)
            source = cells[0].source
            is_unchanged = source and all(cell.control == cell.key.control for cell in cells)
            controls = ((cell.key.part, cell.control) for cell in cells)
            bindings += [source] if source and is_unchanged else closed_up(controls, source.options if source else {})
        return (*bindings, *(chord for chord in self._listed if chord.names))

    def is_chosen(self, cell: Cell) -> bool:
        """Whether the player picked a slot's control. It stays so even if an update makes that the default."""
        return cell.key in self.changes or cell.key in self._chosen_keys

    def is_default(self, cell: Cell) -> bool:
        """Whether the game picked it."""
        is_bare = self.own is not None and self.replaced is None
        return not (is_bare or self.is_chosen(cell)) and cell.key in _keys_of(self.defaults)

    def options_of(self, binding: Binding) -> Options:
        """All that the game sets for one of its bindings. On a grid, a key that overlaps the one before still moves."""
        given = self.options | binding.options
        if given.get("grid"):
            has_diagonals = any(leg.direction and all(leg.direction) for leg in binding.legs)
            given.setdefault("opposite", ONLY_THE_LAST if has_diagonals or given["grid"] == 4 else "last")
        return Options(**given)

    def check(self, bindings: tuple[Binding, ...]) -> None:
        """Refuse bindings that cannot go with its options."""
        if "sequence" not in self.options:
            for options in (self.options, *(self.options | binding.options for binding in bindings)):
                check_exclusions(options)
        elif bindings:
            raise ControlsError("it is a sequence, which has no bindings of its own; rebind its steps")

    def check_defaults(self) -> None:
        """Refuse an option that the game's own bindings cannot use. A player may still rebind an action to any."""
        using = [default for default in self.defaults if "together" in self.options | default.options]
        if using and not any(one.names or any(len(leg.chord) > 1 for leg in one.legs) for one in using):
            raise ControlsError('together needs a chord, such as "key.u + key.j"')
        for default in self.defaults:
            given = self.options | default.options
            for name in (
                name for name in ("toggle", "grid") if given.get(name) and any(map(is_a_distance, default.legs))
            ):
                raise ControlsError(f"{quote(name)} needs presses, and {quote(default.spelling)} makes none")

    @cached_property
    def _chosen_keys(self) -> set[SlotKey]:
        return set() if self.own is None or self.replaced is None else _keys_of(self.own) - _keys_of(self.replaced)

    @cached_property
    def _listed(self) -> tuple[Binding, ...]:
        """The player's list, and then the defaults that have come since they made it."""
        if self.own is None or self.replaced is None:
            return self.defaults if self.own is None else self.own
        seen, later = _keys_of(self.own) | _keys_of(self.replaced), list[Binding]()
        for binding, slots in groupby(opened_up(self.defaults), itemgetter(1)):
            new = [(key.part, key.control) for key, _ in slots if key not in seen]
            later += [binding] if len(new) == len(binding.legs) else closed_up(new, binding.options)
        return (*self.own, *later)


def is_a_distance(leg: Leg) -> bool:
    """Whether it says how far or where, and so is never down."""
    return leg.chord[-1].controls[0] in (*DISTANCES, MOUSE_POSITION)


def _keys_of(bindings: tuple[Binding, ...]) -> set[SlotKey]:
    return {key for key, _ in opened_up(bindings)}


Users = dict[tuple[str, SlotKey], Cell]  # by action and key


class ClashIndex:
    """An index of one layer's slots. Their legs are filed by their controls, so only those in one file can clash."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.order = {action: place for place, action in enumerate(entries)}
        self.has_characters = False  # whether any slot has ever had a `char.` binding
        self._files: dict[frozenset[str], dict[Leg, Users]] = {}
        for action, entry in entries.items():
            self.replace(action, (), entry.cells)

    def replace(self, action: str, old: Iterable[Cell], new: Iterable[Cell]) -> None:
        """Take an action's new slots."""
        for cell in old:
            for leg in legs_of(cell.control):
                self._file(leg)[leg].pop((action, cell.key), None)
        for cell in new:
            for leg in legs_of(cell.control):
                self.has_characters |= bool(leg.chord[-1].character)
                self._file(leg).setdefault(leg, {})[action, cell.key] = cell

    def users(self, legs: Iterable[Leg]) -> list[tuple[str, Cell]]:
        """The slots that clash with any of these legs, each with its action, in the layer's order."""
        found: Users = {}
        for leg in dict.fromkeys(Leg(leg.chord) for leg in legs):
            for other, users in self._file(leg).items():
                if other.clashes(leg):
                    found |= users
        return sorted(((action, cell) for (action, _), cell in found.items()), key=lambda user: self.order[user[0]])

    def _file(self, leg: Leg) -> dict[Leg, Users]:
        controls = (part.controls[0] for part in leg.chord)
        return self._files.setdefault(frozenset(EITHER_SIDE.get(control, control) for control in controls), {})


def legs_of(control: str | None) -> Iterator[Leg]:
    """A slot's chords, whichever way each pushes."""
    return (Leg(leg.chord) for leg in (parse_text(control)[1] if control else ()))
