"""Working out which control the player has shown to an open capture."""

from math import hypot
from typing import Any

from engine_plugin.components.bindings.capture import Capture
from engine_plugin.components.history.edges import FOUND, PRESSED, Edge, Track
from engine_plugin.components.names.controls import (
    DIRECTIONS,
    MOUSE_MOTION,
    MOUSE_WHEEL,
    STICKS,
    TRIGGER_AXES,
    TRIGGER_BUTTONS,
)
from engine_plugin.components.records.vectors import PRESS_AT, RELEASE_BELOW, past_dead_zone
from engine_plugin.systems.actions.wheel import Wheel

_DELIBERATE_PIXELS = 50
_AT_AN_END = 0.9


class CaptureListener:
    """Ignores drift, and whatever was already down or pushed."""

    def __init__(self, capture: Capture) -> None:
        self.capture = capture
        self._started_at: dict[Track[Any], Any] = {}
        self._travelled = 0.0
        self._wheel = Wheel()

    def hear(self, edge: Edge[Any]) -> None:
        """Close the capture if this edge shows a control."""
        if self.capture.open and (binding := self._binding(edge)):
            self.capture.binding, self.capture.device = binding, edge.track.owner.component
            self.capture.cancel()

    def _binding(self, edge: Edge[Any]) -> str | None:
        track, value = edge.track, edge.value
        if edge.kind is PRESSED:
            return None if track.control in TRIGGER_AXES else str(track.control)
        if track.control == MOUSE_WHEEL and value:
            return next(iter(self._wheel.turn(value)), None)
        if track.control == MOUSE_MOTION and value and self.capture.wants_vector:
            self._travelled += hypot(value[2], value[3])
            return MOUSE_MOTION if self._travelled >= _DELIBERATE_PIXELS else None
        if not track.owner.device.can_report(track.control):
            return None
        if edge.kind is FOUND:
            self._started_at[track] = value
            return None
        start = self._started_at.setdefault(track, edge.previous.value)
        if track.control in STICKS or track.control in TRIGGER_BUTTONS:
            return self._pad_axis(track, value, start)
        return self._joystick_axis(track.control, value or 0.0, start or 0.0)

    def _pad_axis(self, track: Track[Any], value: Any, start: Any) -> str | None:
        is_trigger = track.control in TRIGGER_BUTTONS
        x, y = (value, 0.0) if is_trigger else value
        x, y = past_dead_zone(x, y, track.owner.device.dead_zone(track.control))
        if hypot(x, y) < RELEASE_BELOW:
            self._started_at[track] = None
            return None
        was_down = start and (start if is_trigger else hypot(*start)) >= PRESS_AT
        if was_down or max(abs(x), abs(y)) < PRESS_AT:
            return None
        name = track.control.replace("axis.", "pad.")
        way = max(DIRECTIONS, key=lambda way: DIRECTIONS[way][0] * x + DIRECTIONS[way][1] * y)
        return name if is_trigger or self.capture.wants_vector else f"{name}_{way}"

    def _joystick_axis(self, axis: str, value: float, start: float) -> str | None:
        if abs(start) >= _AT_AN_END:  # a pedal, unless it only springs back to the centre
            return f"{axis}_from_{'max' if start > 0 else 'min'}" if value * start < -RELEASE_BELOW else None
        if abs(value) < PRESS_AT or abs(value - start) < PRESS_AT:
            return None
        return axis if self.capture.wants_vector else f"{axis}_{'plus' if value > 0 else 'minus'}"
