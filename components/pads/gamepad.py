"""The gamepad component, and what each family of pads prints on its buttons."""

from functools import cached_property
from operator import index
from typing import cast

from engine_plugin.components.common.names import Names
from engine_plugin.components.common.vectors import ZERO, Vec2, as_vec2, past_dead_zone
from engine_plugin.components.devices.controls import STICKS, TRIGGER_AXES, Fact, PadAxis, PadButton
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.state import DeviceTrack
from .pad import Pad, PadState
from .sensors import Motion, Touchpad

_LEFT_STICK, _RIGHT_STICK = STICKS
# In PadButton's order, as far as the triggers.
_PRINTED = {
    "xbox": "A,B,X,Y,View,Xbox,Menu,LS,RS,LB,RB,LT,RT",
    "playstation": "Cross,Circle,Square,Triangle,Share,PS,Options,L3,R3,L1,R1,L2,R2",
    "nintendo": "B,A,Y,X,Minus,Home,Plus,L Stick,R Stick,L,R,ZL,ZR",
    "steam": "A,B,X,Y,View,Steam,Menu,L3,R3,L1,R1,L2,R2",
    "": "A,B,X,Y,Back,Guide,Start,LS,RS,LB,RB,LT,RT",
}
_LABELS = {family: dict(zip(PadButton, labels.split(","), strict=False)) for family, labels in _PRINTED.items()}
_LABELS["steam"] |= {PadButton[f"PADDLE_{n}"]: label for n, label in enumerate(("R4", "L4", "R5", "L5"), start=1)}
FAMILIES = tuple(_PRINTED)
_VENDORS = {0x045E: "xbox", 0x054C: "playstation", 0x057E: "nintendo", 0x28DE: "steam"}
_NAME_WORDS = {
    "xbox": ("xbox one", "xbox series", "xbox wireless"),
    "playstation": ("playstation", "dualshock", "dualsense", "ps2", "ps3", "ps4", "ps5"),
    "nintendo": ("nintendo", "switch", "joy-con", "snes", "sn30", "sf30", "sfc30", "nes30"),
    "steam": ("steam deck",),
}
PANDORA_FAMILY = "pandora"
# In PadButton's order, as far as the triggers.
PANDORA_LABELS: dict[str, str] = dict(
    zip(PadButton, "X,B,A,Y,Select,Pandora,Start,Left Nub,Right Nub,L,R,L2,R2".split(","), strict=False)
)


class GamepadState(PadState):
    """A gamepad's state. A stick's samples are `(x, y)`, and a trigger's are numbers."""

    @cached_property
    def sensors(self) -> tuple[Motion, Touchpad]:
        """Its further components, whether or not it has them at present."""
        pad = cast(Gamepad, self.component)
        return Motion(pad), Touchpad(pad)

    def has_sensor(self, fact: Fact) -> bool:
        """Whether its source says that its motion or its touchpad can be read."""
        return bool(self.tracks[fact].last.value)

    def button_names(self) -> Names[DeviceTrack]:
        return Names("pad button", {button: self.tracks[button] for button in PadButton}, "pad.")


class Gamepad(Pad):
    """A pad whose layout is known, so that south is south. Controls that it lacks stay at rest."""

    __slots__ = ()

    _state: GamepadState

    def __init__(self, device: Device) -> None:
        super().__init__(GamepadState(device))

    @property
    def left_stick(self) -> Vec2:
        """From -1 to 1 with y up, past the dead zone, and never longer than 1."""
        return self._stick(_LEFT_STICK)

    @property
    def right_stick(self) -> Vec2:
        """From -1 to 1 with y up, past the dead zone, and never longer than 1."""
        return self._stick(_RIGHT_STICK)

    @property
    def left_trigger(self) -> float:
        """From 0 to 1."""
        return self.value(PadButton.LEFT_TRIGGER)

    @property
    def right_trigger(self) -> float:
        """From 0 to 1."""
        return self.value(PadButton.RIGHT_TRIGGER)

    @property
    def motion(self) -> Motion | None:
        """The `Motion` on its entity, or None if it has no sensors that can be read."""
        return self._state.sensors[0] if self._state.has_sensor(Motion.fact) else None

    @property
    def touchpad(self) -> Touchpad | None:
        """The `Touchpad` on its entity, or None if it has none that can be read."""
        return self._state.sensors[1] if self._state.has_sensor(Touchpad.fact) else None

    def set_light(self, r: float, g: float, b: float) -> bool:
        """Colour its light bar, with each part from 0 to 255, and say whether that was done."""
        self._state.light = colour = tuple(round(min(255, max(0, part))) for part in (r, g, b))
        return bool(self._state.handle and self._state.handle.set_light(*colour))

    def set_player(self, n: int) -> bool:
        """Show a player's number on its lamps, from 1, or with 0 put them out. It says whether that was done."""
        if (number := index(n)) < 0:
            return False
        self._state.player = number
        return bool(self._state.handle and self._state.handle.set_player(number))

    def value(self, control: str) -> float:
        """How far a trigger is pulled, from 0 to 1. Any other button gives 1 while held, else 0."""
        axis = TRIGGER_AXES.get(self._button(control))
        if axis is None:
            return float(self.held(control))
        return past_dead_zone(self._value(axis) or 0.0, 0.0, self.device.dead_zone(axis))[0]

    def raw(self, stick: PadAxis) -> Vec2:
        """A stick's position before its dead zone."""
        return Vec2(*self._value(PadAxis(stick)) or ZERO)

    def has(self, control: str) -> bool:
        """Whether this pad has that `PadButton` or `PadAxis`."""
        if isinstance(control, PadAxis):
            return control in self.device.axes
        button = self._button(control)
        return button in self.device.buttons or (button is PadButton.TOUCHPAD and self.touchpad is not None)

    def label(self, control: str) -> str:
        """What this family of pads prints on the button: "A", "Cross" or "B" for `SOUTH`."""
        button = PadButton(self._button(control))
        return self.device.labels.get(button) or button_label(self.device.family, button)

    def _button(self, name: str) -> str:
        return self._state.buttons[name].control

    def _stick(self, axis: str) -> Vec2:
        raw = self._value(axis)
        return as_vec2(past_dead_zone(raw[0], raw[1], self._state.device.dead_zone(axis))) if raw else ZERO


def family_of(vendor: int, name: str) -> str:
    """Tell a pad's family from its maker or its name, or give "" for the common A, B, X, Y."""
    name = name.lower()
    if "360" in name:  # it has Back and Start, where later Xbox pads have View and Menu
        return ""
    named = (family for family, words in _NAME_WORDS.items() if any(word in name for word in words))
    return _VENDORS.get(vendor) or next(named, "")


def button_label(family: str, button: PadButton) -> str:
    """The print on one button, or a plain name for those that have none."""
    printed = _LABELS.get(family, _LABELS[""]).get(button)
    return printed or button.name.replace("_", " ").title().replace("Dpad", "D-pad")
