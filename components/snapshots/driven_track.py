"""One driven action. A finished tick never changes it, so all the copies of an `Actions` can share it."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import cast

from engine_plugin.components.actions.consuming import BUFFERED_PRESSES, buffered_edges
from engine_plugin.components.actions.track import ActionEdge, ActionTrack, ActiveBindings, AnyPush, Point, WheelTurn
from engine_plugin.components.common.vectors import Pair, Vec2, Way, as_vec2
from engine_plugin.components.history.edges import RELEASED, Edge, EdgeKind
from engine_plugin.components.history.view import View
from .reading import MAX_EDGES, STILL, Reading

AT_REST = Reading("")
_MOST_EDGES = 8 * BUFFERED_PRESSES  # after which a track starts again with only those that still matter

Row = tuple[float, float, EdgeKind, bool, int | None, Way | None]  # an edge as plain data, with `began` as a number


class Tick(View):
    """The view of a driven `Actions`. `readings` has the amounts of the actions that are not at rest."""

    __slots__ = ("readings",)

    readings: Mapping[str, Reading]


class DrivenEdge(Edge[None, ActiveBindings]):
    """An edge that has no bindings behind it, and so keeps the `way` of a grid's press itself."""

    __slots__ = ("way",)

    way: Way | None


class DrivenTrack(ActionTrack):
    """An action whose edges and amounts come from snapshots."""

    __slots__ = ("length", "parting")

    def __init__(self, action: str, rows: Iterable[Row] = (), parting: Pair = STILL) -> None:
        super().__init__(action, is_analog=True)
        self.length, self.parting = 0, parting
        edges: list[ActionEdge] = []
        for position, time, kind, down, began, way in rows:
            edges.append(self.add(position, time, kind, down, None if began is None else edges[began], way))

    def __reduce__(self) -> tuple[type, tuple[str, list[Row], Pair]]:
        return DrivenTrack, (self.control, self._rows(), self.parting)

    def continued(self) -> "DrivenTrack":
        """A track with the same past, for the next tick to add to."""
        if self.length > _MOST_EDGES:
            return DrivenTrack(self.control, self._rows(), self.parting)
        other = DrivenTrack(self.control, (), self.parting)
        other.last, other.length = self.last, self.length
        return other

    def add(
        self, position: float, time: float, kind: EdgeKind, down: bool, began: ActionEdge | None, way: Way | None
    ) -> ActionEdge:
        """Make its newest edge."""
        edge = DrivenEdge()
        edge.position, edge.time, edge.kind, edge.down, edge.began, edge.way = position, time, kind, down, began, way
        edge.track, edge.previous, edge.value, edge.binding, edge.missed_by = self, self.last, None, None, ()
        self.last, self.length = edge, self.length + 1
        return edge

    def push(self, view: View) -> AnyPush:
        """The snapshot's, which is limited already. A sequence has no reading, and counts as a tap when it fires."""
        if (reading := self._reading(view)) is not AT_REST:
            return *reading.rate, inf
        return float(self.last.kind is RELEASED and self.last.position >= view.start), 0.0, inf

    def distance(self, view: View) -> Vec2:
        return as_vec2(self._reading(view).distance)

    def wheel_turn(self, view: View) -> WheelTurn | None:
        return self._reading(view).wheel

    def charge(self, view: View) -> float:
        return self._reading(view).charge

    def ways_of(self, presses: Sequence[ActionEdge]) -> list[Way | None]:
        return [cast(DrivenEdge, press).way for press in presses]

    def point(self, view: View) -> Point | None:
        return self._reading(view).point

    def parting_push(self, view: View) -> Pair:
        return self.parting

    def _reading(self, view: View) -> Reading:
        return view.readings.get(self.control, AT_REST) if isinstance(view, Tick) else AT_REST

    def _rows(self) -> list[Row]:
        """Its edges of the latest time, and the earlier ones that can still be consumed."""
        history = self.history()
        latest = [edge for edge in history if edge.time == self.last.time][-2 * MAX_EDGES :]
        kept = {*latest, *buffered_edges(latest[0].previous, View())} if latest else set()
        kept.update([edge.began for edge in kept if edge.began])
        places = {edge: place for place, edge in enumerate(edge for edge in history if edge in kept)}
        return [
            (edge.position, edge.time, edge.kind, edge.down, places[edge.began] if edge.began else None, way)
            for edge, way in zip(places, self.ways_of([*places]), strict=True)
        ]
