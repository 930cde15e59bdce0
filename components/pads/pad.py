"""What gamepads and joysticks have in common: they come and go, and may rumble and have a battery."""

from typing import Protocol

from engine_plugin.components.common.buttons import ButtonComponent
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import Battery, Device
from engine_plugin.components.devices.state import DeviceQueries, DeviceState


class Handle(Protocol):
    """All that a pad holds of its source."""

    def power(self) -> Battery:
        """The last known battery."""

    def rumble(self, low: float, high: float, seconds: float, fade: float) -> bool:
        """Add an effect, or with no seconds, stop them all."""

    def set_light(self, red: int, green: int, blue: int) -> bool:
        """Colour the light bar."""

    def set_player(self, number: int) -> bool:
        """Show a player's number."""

    def switch_on(self, sensor: Fact) -> None:
        """Have its motion or its touchpad reported from now on."""


class PadState(DeviceState):
    """A pad's state. `handle` is None while it is unplugged, and each axis's track has its raw samples."""

    handle: Handle | None = None
    wanted: frozenset[Fact] = frozenset()
    light: tuple[int, ...] | None = None
    player: int | None = None

    def want(self, sensor: Fact) -> None:
        """Have its motion or its touchpad reported from now on, also after a replug."""
        if sensor not in self.wanted:
            self.wanted |= {sensor}
            if self.handle:
                self.handle.switch_on(sensor)

    def ask_again(self) -> None:
        """Tell a pad that has come back what the game had asked of it."""
        if handle := self.handle:
            for sensor in self.wanted:
                handle.switch_on(sensor)
            if self.light:
                handle.set_light(*self.light)
            if self.player is not None:
                handle.set_player(self.player)


class Pad(ButtonComponent[PadState, str | int], DeviceQueries[PadState]):
    """A device that can be unplugged. When it comes back it is the same component."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}{'' if self.connected else ', unplugged'}>"

    @property
    def device(self) -> Device:
        """Everything that the source says about it. Its observations carry this."""
        return self._state.device

    @property
    def name(self) -> str:
        """The name that the device gives itself."""
        return self._state.device.name

    @property
    def guid(self) -> str:
        """SDL's GUID for the model, or "" if it has none."""
        return self._state.device.guid

    @property
    def vendor(self) -> int:
        """The maker's USB id, or 0."""
        return self._state.device.vendor

    @property
    def product(self) -> int:
        """The model's USB id, or 0."""
        return self._state.device.product

    @property
    def serial(self) -> str:
        """This unit's serial number or Bluetooth address, or ""."""
        return self._state.device.serial

    @property
    def connected(self) -> bool:
        """Whether it is plugged in."""
        return self._state.handle is not None

    @property
    def battery(self) -> Battery:
        """The last known `state` and `percent`. Reading it never waits for the device."""
        return self._state.handle.power() if self._state.handle else Battery()

    def rumble(self, low: float, high: float, seconds: float, fade: float = 0) -> bool:
        """Run the heavy and light motors, each from 0 to 1. It dies away over the last `fade` seconds.

        Each motor runs at the strongest of the effects that are playing. Zero or negative `seconds` stops them all, and
        so does an effect with both motors at 0. Returns whether it started: it does not if the pad has no motors or is
        unplugged, or while the window is unfocused.
        """
        if self._state.handle is None:
            return False
        low, high = min(1.0, max(0.0, low)), min(1.0, max(0.0, high))
        return self._state.handle.rumble(low, high, seconds if seconds > 0 and (low or high) else 0, max(0.0, fade))
