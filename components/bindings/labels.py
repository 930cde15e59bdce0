"""Wording a binding for a prompt."""

from collections.abc import Sequence

from engine_plugin.components.bindings.parsing import Binding
from engine_plugin.components.bindings.vocabulary import Input
from engine_plugin.components.gamepad import Gamepad
from engine_plugin.components.joystick import Joystick
from engine_plugin.components.keyboard import Keyboard
from engine_plugin.components.names.controls import DIRECTIONS, PadButton
from engine_plugin.components.names.keys import MODIFIERS
from engine_plugin.components.names.pad_labels import button_label
from engine_plugin.components.seat import DeviceComponent

_BUTTONS = frozenset(PadButton)
_COMPOSITES = {"arrows": "Arrows", "pad.dpad": "D-pad", "mouse.wheel": "Mouse Wheel", "numpad": "Numpad"}


def label_for(bindings: Sequence[Binding], devices: Sequence[DeviceComponent]) -> str:
    """Word the first binding that suits the earliest device, else the first of all. "" if there is none."""
    keyboard = next((device for device in devices if isinstance(device, Keyboard)), None) or Keyboard()
    for device in devices:
        prefixes = ("key.", "char.", "mouse.")
        suits = "pad." if isinstance(device, Gamepad) else "joy." if isinstance(device, Joystick) else prefixes
        for binding in bindings:
            if binding.legs[0].chord[-1].name.startswith(suits):
                return _word(binding, keyboard, device if isinstance(device, Gamepad) else None)
    return _word(bindings[0], keyboard, None) if bindings else ""


def _word(binding: Binding, keyboard: Keyboard, pad: Gamepad | None) -> str:
    def word(each: Input) -> str:
        prefix, _, rest = each.name.partition(".")
        if prefix == "char":
            return rest
        if prefix == "key" and each.name not in MODIFIERS:
            return keyboard.label(each.name)
        if each.name in _BUTTONS:
            return pad.label(each.name) if pad else button_label("", PadButton(each.name))
        return (f"mouse {rest}" if prefix == "mouse" else rest).replace("_", " ").title()

    if isinstance(binding.spelling, str) and binding.spelling in _COMPOSITES:
        return _COMPOSITES[binding.spelling]
    legs = ["+".join(map(word, leg.chord)) for leg in binding.legs]
    if binding.spelling == "vi":
        return "".join(legs[each] for each in (2, 1, 0, 3))
    if [leg.direction for leg in binding.legs] == list(DIRECTIONS.values()):
        up, down, left, right = legs
        legs = [up, left, down, right]
        if all(len(leg) == 1 for leg in legs):
            return "".join(legs)
    return "/".join(legs)
