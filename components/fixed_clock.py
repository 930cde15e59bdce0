"""The component that describes a world's fixed steps."""

_MAX_SCALE = 1000


class FixedClock:
    """One world's step clock."""

    __slots__ = ("_alpha", "_dt", "_scale", "_tick")

    def __init__(self, dt: float) -> None:
        self._dt = dt
        self._tick = 0
        self._alpha = 0.5  # as far as can be from both the last step and the next, so jitter changes nothing
        self._scale = 1.0

    @property
    def tick(self) -> int:
        """How many steps have started. It is 1 inside the first."""
        return self._tick

    @property
    def dt(self) -> float:
        """The seconds in one step."""
        return self._dt

    @property
    def alpha(self) -> float:
        """How far this frame is from the last step to the next, from 0 to 1. Draw at `old + (new - old) * alpha`."""
        return self._alpha

    @property
    def scale(self) -> float:
        """Game seconds per real second. 0 pauses the steps, and 0.5 is slow motion with the same `dt`."""
        return self._scale

    @scale.setter
    def scale(self, scale: float) -> None:
        if not 0 <= scale <= _MAX_SCALE:
            raise ValueError(f"the clock's scale must be from 0 to {_MAX_SCALE}, not {scale!r}")
        self._scale = scale
