"""Wording controls, and choosing the binding that a prompt shows."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine_plugin.components.action_map.bindings.parsing import Binding, Leg
from engine_plugin.components.action_map.bindings.vocabulary import DESK, Input, KindName
from engine_plugin.components.devices.controls import DIRECTIONS, GYRO, PadButton
from engine_plugin.components.keyboard.keyboard import Keyboard
from engine_plugin.components.pads.gamepad import Gamepad, button_label
from engine_plugin.components.pads.joystick import Joystick
from engine_plugin.components.seat import DeviceComponent

_BUTTONS = frozenset(PadButton)
_COMPOSITES = {"arrows": "Arrows", "pad.dpad": "D-pad", "mouse.wheel": "Mouse Wheel", "numpad": "Numpad"}
_VI_ORDER, _WASD_ORDER = (2, 1, 0, 3), (0, 2, 1, 3)  # in which up, down, left and right are spoken


class Prompt(NamedTuple):
    """What a game needs to show an action's control, in words or as pictures.

    `controls` has a name such as "pad.south" for each picture: a chord's parts, or the keys of `wasd`. `family` is the
    pad's, and "" for other devices. `device` is "keyboard", "pointer", "gamepad" or "joystick".
    """

    label: str
    controls: tuple[str, ...]
    family: str
    device: KindName


class StandIns(NamedTuple):
    """The controls that cursors have `taken`, and their `bindings` for each of the mouse's that they work."""

    taken: frozenset[str] = frozenset()
    bindings: Mapping[str, Sequence[Binding]] = {}

    def applied_to(self, own: Sequence[Binding]) -> list[Binding]:
        """An action's bindings that are not taken, and then the cursors' for those of its own that they work."""
        lone = (leg.chord[0].controls[0] for binding in own for leg in binding.legs if len(leg.chord) == 1)
        free = (one for one in own if not all(leg.chord[-1].controls[0] in self.taken for leg in one.legs))
        return [*free, *(binding for control in lone for binding in self.bindings.get(control, ()))]


class Wording:
    """The words for controls, as the first keyboard and the first pad among some devices have them."""

    def __init__(self, devices: Sequence[DeviceComponent]) -> None:
        self._keyboard = next((device for device in devices if isinstance(device, Keyboard)), None)
        self._joysticks = [device for device in dict.fromkeys(devices) if isinstance(device, Joystick)]
        self._pad = next((device for device in devices if isinstance(device, Gamepad)), None)

    def prompt(self, bindings: Sequence[Binding], kinds: Collection[KindName]) -> Prompt | None:
        """For the first binding that these kinds of device can work by themselves, or as much of it as they can."""
        for binding in bindings:
            if legs := [leg for leg in binding.legs if all(self._can_work(part, kinds) for part in leg.chord)]:
                kind, (label, controls) = legs[0].device, self._show(binding, legs)
                return Prompt(label, controls, self._pad.device.family if self._pad and kind == "gamepad" else "", kind)
        return None

    def label(self, binding: Binding) -> str:
        """The words for all of a binding, whether or not these devices can work it."""
        return self._show(binding, list(binding.legs))[0]

    def _show(self, binding: Binding, legs: list[Leg]) -> tuple[str, tuple[str, ...]]:
        name = binding.spelling if isinstance(binding.spelling, str) else ""
        if name in _COMPOSITES and legs[0].device != "keyboard":
            return _COMPOSITES[name], (name,)
        is_four = [leg.direction for leg in legs] == list(DIRECTIONS.values())
        legs = [legs[place] for place in (_VI_ORDER if name == "vi" else _WASD_ORDER if is_four else range(len(legs)))]
        words = ["+".join(map(self._word, leg.chord)) for leg in legs]
        joint = "" if name == "vi" or (is_four and all(len(word) == 1 for word in words)) else "/"
        controls = dict.fromkeys(part.name for leg in legs for part in leg.chord)
        return _COMPOSITES.get(name) or joint.join(words), tuple(controls)

    def _word(self, part: Input) -> str:
        prefix, _, rest = part.name.partition(".")
        if prefix == "char":
            return rest
        if prefix == "key":
            return (self._keyboard or Keyboard()).label(part.name)
        if part.name in _BUTTONS:
            return self._pad.label(part.name) if self._pad else button_label("", PadButton(part.name))
        words = (f"mouse {rest}" if prefix == "mouse" else rest.partition("@")[0]).replace("_", " ").title()
        names = [one.name for one in self._joysticks if part.is_on(one.device)]
        return f"{names[0]} {words}" if part.model and names and len(self._joysticks) > 1 else words

    def _can_work(self, part: Input, kinds: Collection[KindName]) -> bool:
        return part.device in kinds and not (part.controls[0] == GYRO and self._pad and not self._pad.motion)


def used_with(kind: KindName) -> tuple[KindName, ...]:
    """The kinds of device that count as one with this."""
    return DESK if kind in DESK else (kind,)
