"""Opening a node as a gamepad, a joystick or a lid."""

import os
from typing import Any

from engine_plugin.components.devices.device import Control, Device, DeviceKind
from engine_plugin.formats.profile import Profile
from engine_plugin.sources.mapping.mapper import Mapper, Output
from engine_plugin.sources.mapping.stored import Choice
from engine_plugin.sources.mapping.wiring import as_mapped, gamepad_outputs, joystick_outputs
from . import codes, requests
from .batteries import must_be_asked, read_battery
from .choose_mapping import CONVENTION, Mappings
from .classify import TYPING_KEYS
from .description import Description
from .layout import Layout
from .node import Node
from .pandora import PANDORA

# What a node is opened as.
MAPPED, UNMAPPED, PANDORA_PART, LID_ONLY = "mapped", "unmapped", "Pandora", "lid"

_KEYBOARD_CODES = frozenset(range(codes.BTN_0))


def open_node(path: str, description: Description, role: str, mappings: Mappings) -> Node:
    """Open a node and read its state. Raises `OSError` if it cannot be opened or has gone."""
    descriptor = requests.open_for_rumble_if_allowed(path)
    try:
        if role == LID_ONLY:
            return Node(path, descriptor, description, Layout((), {}), None, Mapper([]))
        layout = Layout.read(descriptor, description)
        choice = Choice(None, "", Profile())
        if role != UNMAPPED:
            choice = mappings.choose(description, layout, role == PANDORA_PART)
        if choice.row:
            outputs = gamepad_outputs(choice.row, layout, choice.profile)
        else:  # a keyboard that shares a controller's node is not read
            hidden = _KEYBOARD_CODES if len(description.keys & TYPING_KEYS) > 4 else frozenset()
            outputs = joystick_outputs(layout, choice.profile, hidden, use_flat=role != UNMAPPED)
        device = PANDORA if role == PANDORA_PART else _device(description, layout, choice, outputs)
        mapper, debounce = Mapper(outputs), choice.profile.debounce
        node = Node(path, descriptor, description, layout, device, mapper, debounce, has_reported=role == UNMAPPED)
    except Exception:
        os.close(descriptor)
        raise
    is_guessed = choice.origin == CONVENTION and not choice.profile.kind
    node.may_be_a_wheel = is_guessed and not any(axis.value for axis in layout.ranges.values())
    if not must_be_asked(description):
        node.battery = read_battery(description)
    return node


def _device(node: Description, layout: Layout, choice: Choice, outputs: list[Output]) -> Device:
    ids = (node.guid, node.vendor, node.product, node.serial, node.port)
    device = Device(node.name, DeviceKind.GAMEPAD, *ids, controls=() if choice.row else _controls(layout))
    return as_mapped(device, layout, choice, outputs)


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
