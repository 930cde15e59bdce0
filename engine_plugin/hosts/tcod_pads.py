"""Pads from tcod's controller API, for where there is no evdev."""

import math
from typing import Any

import tcod.event
import tcod.sdl.joystick
from tcod.cffi import lib

from engine_plugin.components.records.device import Device
from engine_plugin.hosts.host_pads import HostPads


class TcodPads(HostPads):
    """A source that takes its events from `plugin.feed`."""

    def __init__(self) -> None:
        super().__init__()
        tcod.sdl.joystick.init()
        self._open_new()

    def feed(self, events: list[Any]) -> None:
        """Take the controller events."""
        for event in events:
            if isinstance(event, tcod.event.ControllerAxis):
                self.sdl_axis(event.which, event.axis, event.value)
            elif isinstance(event, tcod.event.ControllerButton):
                self.sdl_button(event.which, event.button, event.pressed)
            elif isinstance(event, tcod.event.ControllerDevice):
                if event.type == "CONTROLLERDEVICEREMOVED":
                    self.unplug(event.which)
                else:
                    self._open_new()

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it."""
        controller = self.controller_of(device)
        motors = round(low * 0xFFFF), round(high * 0xFFFF), math.ceil(min(seconds, 65) * 1000)
        return controller is not None and bool(lib.SDL_RumbleGamepad(controller.sdl_controller_p, *motors))

    def _open_new(self) -> None:
        for controller in tcod.sdl.joystick.get_controllers():
            joystick = controller.joystick
            if joystick.id not in self.controllers:
                self.plug(joystick.id, controller, joystick.name, joystick.guid, "tcod")
                lib.SDL_UpdateGamepads()
                self.sdl_found(joystick.id, controller.get_button, controller.get_axis)
