"""The component that gameplay asks for "jump" instead of Space."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from engine_plugin.components.base.buttons import ButtonComponent
from engine_plugin.components.bindings.capture import Capture
from engine_plugin.components.bindings.labels import label_for
from engine_plugin.components.bindings.layers import Layers, Route, Stack
from engine_plugin.components.edits import EDITS
from engine_plugin.components.history.edges import View
from engine_plugin.components.names.lookup import ControlsError, quote
from engine_plugin.components.records.observation import CANCEL, PRESS, RELEASE
from engine_plugin.components.records.vectors import ZERO, Vec2, as_vec2
from engine_plugin.components.seat import DeviceComponent

AT_REST = (0.0, 0.0, 0.0, 0.0)  # an action's push to the right, left, up and down
_EDGES: dict[str, str] = {PRESS: "pressed", RELEASE: "released", CANCEL: "cancelled"}
_NO_ROUTES: list[Route] = []


class ActionEvent(NamedTuple):
    """One edge of an action. `edge` is "pressed", "released" or "cancelled"."""

    time: float
    action: str
    edge: str


class Actions(ButtonComponent):
    """One player's actions, live once on an entity. Alone it hears every device; beside a `Seat`, only the seat's."""

    __slots__ = ("_capture", "_devices", "_last_device", "_map", "_stack", "_views")

    def __init__(self, map: Layers) -> None:
        if not isinstance(map, Layers):
            raise TypeError(f"Actions takes an ActionMap, not {quote(map)}")
        super().__init__(map._action_names)
        self._map = map
        self._stack: Stack = ((map.layers[0], False),)
        self._capture: Capture | None = None
        self._last_device: DeviceComponent | None = None
        self._devices: Sequence[DeviceComponent] = ()
        self._views = (View(), View())

    @property
    def map(self) -> Layers:
        """The `ActionMap` that it was made with."""
        return self._map

    def vector(self, action: str) -> Vec2:
        """The action's direction, with y up and never longer than 1, plus any mouse motion, which is a distance."""
        state = self._states[self._phase.index]
        action = self._names[action]
        if state.values.get(action, AT_REST) is AT_REST and action not in state.sums and action not in state.nudges:
            return ZERO
        x, y = self._push(action)
        length = max(1.0, hypot(x, y))
        dx, dy = state.sums.get(action, ZERO)
        return as_vec2((x / length + dx, y / length + dy))

    def value(self, action: str) -> float:
        """0 to 1 for a button or trigger, -1 to 1 for one axis, and the vector's length for two. `scale` widens it."""
        action = self._names[action]
        if self._map._has_two_axes(action):
            return self.vector(action).length
        distance: tuple[float, float] = self._states[self._phase.index].sums.get(action, ZERO)
        return sum(self._push(action)) + sum(distance)

    def held_for(self, action: str) -> float:
        """Seconds since its press. Where it is `released`, how long that hold lasted. Otherwise 0."""
        index, action = self._phase.index, self._names[action]
        since = self._states[index].held.get(action)
        if since is None:
            return self._states[index].released.get(action, 0.0)
        return max(0.0, self._views[index].now - since)

    def pressed_within(self, action: str, seconds: float) -> bool:
        """Whether it is `pressed`, or was at most this long ago. Use it to buffer a jump."""
        index = self._phase.index
        when = self._states[index].pressed_at.get(self._names[action])
        return when is not None and (self._views[index].now - when <= seconds + 1e-9 or self.pressed(action))

    @property
    def events(self) -> list[ActionEvent]:
        """Every edge of this frame or step, stamped and in order."""
        log = self._states[self._phase.index].log
        return [ActionEvent(time, action, _EDGES[kind]) for time, _, kind, action, _ in log]

    @property
    def layer(self) -> str:
        """The layer on top of the stack."""
        return self._stack[-1][0]

    def push(self, layer: str, overlay: bool = False) -> None:
        """Put a layer on top, from the next frame. It blocks those below; an overlay takes only what it binds."""
        self._stack += ((self._map._layer_names[layer], bool(overlay)),)
        EDITS.count += 1

    def pop(self) -> str:
        """Take the top layer off, from the next frame, and return its name. The base layer cannot be popped."""
        if len(self._stack) == 1:
            raise ControlsError(f"cannot pop {quote(self.layer)}, which is the base layer")
        layer, self._stack = self.layer, self._stack[:-1]
        EDITS.count += 1
        return layer

    @property
    def last_device(self) -> DeviceComponent | None:
        """The device that the player last pressed or pushed something on. None before the first."""
        return self._last_device

    def label(self, action: str) -> str:
        """The action's control for a prompt, such as "Space" or "Cross", on the last device. "" if it is unbound."""
        stacked = self._map._bindings(action, [layer for layer, _ in reversed(self._stack)])
        devices = [self._last_device, *self._devices] if self._last_device else self._devices
        return label_for(stacked or self._map._bindings(action, self._map.layers), devices)

    def capture(self, *, vector: bool = False) -> Capture:
        """Wait for the player to press or move something. Until they do, no action fires.

        A stick gives one direction. With `vector` it gives the whole stick, and moving the mouse counts too.
        """
        if self._capture:
            self._capture.cancel()
        self._capture = Capture(vector)
        EDITS.count += 1
        return self._capture

    def _open_capture(self) -> Capture | None:
        return self._capture if self._capture and self._capture.open else None

    def _live_routes(self) -> list[Route]:
        return _NO_ROUTES if self._open_capture() else self._map._live_routes(self._stack)

    def _push(self, action: str) -> tuple[float, float]:
        state = self._states[self._phase.index]
        right, left, up, down = state.values.get(action, AT_REST)
        tapped = state.nudges.get(action, AT_REST)
        return (
            right - left if right or left else tapped[0] - tapped[1],
            up - down if up or down else tapped[2] - tapped[3],
        )
