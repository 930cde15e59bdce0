"""The log: edges in order, kept for as long as some view has yet to show them."""

from bisect import bisect_left
from math import inf, nextafter
from typing import Any

from engine_plugin.components.history.edges import NOTHING, PRESSED, Edge, EdgeKind, Holder, T, Track
from engine_plugin.components.history.view import View, by_position

_SPARE_EDGES = 256  # how many may pile up between trims
HISTORY = 8  # how many of a track's edges are kept from before a view, for buffered presses and recordings


class Log:
    """All the devices write to one log, and each `Actions` has its own. `views` are those that read it."""

    __slots__ = ("edges", "position", "trim_at", "views")

    def __init__(self, *views: View) -> None:
        self.edges: list[Edge[Any]] = []
        self.views = views
        self.position = -inf
        self.trim_at = _SPARE_EDGES

    def mark(self, time: float) -> float:
        """Take a position that is after all others, and as near to a time as that allows."""
        self.position = time if time > self.position else nextafter(self.position, inf)
        return self.position

    def add(
        self,
        track: Track[T],
        time: float,
        kind: EdgeKind,
        value: T | None = None,
        down: bool = False,
        began: Edge[T] | None = None,
        holder: Holder | None = None,
        position: float | None = None,
    ) -> Edge[T]:
        """Make a track's newest edge. An action's edge is given the `position` of what caused it."""
        edge: Edge[T] = Edge()
        edge.position = self.mark(time) if position is None else position
        edge.track, edge.time, edge.kind = track, time, kind
        edge.value, edge.down, edge.began = value, down, began
        edge.holder, edge.missed_by, edge.previous = holder, (), track.last
        track.last = edge
        self.edges.append(edge)
        return edge

    def between(self, start: float, end: float) -> list[Edge[Any]]:
        """The edges from `start` up to but not including `end`."""
        return _between(self.edges, start, end)

    def trim(self) -> None:
        """Drop what no view needs any more. Call it once there are more edges than `trim_at`."""
        ranges = {each for view in self.views for each in view.ranges()}
        for track in {edge.track for edge in self.edges}:
            self._trim_track(track, ranges)
        needed = {edge for start, end in ranges for edge in self.between(start, end)}
        self.edges = [edge for edge in self.edges if edge in needed]
        self.trim_at = 2 * len(self.edges) + _SPARE_EDGES

    def _trim_track(self, track: Track[Any], ranges: set[tuple[float, float]]) -> None:
        chain = history_of(track)
        needed = {edge for start, end in ranges for edge in _between(chain, start, end, earlier=HISTORY)}
        for view in self.views:
            if view.gaps:  # a timer that fires during a pause is shown after it
                fired = (edge for edge in _between(chain, view.start, inf) if edge.holder and edge.holder.timed)
                needed.update(edge for edge in fired if edge.kind is PRESSED and not edge.began and view.saw(edge))
        previous = NOTHING
        for edge in chain:
            edge.previous, previous = (previous, edge) if edge in needed else (NOTHING, previous)


def history_of(track: Track[T]) -> list[Edge[T]]:
    """The edges that a track still has, oldest first."""
    chain, edge = [], track.last
    while edge is not NOTHING:
        chain.append(edge)
        edge = edge.previous
    return chain[::-1]


def _between(edges: list[Edge[T]], start: float, end: float, earlier: int = 0) -> list[Edge[T]]:
    first = max(0, bisect_left(edges, start, key=by_position) - earlier)
    return edges[first : bisect_left(edges, end, key=by_position)]
