"""A second copy of a descriptor's events, for when its queue in the kernel overflows in a hitch.

A hitch may be one call that holds Python's lock, such as a garbage collection, and then no Python thread can run. So
the copy is made by one long call of C's `fread`, into memory that is given back once the original has been read.
"""

import mmap
import os
import signal
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from ctypes import CDLL, byref, c_char, c_int, c_size_t, c_void_p
from math import inf
from threading import Thread

from engine_plugin.components.common import logger
from . import requests
from .events import DROPPED, RECORD_BYTES, record_at

_RECORDS = 2_000_000  # four minutes of a 1 kHz gyro, after which it starts again
_TRIM_AFTER = 1 << 16  # bytes
_UNBUFFERED = 2
_CLOSE_WAIT = 1.0  # seconds


class _Buffer:
    def __init__(self) -> None:
        self.memory = mmap.mmap(-1, _RECORDS * RECORD_BYTES, mmap.MAP_PRIVATE)
        self.first = 0  # the records before this one have been given back

    def after(self, time: float) -> int:
        """The number of the first record that is later than a time, or is not yet written."""
        records = range(_RECORDS)
        return bisect_right(records, time, self.first, key=lambda number: record_at(self.memory, number)[0] or inf)


class Spool:
    """A second copy of a node's events, or of some of them. The original must be on the monotonic clock."""

    def __init__(self, path: str, events: Iterable[int] | None = None) -> None:
        self._buffer = _Buffer()
        descriptor = requests.open_to_read(path)
        try:
            if events:
                requests.queue_only(descriptor, events)
            requests.start_afresh(descriptor)
        except OSError:
            os.close(descriptor)
            raise
        self._descriptor = descriptor
        self._read_until, self._untrimmed = 0.0, 0
        self._libc = libc = CDLL(None)
        libc.fdopen.restype, libc.fread_unlocked.restype = c_void_p, c_size_t
        self._file = c_void_p(libc.fdopen(descriptor, b"r"))
        libc.setvbuf(self._file, None, c_int(_UNBUFFERED), c_size_t(0))
        os.set_blocking(descriptor, True)
        self._thread = Thread(target=self._copy, name="evdev spool", daemon=True)
        try:
            self._thread.start()
        except RuntimeError:
            libc.fclose(self._file)
            raise

    def mended(self, data: bytes) -> bytes:
        """Take each read of the original, and put in front of it whatever the kernel has dropped."""
        if not data:
            return data
        buffer, (began, event) = self._buffer, record_at(data, 0)
        lost = b""
        if event == DROPPED:
            lost = buffer.memory[buffer.after(self._read_until) * RECORD_BYTES : buffer.after(began) * RECORD_BYTES]
        self._read_until = record_at(data, len(data) // RECORD_BYTES - 1)[0]
        self._untrimmed += len(lost) + len(data)
        if self._untrimmed > _TRIM_AFTER:
            buffer.first, self._untrimmed = buffer.after(self._read_until), 0
            buffer.memory.madvise(mmap.MADV_DONTNEED, 0, buffer.first * RECORD_BYTES // mmap.PAGESIZE * mmap.PAGESIZE)
        return lost + data

    def close(self) -> None:
        """End the thread, and close the descriptor."""
        with suppress(OSError):  # it has been unplugged, which has the same effect
            requests.revoke(self._descriptor)
        self._thread.join(_CLOSE_WAIT)
        if not self._thread.is_alive():
            self._libc.fclose(self._file)

    def _copy(self) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # one would cut the call short
        while True:
            target = byref(c_char.from_buffer(self._buffer.memory))
            if self._libc.fread_unlocked(target, c_size_t(RECORD_BYTES), c_size_t(_RECORDS), self._file) < _RECORDS:
                return
            try:
                self._buffer = _Buffer()
            except OSError:  # the full one mends nothing more
                return


def open_spool(path: str, events: Iterable[int] | None = None) -> Spool | None:
    """None if there is no memory or thread for one, as under a limit. Then a long hitch has only the kernel's queue."""
    try:
        return Spool(path, events)
    except (OSError, MemoryError, RuntimeError) as error:
        logger.info("%s is read without a spool: %r", path, error)
        return None
