"""The kernel's event stream, decoded in bulk and cleaned of contact bounce. It is pure: bytes in, numbers out."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from mmap import mmap
from struct import Struct

from engine_plugin.sources.mapping.mapper import event_id
from .codes import EV_SYN, SYN_DROPPED, SYN_REPORT

_RECORD = Struct("@llIi")  # seconds, microseconds, the type and code read as one number, value
RECORD_BYTES = _RECORD.size
READ_BYTES = RECORD_BYTES * 512

REPORT, DROPPED = event_id(EV_SYN, SYN_REPORT), event_id(EV_SYN, SYN_DROPPED)


def every_event(data: bytes, with_ends: bool = False) -> tuple[list[tuple[float, int, int]], bool]:
    """Give each `(time, event, value)`, and whether the kernel dropped any. The report after a drop is partial.

    With `with_ends`, each whole report's `REPORT` is among them.
    """
    events = []
    dropped = skipping = False
    for seconds, microseconds, event, value in _RECORD.iter_unpack(_whole(data)):
        if event == REPORT and (skipping or not with_ends):
            skipping = False
        elif event == DROPPED:
            dropped = skipping = True
        elif not skipping:
            events.append((seconds + microseconds / 1e6, event, value))
    return events, dropped


def record_at(data: bytes | mmap, number: int) -> tuple[float, int]:
    """One record's time and event."""
    seconds, microseconds, event, _ = _RECORD.unpack_from(data, number * RECORD_BYTES)
    return seconds + microseconds / 1e6, event


def reports(data: bytes) -> list[bytes]:
    """Cut a stream after each report."""
    records = enumerate(_RECORD.iter_unpack(_whole(data)), start=1)
    ends = [number * RECORD_BYTES for number, (_, _, event, _) in records if event == REPORT]
    return [data[start:end] for start, end in pairwise([0, *ends, len(data)]) if start < end]


def last_values(data: bytes, axes: int) -> tuple[float, dict[int, int]]:
    """Give the last time, and the last value of each of up to `axes` events. `DROPPED` is among them if it matters."""
    size = len(data) - len(data) % RECORD_BYTES
    if not size:
        return 0.0, {}
    seconds, microseconds, _, _ = _RECORD.unpack_from(data, size - RECORD_BYTES)
    count = size // RECORD_BYTES
    for records in (axes + 1 if axes < count else count, count):  # the last report often has them all
        words = _events_and_values(records)(data, size - records * RECORD_BYTES)
        values = dict(zip(words[::2], words[1::2]))  # noqa: B905
        if len(values) > axes or records == count:
            break
    return seconds + microseconds / 1e6, values


@cache
def _events_and_values(records: int) -> Callable[[bytes, int], tuple[int, ...]]:
    return Struct("@" + f"{RECORD_BYTES - 8}xIi" * records).unpack_from


def _whole(data: bytes) -> bytes:
    return data[: len(data) - len(data) % RECORD_BYTES]


class Debouncer:
    """A filter that lets a key's change through at once, ignores it for a while, and then catches up with it."""

    def __init__(self, seconds: float) -> None:
        self.settling: dict[int, tuple[float, int, int]] = {}  # until when, the value let through, the latest
        self._seconds = seconds

    def admits(self, time: float, event: int, value: int) -> bool:
        """Whether a change counts. Call `settled` up to its time first."""
        if event in self.settling:
            self.settling[event] = (*self.settling[event][:2], value)
            return False
        self.settling[event] = (time + self._seconds, value, value)
        return True

    def settled(self, now: float) -> list[tuple[float, int, int]]:
        """The `(time, event, value)` of each key that ended its quiet time otherwise than it began it."""
        changes = []
        for event, (until, passed, latest) in list(self.settling.items()):
            if until > now:
                continue
            del self.settling[event]
            if latest != passed:
                changes.append((until, event, latest))
                if until + self._seconds > now:
                    self.settling[event] = (until + self._seconds, latest, latest)
        return sorted(changes)
