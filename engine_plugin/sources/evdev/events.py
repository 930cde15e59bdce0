"""The kernel's event stream, decoded in bulk. It is pure: bytes in, numbers out."""

import sys
from struct import Struct

EV_SYN, EV_KEY, EV_ABS, EV_SW = 0, 1, 3, 5

_RECORD = Struct("@llIi")  # seconds, microseconds, the type and code read as one number, value
_TYPE_AND_CODE = Struct("@HH")
RECORD_BYTES = _RECORD.size
_WORDS = RECORD_BYTES // 4


def event_id(kind: int, code: int) -> int:
    """One number for an event's type and code, as the two lie in memory."""
    return int.from_bytes(_TYPE_AND_CODE.pack(kind, code), sys.byteorder)


def type_and_code(event: int) -> tuple[int, ...]:
    """The reverse of `event_id`."""
    return _TYPE_AND_CODE.unpack(event.to_bytes(4, sys.byteorder))


REPORT, DROPPED = event_id(EV_SYN, 0), event_id(EV_SYN, 3)


def every_event(data: bytes) -> tuple[list[tuple[float, int, int]], bool]:
    """Give each `(time, event, value)`, and whether the kernel dropped any. The report after a drop is partial."""
    events = []
    dropped = skipping = False
    for seconds, microseconds, event, value in _RECORD.iter_unpack(_whole(data)):
        if event == REPORT:
            skipping = False
        elif event == DROPPED:
            dropped = skipping = True
        elif not skipping:
            events.append((seconds + microseconds / 1e6, event, value))
    return events, dropped


def last_values(data: bytes, axes: int) -> tuple[float, dict[int, int]]:
    """Give the last time, and the last value of each of up to `axes` events. `DROPPED` is among them if it matters."""
    data = _whole(data)
    if not data:
        return 0.0, {}
    seconds, microseconds, _, _ = _RECORD.unpack_from(data, len(data) - RECORD_BYTES)
    for part in (data[-RECORD_BYTES * (axes + 1) :], data):  # the last report often has them all
        words = memoryview(part).cast("i").tolist()
        values = dict(zip(words[_WORDS - 2 :: _WORDS], words[_WORDS - 1 :: _WORDS]))  # noqa: B905
        if len(values) > axes:
            break
    return seconds + microseconds / 1e6, values


def _whole(data: bytes) -> bytes:
    return data[: len(data) - len(data) % RECORD_BYTES]
