"""The log: edges in order, kept for as long as some view has yet to show them."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from math import inf, nextafter
from typing import Any, Generic

from .edges import CANCELLED, NOTHING, PRESSED, RELEASED, ActiveBinding, Edge, EdgeKind, Owner, T, Track, by_position
from .view import View

_SPARE_EDGES = 256  # how many may pile up between trims
_EARLIER_EDGES = 8  # how many of a track's edges are kept from before a view, for its state and for recordings


class Log(Generic[Owner]):
    """A list of edges. All the devices write to one, and each `Actions` has its own. `views` are those that read it."""

    __slots__ = ("edges", "position", "trim_at", "views")

    def __init__(self, views: Iterable[View] = ()) -> None:
        self.edges: list[Edge[Owner, Any]] = []
        self.views = set(views)
        self.position = -inf
        self.trim_at = _SPARE_EDGES

    def __del__(self) -> None:
        for edge in self.edges:  # or each edge would free the one before it, which can overflow the stack
            edge.previous = NOTHING

    def mark(self, time: float) -> float:
        """Take a position that is after all others, and as near to a time as that allows."""
        self.position = time if time > self.position else nextafter(self.position, inf)
        return self.position

    def add(
        self,
        track: Track[Owner, T],
        time: float,
        kind: EdgeKind,
        value: T | None = None,
        down: bool = False,
        began: Edge[Owner, T] | None = None,
        binding: ActiveBinding | None = None,
        position: float | None = None,
    ) -> Edge[Owner, T]:
        """Make a track's newest edge. An action's edge is given the `position` of what caused it."""
        edge: Edge[Owner, T] = Edge()
        edge.position = self.mark(time) if position is None else position
        edge.track, edge.time, edge.kind = track, time, kind
        edge.value, edge.down, edge.began = value, down, began
        edge.binding, edge.missed_by, edge.taken_by_ui = binding, (), False
        edge.maker = None
        edge.previous, track.last = track.last, edge
        self.edges.append(edge)
        return edge

    def between(self, start: float, end: float) -> list[Edge[Owner, Any]]:
        """The edges from `start` up to but not including `end`."""
        return _between(self.edges, start, end)

    def button_edges(self, view: View, owner: Owner, buttons: Iterable[Track[Owner, Any]]) -> list[Edge[Owner, Any]]:
        """Every press, release and cancel that a view shows of one owner's buttons, in order."""
        if not view.missed.skips:  # which can cancel a button that has no edge in the log
            buttons = (edge.track for edge in self.between(view.start, view.end) if edge.track.owner is owner)
        edges = (edge for track in dict.fromkeys(buttons) for edge in view.edges(track))
        return self.in_order(view, [edge for edge in edges if edge.kind in (PRESSED, RELEASED, CANCELLED)])

    def in_order(self, view: View, edges: list[Edge[Owner, Any]]) -> list[Edge[Owner, Any]]:
        """Some of a view's edges as they were made. Those of one cause share a position."""
        if len(edges) < 2:
            return edges
        order = {edge: place for place, edge in enumerate(self.between(view.start, view.end))}
        return sorted(edges, key=lambda edge: (edge.position, order.get(edge, -1)))

    def trim(self, also_keep: Collection[Edge[Owner, Any]] = ()) -> None:
        """Drop what no view needs any more. Call it once there are more edges than `trim_at`."""
        ranges, kept = {shown for view in self.views for shown in view.ranges()}, set(also_keep)
        for track in {edge.track for edge in self.edges}:
            history, previous = track.history(), NOTHING
            kept.update(edge for start, end in ranges for edge in _between(history, start, end, _EARLIER_EDGES))
            for edge in history:
                edge.previous, previous = (previous, edge) if edge in kept else (NOTHING, previous)
        needed = {edge for start, end in ranges for edge in self.between(start, end)}
        self.edges = [edge for edge in self.edges if edge in needed]
        self.trim_at = 2 * (len(self.edges) + len(also_keep)) + _SPARE_EDGES


def _between(edges: list[Edge[Owner, T]], start: float, end: float, earlier: int = 0) -> list[Edge[Owner, T]]:
    first = max(0, bisect_left(edges, start, key=by_position) - earlier)
    return edges[first : bisect_left(edges, end, key=by_position)]
