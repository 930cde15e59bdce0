"""One action in one layer: the game's bindings, and what the player has made of them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from engine_plugin.components.action_map.bindings.options import Options, check_exclusions
from engine_plugin.components.action_map.bindings.parsing import Binding
from engine_plugin.components.action_map.slots import SlotKey, axes_of, closed_up, opened_up
from engine_plugin.components.actions.track import ONLY_THE_LAST
from engine_plugin.components.common.names import ControlsError


class Cell(NamedTuple):
    """One slot's contents. `source` is the binding that it is part of, or that lends an added slot its options."""

    key: SlotKey
    control: str | None
    source: Binding | None
    changed_as: SlotKey | None  # its key among the changes, which is an earlier default's if the game has replaced that
    is_added: bool = False


@dataclass(frozen=True)
class Entry:
    """`listed` is `defaults`, or the list that was given to `rebind`. `changes` are laid over it, slot by slot.

    The slots that are `withheld` have given their defaults up to the player's choices for other slots. A list that
    `is_bare` came from a file that does not say which defaults it replaced, so it neither gives nor takes any.
    """

    defaults: tuple[Binding, ...]
    options: dict[str, Any]
    listed: tuple[Binding, ...]
    changes: dict[SlotKey, str | None] = field(default_factory=dict)
    withheld: frozenset[SlotKey] = frozenset()
    is_bare: bool = False

    @cached_property
    def cells(self) -> list[Cell]:
        """Its slots. A choice whose default has gone takes the place of the one that is like it, or else is added."""
        listed = dict(opened_up(self.listed))
        strays = {key: control for key, control in self.changes.items() if key not in listed and control}
        shapes = Counter(key.shape for key in listed) if strays else Counter()
        heirs = {key.shape: key for key in strays if key.default and shapes[key.shape] == 1}
        undirected = {key.control: key for key in strays if key.default and not (key.part or axes_of(strays[key]))}
        cells = []
        for key, binding in listed.items():
            changed_as = key if key in self.changes else undirected.get(key.control) if strays else None
            changed_as = changed_as or (heirs.get(key.shape) if heirs else None)
            control = self.changes[changed_as] if changed_as else None if key in self.withheld else key.control
            cells.append(Cell(key, control, binding, changed_as))
        lenders = {key.shape: binding for key, binding in reversed(listed.items())} if strays else {}
        placed = {cell.changed_as for cell in cells}
        added = [Cell(key, strays[key], lenders.get(key.shape), key, True) for key in strays if key not in placed]
        return [each for each in added if each.key.default] + cells + [each for each in added if not each.key.default]

    @cached_property
    def bindings(self) -> tuple[Binding, ...]:
        """What it all comes to."""
        if not (self.changes or self.withheld):
            return self.listed
        bindings: list[Binding] = []
        for _, group in groupby(self.cells, lambda cell: cell.key if cell.is_added else id(cell.source)):
            cells = list(group)
            source = cells[0].source
            if source and not any(cell.is_added or cell.control != cell.key.control for cell in cells):
                bindings.append(source)
            else:
                bindings += closed_up(
                    ((cell.key.part, cell.control) for cell in cells), source.options if source else {}
                )
        return tuple(bindings)

    def is_chosen(self, cell: Cell) -> bool:
        """Whether the player picked a slot's control."""
        return bool(cell.changed_as) or not (self.is_bare or cell.key in self._default_keys)

    def is_default(self, cell: Cell) -> bool:
        """Whether the game picked it."""
        return not (self.is_bare or self.is_chosen(cell))

    def options_of(self, binding: Binding) -> Options:
        """All that the game sets for one of its bindings. On a grid, a key that overlaps the one before still moves."""
        given = self.options | binding.options
        if given.get("grid"):
            has_diagonals = any(leg.direction and all(leg.direction) for leg in binding.legs)
            given.setdefault("opposite", ONLY_THE_LAST if has_diagonals else "last")
        return Options(**given)

    def check(self, bindings: tuple[Binding, ...]) -> None:
        """Refuse bindings that cannot go with its options."""
        if "sequence" not in self.options:
            for options in (self.options, *(self.options | each.options for each in bindings)):
                check_exclusions(options)
        elif bindings:
            raise ControlsError("it is a sequence, which has no bindings of its own; rebind its steps")

    def check_together(self) -> None:
        """Refuse a `together` that has no chord. A player may still rebind such an action to one key."""
        using = [each for each in self.listed if "together" in self.options | each.options]
        if using and all(len(leg.chord) == 1 for each in using for leg in each.legs):
            raise ControlsError('together needs a chord, such as "key.u + key.j"')

    @cached_property
    def _default_keys(self) -> frozenset[SlotKey]:
        return frozenset(key for key, _ in opened_up(self.defaults))
