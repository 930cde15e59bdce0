"""The gamepad component."""

from engine_plugin.components.base.pad import Pad
from engine_plugin.components.names.controls import TRIGGER_AXES, PadAxis, PadButton
from engine_plugin.components.names.lookup import Names
from engine_plugin.components.names.pad_labels import button_label
from engine_plugin.components.records.device import Device
from engine_plugin.components.records.vectors import ZERO, Vec2, past_dead_zone

_LEFT_STICK, _RIGHT_STICK = PadAxis.LEFT_STICK, PadAxis.RIGHT_STICK


class Gamepad(Pad):
    """A pad whose layout is known, so that south is south. Controls that it lacks stay at rest."""

    __slots__ = ()

    def __init__(self, device: Device) -> None:
        super().__init__(Names("pad button", PadButton, "pad."), device)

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
        axis = TRIGGER_AXES.get(self._names[control])
        if axis is None:
            return float(self.held(control))
        pull = self._states[self._phase.index].values.get(axis) or 0.0
        return past_dead_zone(pull, 0.0, self._device.dead_zone(axis)).x

    def raw(self, stick: PadAxis) -> Vec2:
        """A stick's position before its dead zone."""
        return Vec2(*self._states[self._phase.index].values.get(PadAxis(stick)) or ZERO)

    def has(self, control: str) -> bool:
        """Whether this pad has that `PadButton` or `PadAxis`."""
        if isinstance(control, PadAxis):
            return control in self._device.axes
        return self._names[control] in self._device.buttons

    def label(self, control: str) -> str:
        """What this family of pads prints on the button: "A", "Cross" or "B" for `SOUTH`."""
        return button_label(self._device.family, PadButton(self._names[control]))

    def _stick(self, axis: str) -> Vec2:
        raw = self._states[self._phase.index].values.get(axis)
        if raw is None:
            return ZERO
        return past_dead_zone(raw[0], raw[1], self._device.dead_zone(axis))
