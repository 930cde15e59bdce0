"""Keeping a descriptor's events through a hitch that would overflow its queue in the kernel."""

from collections.abc import Callable
from threading import Lock
from time import monotonic

from engine_plugin.sources.evdev.events import A_DROP, RECORD_BYTES
from engine_plugin.sources.evdev.requests import read_waiting

_LATE = 0.02  # seconds without a read by the frame; a 1 kHz trigger fills the queue in 0.064
_MOST_BYTES = RECORD_BYTES * 8192


class Backlog:
    """The frame calls `take`, and a reader thread calls `save`. `is_due` says that there may be something to take."""

    def __init__(self, descriptor: int) -> None:
        self.is_due = False
        self._descriptor, self._lock = descriptor, Lock()
        self._saved, self._taken_at = b"", 0.0

    def take(self) -> bytes:
        """All the events that have come, in order."""
        with self._lock:
            data, self._saved = self._saved + read_waiting(self._descriptor), b""
            self.is_due, self._taken_at = False, monotonic()
        return data

    def save(self, wake_frame: Callable[[], None]) -> None:
        """Empty the kernel's queue, if the frame is late."""
        if monotonic() - self._taken_at > _LATE:
            with self._lock:
                self.is_due = True
                wake_frame()  # first, or a frame could find the queue empty and not look here
                saved = self._saved if len(self._saved) < _MOST_BYTES else A_DROP
                self._saved = saved + read_waiting(self._descriptor)
