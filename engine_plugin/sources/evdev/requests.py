"""The requests that an open node answers. python-evdev lacks half of them, and is slow to import for the rest."""

import os
from collections.abc import Iterable
from contextlib import suppress
from ctypes import addressof, c_ulong, sizeof
from fcntl import ioctl
from struct import Struct, pack
from time import CLOCK_MONOTONIC

from engine_plugin.sources.evdev.codes import KEY_CNT
from engine_plugin.sources.mapping.inputs import AxisRange

_WORD_BITS = 8 * sizeof(c_ulong)
_Bits = c_ulong * (KEY_CNT // _WORD_BITS)
_ABSINFO = Struct("@6i")
_READS, _WRITES = 0x80004500, 0x40004500
_EVIOCGKEY, _EVIOCGSW = (_READS | sizeof(_Bits) << 16 | number for number in (0x18, 0x1B))
_EVIOCGABS = _READS | _ABSINFO.size << 16 | 0x40
_EVIOCSMASK, _EVIOCSCLOCKID = _WRITES | 16 << 16 | 0x93, _WRITES | 4 << 16 | 0xA0


def open_for_rumble_if_allowed(path: str) -> int:
    """Open a node to read without waiting, and to write too where that is permitted."""
    with suppress(OSError):
        return os.open(path, os.O_RDWR | os.O_NONBLOCK)
    return os.open(path, os.O_RDONLY | os.O_NONBLOCK)


def axis_range(descriptor: int, code: int) -> AxisRange:
    """An axis's range and its present value."""
    return AxisRange(*_ABSINFO.unpack(ioctl(descriptor, _EVIOCGABS + code, bytes(_ABSINFO.size))))


def keys_down(descriptor: int) -> set[int]:
    """The keys and buttons that are down."""
    return _set_bits(descriptor, _EVIOCGKEY)


def switches_on(descriptor: int) -> set[int]:
    """The switches that are on."""
    return _set_bits(descriptor, _EVIOCGSW)


def mask(descriptor: int, kind: int, codes: Iterable[int]) -> None:
    """Have only these codes of a type queued. For the type `EV_SYN`, the codes are types."""
    words = _Bits()
    for code in codes:
        words[code // _WORD_BITS] |= 1 << code % _WORD_BITS
    ioctl(descriptor, _EVIOCSMASK, pack("@IIQ", kind, sizeof(words), addressof(words)))


def use_monotonic_stamps(descriptor: int) -> None:
    """Switch from the wall clock. This marks a queue that has events as dropped."""
    ioctl(descriptor, _EVIOCSCLOCKID, pack("@i", CLOCK_MONOTONIC))


def _set_bits(descriptor: int, request: int) -> set[int]:
    words = _Bits()
    ioctl(descriptor, request, words)
    return {code for code in range(KEY_CNT) if words[code // _WORD_BITS] >> code % _WORD_BITS & 1}
