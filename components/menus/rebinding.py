"""Changing one cell of a controls screen, so that no action loses its last control or comes to share one."""

from collections.abc import Iterator, Mapping

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.action_map.bindings.vocabulary import used_with
from engine_plugin.components.action_map.entry import legs_of
from engine_plugin.components.action_map.slots import Slot, axes_of
from engine_plugin.components.common.names import ControlsError
from .rows import Choice, choices_of, title_of

Changes = dict[Choice, str | None]
Use = tuple[str, str]  # an action, and its direction or ""


class Refused(Exception):
    """A change that cannot be made, because of this slot: it `is_last` on its device, or else has the control."""

    def __init__(self, slot: Slot, is_last: bool = False) -> None:
        self.slot, self.is_last = slot, is_last


def rebind(controls: ActionMap, titles: Mapping[str, str], choice: Choice, control: str | None, label: str) -> str:
    """Give a cell a control, or with None clear it, and say what was swapped or refused."""
    try:
        changes = _with_swaps(controls, choice, control)
        others = [other[0] for other in changes if other != choice]
        for slot in others:
            if slot.action not in titles:  # the player could not see where its control had gone
                raise Refused(slot)
        _check(controls, _changed(controls.copy(), changes), others or [choice[0]])
    except Refused as refusal:
        title = title_of(refusal.slot.action, refusal.slot.part, titles)
        return f"{title} would have no control left" if refusal.is_last else f"{label} is used for {title}"
    except ControlsError:
        return f"{label} cannot be used there"
    _changed(controls, changes)
    names = dict.fromkeys(title_of(slot.action, slot.part, titles) for slot in others)
    names.pop(title_of(choice[0].action, choice[0].part, titles), None)
    return f"{'Swapped with' if choice[0].control else 'Taken from'} {' and '.join(names)}" if names else ""


def _with_swaps(controls: ActionMap, first: Choice, control: str | None) -> Changes:
    """Whatever has the new control gets the old, and whatever is then in its way gets the new, and so on."""
    old, changes = first[0].control, {first: control}
    unsettled = [first] if control != old else []
    while unsettled:
        choice = unsettled.pop()
        for slot in _users(controls, choice, changes[choice]):
            rival = next(other for other in choices_of(controls, slot.action) if slot in other)
            is_its_own = (slot.action, slot.part) == (choice[0].action, choice[0].part)
            if rival not in changes and not (is_its_own and all(slot.layer != own.layer for own in choice)):
                if axes_of(slot.control) != axes_of(changes[choice]):  # one is a whole stick, and the other is not
                    raise Refused(slot)
                changes[rival] = old if changes[choice] == control else control
                unsettled.append(rival)
    return changes


def _changed(controls: ActionMap, changes: Changes) -> ActionMap:
    for choice, control in changes.items():
        for slot in choice:
            controls.assign(slot, control)
    return controls


def _check(before: ActionMap, after: ActionMap, to_blame: list[Slot]) -> None:
    """Look at the outcome, since chords, sides and displaced defaults can each make a swap go wrong."""
    changed = [action for action in after.actions() if after._entries_of(action) != before._entries_of(action)]
    for action in changed:
        for slot in before.slots(action):
            if slot.control and not any(_stands_for(other, slot) for other in after.slots(action, slot.layer)):
                raise Refused(slot, is_last=True)
        if _sharing(after, action) - _sharing(before, action):
            raise Refused(to_blame[0])


def _stands_for(one: Slot, other: Slot) -> bool:
    covers = one.part == other.part or (axes_of(one.control) and other.part)
    return bool(one.control and covers) and one.device in used_with(other.device)


def _sharing(controls: ActionMap, action: str) -> set[tuple[str, str, Use, str]]:
    """Each direction and layer of an action's, with each other use and layer that has one of its controls."""
    slots = controls.slots(action)
    pairs = ((slot, other) for slot in slots for other in _users(controls, (slot,), slot.control))
    found = {(slot.part, slot.layer, (other.action, other.part), other.layer) for slot, other in pairs}
    return {one for one in found if one[2] != (action, one[0])}


def _users(controls: ActionMap, choice: Choice, control: str | None) -> Iterator[Slot]:
    """The slots that have a control, in the layers that can be live together with one of a choice's."""
    for layer in controls.layers:
        if any(controls._can_meet(layer, slot.layer) for slot in choice):
            for action, cell in controls._rivals(layer, legs_of(control)):
                yield from (slot for slot in controls.slots(action, layer) if slot._key == cell.key)
