"""A row for a pad that no database knows, from the kernel's gamepad convention and the known ways to depart from it."""

import re

from engine_plugin.formats.mapping_rows import HAT_MASKS
from . import codes
from .codes import through
from .description import Description
from .layout import Layout

SONY, NINTENDO, _MICROSOFT, _8BITDO = 0x054C, 0x057E, 0x045E, 0x2DC8
LEFT_JOY_CON = 0x2006
_DOWN, _RIGHT = HAT_MASKS["down"], HAT_MASKS["right"]
_DPAD = ("dpup", "dpdown", "dpleft", "dpright")
_PADDLES = ("paddle1", "paddle2", "paddle3", "paddle4")
_KEYS = {"a": codes.BTN_A, "b": codes.BTN_B, "x": codes.BTN_X, "y": codes.BTN_Y}
_KEYS |= {"leftshoulder": codes.BTN_TL, "rightshoulder": codes.BTN_TR}
_KEYS |= {"lefttrigger": codes.BTN_TL2, "righttrigger": codes.BTN_TR2}
_KEYS |= {"back": codes.BTN_SELECT, "start": codes.BTN_START, "guide": codes.BTN_MODE}
_KEYS |= {"leftstick": codes.BTN_THUMBL, "rightstick": codes.BTN_THUMBR}
_KEYS |= zip(_DPAD, (codes.BTN_DPAD_UP, codes.BTN_DPAD_DOWN, codes.BTN_DPAD_LEFT, codes.BTN_DPAD_RIGHT), strict=True)
_KEYS |= zip(_PADDLES, (codes.BTN_GRIPR, codes.BTN_GRIPL, codes.BTN_GRIPR2, codes.BTN_GRIPL2), strict=True)
_KEYS["misc1"] = codes.KEY_RECORD
_HAPPY = codes.BTN_TRIGGER_HAPPY
_LEFT_STICK, _Z_PAIR, _R_PAIR = (codes.ABS_X, codes.ABS_Y), (codes.ABS_Z, codes.ABS_RZ), (codes.ABS_RX, codes.ABS_RY)
_PEDALS, _HAT_TRIGGERS = (codes.ABS_BRAKE, codes.ABS_GAS), (codes.ABS_HAT2Y, codes.ABS_HAT2X)

# The generic HID driver numbers a PlayStation-style pad's buttons from BTN_A in the pad's own order.
_PLAYSTATION_ORDER = (
    "x a b y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick guide touchpad"
)
# A left Joy-Con, as one player holds it.
_SIDEWAYS = {"a": codes.BTN_DPAD_LEFT, "b": codes.BTN_DPAD_DOWN, "x": codes.BTN_DPAD_UP, "y": codes.BTN_DPAD_RIGHT}
_SIDEWAYS |= {"leftshoulder": codes.BTN_TR, "rightshoulder": codes.BTN_TR2, "start": codes.BTN_SELECT}
_SIDEWAYS |= {
    "guide": codes.BTN_Z,
    "leftstick": codes.BTN_THUMBL,
    "paddle2": codes.BTN_TL,
    "paddle4": codes.BTN_TL2,
}
_NINTENDO_STYLE = re.compile(r"S?NES|S?FC|S?N30|SF30", re.IGNORECASE)


def conventional_bindings(node: Description, layout: Layout) -> dict[str, str]:
    """Give `{target: input}`, or nothing for a device that lacks a pad's button codes."""
    bindings: dict[str, str | None]
    if (node.vendor, node.product) == (NINTENDO, LEFT_JOY_CON) and codes.BTN_DPAD_UP in node.keys:
        bindings = {target: layout.button(code) for target, code in _SIDEWAYS.items()}
        bindings |= {"leftx": "a1", "lefty": "a0~"}
    elif codes.BTN_A in node.keys and not node.keys >= through(codes.BTN_JOYSTICK, codes.BTN_A):  # a joystick's 17th
        bindings = {target: layout.button(code) for target, code in _key_codes(node).items()}
        bindings |= {target: found for target, found in _axes(layout, bindings).items() if found}
    else:
        return {}
    return {target: found for target, found in bindings.items() if found}


def _key_codes(node: Description) -> dict[str, int]:
    run = node.keys & through(codes.BTN_A, codes.BTN_TOOL_PEN - 1)
    if run in (through(codes.BTN_A, codes.BTN_MODE), through(codes.BTN_A, codes.BTN_THUMBL)):
        return dict(zip(_PLAYSTATION_ORDER.split(), range(codes.BTN_A, codes.BTN_THUMBR), strict=True))
    keys = dict(_KEYS)
    if node.vendor in (SONY, NINTENDO):  # these drivers go by position, where xpad goes by Xbox's letters
        keys |= {"x": codes.BTN_Y, "y": codes.BTN_X}
    if node.vendor == NINTENDO:
        keys["misc1"] = codes.BTN_Z
    elif node.vendor == _8BITDO and codes.BTN_C in run and _NINTENDO_STYLE.search(node.name):
        keys |= {"a": codes.BTN_B, "b": codes.BTN_A, "x": codes.BTN_Y, "y": codes.BTN_X}
    if codes.BTN_MODE not in node.keys:
        keys["guide"] = codes.KEY_HOMEPAGE
    if codes.BTN_DPAD_UP not in node.keys and not node.axes & {codes.ABS_HAT0X, codes.ABS_HAT0Y}:
        # xpad's way with some wireless pads and dance mats
        keys |= dict(zip(_DPAD, (_HAPPY[2], _HAPPY[3], _HAPPY[0], _HAPPY[1]), strict=True))
    if node.vendor == _MICROSOFT and codes.BTN_GRIPL not in node.keys:
        keys |= dict(zip(_PADDLES, (_HAPPY[4], _HAPPY[6], _HAPPY[5], _HAPPY[7]), strict=True))
    return keys


def _axes(layout: Layout, keys: dict[str, str | None]) -> dict[str, str | None]:
    def both(*axes: int) -> bool:
        return all(code in layout.axes for code in axes)

    def centred(*axes: int) -> bool:
        return all(layout.ranges[code].is_centred for code in axes if code in layout.ranges)

    # ABS_Z to ABS_RZ are a stick and two triggers, either way round. Where they rest shows which.
    playstation_order = keys.get("x") == "b0"
    z_is_the_stick = both(*_Z_PAIR) and not centred(*_R_PAIR) and (centred(*_Z_PAIR) or playstation_order)
    swapped = z_is_the_stick or not both(*_R_PAIR)
    left = (layout.ranges[code] for code in _LEFT_STICK)
    unreported = both(*_LEFT_STICK) and not any(axis.value or axis.min for axis in left)
    has_other_triggers = both(*_R_PAIR) or both(*_PEDALS) or (unreported and codes.BTN_TL2 in layout.buttons)
    has_stick = has_other_triggers or playstation_order or centred(*_Z_PAIR)
    stick = (_Z_PAIR if swapped else _R_PAIR) if has_stick else ()
    bindings = {"leftx": layout.axis(codes.ABS_X), "lefty": layout.axis(codes.ABS_Y)}
    if stick and both(*stick):
        bindings |= {"rightx": layout.axis(stick[0]), "righty": layout.axis(stick[1])}
    pairs = (pair for pair in (_HAT_TRIGGERS, _PEDALS, _Z_PAIR, _R_PAIR) if pair != stick and both(*pair))
    if triggers := next(pairs, None):
        bindings |= {"lefttrigger": layout.axis(triggers[0]), "righttrigger": layout.axis(triggers[1])}
    else:
        bindings["lefttrigger"] = layout.hat(codes.ABS_HAT2X, _DOWN)
        bindings["righttrigger"] = layout.hat(codes.ABS_HAT2X, _RIGHT)
    for target, mask, code in (("leftshoulder", _DOWN, codes.ABS_HAT1Y), ("rightshoulder", _RIGHT, codes.ABS_HAT1X)):
        bindings[target] = keys.get(target) or layout.hat(codes.ABS_HAT1X, mask) or layout.axis(code)
    if not all(keys.get(target) for target in _DPAD):
        bindings |= {"dp" + direction: layout.hat(codes.ABS_HAT0X, mask) for direction, mask in HAT_MASKS.items()}
    return bindings
