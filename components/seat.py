"""The component that gives a player their own devices."""

from collections.abc import Iterable

from engine_plugin.components.common.component import Component, Subscribers, note_in_use
from engine_plugin.components.common.names import quote
from engine_plugin.components.keyboard.keyboard import Keyboard
from engine_plugin.components.pads.gamepad import Gamepad
from engine_plugin.components.pads.joystick import Joystick
from engine_plugin.components.pointer.pointer import Pointer

DeviceComponent = Keyboard | Pointer | Gamepad | Joystick


class Seat(Component[Subscribers]):
    """A player's own devices. An `Actions` on the same entity hears only these. Two seats may share a keyboard."""

    __slots__ = ("_devices",)

    def __init__(self, *devices: DeviceComponent) -> None:
        super().__init__(Subscribers())
        note_in_use(type(self))
        self.devices = devices

    @property
    def devices(self) -> tuple[DeviceComponent, ...]:
        """The player's device components. Assign to it to change them, from the next frame."""
        return self._devices

    @devices.setter
    def devices(self, devices: Iterable[DeviceComponent]) -> None:
        devices = tuple(devices)
        for device in devices:
            if not isinstance(device, DeviceComponent):
                raise TypeError(f"a Seat takes components such as plugin.keyboard or a Gamepad, not {quote(device)}")
        self._devices = devices
        self._state.notify()
