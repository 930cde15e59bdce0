"""A row for a pad that no database knows, from the kernel's gamepad convention and the known ways to depart from it."""

import re

from engine_plugin.formats.mapping_rows import HAT_MASKS
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.layout import Layout

SONY, NINTENDO, _MICROSOFT, _8BITDO = 0x054C, 0x057E, 0x045E, 0x2DC8
_DOWN, _RIGHT = HAT_MASKS["down"], HAT_MASKS["right"]
_DPAD = ("dpup", "dpdown", "dpleft", "dpright")
_PADDLES = ("paddle1", "paddle2", "paddle3", "paddle4")
_KEYS = {"a": 304, "b": 305, "x": 307, "y": 308, "leftshoulder": 310, "rightshoulder": 311, "lefttrigger": 312}
_KEYS |= {"righttrigger": 313, "back": 314, "start": 315, "guide": 316, "leftstick": 317, "rightstick": 318}
_KEYS |= dict(zip((*_DPAD, *_PADDLES, "misc1"), (544, 545, 546, 547, 549, 548, 551, 550, 167), strict=True))

# The generic HID driver numbers a PlayStation-style pad's buttons from 304 in the pad's own order.
_PLAYSTATION_ORDER = (
    "x a b y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick guide touchpad"
)
# Held sideways, as one player holds it.
_LEFT_JOY_CON = {"a": 546, "b": 545, "x": 544, "y": 547, "leftshoulder": 311, "rightshoulder": 313, "start": 314}
_LEFT_JOY_CON |= {"guide": 309, "leftstick": 317, "paddle2": 310, "paddle4": 312}
_NINTENDO_STYLE = re.compile(r"S?NES|S?FC|S?N30|SF30", re.IGNORECASE)


def conventional_bindings(node: Description, layout: Layout) -> dict[str, str]:
    """Give `{target: input}`, or nothing for a device that is no gamepad."""
    bindings: dict[str, str | None]
    if (node.vendor, node.product) == (NINTENDO, 0x2006) and 544 in node.keys:
        bindings = {target: layout.button(code) for target, code in _LEFT_JOY_CON.items()}
        bindings |= {"leftx": "a1", "lefty": "a0~"}
    elif 304 in node.keys and not node.keys >= set(range(288, 305)):  # a joystick's 17th button is 304 too
        bindings = {target: layout.button(code) for target, code in _key_codes(node).items()}
        bindings |= {target: found for target, found in _axes(layout, bindings).items() if found}
    else:
        return {}
    return {target: found for target, found in bindings.items() if found}


def _key_codes(node: Description) -> dict[str, int]:
    run = node.keys & set(range(304, 320))
    if run in (set(range(304, 317)), set(range(304, 318))):
        return dict(zip(_PLAYSTATION_ORDER.split(), range(304, 318), strict=True))
    codes = dict(_KEYS)
    if node.vendor in (SONY, NINTENDO):  # these drivers go by position, where xpad goes by Xbox's letters
        codes |= {"x": 308, "y": 307}
    if node.vendor == NINTENDO:
        codes["misc1"] = 309
    elif node.vendor == _8BITDO and 306 in run and _NINTENDO_STYLE.search(node.name):
        codes |= {"a": 305, "b": 304, "x": 308, "y": 307}
    if 316 not in node.keys:
        codes["guide"] = 172
    if 544 not in node.keys and not node.axes & {16, 17}:  # xpad's way with some wireless pads and dance mats
        codes |= dict(zip(_DPAD, (706, 707, 704, 705), strict=True))
    if node.vendor == _MICROSOFT and 548 not in node.keys:
        codes |= dict(zip(_PADDLES, (708, 710, 709, 711), strict=True))
    return codes


def _axes(layout: Layout, keys: dict[str, str | None]) -> dict[str, str | None]:
    def both(*codes: int) -> bool:
        return all(code in layout.axes for code in codes)

    def centred(*codes: int) -> bool:
        return all(layout.ranges[code].is_centred for code in codes if code in layout.ranges)

    # Axes 2 to 5 are a stick and two triggers, either way round. Where they rest shows which.
    playstation_order = keys.get("x") == "b0"
    swapped = not both(3, 4) or (both(2, 5) and not centred(3, 4) and (centred(2, 5) or playstation_order))
    unreported = both(0, 1) and not any(layout.ranges[code].value or layout.ranges[code].min for code in (0, 1))
    has_stick = (
        both(3, 4) or both(9, 10) or playstation_order or centred(2, 5) or (unreported and 312 in layout.buttons)
    )
    stick = ((2, 5) if swapped else (3, 4)) if has_stick else ()
    bindings = {"leftx": layout.axis(0), "lefty": layout.axis(1)}
    if stick and both(*stick):
        bindings |= {"rightx": layout.axis(stick[0]), "righty": layout.axis(stick[1])}
    pairs = (pair for pair in ((21, 20), (10, 9), (2, 5), (3, 4)) if pair != stick and both(*pair))
    if triggers := next(pairs, None):
        bindings |= {"lefttrigger": layout.axis(triggers[0]), "righttrigger": layout.axis(triggers[1])}
    else:
        bindings |= {"lefttrigger": layout.hat(20, _DOWN), "righttrigger": layout.hat(20, _RIGHT)}
    for target, mask, code in (("leftshoulder", _DOWN, 19), ("rightshoulder", _RIGHT, 18)):
        bindings[target] = keys.get(target) or layout.hat(18, mask) or layout.axis(code)
    if not all(keys.get(target) for target in _DPAD):
        bindings |= {"dp" + direction: layout.hat(16, mask) for direction, mask in HAT_MASKS.items()}
    return bindings
