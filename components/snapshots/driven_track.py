"""One driven action. It never changes, so all the copies of an `Actions` can share it."""

from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from engine_plugin.components.actions.track import ActionTrack, AnyPush, Holders, Point
from engine_plugin.components.common.vectors import Vec2, Way, as_vec2
from engine_plugin.components.history.edges import NOTHING, Edge, EdgeKind
from engine_plugin.components.snapshots.reading import STILL, Pair, Reading

if TYPE_CHECKING:
    from engine_plugin.components.snapshots.driven import DrivenState

AT_REST = Reading("")


class Mark(NamedTuple):
    """An edge as plain data. `began` is the first of its hold, if it is not that itself."""

    position: float
    time: float
    kind: EdgeKind
    down: bool
    began: "Mark | None"
    way: Way | None  # of a grid's press


class DrivenTrack(ActionTrack):
    """Its edges are made from its `marks` when they are first read. Its amounts are in the tick's snapshot."""

    __slots__ = ("marks", "parting")

    def __init__(self, action: str, marks: tuple[Mark, ...] = (), parting: Pair = STILL) -> None:
        self.control, self.marks, self.parting = action, marks, parting
        self.is_analog = self.has_distances = True

    def __reduce__(self) -> tuple[Any, ...]:
        return DrivenTrack, (self.control, self.marks, self.parting)

    def __getattr__(self, name: str) -> Edge[Holders]:
        if name != "last":
            raise AttributeError(name)
        last = NOTHING
        for mark in self.marks:
            last = self._edge(mark, last)
        self.last = last
        return last

    def push(self, view: "DrivenState") -> AnyPush:  # type: ignore[override]
        """Its x and y, which have been limited already."""
        if reading := view.readings.get(self.control):
            return *reading.rate, inf
        is_a_sequence_fired = self.last.kind is EdgeKind.RELEASED and self.last.position >= view.start
        return float(is_a_sequence_fired), 0.0, inf

    def distance(self, view: "DrivenState") -> Vec2:  # type: ignore[override]
        """How far the mouse has moved it."""
        return as_vec2(view.readings.get(self.control, AT_REST).distance)

    def charge(self, view: "DrivenState") -> float:  # type: ignore[override]
        """How far its `hold` has got."""
        return view.readings.get(self.control, AT_REST).charge

    def way_at(self, position: float) -> Way | None:
        """The way of the press at a position, if it is a grid's."""
        return next((mark.way for mark in self.marks if mark.position == position), None)

    def point(self, view: "DrivenState") -> Point | None:  # type: ignore[override]
        """Where the pointer is, if that was used last."""
        return view.readings.get(self.control, AT_REST).point

    def parting_push(self, view: object) -> Pair:
        """The way that it was pushed just before it was last let go."""
        return self.parting

    def _edge(self, mark: Mark, previous: Edge[Holders]) -> Edge[Holders]:
        edge: Edge[Holders] = Edge()
        edge.position, edge.time, edge.kind, edge.down, began, _ = mark
        edge.began = began and self._edge(began, NOTHING)
        edge.track, edge.previous, edge.value, edge.holder, edge.missed_by = self, previous, None, None, ()
        return edge
