"""Telling game controllers from everything else that has axes or buttons."""

import re
from collections.abc import Mapping

from engine_plugin.components.common import logger
from engine_plugin.components.common.files import read_text
from engine_plugin.formats.mapping_rows import is_true
from engine_plugin.sources import steam
from . import codes
from .codes import through
from .description import Description

CONTROLLER = "controller"
TYPING_KEYS = through(codes.KEY_ESC, codes.KEY_CAPSLOCK)

_LAST_PAD_BUTTON = codes.BTN_TOOL_PEN - 1
_SELECT_AND_START = {codes.BTN_SELECT, codes.BTN_START}  # consumer-control nodes and LED chips advertise them too
_GAME_BUTTONS = through(codes.BTN_JOYSTICK, _LAST_PAD_BUTTON) - _SELECT_AND_START
_GAME_BUTTONS |= through(codes.BTN_DPAD_UP, codes.BTN_DPAD_RIGHT)
_EXTRA_BUTTONS = through(codes.BTN_0, codes.BTN_9).union(codes.BTN_TRIGGER_HAPPY)
_TOUCH_KEYS = frozenset((codes.BTN_TOOL_PEN, codes.BTN_TOOL_FINGER, codes.BTN_TOUCH, codes.BTN_STYLUS))
_MOUSE_BUTTONS = through(codes.BTN_MOUSE, codes.BTN_JOYSTICK - 1)
_GAME_AXES = through(codes.ABS_X, codes.ABS_BRAKE) | through(codes.ABS_HAT0X, codes.ABS_HAT3Y)
_POINTING = through(codes.INPUT_PROP_POINTER, codes.INPUT_PROP_POINTING_STICK)
_OUTSIDE_BUSES = (codes.BUS_USB, codes.BUS_BLUETOOTH, codes.BUS_VIRTUAL)
_SENSOR_NAME = re.compile(r"(Motion Sensors?|\bIMU\)?|Accelerometer|Gyroscope|Motion Plus)$", re.IGNORECASE)
_NOT_FOR_GAMES = re.compile(r"\b(LED|Lighting) Controller$| (Consumer|System) Control$", re.IGNORECASE)
_MAX_LIST_BYTES = 1_000_000


def classify(node: Description) -> str:
    """Give "controller", "sensor", "touchpad", "keyboard", "mouse", "switch" or "other"."""
    keys, axes = node.keys, node.axes & _GAME_AXES
    if codes.INPUT_PROP_ACCELEROMETER in node.properties or _SENSOR_NAME.search(node.name):
        return "sensor"
    # An old driver lets a big joystick's buttons run on from a pad's last into the touch codes.
    has_touch_keys = keys & _TOUCH_KEYS and _LAST_PAD_BUTTON not in keys
    if axes and (has_touch_keys or (node.properties & _POINTING and not keys & _GAME_BUTTONS)):
        return "touchpad"
    is_a_pad_too = codes.BTN_A in keys and {codes.ABS_X, codes.ABS_Y} <= axes and not node.relative
    if len(keys & TYPING_KEYS) > 20 and not is_a_pad_too:
        return "keyboard"
    if keys & _MOUSE_BUTTONS and not (axes and keys & _GAME_BUTTONS):
        return "mouse"
    if _NOT_FOR_GAMES.search(node.name):
        return "other"
    has_only_extras = keys and keys <= _EXTRA_BUTTONS | _SELECT_AND_START
    if keys & _GAME_BUTTONS or (has_only_extras and (axes or min(keys) in codes.BTN_TRIGGER_HAPPY)):
        return CONTROLLER
    if axes and not keys:
        # Pedals and a built-in accelerometer advertise the same three axes. Only the bus tells them apart.
        is_three_axis = through(codes.ABS_X, codes.ABS_Z) <= axes or through(codes.ABS_RX, codes.ABS_RZ) <= axes
        return "sensor" if is_three_axis and node.bus not in _OUTSIDE_BUSES else CONTROLLER
    if keys and not axes:
        return "keyboard"
    return "switch" if node.switches else "other"


def why_hidden(node: Description, environment: Mapping[str, str]) -> str | None:
    """Say which of the variables that Steam sets hides a controller, or give None."""
    ids = (node.vendor, node.product)
    allow, ignore = "SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD", "SDL_GAMECONTROLLER_IGNORE_DEVICES"
    if ids == steam.VIRTUAL_PAD:
        return None if is_true(environment.get(allow, "")) else f"Steam's virtual pad, and {allow} is not set"
    if only := _listed(environment.get(ignore + "_EXCEPT", "")):
        return None if ids in only else f"not listed in {ignore}_EXCEPT"
    return f"listed in {ignore}" if ids in _listed(environment.get(ignore, "")) else None


def _listed(value: str) -> set[tuple[int, int]]:
    if value.startswith("@"):
        try:
            value = read_text(value[1:], _MAX_LIST_BYTES, ValueError)
        except (OSError, ValueError) as error:
            logger.warning("a list of ignored devices is skipped: %s", error)
    pairs = re.findall(r"0x([0-9a-f]{1,4})\s*/\s*0x([0-9a-f]{1,4})", value.lower())
    return {(int(vendor, 16), int(product, 16)) for vendor, product in pairs}
