"""Opening a node as a gamepad, a joystick or a lid."""

import os
from typing import Any

from engine_plugin.components.names.controls import TRIGGER_BUTTONS, PadAxis
from engine_plugin.components.names.pad_labels import family_of
from engine_plugin.components.records.device import Control, Device, DeviceKind
from engine_plugin.components.records.vectors import STICK_DEAD_ZONE
from engine_plugin.formats.profile import Profile
from engine_plugin.sources.evdev import codes, requests
from engine_plugin.sources.evdev.battery import read_battery
from engine_plugin.sources.evdev.choose_mapping import Choice, Mappings
from engine_plugin.sources.evdev.classify import TYPING_KEYS
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.events import type_and_code
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.evdev.mapper import BUTTON, STICK, Mapper, Output
from engine_plugin.sources.evdev.node import Node
from engine_plugin.sources.evdev.pandora import PANDORA
from engine_plugin.sources.evdev.wiring import flat_share, gamepad_outputs, joystick_outputs

# What a node is opened as.
MAPPED, UNMAPPED, PANDORA_PART, LID_ONLY = "mapped", "unmapped", "Pandora", "lid"

_KEYBOARD_CODES = frozenset(range(codes.BTN_0))


def open_node(path: str, description: Description, role: str, mappings: Mappings) -> Node:
    """Open a node and read its state. Raises `OSError` if it cannot be opened or has gone."""
    descriptor = requests.open_for_rumble_if_allowed(path)
    try:
        if role == LID_ONLY:
            return Node(path, descriptor, description, Layout((), {}), None, Mapper([]))
        layout = Layout(description.keys, {code: requests.axis_range(descriptor, code) for code in description.axes})
        choice = Choice(None, "", Profile())
        if role != UNMAPPED:
            choice = mappings.choose(description, layout, role == PANDORA_PART)
        if choice.row:
            outputs = gamepad_outputs(choice.row, layout, choice.profile)
        else:  # a keyboard that shares a controller's node is not read
            hidden = _KEYBOARD_CODES if len(description.keys & TYPING_KEYS) > 4 else frozenset()
            outputs = joystick_outputs(layout, choice.profile, hidden, use_flat=role != UNMAPPED)
        device = PANDORA if role == PANDORA_PART else _device(description, layout, choice, outputs)
        node = Node(path, descriptor, description, layout, device, Mapper(outputs), choice.profile.debounce)
    except Exception:
        os.close(descriptor)
        raise
    node.battery = read_battery(description)
    return node


def _device(node: Description, layout: Layout, choice: Choice, outputs: list[Output]) -> Device:
    axes = tuple(output.control for output in outputs if output.shape is not BUTTON)
    buttons = tuple(output.control for output in outputs if output.shape is BUTTON)
    dead_zones = {
        output.control: max(STICK_DEAD_ZONE, *(flat_share(layout, type_and_code(each.event)[1]) for each in analog))
        for output in outputs
        if output.shape is STICK and (analog := [wire for wire in output.x + output.y if not wire.step])
    }
    for name, size in choice.profile.dead_zones.items():
        dead_zones["joy." + name if name.startswith("axis_") else PadAxis("axis." + name)] = size
    return Device(
        node.name,
        DeviceKind.GAMEPAD if choice.row else DeviceKind.JOYSTICK,
        node.guid,
        node.vendor,
        node.product,
        node.serial,
        node.port,
        family_of(node.vendor, f"{node.name} {choice.row.name if choice.row else ''}"),
        choice.origin,
        buttons + tuple(TRIGGER_BUTTONS[axis] for axis in axes if axis in TRIGGER_BUTTONS),
        axes,
        () if choice.row else _controls(layout),
        dead_zones,
    )


def _controls(layout: Layout) -> tuple[Control, ...]:
    from evdev import ecodes as names  # slow to import, so not before there is a joystick

    def name(table: dict[int, Any], code: int, prefix: str) -> str:
        known = table.get(code, f"{prefix}_{code}")
        return str(known if isinstance(known, str) else known[-1])

    axes = [(f"joy.axis_{number}", code) for number, code in enumerate(layout.axes)]
    axes += [(f"joy.hat_{number}", code) for number, x in enumerate(layout.hats) for code in (x, x + 1)]
    return (
        *(
            Control(f"joy.button_{n}", code, name(names.keys, code, "BTN"), 0, 1)
            for n, code in enumerate(layout.buttons)
        ),
        *(
            Control(binding, code, name(names.ABS, code, "ABS"), axis.min, axis.max)
            for binding, code in axes
            if (axis := layout.ranges.get(code))
        ),
    )
