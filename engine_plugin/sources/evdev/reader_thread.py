"""A thread that reads one descriptor, so that the frame need not."""

import os
import select
from collections.abc import Callable
from threading import Thread
from time import sleep

from engine_plugin.systems.logger import log


class ReaderThread:
    """Calls `read` when there is news, and then rests, so that one call takes several reports."""

    def __init__(self, descriptor: int, read: Callable[[], None], rest: float) -> None:
        self._descriptor, self._read, self._rest = descriptor, read, rest
        self._stop, self._waiting = os.eventfd(0), select.poll()
        for each in (self._stop, descriptor):
            self._waiting.register(each, select.POLLIN)
        self._thread = Thread(target=self._run, name="evdev reader", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """End it. Call this before closing the descriptor."""
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        os.close(self._stop)

    def _run(self) -> None:
        try:
            while self._waiting.poll() == [(self._descriptor, select.POLLIN)]:  # and not stopped, or unplugged
                self._read()
                sleep(self._rest)
        except OSError as error:
            log.debug("a reader thread has stopped: %r", error)
