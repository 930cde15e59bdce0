"""The component that describes a world's fixed steps."""

from typing import Any

from engine_plugin.components.common.component import Component
from engine_plugin.components.history.view import Freeze, Views

MAX_SCALE = 1000
LONGEST_FREEZE = 60  # seconds
_FREEZES_KEPT = 32


class ClockState:
    """What the fixed-step system keeps. A copy has no `views`, until it is on an entity."""

    __slots__ = ("alpha", "dt", "scale", "tick", "views")

    # Alpha starts as far as can be from both the last step and the next, so that jitter changes nothing.
    def __init__(self, dt: float, tick: int = 0, alpha: float = 0.5, scale: float = 1.0) -> None:
        self.dt, self.tick, self.alpha, self.scale = dt, tick, alpha, scale
        self.views: Views | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return ClockState, (self.dt, self.tick, self.alpha, self.scale)


class FixedClock(Component[ClockState]):
    """One world's step clock."""

    __slots__ = ()

    def __init__(self, dt: float) -> None:
        super().__init__(ClockState(dt))

    @property
    def tick(self) -> int:
        """How many steps have started. It is 1 inside the first."""
        return self._state.tick

    @property
    def dt(self) -> float:
        """The seconds in one step."""
        return self._state.dt

    @property
    def alpha(self) -> float:
        """How far this frame is from the last step to the next, from 0 to 1. Draw at `old + (new - old) * alpha`."""
        return self._state.alpha

    @property
    def scale(self) -> float:
        """Game seconds per real second. 0 pauses the steps, and 0.5 is slow motion with the same `dt`."""
        return self._state.scale

    @scale.setter
    def scale(self, scale: float) -> None:
        if not 0 <= scale <= MAX_SCALE:
            raise ValueError(f"the clock's scale must be from 0 to {MAX_SCALE}, not {scale!r}")
        self._state.scale = float(scale)

    def freeze(self, seconds: float) -> None:
        """Hit-stop: have the steps wait for up to 60 real seconds from this frame. Their input waits for them.

        The time does not count towards a sequence's `within`, or a buffered press's. Two freezes do not add up.
        """
        if not (isinstance(seconds, int | float) and 0 <= seconds <= LONGEST_FREEZE):
            raise ValueError(f"a freeze lasts from 0 to {LONGEST_FREEZE} seconds, not {seconds!r}")
        if views := self._state.views:
            frame = views.frame
            start = max((frame.now, *(freeze.end for freeze in frame.freezes[-1:])))
            if frame.now + seconds > start:
                freeze = Freeze(start, frame.now + seconds, start - frame.unfrozen(start))
                frame.freezes = views.step.freezes = (*frame.freezes[1 - _FREEZES_KEPT :], freeze)
