"""Ending a rumble on time. SDL does that only in its own update, which a hitch holds up."""

from collections.abc import Callable
from threading import Condition, Thread

from engine_plugin.systems.platform.poller import fine_clock


class RumbleTimer:
    """One pad's motors, and a thread that stops them. `write` takes the two levels and the seconds."""

    def __init__(self, write: Callable[[float, float, float], bool]) -> None:
        self._write, self._changed, self._is_open = write, Condition(), True
        self._end: float | None = None
        Thread(target=self._run, name="SDL rumble", daemon=True).start()

    def play(self, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, and say whether that was done."""
        with self._changed:
            is_done = self._write(low, high, seconds)
            self._end = fine_clock() + seconds if is_done and seconds else None
            self._changed.notify()
        return is_done

    def close(self) -> None:
        """It writes nothing more."""
        with self._changed:
            self._is_open = False
            self._changed.notify()

    def _run(self) -> None:
        with self._changed:
            while self._is_open:
                if self._end is not None and self._end <= fine_clock():
                    self._end = None
                    self._write(0.0, 0.0, 0.0)
                self._changed.wait(None if self._end is None else self._end - fine_clock())
