"""What the sources that take pads from a host's controller API have in common."""

from collections.abc import Callable
from typing import Any

from engine_plugin.components.names.controls import PadAxis, PadButton
from engine_plugin.components.names.pad_labels import family_of
from engine_plugin.components.records.device import Device, printable
from engine_plugin.components.records.observation import AXIS, HOLD, LEVEL, PRESS, RELEASE, Kind
from engine_plugin.formats.mapping_rows import guid_ids
from engine_plugin.systems.platform.source import BaseSource

# By SDL's number, which is PadButton's order without the triggers.
_SDL_BUTTONS = dict(
    enumerate([*list(PadButton)[:11], *list(PadButton)[13:17], PadButton.MISC_1, *list(PadButton)[17:22]])
)
_SDL_AXES = 6


class HostPads(BaseSource):
    """Keeps each controller under the host's own id for it."""

    def __init__(self) -> None:
        super().__init__()
        self.controllers: dict[Any, tuple[Device, Any]] = {}
        self._sticks: dict[Device, list[float]] = {}

    def plug(self, identity: Any, controller: Any, name: str, guid: str, host: str) -> None:
        """Take a controller that the host has opened. Its GUID holds its ids."""
        vendor, product = guid_ids(guid)
        family = family_of(vendor, name)
        device = Device(printable(name), guid=guid, vendor=vendor, product=product, family=family, mapping=host)
        self.controllers[identity] = (device, controller)
        self._sticks[device] = [0.0] * 4
        self.attach(device)

    def unplug(self, identity: Any) -> None:
        """Forget a controller. Nothing happens if it is unknown."""
        if identity in self.controllers:
            device, _ = self.controllers.pop(identity)
            del self._sticks[device]
            self.detach(device)

    def controller_of(self, device: Device) -> Any:
        """The host's object for a device, or None."""
        return next((controller for each, controller in self.controllers.values() if each is device), None)

    def sdl_button(self, identity: int, button: int, down: bool) -> None:
        """Take a button event of SDL's."""
        if identity in self.controllers and button in _SDL_BUTTONS:
            self.emit(self.controllers[identity][0], PRESS if down else RELEASE, _SDL_BUTTONS[button])

    def sdl_axis(self, identity: int, axis: int, raw: int, kind: Kind = AXIS) -> None:
        """Take an axis event of SDL's."""
        if identity not in self.controllers or not 0 <= axis < _SDL_AXES:
            return
        device, value = self.controllers[identity][0], max(-1.0, raw / 32767)
        if axis >= 4:
            self.emit(device, kind, PadAxis.LEFT_TRIGGER if axis == 4 else PadAxis.RIGHT_TRIGGER, max(0.0, value))
            return
        sticks, x = self._sticks[device], axis & 2
        sticks[axis] = value
        self.emit(device, kind, PadAxis.RIGHT_STICK if x else PadAxis.LEFT_STICK, (sticks[x], -sticks[x + 1]))

    def sdl_found(self, identity: int, is_down: Callable[[Any], bool], position: Callable[[Any], int]) -> None:
        """Report the state that a new controller is in, so that it makes no presses."""
        for number in filter(is_down, range(15)):
            self.emit(self.controllers[identity][0], HOLD, _SDL_BUTTONS[number])
        for axis in range(_SDL_AXES):
            self.sdl_axis(identity, axis, position(axis), LEVEL)

    def close(self) -> None:
        """Let go of every controller."""
        super().close()
        self.controllers.clear()
