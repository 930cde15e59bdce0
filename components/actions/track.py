"""One action's edges, and the amounts that are worked out from them when a game asks."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from math import hypot, inf
from typing import NamedTuple

from engine_plugin.components.action_map.bindings.options import ONLY_THE_LAST, Options
from engine_plugin.components.action_map.bindings.vocabulary import Input
from engine_plugin.components.action_map.routes import DIAGONAL_SECONDS
from engine_plugin.components.common.vectors import (
    NEUTRAL,
    RELEASE_BELOW,
    ZERO,
    Pair,
    Vec2,
    Way,
    limited,
    straightened,
    total,
)
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.state import DeviceTrack
from engine_plugin.components.history.edges import CANCELLED, NOTHING, ROUNDING, ActiveBinding, Edge, Track
from engine_plugin.components.history.view import View
from engine_plugin.components.pointer.pointer import PointerState

AnyPush = tuple[float, float, float]  # as a Push, which costs more to make
ActiveBindings = tuple[ActiveBinding, ...]
ActionEdge = Edge[None, ActiveBindings]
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

    axis: DeviceTrack
    input: Input
    dead_zone: float
    direction: Pair | None
    options: Options | None  # None if they change nothing
    limit: float


class Charge(NamedTuple):
    """A binding whose `hold` has begun at `since`, and takes so many `seconds`."""

    binding: ActiveBinding
    since: float
    seconds: float


class WheelTurn(NamedTuple):
    """The wheel's `notches` in one view, and the action's rate without the taps that those also are."""

    notches: Pair
    other_rate: Pair


class ActionTrack(Track[None, ActiveBindings], ABC):
    """One action, live or driven. It `is_analog` if any axis was ever bound to it, and likewise the others."""

    __slots__ = ("has_distances", "has_notches", "is_analog")

    def __init__(self, action: str, is_analog: bool) -> None:
        super().__init__(None, action)
        self.is_analog = self.has_distances = self.has_notches = is_analog

    @abstractmethod
    def push(self, view: View) -> AnyPush:
        """Its x and y, and the length that its bindings allow."""

    @abstractmethod
    def distance(self, view: View) -> Vec2:
        """How far the mouse or a gyro has moved it."""

    @abstractmethod
    def wheel_turn(self, view: View) -> WheelTurn | None:
        """How far the wheel has moved it, or None if that has not turned."""

    @abstractmethod
    def charge(self, view: View) -> float:
        """How far its fullest `hold` has got, from 0 to 1."""

    @abstractmethod
    def ways_of(self, presses: Sequence[ActionEdge]) -> list[Way | None]:
        """The way of each of these presses, which are in order, if it is a `grid`."""

    @abstractmethod
    def point(self, view: View) -> Point | None:
        """Where the pointer is, if it is bound and has been used since the other bindings were."""

    @abstractmethod
    def parting_push(self, view: View) -> Pair:
        """The way that it was pushed just before it was last let go."""


class LiveTrack(ActionTrack):
    """An action that hears devices. Each edge's value is the bindings that then keep it down."""

    __slots__ = ("charges", "distances", "flows", "grid", "notches", "pointer", "ways")

    def __init__(self, action: str) -> None:
        super().__init__(action, is_analog=False)
        self.grid: int = False  # as the option is
        self.pointer: PointerState | None = None  # while `mouse.position` is bound to it
        # These are written only if its bindings use them.
        self.flows: Track[None, tuple[Flow, ...]] = Track(None, action)
        self.distances: Track[None, Pair] = Track(None, action)
        self.notches: Track[None, Pair] = Track(None, action)
        self.charges: Track[None, tuple[Charge, ...]] = Track(None, action)
        self.ways: Track[None, Way] = Track(None, action)

    def push(self, view: View, but_at: Collection[float] = (), may_slant: bool = False) -> AnyPush:
        """Add up its buttons, its axes, and any direction that was tapped in the view, except at some positions.

        On a grid of four ways that goes along its present way, unless it `may_slant`.
        """
        pushes: list[AnyPush] = []
        last, place = view.last(self), 0
        for binding in last.value or ():
            if not binding.push:
                place = len(pushes)  # the axes count as pushed when the latest of them went down
            else:
                pushes.append(binding.push)
        for axis, part, dead_zone, direction, options, limit in view.last(self.flows).value or ():
            x, y = part.read(view.last(axis).value, dead_zone)
            if x or y:
                pushes.insert(place, (*options.aim(direction, x, y), limit) if options else (x, y, limit))
        if len(pushes) == 1:
            x, y, limit = pushes[0]
        else:
            x, y, limit = combined(pushes, last.value[-1].opposite if last.value else "cancel")
        if self.last.position >= view.start and (taps := self._taps(view, but_at)):
            tap_x, tap_y, tap_limit = combined([binding.tap for binding in taps if binding.tap], taps[-1].opposite)
            if tap_x and not any(push[0] for push in pushes):
                x, limit = tap_x, max(limit, tap_limit)
            if tap_y and not any(push[1] for push in pushes):
                y, limit = tap_y, max(limit, tap_limit)
        if x and y and self.grid == 4 and not may_slant:
            x, y = straightened(x, y, view.last(self.ways).value or NEUTRAL)
        return x, y, limit

    def distance(self, view: View) -> Vec2:
        return total([edge.value or ZERO for edge in view.edges(self.distances)])

    def wheel_turn(self, view: View) -> WheelTurn | None:
        if not (edges := view.edges(self.notches)):
            return None
        other_rate = limited(*self.push(view, but_at={edge.position for edge in edges}))
        return WheelTurn(total([edge.value or ZERO for edge in edges]), other_rate)

    def charge(self, view: View) -> float:
        charges = view.last(self.charges).value or ()
        return min(1.0, max((0.0, *((view.now - charge.since) / charge.seconds for charge in charges))))

    def ways_of(self, presses: Sequence[ActionEdge]) -> list[Way | None]:
        return [edge.value for edge in self.way_edges_of(presses)]

    def way_edges_of(self, presses: Sequence[ActionEdge]) -> list[Edge[None, Way]]:
        """The edges that give those. A tap that ends as it begins, as a notch does, has the first at its position."""
        edge, found = self.ways.last if self.grid else NOTHING, []
        for press in reversed(presses):
            while edge.position > press.position or edge.previous.position == press.position:
                edge = edge.previous
            found.append(edge)
        return found[::-1]

    def point(self, view: View) -> Point | None:
        """Compare the pointer's latest motion with the latest edge, and with each axis that presses."""
        if (pointer := self.pointer) is None:
            return None
        motion, last = view.last(pointer.motion), view.last(self)
        binding = (last.began or last).binding
        is_the_pointers_own = binding and any(cause.track.owner is pointer for cause in binding.causes)
        used_at = -inf if is_the_pointers_own else last.position
        for flow in view.last(self.flows).value or ():
            sample = view.last(flow.axis)
            if last.down and hypot(*flow.input.read(sample.value, flow.dead_zone)) >= RELEASE_BELOW:
                used_at = max(used_at, sample.position)
        if not motion.value or motion.position < used_at:
            return None
        x, y = pointer.fit(view).place(pointer.shown_motion(view).value or ZERO)
        return x, y, bool(view.last(pointer.tracks[Fact.Y_DOWN]).value)

    def parting_push(self, view: View) -> Pair:
        """Two keys that come up at almost the same time keep their diagonal."""
        edge = end = view.last(self)
        while edge is not NOTHING and not edge.value:
            end, edge = edge, edge.previous
        bindings, earlier = edge.value or (), edge.previous.value or ()
        if len(earlier) > len(bindings) > 0 and end.time - edge.time <= DIAGONAL_SECONDS + ROUNDING:
            x, y, _ = combined([binding.push for binding in earlier if binding.push], earlier[-1].opposite)
            if x and y and self.grid != 4:
                return x, y
        push = bindings[-1].push or bindings[-1].parting if bindings else None
        return (push[0], push[1]) if push else ZERO

    def _taps(self, view: View, but_at: Collection[float]) -> list[ActiveBinding]:
        taps: list[ActiveBinding] = []
        for edge in view.edges(self):
            if edge.kind is CANCELLED:
                taps.clear()
            elif edge.binding and edge.binding.causes and edge.binding.tap and edge.position not in but_at:
                taps.append(edge.binding)
        return taps
