"""Talking to a device on a thread, so that the frame never waits for its driver."""

import os
import select
from collections.abc import Callable
from threading import Thread
from time import sleep
from typing import Any

from engine_plugin.components.common import logger

_WAIT_FOR_REFUSAL = 0.001  # seconds


class BackgroundCall:
    """A call to a driver, which can take its time and so runs on a thread. A new one replaces any that is waiting."""

    def __init__(self) -> None:
        self._thread: Any = None
        self._latest: Any = None

    def run(self, call: Callable[..., None], *arguments: object) -> bool:
        """Start a call. False if it failed at once."""
        try:
            if self._thread is None:
                from concurrent.futures import ThreadPoolExecutor

                self._thread = ThreadPoolExecutor(1, "evdev background")
            if self._latest:
                self._latest.cancel()
            self._latest = self._thread.submit(call, *arguments)
        except RuntimeError:  # Python is exiting
            return False
        try:
            return self._latest.exception(_WAIT_FOR_REFUSAL) is None
        except TimeoutError:
            return True

    def close(self) -> None:
        """Wait for the last call."""
        if self._thread:
            self._thread.shutdown()


class ReaderThread:
    """A thread that calls `read` when there is news, and then rests, so that one call takes several reports."""

    def __init__(self, descriptor: int, read: Callable[[], None], rest: float) -> None:
        self._descriptor, self._read, self._rest = descriptor, read, rest
        self._stop, self._waiting = os.eventfd(0), select.poll()
        for watched in (self._stop, descriptor):
            self._waiting.register(watched, select.POLLIN)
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
            logger.debug("a reader thread has stopped: %r", error)
