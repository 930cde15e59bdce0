"""Waiting for the player to show which control they want."""

from math import hypot
from typing import Any

from engine_plugin.components.edits import EDITS
from engine_plugin.components.names.controls import DIRECTIONS, MOUSE_MOTION, TRIGGER_AXES, TRIGGER_BUTTONS
from engine_plugin.components.records.observation import AXIS, LEVEL, MOTION, PRESS, SCROLL
from engine_plugin.components.records.vectors import PRESS_AT, RELEASE_BELOW, STICK_DEAD_ZONE, past_dead_zone

_DELIBERATE_PIXELS = 50
_AT_AN_END = 0.9


class Capture:
    """Made by `Actions.capture()`.

    `binding` is None until the player presses or moves something, and then text that `rebind` takes. `device` is
    then the component that they used. `open` is true until then, or until `cancel()`.
    """

    def __init__(self, vector: bool) -> None:
        self.binding: str | None = None
        self.device: Any = None
        self.open = True
        self._vector = vector
        self._started_at: dict[tuple[object, str], Any] = {}
        self._travelled = 0.0
        self._scrolled = (0.0, 0.0)

    def cancel(self) -> None:
        """Stop waiting, and leave `binding` as it is. Actions work again from the next frame."""
        self.open = False
        EDITS.count += 1

    def _hear(self, device: object, kind: str, control: Any, value: Any, previous: Any) -> None:
        binding = None
        if kind is PRESS and control not in TRIGGER_AXES:
            binding = str(control)
        elif kind is SCROLL:
            x, y = self._scrolled = (self._scrolled[0] + value[0], self._scrolled[1] + value[1])
            binding = "mouse.wheel_" + _direction(x, y) if max(abs(x), abs(y)) >= 1 else None
        elif kind is MOTION and self._vector:
            self._travelled += hypot(value[2], value[3])
            binding = MOUSE_MOTION if self._travelled >= _DELIBERATE_PIXELS else None
        elif kind is LEVEL:
            self._started_at[device, control] = value
        elif kind is AXIS:
            binding = self._moved(device, control, value, self._started_at.setdefault((device, control), previous))
        if binding:
            self.binding, self.device = binding, device
            self.cancel()

    def _moved(self, device: object, axis: str, value: Any, start: Any) -> str | None:
        if axis.startswith("joy."):
            return self._joystick_axis(axis, value, start or 0.0)
        is_trigger = axis in TRIGGER_BUTTONS
        x, y = (value, 0.0) if is_trigger else past_dead_zone(value[0], value[1], STICK_DEAD_ZONE)
        if hypot(x, y) < RELEASE_BELOW:
            self._started_at[device, axis] = None
            return None
        was_down = start and (start if is_trigger else hypot(*start)) >= PRESS_AT
        if was_down or max(abs(x), abs(y)) < PRESS_AT:
            return None
        name = axis.replace("axis.", "pad.")
        return name if is_trigger or self._vector else f"{name}_{_direction(x, y)}"

    def _joystick_axis(self, axis: str, value: float, start: float) -> str | None:
        if abs(start) >= _AT_AN_END:  # a pedal, unless it only springs back to the centre
            return f"{axis}_from_{'max' if start > 0 else 'min'}" if value * start < -RELEASE_BELOW else None
        if abs(value) < PRESS_AT or abs(value - start) < PRESS_AT:
            return None
        return axis if self._vector else f"{axis}_{'plus' if value > 0 else 'minus'}"


def _direction(x: float, y: float) -> str:
    return max(DIRECTIONS, key=lambda name: DIRECTIONS[name][0] * x + DIRECTIONS[name][1] * y)
