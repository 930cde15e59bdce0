"""Saying what a controller is, once its mapping is chosen."""

from dataclasses import replace

from engine_plugin.components.names.controls import TRIGGER_BUTTONS, PadAxis
from engine_plugin.components.names.pad_labels import family_of
from engine_plugin.components.records.device import Device, DeviceKind
from engine_plugin.components.records.vectors import STICK_DEAD_ZONE
from engine_plugin.sources.mapping.inputs import Inputs, type_and_code
from engine_plugin.sources.mapping.mapper import BUTTON, STICK, Output
from engine_plugin.sources.mapping.stored import Choice
from engine_plugin.sources.mapping.wiring import flat_share


def as_mapped(device: Device, inputs: Inputs, choice: Choice, outputs: list[Output]) -> Device:
    """Complete a device that has only its name and ids so far."""
    axes = tuple(output.control for output in outputs if output.shape is not BUTTON)
    buttons = tuple(output.control for output in outputs if output.shape is BUTTON)
    dead_zones = {
        output.control: max(STICK_DEAD_ZONE, *(flat_share(inputs, type_and_code(each.event)[1]) for each in analog))
        for output in outputs
        if output.shape is STICK and (analog := [wire for wire in output.x + output.y if not wire.step])
    }
    for name, size in choice.profile.dead_zones.items():
        dead_zones["joy." + name if name.startswith("axis_") else PadAxis("axis." + name)] = size
    return replace(
        device,
        kind=DeviceKind.GAMEPAD if choice.row else DeviceKind.JOYSTICK,
        family=family_of(device.vendor, f"{device.name} {choice.row.name if choice.row else ''}"),
        mapping=choice.origin,
        buttons=buttons + tuple(TRIGGER_BUTTONS[axis] for axis in axes if axis in TRIGGER_BUTTONS),
        axes=axes,
        dead_zones=dead_zones,
    )
