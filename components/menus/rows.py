"""Laying a map's slots out as the rows and cells of a controls screen."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.action_map.bindings.parsing import SIDES
from engine_plugin.components.action_map.bindings.vocabulary import DESK, KindName, used_with
from engine_plugin.components.action_map.slots import Slot, axes_of
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.devices.controls import MOUSE_POSITION

Choice = tuple[Slot, ...]  # the slots, one in each of an action's layers, that a player changes as one

_STAND_IN_DEFAULTS = {"keyboard": "mouse.motion", "gamepad": "pad.left_stick"}  # for an empty cell of a whole vector's


@dataclass(frozen=True, slots=True)
class Cell:
    """One control on a controls screen. `control` is None if it is empty, and `label` is then "".

    `slots` has what it stands for, in each of its action's layers. It takes what fits the slot `like`.
    """

    label: str
    control: str | None
    slots: Choice = field(default=(), repr=False, compare=False)
    like: Slot | None = field(default=None, repr=False, compare=False)


class Row(NamedTuple):
    """One line of a controls screen. The one that resets, and the game's own, have no `cells`."""

    title: str
    cells: tuple[Cell, ...] = ()


def choices_of(controls: ActionMap, action: str) -> list[Choice]:
    """An action's slots, with those of its several layers together wherever they hold the same."""
    choices: dict[tuple[object, ...], list[Slot]] = {}
    for slot in controls.slots(action):
        same = (slot.part, slot.control or (slot.default, slot.device))
        twins = sum(any(one.layer == slot.layer for one in slots) for key, slots in choices.items() if key[:2] == same)
        choices.setdefault((*same, twins), []).append(slot)
    return list(map(tuple, choices.values()))


def title_of(action: str, part: str, titles: Mapping[str, str]) -> str:
    """What the player knows an action, or one of its directions, as."""
    title = titles.get(action) or action.replace("_", " ").capitalize()
    return f"{title} {part.replace('_', ' ')}" if part else title


def rows_of(actions: Actions, titles: Mapping[str, str]) -> Iterator[Row]:
    """A row for each of these actions, or for each of its directions."""
    for action in titles:
        choices = choices_of(actions.map, action)
        wholes = [choice for choice in choices if not choice[0].part and _axes(choice[0])]
        parts = dict.fromkeys(choice[0].part for choice in choices if choice not in wholes)
        is_a_vector = bool(wholes) and not any(parts)
        for part in sorted(parts, key=[*SIDES, ""].index) or [""]:
            own = [choice for choice in choices if choice[0].part == part and choice not in wholes]
            shown = [choice for choice in choices if choice in own or (choice in wholes and (part or is_a_vector))]
            axes = _axes(wholes[0][0]) if is_a_vector and not own else 0
            yield Row(title_of(action, part, titles), tuple(_cells(actions, action, part, shown, axes)))


def _cells(actions: Actions, action: str, part: str, choices: list[Choice], axes: int) -> Iterable[Cell]:
    rest, first = list(choices), list[Cell]()
    kinds: tuple[KindName, ...] = ("keyboard", "gamepad")
    for kind in kinds:
        if choice := next((choice for choice in rest if choice[0].device in used_with(kind)), None):
            rest.remove(choice)
            first.append(_cell(actions, choice, kind, axes))
        elif kind in DESK and MOUSE_POSITION in actions.map.bindings(action):
            first.append(Cell(actions.label_of(MOUSE_POSITION), MOUSE_POSITION))
        else:
            empty = tuple(Slot(action, layer, part, device=kind) for layer in actions.map._homes[action])
            first.append(_cell(actions, empty, kind, axes))
    return *first, *(_cell(actions, choice, choice[0].device, axes) for choice in rest)


def _cell(actions: Actions, choice: Choice, kind: KindName, axes: int) -> Cell:
    like = slot = choice[0]
    if not slot.default and (axes or axes_of(slot.control)):
        usual = slot.control or _STAND_IN_DEFAULTS.get(kind, "") + "_x" * (axes == 1)
        like = Slot(slot.action, slot.layer, "", usual or None, slot.device)
    return Cell(actions.label_of(slot.control), slot.control, choice, like)


def _axes(slot: Slot) -> int:
    return axes_of(slot.control or slot.default)
