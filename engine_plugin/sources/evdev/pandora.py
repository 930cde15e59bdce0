"""The OpenPandora's built-in profile: its buttons and its two nubs are three nodes, and one pad."""

from collections.abc import Iterable

from engine_plugin.components.devices.controls import PadAxis
from engine_plugin.components.devices.device import Device
from engine_plugin.components.pads.gamepad import PANDORA_FAMILY, PANDORA_LABELS
from engine_plugin.formats.mapping_rows import BUTTON_TARGETS
from . import codes
from .description import Description
from .layout import Layout

_KEYS = {
    "dpup": codes.KEY_UP,
    "dpdown": codes.KEY_DOWN,
    "dpleft": codes.KEY_LEFT,
    "dpright": codes.KEY_RIGHT,
    "a": codes.KEY_PAGEDOWN,
    "b": codes.KEY_END,
    "x": codes.KEY_HOME,
    "y": codes.KEY_PAGEUP,
    "leftshoulder": codes.KEY_RIGHTSHIFT,
    "rightshoulder": codes.KEY_RIGHTCTRL,
    "lefttrigger": codes.KEY_KPPLUS,
    "righttrigger": codes.KEY_KPMINUS,
    "back": codes.KEY_LEFTCTRL,
    "start": codes.KEY_LEFTALT,
    "guide": codes.KEY_MENU,
}
_NUBS = {
    "nub0": {"leftx": "a0", "lefty": "a1"},
    "nub1": {"rightx": "a0", "righty": "a1"},
    "vsense66": {"leftx": "a0", "lefty": "a1~"},  # an older driver's names, and its y sign
    "vsense67": {"rightx": "a0", "righty": "a1~"},
}

PANDORA = Device(
    "OpenPandora",
    port="built in",
    family=PANDORA_FAMILY,
    mapping="the built-in OpenPandora profile",
    buttons=tuple(BUTTON_TARGETS[target] for target in _KEYS),
    axes=tuple(PadAxis),
    labels=PANDORA_LABELS,
    built_in=True,
)


def is_part(node: Description, everything: Iterable[Description]) -> bool:
    """Whether a node belongs to a Pandora's pad. Its buttons' ids are generic, so it takes a nub to be sure."""
    if _has_buttons(node):
        return any(map(_is_nub, everything))
    return _is_nub(node) and bool(node.axes) and any(map(_has_buttons, everything))  # in mouse mode it has no axes


def bindings(node: Description, layout: Layout) -> dict[str, str]:
    """One part's `{target: input}`."""
    return _NUBS.get(node.name) or {target: str(layout.button(code)) for target, code in _KEYS.items()}


def _has_buttons(node: Description) -> bool:
    return node.name == "gpio-keys" and node.keys >= set(_KEYS.values())


def _is_nub(node: Description) -> bool:
    return node.name in _NUBS and node.bus == codes.BUS_I2C
