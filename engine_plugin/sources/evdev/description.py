"""What the kernel says about a node. It comes from sysfs, so no keyboard is ever opened to find out what it is."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from struct import calcsize, pack

from engine_plugin.components.devices.device import printable
from engine_plugin.sources.evdev import codes

SYSFS = Path("/sys/class/input")
_WORD_BITS = calcsize("L") * 8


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
    keys, axes, relative, switches, effects, properties = (
        _codes(fields.get(name, "")) for name in ("KEY", "ABS", "REL", "SW", "FF", "PROP")
    )
    serial, port = (printable(fields.get(name, "").strip('"')) for name in ("UNIQ", "PHYS"))
    name = (folder / "name").read_bytes().removesuffix(b"\n")
    return Description(
        name,
        bus,
        vendor,
        product,
        version,
        keys,
        axes,
        relative,
        switches,
        effects,
        properties,
        serial,
        port,
        str(folder),
        str((folder / "device").resolve()) if (folder / "device").exists() else "",
    )


def _codes(bitmap: str) -> frozenset[int]:
    words = [int(word, 16) for word in reversed(bitmap.split())]
    return frozenset(
        place * _WORD_BITS + bit
        for place, word in enumerate(words)
        for bit in range(word.bit_length())
        if word >> bit & 1
    )


def _crc16(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xA001 if crc & 1 else 0)
    return crc
