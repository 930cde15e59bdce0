"""The component that gameplay asks for "jump" instead of Space."""

from math import hypot
from typing import NamedTuple

from engine_plugin.components.base.buttons import ButtonComponent
from engine_plugin.components.base.component import Watcher, Watchers, note_in_use
from engine_plugin.components.bindings.capture import Capture
from engine_plugin.components.bindings.labels import label_for
from engine_plugin.components.bindings.layers import Layers, Route, Stack
from engine_plugin.components.history.action_state import ActionState, ActionTrack, UnplacedState, presses_up_to
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED
from engine_plugin.components.names.lookup import ControlsError, quote
from engine_plugin.components.records.vectors import ZERO, Vec2, as_vec2, total
from engine_plugin.components.seat import DeviceComponent

_ROUNDING = 1e-9


class ActionEvent(NamedTuple):
    """One edge of an action. `edge` is "pressed", "released" or "cancelled"."""

    time: float
    action: str
    edge: str


class Actions(ButtonComponent[ActionState]):
    """One player's actions, live once on an entity. Alone it hears every device; beside a `Seat`, only the seat's."""

    __slots__ = ("_capture", "_map", "_stack", "_watchers")

    def __init__(self, map: Layers) -> None:
        if not isinstance(map, Layers):
            raise TypeError(f"Actions takes an ActionMap, not {quote(map)}")
        super().__init__(UnplacedState(map.actions()))
        note_in_use(type(self))
        self._map = map
        self._stack: Stack = ((map.layers[0], False),)
        self._capture: Capture | None = None
        self._watchers = Watchers()

    @property
    def map(self) -> Layers:
        """The `ActionMap` that it was made with."""
        return self._map

    def vector(self, action: str) -> Vec2:
        """Its direction, with y up and no longer than 1 or its `scale`, plus any mouse motion, which is a distance."""
        track, view = self._state.buttons[action], self._state.views.current
        if not (track.last.down or track.is_analog or track.last.position >= view.start):
            return ZERO
        x, y, limit = track.push(view)
        if (length := hypot(x, y)) > limit:
            x, y = x / length * limit, y / length * limit
        if track.distances.last.position >= view.start:
            return self._distance(track) + (x, y)  # noqa: RUF005
        return as_vec2((x, y)) if x or y else ZERO

    def value(self, action: str) -> float:
        """0 to 1 for a button or trigger, -1 to 1 for one axis, and the vector's length for two. `scale` widens it."""
        track = self._state.buttons[action]
        if self._map._has_two_axes(track.control):
            return self.vector(action).length
        x, y, _ = track.push(self._state.views.current)
        return x + y + sum(self._distance(track))

    def held_for(self, action: str) -> float:
        """Seconds since its press. Where it is `released`, how long that hold lasted. Otherwise 0."""
        track, view = self._state.buttons[action], self._state.views.current
        last = view.last(track)
        if last.down and (press := last.began or last).kind is PRESSED and view.saw(press):
            return max(0.0, view.now - press.time)
        ends = [edge.time - edge.began.time for edge in view.edges(track) if edge.kind is RELEASED and edge.began]
        return ends[-1] if ends else 0.0

    def pressed_within(self, action: str, seconds: float) -> bool:
        """Whether it is `pressed`, or was at most this long ago. Use it to buffer a jump.

        A press is forgotten when it is cancelled, and when its binding is covered or removed.
        """
        track, view = self._state.buttons[action], self._state.views.current
        for edge in reversed(view.edges(track)):
            if edge.kind is PRESSED or edge.kind is CANCELLED:
                return edge.kind is PRESSED
        for press in presses_up_to(view.last(track)):
            if view.now - press.time > seconds + _ROUNDING:
                break
            if view.saw(press):
                return True
        return False

    @property
    def events(self) -> list[ActionEvent]:
        """Every edge of this frame or step, stamped and in order."""
        return [ActionEvent(edge.time, edge.track.control, str(edge.kind)) for edge in self._state.button_edges()]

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

    def label(self, action: str) -> str:
        """The action's control for a prompt, such as "Space" or "Cross", on the last device. "" if it is unbound."""
        stacked = self._map._bindings(action, [layer for layer, _ in reversed(self._stack)])
        devices = [self.last_device, *self._state.devices] if self.last_device else self._state.devices
        return label_for(stacked or self._map._bindings(action, self._map.layers), devices)

    def capture(self, *, vector: bool = False) -> Capture:
        """Wait for the player to press or move something. Until they do, no action fires.

        A stick gives one direction. With `vector` it gives the whole stick, and moving the mouse counts too.
        """
        if self._capture:
            self._capture.cancel()
        self._capture = Capture(vector, self._watchers)
        self._watchers.tell()
        return self._capture

    def _distance(self, track: ActionTrack) -> Vec2:
        return total([edge.value or ZERO for edge in self._state.views.current.edges(track.distances)])


def routing_of(actions: Actions, watcher: Watcher) -> tuple[Stack, Capture | None]:
    """Its live layers, or none and its open capture. The watcher is told when they or the bindings may have changed."""
    actions._watchers.add(watcher)
    actions._map._watchers.add(watcher)
    return ((), actions._capture) if actions._capture and actions._capture.open else (actions._stack, None)


def routes_under(actions: Actions, stack: Stack) -> list[Route]:
    """The routes that a stack of its layers leaves live. The list is the same object until something is rebound."""
    return actions._map._live_routes(stack)
