"""What a source says about a device."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine_plugin.components.common.vectors import STICK_DEAD_ZONE
from .controls import STICKS, TRIGGER_BUTTONS, PadAxis, PadButton


class DeviceKind(StrEnum):
    """Which component a device feeds."""

    KEYBOARD = "keyboard"
    POINTER = "pointer"
    GAMEPAD = "gamepad"
    JOYSTICK = "joystick"
    APP = "app"


class BatteryState(StrEnum):
    """Where a device's power comes from."""

    UNKNOWN = "unknown"
    NO_BATTERY = "no battery"
    ON_BATTERY = "on battery"
    CHARGING = "charging"
    CHARGED = "charged"


class Battery(NamedTuple):
    """A device's power. `percent` is -1 when the device will not say."""

    state: BatteryState = BatteryState.UNKNOWN
    percent: int = -1


class Control(NamedTuple):
    """One control of a joystick: its spelling in a controls file, the kernel's code and name, and its raw range."""

    binding: str
    code: int
    name: str
    minimum: int
    maximum: int


@dataclass(frozen=True, eq=False)
class Device:
    """A device as its source describes it. Two are the same device only if they are the same object.

    `serial`, `port` and `guid` let a pad that comes back find its old component. `family` picks button labels:
    "xbox", "playstation", "nintendo", "steam" or "", and `labels` replaces those of single buttons. `mapping` says
    where the pad's layout came from. A `built_in` pad is part of the machine, so it can be pressed with the lid shut.
    """

    name: str
    kind: DeviceKind = DeviceKind.GAMEPAD
    guid: str = ""
    vendor: int = 0
    product: int = 0
    serial: str = ""
    port: str = ""
    family: str = ""
    mapping: str = ""
    buttons: tuple[str, ...] = field(default=tuple(PadButton)[:17], repr=False)
    axes: tuple[str, ...] = field(default=tuple(PadAxis), repr=False)
    controls: tuple[Control, ...] = field(default=(), repr=False)
    dead_zones: Mapping[str, float] = field(default_factory=dict, repr=False)
    labels: Mapping[str, str] = field(default_factory=dict, repr=False)
    built_in: bool = field(default=False, repr=False)

    def dead_zone(self, axis: str) -> float:
        """An axis's entry in `dead_zones`, or else 0.15 for a stick and 0 for anything else."""
        return self.dead_zones.get(axis, STICK_DEAD_ZONE if axis in STICKS else 0.0)

    def can_report(self, axis: str) -> bool:
        """For the systems: whether it may have this axis. A trigger that is reported as a button has one too."""
        return axis in self.axes or (axis in TRIGGER_BUTTONS and self not in SHARED_DEVICES)


LONGEST_RUMBLE = 32  # seconds; the kernel takes little more

# Every source speaks of these four, so a game has one keyboard and one pointer however many sources feed them.
KEYBOARD = Device("Keyboard", DeviceKind.KEYBOARD, buttons=(), axes=())
POINTER = Device("Pointer", DeviceKind.POINTER, buttons=(), axes=())
WINDOW = Device("Window", DeviceKind.APP, buttons=(), axes=())
LID = Device("Lid", DeviceKind.APP, buttons=(), axes=())
SHARED_DEVICES = (KEYBOARD, POINTER, WINDOW, LID)


def model_of(guid: str) -> str:
    """A GUID without its CRC and version."""
    return guid[:4] + guid[8:24] + guid[28:]


def is_same_model(guid: str, other: str) -> bool:
    """Whether two GUIDs are one model's. New firmware changes the version, and a database leaves the name's CRC out."""
    (crc, version), (other_crc, other_version) = ((text[4:8], text[24:28]) for text in (guid, other))
    if model_of(guid) != model_of(other):
        return False
    return version == other_version if "0000" in (crc, other_crc) else crc == other_crc


def printable(text: str) -> str:
    """Replace the control characters in a device's own text, which could otherwise drive a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)
