"""A thread for descriptors whose queues in the kernel cannot wait for a slow frame."""

import os
import select
from collections.abc import Callable, Iterable
from threading import Thread
from time import monotonic, sleep

from engine_plugin.systems.logger import log


class ReaderThread:
    """Calls `read` for each descriptor that has news, and then rests, so that one call takes several reports."""

    def __init__(self, descriptors: Iterable[int], read: Callable[[int], None], period: float) -> None:
        self._read, self._period = read, period
        self._stop, self._waiting = os.eventfd(0), select.poll()
        for descriptor in (self._stop, *descriptors):
            self._waiting.register(descriptor, select.POLLIN)
        self._thread = Thread(target=self._run, name="evdev reader", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """End it. Call this before closing the descriptors."""
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        os.close(self._stop)

    def _run(self) -> None:
        began = 0.0
        while True:
            ready = dict(self._waiting.poll())
            if self._stop in ready or any(flags != select.POLLIN for flags in ready.values()):  # or it is unplugged
                return
            try:
                for descriptor in ready:
                    self._read(descriptor)
            except OSError as error:
                log.debug("a reader thread has stopped: %r", error)
                return
            # While the game keeps Python busy, each call above waits its turn, and that is rest enough.
            if (rest := began + self._period - monotonic()) > 0:
                sleep(rest)
            began = monotonic()
