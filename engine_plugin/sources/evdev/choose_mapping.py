"""Choosing a node's mapping, and putting right the parts of a shipped row that cannot be right for it."""

from engine_plugin.components.devices.device import DeviceKind
from engine_plugin.formats.mapping_rows import DPAD_ON_A_HAT, HAT_MASKS, STICK_TARGETS, Row, Rule, guid_word, row_of
from engine_plugin.sources.mapping.mapper import Inputs
from engine_plugin.sources.mapping.stored import Choice, StoredMappings
from . import pandora
from .convention import NINTENDO, SONY, conventional_bindings
from .description import Description
from .layout import Layout, is_shaped_like_a_pad

CONVENTION = "the kernel's convention"
_DPAD = "d-pad"
_USUAL_DPADS = (DPAD_ON_A_HAT, {"dpleft": "-a0", "dpright": "+a0", "dpup": "-a1", "dpdown": "+a1"})


class Mappings(StoredMappings):
    """The stored mappings, and the kernel's convention for a node that has none."""

    def choose(self, node: Description, layout: Layout, in_pandora: bool) -> Choice:
        """Give the best mapping."""
        choice = self.from_profile(node.guid, node.serial)
        if in_pandora and not choice.row:
            return Choice(row_of(pandora.bindings(node, layout)), pandora.PANDORA.mapping, choice.profile)
        if choice.is_settled:
            return choice
        profile, conventional = choice.profile, row_of(conventional_bindings(node, layout))
        for stored in self.from_databases(node.guid, profile):
            if stored.row and _fits(stored.row, node, layout):
                return stored._replace(row=repaired(stored.row, conventional, layout)) if stored.is_shipped else stored
        if conventional.rules and (profile.kind == DeviceKind.GAMEPAD or is_shaped_like_a_pad(node, layout)):
            return Choice(conventional, CONVENTION, profile)
        return next(self.from_databases("default", profile), choice).or_by_numbers()


def _fits(row: Row, node: Description, layout: Layout) -> bool:
    """Pass over a row that was plainly made under another driver."""
    # Sony's and Nintendo's own drivers renumber the buttons, and set the version's top bit to say so.
    if node.vendor in (SONY, NINTENDO) and node.version & 0x8000 and not guid_word(row.guid, 6) & 0x8000:
        return False
    faces = [rule.number for rule in row.rules if rule.kind == "b" and rule.target in ("a", "b", "x", "y")]
    return len(faces) < 4 or min(faces) < len(layout.buttons)


def repaired(row: Row, conventional: Row, inputs: Inputs) -> Row:
    """A doubtful part, such as the d-pad, takes the convention's inputs if the sound parts leave those free."""
    doubtful = {_part(rule): None for rule in row.rules if _is_doubtful(rule, row, inputs)}
    doubtful |= {_DPAD: None} if _has_a_shuffled_dpad(row, conventional) else {}
    rules = [rule for rule in row.rules if _part(rule) not in doubtful]
    others = [conventional, *(row_of(dpad) for dpad in _USUAL_DPADS)]
    for part in doubtful:
        offers = ([rule for rule in other.rules if _part(rule) == part] for other in others)
        free = (offer for offer in offers if offer and all(_is_free(rule, rules, inputs) for rule in offer))
        rules += next(free, [rule for rule in row.rules if _part(rule) == part and not _is_impossible(rule, row)])
    return row._replace(rules=tuple(rules))


def _part(rule: Rule) -> str:
    if rule.target in STICK_TARGETS:
        return rule.target[:-1]
    return _DPAD if rule.target in DPAD_ON_A_HAT else rule.target


def _has_a_shuffled_dpad(row: Row, conventional: Row) -> bool:
    """Whether it gives the kernel's four d-pad buttons other directions, as for xpad's codes before Linux 6.17."""
    its, named = (
        {rule for rule in one.rules if _part(rule) == _DPAD and rule.kind == "b"} for one in (row, conventional)
    )
    return its != named and {rule.number for rule in its} == {rule.number for rule in named}


def _is_doubtful(rule: Rule, row: Row, inputs: Inputs) -> bool:
    is_shared = any(other[:2] != rule[:2] and _overlap(rule, other) for other in row.rules)
    return is_shared or _is_impossible(rule, row) or not _exists(rule, inputs)


def _is_impossible(rule: Rule, row: Row) -> bool:
    """One direction that covers several, or a button or trigger that a centred stick would hold down."""
    if rule.kind == "h":
        return rule.mask not in HAT_MASKS.values()
    if rule.kind != "a" or rule.half or rule.target in STICK_TARGETS:
        return False
    return _part(rule) == _DPAD or any(other.target in STICK_TARGETS and _overlap(rule, other) for other in row.rules)


def _is_free(rule: Rule, taken: list[Rule], inputs: Inputs) -> bool:
    return _exists(rule, inputs) and not any(_overlap(rule, other) for other in taken)


def _exists(rule: Rule, inputs: Inputs) -> bool:
    return rule.number < len({"a": inputs.axes, "b": inputs.buttons, "h": inputs.hats}[rule.kind])


def _overlap(one: Rule, other: Rule) -> bool:
    if (one.kind, one.number) != (other.kind, other.number):
        return False
    return bool(one.mask & other.mask) if one.kind == "h" else {one.half, other.half} != {"+", "-"}
