"""Pads from pygame's controller API, for where there is no evdev."""

import math
import os
from typing import Any

import pygame
from pygame._sdl2 import controller as controllers

from engine_plugin.components.records.device import Device
from engine_plugin.hosts.host_pads import HostPads
from engine_plugin.systems.logger import log


class PygamePads(HostPads):
    """A source that takes its events from `plugin.feed`."""

    def __init__(self) -> None:
        super().__init__()
        os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")  # or SDL 2 swaps Nintendo's buttons
        pygame.joystick.init()
        controllers.init()
        self._open_new()

    def feed(self, events: list[Any]) -> None:
        """Take the controller events."""
        for event in events:
            if event.type == pygame.CONTROLLERAXISMOTION:
                self.sdl_axis(event.instance_id, event.axis, event.value)
            elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.sdl_button(event.instance_id, event.button, event.type == pygame.CONTROLLERBUTTONDOWN)
            elif event.type == pygame.CONTROLLERDEVICEADDED:
                self._open_new()
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                self.unplug(event.instance_id)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it."""
        controller = self.controller_of(device)
        if controller is None or not controllers.get_init():
            return False
        return bool(controller.rumble(low, high, math.ceil(min(seconds, 65) * 1000)))

    def _open_new(self) -> None:
        for index in filter(controllers.is_controller, range(controllers.get_count())):
            try:
                controller = controllers.Controller(index)
            except pygame.error as error:
                log.warning("a pad could not be opened: %r", error)
                continue
            joystick = controller.as_joystick()
            if (identity := joystick.get_instance_id()) not in self.controllers:
                self.plug(identity, controller, joystick.get_name(), joystick.get_guid(), "pygame")
                pygame.event.pump()
                self.sdl_found(identity, controller.get_button, controller.get_axis)
