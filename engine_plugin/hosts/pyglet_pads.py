"""Pads from pyglet's controller API, for where there is neither evdev nor an SDL."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyglet.input

from engine_plugin.components.common import logger
from engine_plugin.components.devices.controls import DIRECTIONS, PadAxis, PadButton
from engine_plugin.components.devices.device import LONGEST_RUMBLE, Device, printable
from engine_plugin.components.devices.observation import AXIS, PRESS, RELEASE, Kind
from engine_plugin.components.pads.gamepad import family_of
from engine_plugin.formats.mapping_rows import BUTTON_TARGETS, guid_ids
from engine_plugin.systems.platform.source import BaseSource

_AXES = {axis.name.replace("_", "").lower(): axis for axis in PadAxis}


class PygletPads(BaseSource):
    """A source that hears pyglet's controllers, which report while `pyglet.app.run` is running."""

    def __init__(self) -> None:
        super().__init__()
        self._devices: dict[Any, Device] = {}
        self._manager = pyglet.input.ControllerManager()
        self._manager.push_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
        for controller in self._manager.get_controllers():
            self._connect(controller)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        controller = next((known for known, its_device in self._devices.items() if its_device is device), None)
        if controller is None:
            return False
        try:
            controller.rumble_stop_strong()
            controller.rumble_stop_weak()
            if seconds > 0:
                controller.rumble_play_strong(low, min(seconds, LONGEST_RUMBLE))
                controller.rumble_play_weak(high, min(seconds, LONGEST_RUMBLE))
        except OSError:
            return False
        return True

    def close(self) -> None:
        self._manager.remove_handlers(on_connect=self._connect, on_disconnect=self._disconnect)
        for controller in self._devices:
            with suppress(OSError):
                controller.close()
        self._devices.clear()
        super().close()

    def _connect(self, controller: Any) -> None:
        try:
            controller.open()
        except Exception as error:
            logger.warning("a pad could not be opened: %r", error)
            return
        name, guid = printable(controller.name or "Gamepad"), controller.guid or ""
        vendor, product = guid_ids(guid)
        family = family_of(vendor, name)
        device = Device(name, guid=guid, vendor=vendor, product=product, family=family, mapping="pyglet")
        self._devices[controller] = device
        self.attach(device)
        handlers: dict[str, Callable[..., None]] = {
            "on_button_press": lambda pad, name: self._report(pad, PRESS, BUTTON_TARGETS.get(name)),
            "on_button_release": lambda pad, name: self._report(pad, RELEASE, BUTTON_TARGETS.get(name)),
            "on_dpad_motion": self._on_dpad,
            "on_stick_motion": self._on_axis,
            "on_trigger_motion": self._on_axis,
        }
        for axis in _AXES:  # pyglet 3 has an event for each
            handlers[f"on_{axis}_motion"] = lambda pad, value, axis=axis: self._on_axis(pad, axis, value)
        controller.set_handlers(**{name: handlers[name] for name in handlers if name in controller.event_types})

    def _disconnect(self, controller: Any) -> None:
        if controller in self._devices:
            self.detach(self._devices.pop(controller))

    def _on_axis(self, controller: Any, name: str, value: Any) -> None:
        value = (value.x, value.y) if name.endswith("stick") else min(1.0, max(0.0, value))
        self._report(controller, AXIS, _AXES[name], value)

    def _on_dpad(self, controller: Any, vector: Any) -> None:
        for direction, (x, y) in DIRECTIONS.items():
            is_down = vector.x * x + vector.y * y > 0
            self._report(controller, PRESS if is_down else RELEASE, PadButton(f"pad.dpad_{direction}"))

    def _report(self, controller: Any, kind: Kind, control: str | None, value: Any = None) -> None:
        if control and controller in self._devices:
            self.emit(self._devices[controller], kind, control, value)
