"""Putting right the parts of a shipped row that cannot be right for a device."""

from engine_plugin.formats.mapping_rows import DPAD_ON_A_HAT, HAT_MASKS, STICK_TARGETS, Row, Rule, row_of
from engine_plugin.sources.mapping.inputs import Inputs

_DPAD = "d-pad"
_USUAL_DPADS = (DPAD_ON_A_HAT, {"dpleft": "-a0", "dpright": "+a0", "dpup": "-a1", "dpdown": "+a1"})


def repaired(row: Row, conventional: Row, inputs: Inputs) -> Row:
    """A doubtful part, such as the d-pad, takes the convention's inputs if the sound parts leave those free."""
    doubtful = {_part(rule): None for rule in row.rules if _is_doubtful(rule, row, inputs)}
    rules = [rule for rule in row.rules if _part(rule) not in doubtful]
    others = [conventional, *(row_of(each) for each in _USUAL_DPADS)]
    for part in doubtful:
        offers = ([rule for rule in other.rules if _part(rule) == part] for other in others)
        free = (offer for offer in offers if offer and all(_is_free(rule, rules, inputs) for rule in offer))
        rules += next(free, [rule for rule in row.rules if _part(rule) == part and not _is_impossible(rule, row)])
    return row._replace(rules=tuple(rules))


def _part(rule: Rule) -> str:
    if rule.target in STICK_TARGETS:
        return rule.target[:-1]
    return _DPAD if rule.target in DPAD_ON_A_HAT else rule.target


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
