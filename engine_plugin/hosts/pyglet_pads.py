"""Pads from pyglet's controller API, for where there is no evdev."""

from contextlib import suppress
from typing import Any

import pyglet.input

from engine_plugin.components.names.controls import DIRECTIONS, PadAxis, PadButton
from engine_plugin.components.records.device import Device
from engine_plugin.components.records.observation import AXIS, PRESS, RELEASE, Kind
from engine_plugin.formats.mapping_rows import BUTTON_TARGETS
from engine_plugin.hosts.host_pads import HostPads
from engine_plugin.systems.logger import log

_AXES = {axis.name.replace("_", "").lower(): axis for axis in PadAxis}


class PygletPads(HostPads):
    """A source that hears pyglet's controllers, which report while `pyglet.app.run` is running."""

    def __init__(self) -> None:
        super().__init__()
        self._manager = pyglet.input.ControllerManager()
        self._manager.push_handlers(on_connect=self._connect, on_disconnect=self.unplug)
        for controller in self._manager.get_controllers():
            self._connect(controller)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it."""
        controller = self.controller_of(device)
        if controller is None:
            return False
        try:
            controller.rumble_stop_strong()
            controller.rumble_stop_weak()
            if seconds > 0:
                controller.rumble_play_strong(low, min(seconds, 32))
                controller.rumble_play_weak(high, min(seconds, 32))
        except OSError:
            return False
        return True

    def close(self) -> None:
        """Close every controller."""
        self._manager.remove_handlers(on_connect=self._connect, on_disconnect=self.unplug)
        for _, controller in self.controllers.values():
            with suppress(OSError):
                controller.close()
        super().close()

    def _connect(self, controller: Any) -> None:
        try:
            controller.open()
        except Exception as error:
            log.warning("a pad could not be opened: %r", error)
            return
        self.plug(controller, controller, controller.name or "Gamepad", controller.guid or "", "pyglet")
        controller.set_handlers(
            on_button_press=lambda pad, name: self._report(pad, PRESS, BUTTON_TARGETS.get(name)),
            on_button_release=lambda pad, name: self._report(pad, RELEASE, BUTTON_TARGETS.get(name)),
            on_stick_motion=lambda pad, name, vector: self._report(pad, AXIS, _AXES[name], (vector.x, vector.y)),
            on_trigger_motion=lambda pad, name, pull: self._report(pad, AXIS, _AXES[name], min(1.0, max(0.0, pull))),
            on_dpad_motion=self._on_dpad,
        )

    def _on_dpad(self, controller: Any, vector: Any) -> None:
        for direction, (x, y) in DIRECTIONS.items():
            is_down = vector.x * x + vector.y * y > 0
            self._report(controller, PRESS if is_down else RELEASE, PadButton(f"pad.dpad_{direction}"))

    def _report(self, controller: Any, kind: Kind, control: str | None, value: Any = None) -> None:
        if control and controller in self.controllers:
            self.emit(self.controllers[controller][0], kind, control, value)
