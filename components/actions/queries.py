"""What gameplay can ask about an action, beyond the five queries of a button."""

from math import hypot
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.common.vectors import NEUTRAL, ZERO, Pair, Vec2, as_vec2, limited, way_of
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED, ROUNDING, EdgeKind
from engine_plugin.components.history.view import View
from engine_plugin.components.pointer.gestures import GestureComponent
from engine_plugin.components.snapshots.driven import DrivenState
from engine_plugin.components.snapshots.driven_track import AT_REST
from .consuming import NONE_CONSUMED, after_consuming, recent_presses
from .state import LiveState
from .track import ActionTrack

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Name = TypeVar("Name", bound=str, default=str)
else:
    from typing import TypeVar

    Name = TypeVar("Name")


EdgeName = Literal["pressed", "released", "cancelled"]
_EDGE_NAMES: dict[EdgeKind, EdgeName] = {PRESSED: "pressed", RELEASED: "released", CANCELLED: "cancelled"}

_TICKS_A_SECOND = 36_000  # which all the usual rates divide


class ActionEvent(NamedTuple):
    """One edge of an action. `edge` is "pressed", "released" or "cancelled"."""

    time: float
    action: str
    edge: EdgeName


class ActionQueries(GestureComponent[LiveState | DrivenState, Name]):
    """The queries about an action's amount, its direction and its recent past."""

    __slots__ = ("_map",)

    _map: ActionMap

    def vector(self, action: Name) -> Vec2:
        """Its direction, with y up and no longer than 1 or its `scale`, plus a mouse's or a gyro's distance."""
        track, view = self._state.buttons[action], self._state.views.current
        if not (track.is_analog or track.last.down or track.last.position >= view.start):
            return ZERO
        x, y, limit = track.push(view)
        if hypot(x, y) > limit:
            x, y = limited(x, y, limit)
        if track.has_distances:
            return track.distance(view) + (x, y)  # noqa: RUF005
        return as_vec2((x, y)) if x or y else ZERO

    def value(self, action: Name) -> float:
        """0 to 1 for a button or trigger, -1 to 1 for one axis, and the vector's length for two. `scale` widens it."""
        track, view = self._track_and_view(action)
        if isinstance(view, DrivenState):  # the sender's bindings may not be ours
            by_length = view.readings.get(track.control, AT_REST).by_length
        else:
            by_length = self._map._has_two_axes(track.control)
        return self.vector(action).length if by_length else sum(track.push(view)[:2]) + sum(track.distance(view))

    def direction(self, action: Name) -> tuple[int, int]:
        """One of eight ways, as a pair of -1, 0 or 1 with y up. It is (0, 0) unless the action is held or pressed.

        For a `grid` it is the way of the press that this frame or step last consumed, or else of its last press.
        """
        track, view = self._track_and_view(action)
        consumed = self._state.consumed.get(self._view_and(track), NONE_CONSUMED)
        has_consumed = consumed.asked[0] == view.end
        if has_consumed and (way := consumed.presses[consumed.last][1]):
            return way
        presses = [edge for edge in view.edges(track) if edge.kind is PRESSED]
        if presses and not has_consumed and (way := track.ways_of(presses[-1:])[0]):
            return way
        return way_of(*track.push(view)[:2]) if presses or view.last(track).down else NEUTRAL

    def delta(self, action: Name, dt: float) -> Vec2:
        """How far to go in `dt` seconds: a stick's rate times `dt`, plus how far a mouse, wheel or gyro went."""
        track, view = self._track_and_view(action)
        if track.has_notches and (turn := track.wheel_turn(view)):
            return as_vec2(turn.other_rate) * dt + track.distance(view) + turn.notches
        return as_vec2(limited(*track.push(view))) * dt + track.distance(view)

    def aim(self, action: Name, origin: Pair) -> Vec2:
        """A unit vector with y up: the stick's, or from `origin` to `mouse.position`, whichever was used last.

        `origin` is in the pointer's coordinates. A stick that is let go keeps its aim. Until there is one, it is 0.
        """
        track, view = self._track_and_view(action)
        x, y, _ = track.push(view)
        if point := track.point(view):
            x, y = point[0] - origin[0], (origin[1] - point[1] if point[2] else point[1] - origin[1])
        elif not (x or y):
            x, y = track.parting_push(view)
        return Vec2(x, y) / hypot(x, y) if x or y else ZERO

    def progress(self, action: Name) -> float:
        """From 0 to 1 while a `hold` charges, 1 while the action is held, and otherwise 0."""
        track, view = self._track_and_view(action)
        return 1.0 if view.last(track).down else track.charge(view)

    def held_for(self, action: Name) -> float:
        """Seconds since its press. Where it is `released`, how long it was held. Otherwise 0.

        In the steps, the time for which the clock was paused is left out.
        """
        track, view = self._track_and_view(action)
        last = view.last(track)
        if last.down and (press := last.began or last).kind is PRESSED and view.missed.saw_press(press):
            return _seconds(press.time, view.now, view)
        ends = [(edge.began.time, edge.time) for edge in view.edges(track) if edge.kind is RELEASED and edge.began]
        return _seconds(*ends[-1], view) if ends else 0.0

    def pressed_within(self, action: Name, seconds: float) -> bool:
        """Whether it is `pressed`, or was at most this long ago.

        A press is forgotten when it is cancelled, and when its binding is covered or removed.
        """
        track, view = self._track_and_view(action)
        for edge in reversed(view.edges(track)):
            if edge.kind is PRESSED or edge.kind is CANCELLED:
                return edge.kind is PRESSED
        return bool(recent_presses(track, view, seconds))

    def consume(self, action: Name, within: float = 0) -> bool:
        """True once for each press that is in this frame or step, or at most `within` seconds old.

        Use it to buffer a jump. The frames and the steps each have their own count, and `pressed` stays as it is.
        """
        track, view = self._track_and_view(action)
        key = self._view_and(track)
        consumed = after_consuming(track, view, within, self._state.consumed.get(key, NONE_CONSUMED))
        if consumed:
            self._state = self._state.with_consumed(key, consumed)
        return consumed is not None

    @property
    def events(self) -> list[ActionEvent]:
        """Every edge of this frame or step, stamped and in order."""
        edges = self._state.button_edges()
        return [ActionEvent(edge.time, edge.track.control, _EDGE_NAMES[edge.kind]) for edge in edges]

    def _track_and_view(self, action: str) -> tuple[ActionTrack, View]:
        return self._state.buttons[action], self._state.views.current

    def _view_and(self, track: ActionTrack) -> tuple[bool, str]:
        return self._state.views.current is self._state.views.step, track.control


def _seconds(start: float, end: float, view: View) -> float:
    """Rounding must not leave thirty ticks of a sixtieth just short of half a second."""
    seconds = max(0.0, end - start - (view.missed.paused_between(start, end) if view.has_missed else 0.0))
    whole = round(seconds * _TICKS_A_SECOND) / _TICKS_A_SECOND
    return whole if abs(whole - seconds) < ROUNDING else seconds
