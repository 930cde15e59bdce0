"""What every source that stands for a game's window has in common."""

from collections.abc import Callable

from engine_plugin.components.names.controls import Fact
from engine_plugin.components.records.device import KEYBOARD, POINTER, WINDOW, Battery
from engine_plugin.components.records.observation import DETACH, STATE, Kind, Observation
from engine_plugin.systems.platform.source import BaseSource
from engine_plugin.systems.platform.source_set import DRAIN_LIMIT

_LONGEST_BACKLOG = 16 * DRAIN_LIMIT


class WindowSource(BaseSource):
    """A keyboard, a pointer and a window. The plugin sets `claims_escape`."""

    def __init__(self) -> None:
        super().__init__()
        self.claims_escape: Callable[[], bool] = lambda: False
        self.latest = 0.0  # the host's last stamp, which stands in for an event that has none

    @property
    def has_backlog(self) -> bool:
        """Whether anything is waiting for a frame."""
        return bool(self._queue)

    def open_window(self, size: tuple[int, int], *, y_down: bool) -> None:
        """Announce the window and its devices."""
        self._attached = dict.fromkeys((KEYBOARD, POINTER), Battery())
        self.emit(POINTER, STATE, Fact.Y_DOWN, y_down, self.latest)
        self.tell(Fact.OPEN, True)
        self.tell(Fact.SIZE, tuple(size))

    def tell(self, fact: Fact, value: object) -> None:
        """Report a fact about the window."""
        self.emit(WINDOW, STATE, fact, value, self.latest)

    def bound_backlog(self) -> None:
        """Forget all but the facts once far too much has queued, as it does in a game that stops calling `process`."""
        if len(self._queue) > _LONGEST_BACKLOG:
            kept = {(each.kind, each.control): each for each in self._queue if each.kind in (STATE, Kind.CLOSE)}
            ends = [Observation(self._queue[0].time, device, DETACH) for device in (KEYBOARD, POINTER)]
            self._queue[:] = [*ends, *kept.values()]
