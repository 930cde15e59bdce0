"""Where the pointer has been, which is what tells a click from a drag."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import hypot, inf
from typing import Any, Generic, Protocol, TypeVar

from engine_plugin.components.common.vectors import ZERO, Pair
from engine_plugin.components.history.edges import NOTHING, PRESSED, RELEASED, AnyEdge, Track, by_position

DRAG_PIXELS, DOUBLE_CLICK_PIXELS = 10, 5  # of the window's


class Waypoint(Protocol):
    """A `position` in the log, and a `value` that starts with the x and y at which the pointer then arrived."""

    @property
    def position(self) -> float: ...

    @property
    def value(self) -> Any: ...


W = TypeVar("W", bound=Waypoint, covariant=True)


def made_at(press: AnyEdge) -> float:
    """The position at which the player made a press. An action's own comes later if it waits, as a `tap` does."""
    is_a_repeat = press.kind is PRESSED and press.began
    causes = press.binding.causes if press.binding and not is_a_repeat else ()
    return next((cause.position for cause in reversed(causes) if cause.kind is not RELEASED), press.position)


class Path(Generic[W]):
    """The waypoints that are still known, oldest first. `pixels` is how many of the window's each x and y is."""

    def __init__(self, waypoints: Sequence[W], pixels: Pair) -> None:
        self._waypoints, self.pixels = waypoints, pixels

    def at(self, position: float) -> Pair:
        """Where the pointer was at a position in the log."""
        count = bisect_right(self._waypoints, position, key=by_position)
        return self._waypoints[count - 1].value[:2] if count else ZERO

    def first_stray(self, start: float, end: float) -> W | None:
        """The waypoint at which a press at one position became a drag, if it did by another."""
        (x, y), (across, along), waypoints = self.at(start), self.pixels, self._waypoints
        for number in range(bisect_right(waypoints, start, key=by_position), len(waypoints)):
            waypoint = waypoints[number]
            if waypoint.position > end:
                break
            if hypot((waypoint.value[0] - x) * across, (waypoint.value[1] - y) * along) > DRAG_PIXELS:
                return waypoint
        return None

    def are_near(self, first: float, second: float) -> bool:
        """Whether presses at two positions were made close enough together for a double click."""
        (x, y), (other_x, other_y) = self.at(first), self.at(second)
        return hypot((other_x - x) * self.pixels[0], (other_y - y) * self.pixels[1]) <= DOUBLE_CLICK_PIXELS

    def needed_for(self, tracks: Iterable[Track[Any, Any]], starts: Collection[float]) -> Iterator[W]:
        """What must outlast a trim, for views that start here: where earlier presses were made, and became drags."""
        lasts = {track.before(start) for track in tracks if track.last is not NOTHING for start in starts}
        for last in lasts - {NOTHING}:
            for edge in (last, (last.began or last).previous) if last.down else (last,):
                yield from self._marks_of(edge)

    def _marks_of(self, edge: AnyEdge) -> Iterator[W]:
        start = made_at(edge.began or edge)
        if count := bisect_right(self._waypoints, start, key=by_position):
            yield self._waypoints[count - 1]
        if edge is not NOTHING and (stray := self.first_stray(start, inf if edge.down else edge.position)):
            yield stray
