"""The X server's time stamps, on our clock."""

from math import isnan, nan

_WRAP = (1 << 32) / 1000
_PLAUSIBLE_AGE = 60.0


class ServerClock:
    """A local server counts the monotonic clock in milliseconds; a remote one counts anything. Both wrap."""

    def __init__(self) -> None:
        self._latest = 0.0
        self._offset = nan

    def convert(self, stamp: int, now: float) -> float:
        """When an event that has just been read happened: the end of its millisecond. It never runs backwards."""
        time = stamp / 1000 + self._offset
        if not 0.0 <= now - time < _PLAUSIBLE_AGE:
            time = self._convert_afresh(stamp / 1000, now)
        time += 0.001
        if time > self._latest:
            self._latest = time if time < now else now
        return self._latest

    def _convert_afresh(self, seconds: float, now: float) -> float:
        is_first = isnan(self._offset)
        age = (now - seconds - (0.0 if is_first else self._offset) + _WRAP / 2) % _WRAP - _WRAP / 2
        if age < 0 or (is_first and age > _PLAUSIBLE_AGE):
            age = 0.0  # no event has reached us faster than this one
        self._offset = now - age - seconds
        return now - age
