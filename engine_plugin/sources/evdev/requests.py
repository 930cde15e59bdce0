"""The requests that an open node answers. python-evdev lacks half of them, and is slow to import for the rest."""

import errno
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from ctypes import addressof, c_ulong, sizeof
from fcntl import ioctl
from struct import Struct, pack
from time import CLOCK_MONOTONIC

from engine_plugin.sources.mapping.mapper import AxisRange, type_and_code
from .codes import EV_ABS, EV_KEY, EV_SW, EV_SYN, KEY_CNT
from .events import READ_BYTES

_WORD_BITS = 8 * sizeof(c_ulong)
_Bits = c_ulong * (KEY_CNT // _WORD_BITS)
_ABSINFO = Struct("@6i")
_READS, _WRITES = 0x80004500, 0x40004500
_EVIOCGKEY, _EVIOCGSW = (_READS | sizeof(_Bits) << 16 | number for number in (0x18, 0x1B))
_EVIOCGABS = _READS | _ABSINFO.size << 16 | 0x40
_EVIOCREVOKE = _WRITES | 4 << 16 | 0x91
_EVIOCGMTSLOTS = _READS | 0x0A  # without its size
_UNKNOWN_REQUEST = (errno.EINVAL, errno.ENOTTY, errno.ENOSYS)
_EVIOCSMASK, _EVIOCSCLOCKID = _WRITES | 16 << 16 | 0x93, _WRITES | 4 << 16 | 0xA0


def open_for_rumble_if_allowed(path: str) -> int:
    """Open a node to read without waiting, and to write too where that is permitted."""
    with suppress(OSError):
        return os.open(path, os.O_RDWR | os.O_NONBLOCK)
    return open_to_read(path)


def open_to_read(path: str) -> int:
    """Open a node to read without waiting."""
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


def slot_values(descriptor: int, code: int, slots: int) -> tuple[int, ...]:
    """One multitouch axis's value in each slot."""
    layout = Struct(f"@{1 + slots}i")
    return layout.unpack(ioctl(descriptor, _EVIOCGMTSLOTS | layout.size << 16, layout.pack(code, *[0] * slots)))[1:]


def queue_only(descriptor: int, events: Iterable[int]) -> bool:
    """Mask out all other events. False if the kernel cannot, as before Linux 4.4."""
    wanted = [type_and_code(event) for event in events]
    kinds = {EV_SYN, *(kind for kind, _ in wanted)}  # which are the codes of EV_SYN's mask
    if not _if_known(lambda: _mask(descriptor, EV_SYN, kinds)):
        return False
    for masked in (EV_KEY, EV_ABS, EV_SW):
        _mask(descriptor, masked, {code for kind, code in wanted if kind == masked})
    return True


def start_afresh(descriptor: int) -> bool:
    """Empty its queue, and switch its stamps from the wall clock. False if the kernel cannot, as before Linux 3.4."""
    read_waiting(descriptor)  # or the switch would mark the queue as dropped
    return _if_known(lambda: ioctl(descriptor, _EVIOCSCLOCKID, pack("@i", CLOCK_MONOTONIC)))


def revoke(descriptor: int) -> None:
    """Make it useless, which ends a read that is waiting."""
    ioctl(descriptor, _EVIOCREVOKE, 0)


def read_waiting(descriptor: int) -> bytes:
    """The events in its queue, which may be none."""
    try:
        return os.read(descriptor, READ_BYTES)
    except BlockingIOError:
        return b""


def _if_known(request: Callable[[], object]) -> bool:
    try:
        request()
    except OSError as error:
        if error.errno not in _UNKNOWN_REQUEST:
            raise
        return False
    return True


def _mask(descriptor: int, kind: int, codes: Iterable[int]) -> None:
    words = _Bits()
    for code in codes:
        words[code // _WORD_BITS] |= 1 << code % _WORD_BITS
    ioctl(descriptor, _EVIOCSMASK, pack("@IIQ", kind, sizeof(words), addressof(words)))


def _set_bits(descriptor: int, request: int) -> set[int]:
    words = _Bits()
    ioctl(descriptor, request, words)
    return {code for code in range(KEY_CNT) if words[code // _WORD_BITS] >> code % _WORD_BITS & 1}
