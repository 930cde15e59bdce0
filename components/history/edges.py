"""The edge logic, written once for keys, mouse buttons, pad buttons and actions.

A `View` folds changes into one `State` per component. Each world has two: the frame view takes a frame's changes
at once, and the step view takes the same changes, a share per step.
"""

from collections.abc import Iterable
from typing import Any

from engine_plugin.components.names.controls import TYPED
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

# (time, owner, kind, control, value): an observation once the rules have been applied and its component is known.
Change = tuple[float, Any, str, Any, Any]

# An action's direction went down. The view remembers it, so that a tap inside the view still moves.
NUDGE = "nudge"


class State:
    """One component, as one frame or one step sees it."""

    __slots__ = ("cancelled", "held", "log", "nudges", "pressed_at", "presses", "released", "sums", "values")

    def __init__(self) -> None:
        self.held: dict[str, float | None] = {}  # since when, or None for a hold with no press of its own
        self.pressed_at: dict[str, float] = {}
        self.values: dict[str, Any] = {}
        # The rest last for one frame or step.
        self.presses: dict[str, int] = {}
        self.released: dict[str, float] = {}  # how long it had been held
        self.cancelled: set[str] = set()
        self.sums: dict[str, Any] = {}
        self.nudges: dict[str, tuple[float, ...]] = {}
        self.log: list[Change] = []


class View:
    """Every component's `State`, as of `now`."""

    __slots__ = ("now", "states", "touched")

    def __init__(self) -> None:
        self.now = 0.0
        self.states: dict[object, State] = {}
        self.touched: set[State] = set()

    def forget_edges(self) -> None:
        """Start the next frame or step. This costs what changed in the last one."""
        for state in self.touched:
            state.sums.clear()
            state.nudges.clear()
            if state.log:
                state.log.clear()
                state.presses.clear()
                state.released.clear()
                state.cancelled.clear()
        self.touched.clear()

    def fold(self, changes: Iterable[Change]) -> None:
        """Apply changes in order. Those of a component that has left the world are skipped."""
        states = self.states
        for change in changes:
            time, owner, kind, control, value = change
            state = states.get(owner)
            if state is None:
                continue
            if kind is AXIS or kind is STATE or kind is LEVEL:
                state.values[control] = value
                continue
            self.touched.add(state)
            if kind is PRESS:
                if state.held.get(control) is None:
                    state.held[control] = time
                state.pressed_at[control] = time
                state.presses[control] = state.presses.get(control, 0) + 1
                state.log.append(change)
            elif kind is RELEASE:
                since = state.held.pop(control, None)
                if since is not None:
                    state.released[control] = time - since
                    state.log.append(change)
            elif kind is MOTION or kind is SCROLL:
                x, y = state.sums.get(control, (0.0, 0.0))
                state.sums[control] = (x + value[-2], y + value[-1])
                if kind is MOTION:
                    state.values[control] = value
            elif kind is TEXT:
                state.sums[TYPED] = state.sums.get(TYPED, "") + value
            elif kind is NUDGE:
                before = state.nudges.get(control)
                state.nudges[control] = tuple(map(max, value, before)) if before else value
            elif kind is HOLD:
                state.held.setdefault(control, None)
            elif kind is CANCEL:
                if control in state.held:
                    del state.held[control]
                    state.pressed_at.pop(control, None)
                    state.nudges.pop(control, None)
                    state.cancelled.add(control)
                    state.log.append(change)
            else:
                state.log.append(change)


class Phase:
    """Says which view a query answers for. All of a world's components share one, so switching is one store."""

    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.index = index


FRAME, STEP = 0, 1
