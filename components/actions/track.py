"""One action's edges, and the amounts that are worked out from them when a game asks."""

from collections.abc import Iterable, Sequence
from math import hypot, inf
from typing import Any, NamedTuple

from engine_plugin.components.action_map.bindings.options import Options
from engine_plugin.components.action_map.bindings.vocabulary import Input
from engine_plugin.components.common.vectors import ZERO, Vec2, Way, total
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.history.edges import CANCELLED, COVERED, NOTHING, PRESSED, Edge, Holder, Track
from engine_plugin.components.history.view import View

AnyPush = tuple[float, float, float]  # as a Push, which costs more to make
ONLY_THE_LAST = "only the last"  # for a grid whose diagonals have keys of their own
Holders = tuple[Holder, ...]
Point = tuple[float, float, bool]  # the pointer's position, and whether its y is down


def combined(pushes: Sequence[AnyPush], opposite: str) -> AnyPush:
    """Each way, the strongest counts. Opposite ways cancel, unless the "first" or the "last" of them is to win."""
    if opposite == ONLY_THE_LAST and pushes:
        return pushes[-1]
    right = left = up = down = longest = 0.0
    for x, y, limit in pushes:
        right, left = (x if x > right else right), (x if x < left else left)
        up, down = (y if y > up else up), (y if y < down else down)
        longest = limit if limit > longest else longest
    if opposite == "cancel":
        return right + left, up + down, longest
    by_rank = pushes if opposite == "first" else pushes[::-1]
    across, along = (next((push[axis] for push in by_rank if push[axis]), 0.0) for axis in (0, 1))
    return right if across > 0 else left, up if along > 0 else down, longest


class Flow(NamedTuple):
    """An axis whose amount goes to an action. Its samples stay raw, on the device's own track."""

    axis: Track[Any]
    input: Input
    dead_zone: float
    direction: tuple[float, float] | None
    options: Options | None  # None if they change nothing
    limit: float


class Charge(NamedTuple):
    """A binding whose `hold` has begun at `since`, and takes so many `seconds`."""

    holder: Holder
    since: float
    seconds: float


class ActionTrack(Track[Holders]):
    """One action. Each edge's value is the bindings that then hold it. Its other tracks are written only if used."""

    __slots__ = ("charges", "distances", "flows", "has_distances", "is_analog", "is_grid", "pointer", "ways")

    def __init__(self, owner: Any, action: str) -> None:
        super().__init__(owner, action)
        self.is_analog = self.has_distances = False  # whether any axis, and any distance, was ever bound to it
        self.is_grid = False
        self.pointer: Track[Any] | None = None  # the pointer's motion, while `mouse.position` is bound to it
        self.flows: Track[tuple[Flow, ...]] = Track(owner, action)
        self.distances: Track[tuple[float, float]] = Track(owner, action)
        self.charges: Track[tuple[Charge, ...]] = Track(owner, action)
        self.ways: Track[Way] = Track(owner, action)

    def push(self, view: View) -> AnyPush:
        """Its x and y, and the length that its bindings allow."""
        pushes: list[AnyPush] = []
        last, place = view.last(self), 0
        for holder in last.value or ():
            if not holder.push:
                place = len(pushes)  # the axes count as pushed when the latest of them went down
            elif not holder.timed or view.holds(last):
                pushes.append(holder.push)
        for axis, each, dead_zone, direction, options, limit in view.last(self.flows).value or ():
            x, y = each.read(view.last(axis).value, dead_zone)
            if x or y:
                pushes.insert(place, (*options.aim(direction, x, y), limit) if options else (x, y, limit))
        if len(pushes) == 1:
            x, y, limit = pushes[0]
        else:
            x, y, limit = combined(pushes, last.value[-1].opposite if last.value else "cancel")
        if self.last.position >= view.start and (taps := self._taps(view)):
            tap_x, tap_y, tap_limit = combined([each.tap for each in taps if each.tap], taps[-1].opposite)
            if tap_x and not any(push[0] for push in pushes):
                x, limit = tap_x, max(limit, tap_limit)
            if tap_y and not any(push[1] for push in pushes):
                y, limit = tap_y, max(limit, tap_limit)
        return x, y, limit

    def distance(self, view: View) -> Vec2:
        """How far the mouse or a gyro has moved it."""
        return total([edge.value or ZERO for edge in view.edges(self.distances)])

    def charge(self, view: View) -> float:
        """How far its fullest `hold` has got, from 0 to 1."""
        charges = (each for each in view.last(self.charges).value or () if view.saw_all(each.holder.causes))
        return min(1.0, max((0.0, *((view.now - each.since) / each.seconds for each in charges))))

    def way_at(self, position: float) -> Way | None:
        """The way of the press at a position, for a `grid`. None for any other action."""
        return self.ways.at(position).value if self.is_grid else None

    def point(self, view: View) -> Point | None:
        """Where the pointer is, if it is bound and has been used since the other bindings were."""
        if self.pointer is None:
            return None
        motion, flows = view.last(self.pointer), view.last(self.flows).value or ()
        latest = ((flow, view.last(flow.axis)) for flow in flows)
        samples = (sample for flow, sample in latest if any(flow.input.read(sample.value, flow.dead_zone)))
        if not motion.value or motion.position < max(
            (view.last(self).position, *(sample.position for sample in samples))
        ):
            return None
        x, y, *_ = motion.value
        return x, y, bool(view.last(self.pointer.owner.tracks[Fact.Y_DOWN]).value)

    def parting_push(self, view: View) -> tuple[float, float]:
        """The way that it was pushed just before it was last let go."""
        edge = view.last(self)
        while edge is not NOTHING and not edge.value:
            edge = edge.previous
        x, y, _ = (edge.value and (edge.value[-1].push or getattr(edge.value[-1], "parting", None))) or (0.0, 0.0, inf)
        return x, y

    def _taps(self, view: View) -> list[Holder]:
        taps: list[Holder] = []
        for edge in view.edges(self):
            if edge.kind is CANCELLED:
                taps.clear()
            elif edge.holder and edge.holder.causes and edge.holder.tap:
                taps.append(edge.holder)
        return taps


def limited(x: float, y: float, limit: float) -> tuple[float, float]:
    """Shorten a push to the length that it is allowed."""
    length = hypot(x, y)
    return (x / length * limit, y / length * limit) if length > limit else (x, y)


def presses_up_to(edge: Edge[Holders]) -> Iterable[Edge[Holders]]:
    """An action's presses, newest first, back to where it was cancelled or covered."""
    while edge is not NOTHING and edge.kind is not CANCELLED and edge.kind is not COVERED:
        if edge.kind is PRESSED:
            yield edge
        elif edge.previous is NOTHING and edge.began and edge.began.kind is PRESSED:
            yield edge.began  # it has been trimmed from the track
        edge = edge.previous
