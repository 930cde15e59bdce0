"""One system call that says which of all the sources' descriptors have news."""

import select
from collections.abc import Callable
from typing import Any

from engine_plugin.systems.platform.clock import fine_clock
from engine_plugin.systems.platform.sleeper import Sleeper


class Reader:
    """What to call when a descriptor is readable, and what to call if that raises."""

    __slots__ = ("fail", "read")

    def __init__(self, read: Callable[[], None], fail: Callable[[Exception], None]) -> None:
        self.read, self.fail = read, fail


class Poller:
    """`checked_at` and `checked_before` are the default clock's times of its last two checks.

    `due` has the sources that want a call in the next frame although no descriptor says so. Any thread may add one.
    `is_pumped` says that the host has looked for events since the sources were last read.
    """

    __slots__ = ("_poll", "checked_at", "checked_before", "due", "is_pumped", "readers", "sleeper", "want_every_sample")

    def __init__(self) -> None:
        self.readers: dict[int, Reader] = {}
        self.due: set[object] = set()
        self.is_pumped = False
        self.want_every_sample: set[object] = set()  # those who need more than a stick's last report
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
