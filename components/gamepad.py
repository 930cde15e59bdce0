"""The gamepad component."""

from typing import Any

from engine_plugin.components.base.pad import Pad, PadState
from engine_plugin.components.history.edges import Track
from engine_plugin.components.names.controls import STICKS, TRIGGER_AXES, PadAxis, PadButton
from engine_plugin.components.names.lookup import Names
from engine_plugin.components.names.pad_labels import button_label
from engine_plugin.components.records.device import Device
from engine_plugin.components.records.vectors import ZERO, Vec2, as_vec2, past_dead_zone

_LEFT_STICK, _RIGHT_STICK = STICKS


class GamepadState(PadState):
    """A stick's samples are `(x, y)`, and a trigger's are numbers."""

    def button_names(self) -> Names[Track[Any]]:
        """Every `PadButton`, whether or not this pad has it."""
        return Names("pad button", {button: self.tracks[button] for button in PadButton}, "pad.")


class Gamepad(Pad):
    """A pad whose layout is known, so that south is south. Controls that it lacks stay at rest."""

    __slots__ = ()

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
        return self._button(control) in self.device.buttons

    def label(self, control: str) -> str:
        """What this family of pads prints on the button: "A", "Cross" or "B" for `SOUTH`."""
        button = PadButton(self._button(control))
        return self.device.labels.get(button) or button_label(self.device.family, button)

    def _button(self, name: str) -> str:
        button: str = self._state.buttons[name].control
        return button

    def _stick(self, axis: str) -> Vec2:
        raw = self._value(axis)
        return as_vec2(past_dead_zone(raw[0], raw[1], self._state.device.dead_zone(axis))) if raw else ZERO
