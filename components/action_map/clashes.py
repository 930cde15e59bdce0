"""Finding the slots of one layer that a press would also work, without looking at the others."""

from collections.abc import Iterable, Iterator, Mapping

from engine_plugin.components.action_map.bindings.parsing import Leg, parse_text
from engine_plugin.components.action_map.entry import Cell, Entry
from engine_plugin.components.action_map.slots import SlotKey
from engine_plugin.components.keyboard.keys import EITHER_SIDE

Users = dict[tuple[str, SlotKey], Cell]  # by action and key


class ClashIndex:
    """Each leg's users. Legs are filed by their controls, so only those in one file can clash."""

    def __init__(self, entries: Mapping[str, Entry]) -> None:
        self.order = {action: place for place, action in enumerate(entries)}
        self._files: dict[frozenset[str], dict[Leg, Users]] = {}
        for action, entry in entries.items():
            self.replace(action, None, entry)

    def replace(self, action: str, old: Entry | None, new: Entry) -> None:
        """Take an action's new entry."""
        for cell in old.cells if old else ():
            for leg in legs_of(cell.control):
                self._file(leg)[leg].pop((action, cell.key), None)
        for cell in new.cells:
            for leg in legs_of(cell.control):
                self._file(leg).setdefault(leg, {})[action, cell.key] = cell

    def users(self, legs: Iterable[Leg]) -> list[tuple[str, Cell]]:
        """The slots that clash with any of these legs, each with its action, in the layer's order."""
        found: Users = {}
        for leg in dict.fromkeys(Leg(each.chord) for each in legs):
            for other, users in self._file(leg).items():
                if other.clashes(leg):
                    found |= users
        return sorted(((action, cell) for (action, _), cell in found.items()), key=lambda each: self.order[each[0]])

    def _file(self, leg: Leg) -> dict[Leg, Users]:
        controls = (each.controls[0] for each in leg.chord)
        return self._files.setdefault(frozenset(EITHER_SIDE.get(each, each) for each in controls), {})


def legs_of(control: str | None) -> Iterator[Leg]:
    """A slot's chords, whichever way each pushes."""
    return (Leg(leg.chord) for leg in (parse_text(control)[1] if control else ()))
