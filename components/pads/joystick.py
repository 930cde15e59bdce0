"""The joystick component."""

from engine_plugin.components.common.names import Names
from engine_plugin.components.common.vectors import Vec2, past_dead_zone
from engine_plugin.components.devices.device import Control, Device
from engine_plugin.components.devices.state import DeviceTrack
from .pad import Pad, PadState


class JoystickState(PadState):
    """A joystick's state. Each axis's samples are numbers from -1 to 1."""

    def button_names(self) -> Names[DeviceTrack]:
        names = Names("joystick button", {name: self.tracks[name] for name in self.device.buttons}, "joy.")
        names.update(enumerate(self.tracks[name] for name in self.device.buttons if name.startswith("joy.button_")))
        return names


class Joystick(Pad):
    """A flight stick, a wheel, pedals or an unmapped pad. Buttons are numbered from 0, as in SDL.

    The button queries take a number, or a hat's direction such as `"hat_0_up"`.
    """

    __slots__ = ()

    def __init__(self, device: Device) -> None:
        super().__init__(JoystickState(device))

    @property
    def buttons(self) -> range:
        """The numbers of its buttons."""
        return range(sum(isinstance(name, int) for name in self._state.buttons))

    @property
    def axes(self) -> tuple[float, ...]:
        """Each axis from -1 at its minimum to 1 at its maximum. All are 0 while unplugged or unfocused."""
        device = self.device
        return tuple(past_dead_zone(self._value(axis) or 0.0, 0.0, device.dead_zone(axis))[0] for axis in device.axes)

    @property
    def hats(self) -> tuple[Vec2, ...]:
        """Each hat as -1, 0 or 1 on both axes, with y up."""
        hats = (name.removesuffix("up") for name in self.device.buttons if name.endswith("_up"))
        held = self.held
        return tuple(
            Vec2(held(hat + "right") - held(hat + "left"), held(hat + "up") - held(hat + "down")) for hat in hats
        )

    @property
    def controls(self) -> tuple[Control, ...]:
        """The code, name and range of each button, axis and hat."""
        return self.device.controls
