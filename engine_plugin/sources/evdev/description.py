"""What the kernel says about a node, and what to tell a player who may not use it.

It comes from sysfs, so no keyboard is ever opened to find out what it is. The udev rules are for one model alone.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from struct import calcsize, pack

from engine_plugin.components.common import logger
from engine_plugin.components.devices.device import printable
from . import codes

SYSFS = Path("/sys/class/input")
_WORD_BITS = calcsize("L") * 8
_USB_AND_BLUETOOTH = (3, 5)
_NOT_PLAIN = re.compile(rb"[^\w .,:()/+-]")  # to udev, which takes a ? for any one byte
_WHERE = "to /etc/udev/rules.d/70-esper-input.rules and plug it in again"


@dataclass(frozen=True)
class Description:
    """A node's ids, and the codes that it advertises."""

    raw_name: bytes
    bus: int = 0
    vendor: int = 0
    product: int = 0
    version: int = 0
    keys: frozenset[int] = frozenset()
    axes: frozenset[int] = frozenset()
    relative: frozenset[int] = frozenset()
    switches: frozenset[int] = frozenset()
    effects: frozenset[int] = frozenset()
    properties: frozenset[int] = frozenset()
    serial: str = ""
    port: str = ""
    sysfs: str = ""  # never the same for two pluggings
    parent: str = ""  # the folder of the device that it is a part of

    @property
    def name(self) -> str:
        """The name, safe to print."""
        return printable(self.raw_name.decode(errors="replace")).strip()

    @property
    def has_lid(self) -> bool:
        """Whether it has a laptop's lid switch."""
        return codes.SW_LID in self.switches

    @cached_property
    def guid(self) -> str:
        """SDL's GUID."""
        head = pack("<HH", self.bus, _crc16(self.raw_name))
        if not self.vendor:
            return (head + self.raw_name[:11].ljust(12, b"\0")).hex()
        version = self.version
        if (self.vendor, self.product, version) == (0x045E, 0x0B05, 0x0903) and codes.BTN_TRIGGER_HAPPY[0] in self.keys:
            version = 0x0902  # the Xbox Elite 2 has another layout under the driver that gives it paddles
        elif self.vendor == 0x3250 and self.product in (0x1001, 0x1002):
            version = 0  # Atari's VCS pads change their version with their firmware
        return (head + pack("<6H", self.vendor, 0, self.product, 0, version, 0)).hex()


def describe(node: str) -> Description:
    """Read about a node such as "event3". Raises `OSError` if it has gone."""
    folder = (SYSFS / node / "device").resolve()
    lines = (folder / "uevent").read_text(errors="replace").split("\n")
    fields = dict(line.partition("=")[::2] for line in lines)
    bus, vendor, product, version = (int(word, 16) for word in fields.get("PRODUCT", "0/0/0/0").split("/"))
    key, axis, rel, sw, ff, prop = (_codes(fields.get(name, "")) for name in ("KEY", "ABS", "REL", "SW", "FF", "PROP"))
    ids, advertised = (bus, vendor, product, version), (key, axis, rel, sw, ff, prop)
    serial, port = (printable(fields.get(name, "").strip('"')) for name in ("UNIQ", "PHYS"))
    name = (folder / "name").read_bytes().removesuffix(b"\n")
    parent = str((folder / "device").resolve()) if (folder / "device").exists() else ""
    return Description(name, *ids, *advertised, serial, port, str(folder), parent)


def _codes(bitmap: str) -> frozenset[int]:
    words = [int(word, 16) for word in reversed(bitmap.split())]
    bits = sum(word << place * _WORD_BITS for place, word in enumerate(words))
    return frozenset(code for code in range(bits.bit_length()) if bits >> code & 1)


def _crc16(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return crc


class PermissionWarning:
    """The one log line for a pad that works, but goes without something."""

    def __init__(self, node: Description) -> None:
        self._name, self._is_made = node.name, False

    def log(self, lacking: str) -> None:
        """Say what it lacks, the first time."""
        if not self._is_made:
            self._is_made = True
            logger.warning("no permission to use the %s of %s; run `esper-input doctor`", lacking, self._name)


def access_advice(node: Description) -> str:
    """For all of a model's nodes: its buttons, its motion sensors and its touchpad.

    Built-in and virtual devices share ids such as 0000 and 0001 with the keyboard, so those also go by name.
    """
    model = f'ATTRS{{id/vendor}}=="{node.vendor:04x}", ATTRS{{id/product}}=="{node.product:04x}"'
    if min(node.vendor, node.product) <= 1 or node.bus not in _USB_AND_BLUETOOTH:
        name = _NOT_PLAIN.sub(b"?", node.raw_name).decode()
        model += f', ATTRS{{name}}=="{name}"'
    others = 'ENV{ID_INPUT_KEYBOARD}!="1", ENV{ID_INPUT_MOUSE}!="1"'
    return f'add the line SUBSYSTEM=="input", KERNEL=="event*", {model}, {others}, TAG+="uaccess" {_WHERE}'


def lights_advice(node: Description) -> str:
    """For its lights. They are not nodes, so `uaccess` does not reach them."""
    rule = (
        f'ACTION=="add", SUBSYSTEM=="leds", KERNELS=="*:{node.vendor:04X}:{node.product:04X}.*", '
        'RUN+="/bin/chmod -f a+w /sys%p/brightness /sys%p/multi_intensity"'
    )
    return f"add the line {rule} {_WHERE}"
