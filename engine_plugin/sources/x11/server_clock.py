"""The X server's time stamps, on our clock."""

_WRAP = 1 << 32
_PLAUSIBLE_AGE = 60_000


class ServerClock:
    """A local server counts the monotonic clock in milliseconds; a remote one counts anything. Both wrap."""

    def __init__(self) -> None:
        self._offset: int | None = None

    def convert(self, stamp: int, now: float) -> float:
        """When an event happened, given that it was read at `now`."""
        milliseconds = int(now * 1000)
        age = (milliseconds - stamp - (self._offset or 0) + _WRAP // 2) % _WRAP - _WRAP // 2
        if age < 0 or (self._offset is None and age > _PLAUSIBLE_AGE):
            self._offset, age = (self._offset or 0) + age, 0  # no event has reached us faster than this one
        elif self._offset is None:
            self._offset = 0
        return (milliseconds - age) / 1000
