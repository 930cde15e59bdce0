"""One system call that says which of all the sources' descriptors have news."""

import select
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple


class Reader(NamedTuple):
    """What to call when a descriptor is readable, and what to call if that raises."""

    read: Callable[[], None]
    fail: Callable[[Exception], None]


class Poller:
    """`checked_at` is the monotonic time of the latest check, and `waited` the seconds from the one before to it."""

    __slots__ = ("_poll", "checked_at", "readers", "waited")

    def __init__(self) -> None:
        self.readers: dict[int, Reader] = {}
        self.checked_at, self.waited = monotonic(), 0.0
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
        now = monotonic()
        self.checked_at, self.waited = now, now - self.checked_at
        ready = self._poll.poll(0)
        for descriptor, _ in ready:
            if reader := self.readers.get(descriptor):  # an earlier reader may have dropped it
                try:
                    reader.read()
                except Exception as error:
                    reader.fail(error)
        return bool(ready)
