"""A sleep that a descriptor or another thread can end."""

import os
import select
import time
from collections.abc import Iterable
from contextlib import suppress
from threading import get_ident
from weakref import finalize

_LONGEST_SLEEP = 60.0  # seconds
_NAP = 0.004  # seconds; Windows cannot wait for a pipe


class Sleeper:
    """Its pipe is made at the first sleep, so a game that never waits has none."""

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
