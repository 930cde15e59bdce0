"""The component that gameplay asks for "jump" instead of Space."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from math import hypot, inf
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from engine_plugin.components.base.buttons import ButtonComponent
from engine_plugin.components.base.component import Component, Watcher, Watchers, note_in_use
from engine_plugin.components.bindings.capture import Capture
from engine_plugin.components.bindings.labels import label_for
from engine_plugin.components.bindings.layers import Layers, Route, Stack
from engine_plugin.components.driven.snapshot import Snapshot
from engine_plugin.components.driven.state import DrivenState
from engine_plugin.components.driven.taking import snapshot_of_values, take_snapshot
from engine_plugin.components.driven.track import AT_REST
from engine_plugin.components.history.action_state import UnplacedState
from engine_plugin.components.history.action_track import ActionTrack, limited
from engine_plugin.components.history.buffering import NONE_CONSUMED, after_consuming, recent_presses
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED
from engine_plugin.components.history.view import View
from engine_plugin.components.names.lookup import ControlsError, quote
from engine_plugin.components.records.vectors import ZERO, Vec2, as_vec2
from engine_plugin.components.records.ways import NEUTRAL, way_of
from engine_plugin.components.seat import DeviceComponent

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Name = TypeVar("Name", bound=str, default=str)
else:
    from typing import TypeVar

    Name = TypeVar("Name")


class ActionEvent(NamedTuple):
    """One edge of an action. `edge` is "pressed", "released" or "cancelled"."""

    time: float
    action: str
    edge: str


class Actions(ButtonComponent[Any, Name]):
    """One player's actions, live once on an entity. Alone it hears every device; beside a `Seat`, only the seat's.

    With `driven` it hears no device and needs no plugin, and `apply` or `drive` gives it each tick. For a type checker,
    `Actions[MyEnum]` takes only that enum's members as names.
    """

    __slots__ = ("_capture", "_facing", "_map", "_stack", "_watchers")

    def __init__(self, map: Layers, *, driven: bool = False) -> None:
        if not isinstance(map, Layers):
            raise TypeError(f"Actions takes an ActionMap, not {quote(map)}")
        self._stack: Stack = ((map.layers[0], False),)
        super().__init__(DrivenState(map, self._stack) if driven else UnplacedState(map.actions()))
        note_in_use(type(self))
        self._map, self._facing = map, 1
        self._capture: Capture | None = None
        self._watchers = Watchers()

    def __class_getitem__(cls, names: object) -> type[Self]:
        return cls  # esper finds a component by its exact class

    @property
    def __deepcopy__(self) -> Callable[[dict[int, Any]], Self] | None:
        """A rollback copies a driven one many times in a frame, so that shares its map and its unchanging state."""
        is_plain = type(self._state) is DrivenState and type(self).__reduce__ is Component.__reduce__
        return self._copy_driven if is_plain else None

    @property
    def map(self) -> Layers:
        """The `ActionMap` that it was made with."""
        return self._map

    def vector(self, action: Name) -> Vec2:
        """Its direction, with y up and no longer than 1 or its `scale`, plus any mouse motion, which is a distance."""
        track: ActionTrack = self._state.buttons[action]
        view: View = self._state.views.current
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
        presses = [edge.position for edge in view.edges(track) if edge.kind is PRESSED]
        consumed = self._state.consumed.get(self._view_and(track), NONE_CONSUMED)
        for position in [consumed.position] if consumed.view_end == view.end else presses[-1:]:
            if way := track.way_at(position):
                return way
        return way_of(*track.push(view)[:2]) if presses or view.holds(view.last(track)) else NEUTRAL

    def delta(self, action: Name, dt: float) -> Vec2:
        """How far to turn in `dt` seconds: a stick's rate times `dt`, plus the mouse's distance."""
        track, view = self._track_and_view(action)
        return as_vec2(limited(*track.push(view))) * dt + track.distance(view)

    def aim(self, action: Name, origin: tuple[float, float]) -> Vec2:
        """A unit vector with y up: the stick's, or from `origin` to `mouse.position`, whichever was used last.

        `origin` is in the pointer's own coordinates. A stick that is let go keeps its aim. Until there is one, it is 0.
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
        return 1.0 if view.holds(view.last(track)) else track.charge(view)

    def held_for(self, action: Name) -> float:
        """Seconds since its press. Where it is `released`, how long that hold lasted. Otherwise 0."""
        track, view = self._track_and_view(action)
        last = view.last(track)
        if last.down and (press := last.began or last).kind is PRESSED and view.saw(press):
            return max(0.0, view.now - press.time)
        ends = [edge.time - edge.began.time for edge in view.edges(track) if edge.kind is RELEASED and edge.began]
        return ends[-1] if ends else 0.0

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
        consumed = after_consuming(
            recent_presses(track, view, within), self._state.consumed.get(key, NONE_CONSUMED), view
        )
        if consumed:
            self._state = self._state.with_consumed(key, consumed)
        return consumed is not None

    @property
    def events(self) -> list[ActionEvent]:
        """Every edge of this frame or step, stamped and in order."""
        return [ActionEvent(edge.time, edge.track.control, str(edge.kind)) for edge in self._state.button_edges()]

    @property
    def facing(self) -> int:
        """1 if `forward` in a sequence is right, and -1 if it is left. It applies from the next frame or tick."""
        return self._facing

    @facing.setter
    def facing(self, facing: int) -> None:
        if facing not in (1, -1):
            raise ControlsError(f"facing must be 1 or -1, not {quote(facing)}")
        self._facing = int(facing)

    @property
    def driven(self) -> bool:
        """Whether it was made with `driven=True`."""
        return type(self._state) is DrivenState

    def snapshot(self) -> Snapshot:
        """What this frame or step shows of the actions, before sequences are matched and presses consumed."""
        state = self._state
        return state.snapshot if isinstance(state, DrivenState) else take_snapshot(self._map, state)

    def apply(self, snapshot: Snapshot, dt: float = 1 / 60) -> None:
        """Give a driven `Actions` its next tick, which lasts `dt` seconds. Every query answers for it at once."""
        state = self._driven_state()
        if type(snapshot) is not Snapshot:
            raise TypeError(f"apply takes a Snapshot, not {type(snapshot).__name__}; map.decode makes one from bytes")
        if snapshot._fingerprint != state.snapshot._fingerprint:
            raise ControlsError("the snapshot is of another map's actions")
        if dt is None or not 0 <= dt < inf:
            raise ControlsError(f"dt must be 0 or more seconds, not {quote(dt)}")
        self._state = state.after(snapshot, dt, self._stack, self._facing)

    def drive(self, values: Mapping[Name, Any], dt: float = 1 / 60) -> None:
        """`apply` a tick such as `{"jump": True, "move": (1, 0)}`. It makes the edges. What is left out is at rest."""
        self.apply(snapshot_of_values(self._map, values, self._driven_state().snapshot), dt)

    @property
    def layer(self) -> str:
        """The layer on top of the stack."""
        return self._stack[-1][0]

    def push(self, layer: str, overlay: bool = False) -> None:
        """Put a layer on top, from the next frame. It blocks those below; an overlay takes only what it binds."""
        self._stack += ((self._map._layer_names[layer], bool(overlay)),)
        self._watchers.tell()

    def pop(self) -> str:
        """Take the top layer off, from the next frame, and return its name. The base layer cannot be popped."""
        if len(self._stack) == 1:
            raise ControlsError(f"cannot pop {quote(self.layer)}, which is the base layer")
        layer, self._stack = self.layer, self._stack[:-1]
        self._watchers.tell()
        return layer

    @property
    def last_device(self) -> DeviceComponent | None:
        """The device that the player last pressed or pushed something on. None before the first."""
        device: DeviceComponent | None = self._state.last_device
        return device

    def label(self, action: Name) -> str:
        """The action's control for a prompt, such as "Space" or "Cross", on the last device. "" if it is unbound."""
        stacked = self._map._bindings(action, [layer for layer, _ in reversed(self._stack)])
        devices = [self.last_device, *self._state.devices] if self.last_device else self._state.devices
        return label_for(stacked or self._map._bindings(action, self._map.layers), devices)

    def capture(self, *, vector: bool = False) -> Capture:
        """Wait for the player to press or move something. Until they do, no action fires.

        A stick gives one direction. With `vector` it gives the whole stick, and moving the mouse counts too.
        """
        if self.driven:
            raise ControlsError("a driven Actions hears no device, so it cannot capture one")
        if self._capture:
            self._capture.cancel()
        self._capture = Capture(vector, self._watchers)
        self._watchers.tell()
        return self._capture

    def _copy_driven(self, memo: dict[int, Any]) -> Self:
        other = memo[id(self)] = object.__new__(type(self))
        other._state, other._map, other._stack, other._facing = self._state, self._map, self._stack, self._facing
        other._capture, other._watchers = None, self._watchers
        if type(self) is not Actions:
            parts: Any = self.__getstate__()
            for name, value in (*(parts[0] or {}).items(), *parts[1].items()):
                if name not in Actions.__slots__:
                    setattr(other, name, deepcopy(value, memo))
        return other

    def _track_and_view(self, action: str) -> tuple[ActionTrack, View]:
        return self._state.buttons[action], self._state.views.current

    def _view_and(self, track: ActionTrack) -> tuple[bool, str]:
        return self._state.views.current is self._state.views.step, track.control

    def _driven_state(self) -> DrivenState:
        if not isinstance(self._state, DrivenState):
            raise ControlsError("this Actions hears devices; make one with Actions(map, driven=True) to drive it")
        return self._state


def routing_of(actions: Actions, watcher: Watcher) -> tuple[Stack, Capture | None]:
    """Its live layers, or none and its open capture. The watcher is told when they or the bindings may have changed."""
    actions._watchers.add(watcher)
    actions._map._watchers.add(watcher)
    return ((), actions._capture) if actions._capture and actions._capture.open else (actions._stack, None)


def routes_under(actions: Actions, stack: Stack) -> list[Route]:
    """The routes that a stack of its layers leaves live. The list is the same object until something is rebound."""
    return actions._map._live_routes(stack)
