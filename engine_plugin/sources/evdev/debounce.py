"""Removing contact bounce without delaying the first press."""


class Debouncer:
    """Lets a key's change through at once, then ignores it for a while, then catches up with where it ended."""

    def __init__(self, seconds: float) -> None:
        self.settling: dict[int, tuple[float, int, int]] = {}  # until when, the value let through, the latest
        self._seconds = seconds

    def admits(self, time: float, event: int, value: int) -> bool:
        """Whether a change counts. Call `settled` up to its time first."""
        if event in self.settling:
            self.settling[event] = (*self.settling[event][:2], value)
            return False
        self.settling[event] = (time + self._seconds, value, value)
        return True

    def settled(self, now: float) -> list[tuple[float, int, int]]:
        """The `(time, event, value)` of each key that ended its quiet time otherwise than it began it."""
        changes = []
        for event, (until, passed, latest) in list(self.settling.items()):
            if until > now:
                continue
            del self.settling[event]
            if latest != passed:
                changes.append((until, event, latest))
                if until + self._seconds > now:
                    self.settling[event] = (until + self._seconds, latest, latest)
        return sorted(changes)
