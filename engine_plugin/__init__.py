"""Input for esper games: call `install`, then read components.

Importing this opens no display or device, and does not import pyglet.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Git for Windows checks the links to components/ and systems/ out as text files, so look for them in the checkout.
if os.path.isfile(os.path.join(__path__[0], "components")):
    __path__.append(os.path.dirname(__path__[0]))

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.action_map.slots import Slot
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.capture import Capture
from engine_plugin.components.actions.queries import ActionEvent
from engine_plugin.components.app_state import AppState
from engine_plugin.components.common.names import ControlsError
from engine_plugin.components.common.vectors import Vec2
from engine_plugin.components.devices.controls import Fact, MouseButton, PadAxis, PadButton
from engine_plugin.components.devices.device import (
    KEYBOARD,
    POINTER,
    WINDOW,
    Battery,
    BatteryState,
    Control,
    Device,
    DeviceKind,
)
from engine_plugin.components.devices.observation import Kind, Observation
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.components.keyboard.keyboard import Keyboard
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.keyboard.text_field import TextField
from engine_plugin.components.pads.gamepad import Gamepad
from engine_plugin.components.pads.joystick import Joystick
from engine_plugin.components.pads.sensors import Finger, Motion, Touchpad, Turning, Vec3
from engine_plugin.components.pointer.gestures import Click, Drag
from engine_plugin.components.pointer.pointer import Pointer
from engine_plugin.components.prompts.glyph import glyph
from engine_plugin.components.prompts.wording import Prompt
from engine_plugin.components.seat import Seat
from engine_plugin.components.snapshots.queue import InputQueue
from engine_plugin.components.snapshots.snapshot import Snapshot
from engine_plugin.formats.recording import RecordingError
from engine_plugin.plugin import Plugin, install
from engine_plugin.recording.replay import Replay
from engine_plugin.sources.remote.mqtt import Mqtt
from engine_plugin.systems.platform.source import BaseSource, Source

if TYPE_CHECKING:
    from engine_plugin.components.cursor.cursor import Cursor
    from engine_plugin.components.menus.controls_menu import ControlsMenu
    from engine_plugin.components.menus.menu import Menu

__all__ = [
    "KEYBOARD",
    "POINTER",
    "WINDOW",
    "ActionEvent",
    "ActionMap",
    "Actions",
    "AppState",
    "BaseSource",
    "Battery",
    "BatteryState",
    "Capture",
    "Click",
    "Control",
    "ControlsError",
    "ControlsMenu",
    "Cursor",
    "Device",
    "DeviceKind",
    "Drag",
    "Fact",
    "Finger",
    "FixedClock",
    "Gamepad",
    "InputQueue",
    "Joystick",
    "Key",
    "Keyboard",
    "Kind",
    "Menu",
    "Motion",
    "MouseButton",
    "Mqtt",
    "Observation",
    "PadAxis",
    "PadButton",
    "Plugin",
    "Pointer",
    "Prompt",
    "RecordingError",
    "Replay",
    "Seat",
    "Slot",
    "Snapshot",
    "Source",
    "TextField",
    "Touchpad",
    "Turning",
    "Vec2",
    "Vec3",
    "glyph",
    "install",
]

if not TYPE_CHECKING:  # or a type checker would take any misspelt name for one of these
    _OPTIONAL = {"Cursor": "cursor.cursor", "Menu": "menus.menu", "ControlsMenu": "menus.controls_menu"}

    def __getattr__(name: str) -> type:
        """Import a part that many games never use, when one does."""
        if name in _OPTIONAL:
            return getattr(import_module(f"engine_plugin.components.{_OPTIONAL[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
