"""Looking at all the sources' descriptors in one system call, and sleeping until one has news."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import get_ident
from typing import Any, NamedTuple
from weakref import finalize

# Windows' monotonic clock ticks only every 15.6 ms before Python 3.13. Elsewhere X11 and evdev stamp on that one.
fine_clock = time.perf_counter if sys.platform == "win32" else time.monotonic
_LONGEST_SLEEP = 60.0  # seconds
_NAP = 0.004  # seconds; Windows cannot wait for a pipe


class Sleeper:
    """A sleep that a descriptor or another thread can end. Its pipe is made only when a game first waits."""

    def __init__(self) -> None:
        self._pipe: tuple[int, int] | None = None
        self._sleeper = 0

    def sleep(self, seconds: float, descriptors: Iterable[int]) -> None:
        """It may end early, as the first does at once, in case a thread had news before there was a pipe."""
        if not hasattr(select, "poll"):
            time.sleep(min(seconds, _NAP))
        elif self._pipe is None:
            self._sleeper, pipe = get_ident(), os.pipe()
            for end in pipe:
                os.set_blocking(end, False)
                finalize(self, os.close, end)
            self._pipe = pipe
        else:
            waiting = select.poll()
            for descriptor in (self._pipe[0], *descriptors):
                waiting.register(descriptor, select.POLLIN)
            if self._pipe[0] in dict(waiting.poll(min(seconds, _LONGEST_SLEEP) * 1000)):
                os.read(self._pipe[0], 1 << 16)

    def wake(self) -> None:
        """From another thread, end the sleep, or else the next one."""
        if self._pipe and get_ident() != self._sleeper:
            with suppress(BlockingIOError):
                os.write(self._pipe[1], b"!")


class Reader(NamedTuple):
    """What to call when a descriptor is readable, and what to call if that raises."""

    read: Callable[[], None]
    fail: Callable[[Exception], None]


class Poller:
    """The descriptors to read. `checked_at` and `checked_before` are the default clock's times of its last two checks.

    `due` has the sources that want a call in the next frame although no descriptor says so. Any thread may add one.
    """

    __slots__ = ("_poll", "checked_at", "checked_before", "due", "readers", "sleeper")

    def __init__(self) -> None:
        self.readers: dict[int, Reader] = {}
        self.due: set[object] = set()
        self.sleeper = Sleeper()
        self.checked_at = self.checked_before = fine_clock()
        self._poll: Any = None  # Windows has none, and has no source that needs it

    def watch(self, descriptor: int, reader: Reader) -> None:
        """Read a descriptor whenever it has news."""
        self._poll = self._poll or select.poll()
        self._poll.register(descriptor, select.POLLIN)
        self.readers[descriptor] = reader

    def forget(self, descriptor: int) -> None:
        """Stop reading a descriptor. Nothing happens if it is not watched."""
        if self.readers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def check(self) -> bool:
        """Read each descriptor that has news, and say whether any had. It never waits."""
        self.checked_before, self.checked_at = self.checked_at, fine_clock()
        ready = self._poll.poll(0)
        if not ready:
            return False
        for descriptor, _ in ready:
            if descriptor in self.readers:  # an earlier reader may have dropped it
                reader = self.readers[descriptor]
                try:
                    reader.read()
                except Exception as error:
                    reader.fail(error)
        return True
