"""Vectors, dead zones, and the thresholds at which an analog control counts as a button."""

from collections.abc import Callable
from functools import partial
from math import hypot
from typing import NamedTuple

STICK_DEAD_ZONE = 0.15
PRESS_AT = 0.5
RELEASE_BELOW = 0.375


class Vec2(NamedTuple):
    """A pair with `.x` and `.y` that also unpacks."""

    x: float
    y: float

    @property
    def length(self) -> float:
        """The distance from (0, 0)."""
        return hypot(self.x, self.y)


ZERO = Vec2(0.0, 0.0)
as_vec2: Callable[[tuple[float, float]], Vec2] = partial(tuple.__new__, Vec2)  # Vec2(x, y) is a Python call


def past_dead_zone(x: float, y: float, dead_zone: float) -> Vec2:
    """Keep the direction, and rescale the length to run from 0 at the dead zone's edge to 1 at the rim."""
    length = hypot(x, y)
    if length <= dead_zone:
        return ZERO
    scale = ((length if length < 1.0 else 1.0) - dead_zone) / (1.0 - dead_zone) / length
    return as_vec2((x * scale, y * scale))


def is_down(amount: float, was_down: bool) -> bool:
    """Read an analog control as a button. The gap between the thresholds stops chatter."""
    return amount >= (RELEASE_BELOW if was_down else PRESS_AT)
