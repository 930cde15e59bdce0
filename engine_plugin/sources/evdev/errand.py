"""Telling a device something, without waiting for it."""

from collections.abc import Callable
from typing import Any

_WAIT_FOR_REFUSAL = 0.001  # seconds


class Errand:
    """A driver can take its time, so calls run on a thread. A new one replaces any that is still waiting."""

    def __init__(self) -> None:
        self._thread: Any = None
        self._latest: Any = None

    def run(self, call: Callable[..., None], *arguments: object) -> bool:
        """Start a call. False if it failed at once."""
        try:
            if self._thread is None:
                from concurrent.futures import ThreadPoolExecutor

                self._thread = ThreadPoolExecutor(1, "evdev errand")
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
