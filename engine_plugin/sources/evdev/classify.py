"""Telling game controllers from everything else that has axes or buttons."""

import re
from collections.abc import Mapping

from engine_plugin.formats.files import read_text
from engine_plugin.formats.mapping_rows import is_true
from engine_plugin.sources.evdev.description import Description
from engine_plugin.systems.logger import log

CONTROLLER = "controller"
TYPING_KEYS = frozenset(range(1, 59))

# Select and Start (314, 315) prove nothing: consumer-control nodes and LED chips advertise them too.
_GAME_BUTTONS = frozenset((*range(288, 314), *range(316, 320), *range(544, 548)))
_EXTRA_BUTTONS = frozenset((*range(256, 266), *range(704, 744)))
_TOUCH_KEYS = frozenset((320, 325, 330, 331))
_MOUSE_BUTTONS = frozenset(range(272, 288))
_GAME_AXES = frozenset((*range(11), *range(16, 24)))
_ACCELEROMETER = 6
_POINTING = frozenset(range(6))
_USB, _BLUETOOTH, _VIRTUAL = 3, 5, 6
_SENSOR_NAME = re.compile(r"(Motion Sensors?|\bIMU\)?|Accelerometer|Gyroscope|Motion Plus)$", re.IGNORECASE)
_NOT_FOR_GAMES = re.compile(r"\b(LED|Lighting) Controller$| (Consumer|System) Control$", re.IGNORECASE)
_STEAM_VIRTUAL_PAD = (0x28DE, 0x11FF)
_MAX_LIST_BYTES = 1_000_000


def classify(node: Description) -> str:
    """Give "controller", "sensor", "touchpad", "keyboard", "mouse", "switch" or "other"."""
    keys, axes = node.keys, node.axes & _GAME_AXES
    if _ACCELEROMETER in node.properties or _SENSOR_NAME.search(node.name):
        return "sensor"
    # An old driver lets a big joystick's buttons run on from 319 into the touch codes.
    if axes and (
        (keys & _TOUCH_KEYS and 319 not in keys) or (node.properties & _POINTING and not keys & _GAME_BUTTONS)
    ):
        return "touchpad"
    is_a_pad_too = 304 in keys and {0, 1} <= axes and not node.relative
    if len(keys & TYPING_KEYS) > 20 and not is_a_pad_too:
        return "keyboard"
    if keys & _MOUSE_BUTTONS and not (axes and keys & _GAME_BUTTONS):
        return "mouse"
    if _NOT_FOR_GAMES.search(node.name):
        return "other"
    if keys & _GAME_BUTTONS or (keys and keys <= _EXTRA_BUTTONS | {314, 315} and (axes or min(keys) >= 704)):
        return CONTROLLER
    if axes and not keys:
        # Pedals and a built-in accelerometer advertise the same three axes. Only the bus tells them apart.
        is_three_axis = {0, 1, 2} <= axes or {3, 4, 5} <= axes
        return "sensor" if is_three_axis and node.bus not in (_USB, _BLUETOOTH, _VIRTUAL) else CONTROLLER
    if keys and not axes:
        return "keyboard"
    return "switch" if node.switches else "other"


def why_hidden(node: Description, environment: Mapping[str, str]) -> str | None:
    """Say which of the variables that Steam sets hides a controller, or give None."""
    ids = (node.vendor, node.product)
    allow, ignore = "SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD", "SDL_GAMECONTROLLER_IGNORE_DEVICES"
    if ids == _STEAM_VIRTUAL_PAD:
        return None if is_true(environment.get(allow, "")) else f"Steam's virtual pad, and {allow} is not set"
    if only := _listed(environment.get(ignore + "_EXCEPT", "")):
        return None if ids in only else f"not listed in {ignore}_EXCEPT"
    return f"listed in {ignore}" if ids in _listed(environment.get(ignore, "")) else None


def _listed(value: str) -> set[tuple[int, int]]:
    if value.startswith("@"):
        try:
            value = read_text(value[1:], _MAX_LIST_BYTES, ValueError)
        except (OSError, ValueError) as error:
            log.warning("a list of ignored devices is skipped: %s", error)
    pairs = re.findall(r"0x([0-9a-f]{1,4})\s*/\s*0x([0-9a-f]{1,4})", value.lower())
    return {(int(vendor, 16), int(product, 16)) for vendor, product in pairs}
