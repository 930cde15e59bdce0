"""The joystick component."""

from engine_plugin.components.base.pad import Pad
from engine_plugin.components.names.lookup import Names
from engine_plugin.components.records.device import Control, Device
from engine_plugin.components.records.vectors import Vec2, past_dead_zone


class Joystick(Pad):
    """A flight stick, a wheel, pedals or an unmapped pad. Buttons are numbered from 0, as in SDL.

    The button queries take a number, or a hat's direction such as `"hat_0_up"`.
    """

    __slots__ = ()

    def __init__(self, device: Device) -> None:
        names = Names("joystick button", device.buttons, "joy.")
        names.update(enumerate(name for name in device.buttons if name.startswith("joy.button_")))
        super().__init__(names, device)

    @property
    def buttons(self) -> range:
        """The numbers of its buttons."""
        return range(sum(isinstance(name, int) for name in self._names))

    @property
    def axes(self) -> tuple[float, ...]:
        """Each axis from -1 at its minimum to 1 at its maximum. All are 0 while unplugged or unfocused."""
        values, device = self._states[self._phase.index].values, self._device
        return tuple(past_dead_zone(values.get(axis) or 0.0, 0.0, device.dead_zone(axis)).x for axis in device.axes)

    @property
    def hats(self) -> tuple[Vec2, ...]:
        """Each hat as -1, 0 or 1 on both axes, with y up."""
        hats = (name.removesuffix("up") for name in self._device.buttons if name.endswith("_up"))
        held = self.held
        return tuple(
            Vec2(held(hat + "right") - held(hat + "left"), held(hat + "up") - held(hat + "down")) for hat in hats
        )

    @property
    def controls(self) -> tuple[Control, ...]:
        """The code, name and range of each button, axis and hat."""
        return self._device.controls
