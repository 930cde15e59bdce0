"""One device's present state, which decides which of its observations are changes."""

from collections.abc import Iterable
from typing import Any

from engine_plugin.components.history.edges import Change
from engine_plugin.components.names.controls import MOUSE_MOTION, MOUSE_WHEEL, TRIGGER_AXES, TRIGGER_BUTTONS
from engine_plugin.components.records.observation import (
    AXIS,
    CANCEL,
    HOLD,
    LEVEL,
    MOTION,
    PRESS,
    RELEASE,
    SCROLL,
    STATE,
    TEXT,
)
from engine_plugin.components.records.vectors import is_down, past_dead_zone


def endings(time: float, owner: object, held: Iterable[str], values: Iterable[str]) -> list[Change]:
    """The changes that cancel these holds and put the axes among these values to rest."""
    changes: list[Change] = [(time, owner, CANCEL, control, None) for control in held]
    return changes + [(time, owner, LEVEL, axis, None) for axis in values if axis.startswith(("axis.", "joy."))]


class Tracker:
    """Follows a device even while it is not `live`, so that it reads right the moment it is again."""

    __slots__ = ("axes", "component", "down", "facts", "live")

    def __init__(self, component: Any, live: bool = True) -> None:
        self.component = component
        self.live = live
        self.down: dict[str, Any] = {}
        self.axes: dict[str, Any] = {}
        self.facts: dict[str, Any] = {}

    def observe(self, time: float, kind: str, control: Any, value: Any, changes: list[Change]) -> None:
        """Append the changes that one observation makes. Auto-repeat and stray releases make none."""
        if kind is AXIS or kind is LEVEL:
            self.axes[control] = value
            if self.live:
                changes.append((time, self.component, kind, control, value))
            if control in TRIGGER_BUTTONS:
                self._pull_trigger(time, kind, control, value, changes)
        elif kind is MOTION:
            self.facts[MOUSE_MOTION] = value
            changes.append((time, self.component, kind, MOUSE_MOTION, value))
        elif kind is STATE:
            if self.facts.get(control) != value:
                self.facts[control] = value
                changes.append((time, self.component, kind, control, value))
        elif kind is TEXT or kind is SCROLL:
            if self.live:
                changes.append((time, self.component, kind, control if kind is TEXT else MOUSE_WHEEL, value))
        elif control in TRIGGER_AXES:
            by_player, pull = kind is PRESS or kind is RELEASE, float(kind is PRESS or kind is HOLD)
            self.observe(time, AXIS if by_player else LEVEL, TRIGGER_AXES[control], pull, changes)
        else:
            self._switch(time, kind, control, value, changes)

    def snapshot(self, time: float) -> list[Change]:
        """The changes that take a view from rest to the present, with no presses."""
        owner = self.component
        changes: list[Change] = [(time, owner, STATE, fact, value) for fact, value in self.facts.items()]
        if self.live:
            changes += [(time, owner, HOLD, control, value) for control, value in self.down.items()]
            changes += [(time, owner, LEVEL, axis, value) for axis, value in self.axes.items()]
        return changes

    def set_live(self, time: float, live: bool, changes: list[Change]) -> None:
        """Go neutral, or come back to the present."""
        if live != self.live:
            self.live = live
            changes += self.snapshot(time) if live else endings(time, self.component, self.down, self.axes)

    def forget(self, time: float, changes: list[Change]) -> None:
        """Cancel everything, for a device whose releases will not be seen."""
        if self.live:
            changes += endings(time, self.component, self.down, self.axes)
        self.down.clear()
        self.axes.clear()

    def _switch(self, time: float, kind: str, control: str, value: Any, changes: list[Change]) -> None:
        if kind is PRESS or kind is HOLD:
            if control in self.down:
                return
            self.down[control] = value
        elif control in self.down:
            del self.down[control]
        else:
            return
        if self.live:
            changes.append((time, self.component, kind, control, value))

    def _pull_trigger(self, time: float, kind: str, axis: str, pull: float, changes: list[Change]) -> None:
        button = TRIGGER_BUTTONS[axis]
        amount = past_dead_zone(pull, 0.0, self.component.device.dead_zone(axis)).x
        down, up = (PRESS, RELEASE) if kind is AXIS else (HOLD, CANCEL)
        self._switch(time, down if is_down(amount, button in self.down) else up, button, None, changes)
