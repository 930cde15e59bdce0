"""Vectors, their eight ways, dead zones, and the thresholds at which an analog control counts as a button."""

from collections.abc import Callable, Iterable
from functools import partial
from math import copysign, cos, hypot, radians, tan
from typing import NamedTuple

STICK_DEAD_ZONE = 0.15
PRESS_AT = 0.5
RELEASE_BELOW = 0.375
Pair = tuple[float, float]
Way = tuple[int, int]  # each is -1, 0 or 1, with y up

NEUTRAL: Way = (0, 0)
WAYS: dict[str, Way] = {
    "up": (0, 1),
    "down": (0, -1),
    "left": (-1, 0),
    "right": (1, 0),
    "up_left": (-1, 1),
    "up_right": (1, 1),
    "down_left": (-1, -1),
    "down_right": (1, -1),
}
_SLOPE = tan(radians(22.5))
_NEAR, _NEAR_OF_FOUR = cos(radians(30)), cos(radians(60))


class Vec2(NamedTuple):
    """A pair with `.x` and `.y` that also unpacks. It takes `+` and `-` with any pair, and `*` and `/` by a number."""

    x: float
    y: float

    @property
    def length(self) -> float:
        """The distance from (0, 0)."""
        return hypot(self.x, self.y)

    def __add__(self, other: Iterable[float]) -> "Vec2":  # type: ignore[override]
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __radd__(self, other: Iterable[float]) -> "Vec2":
        return self + other

    def __sub__(self, other: Iterable[float]) -> "Vec2":
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __rsub__(self, other: Iterable[float]) -> "Vec2":
        return -self + other

    def __neg__(self) -> "Vec2":
        return Vec2(-self.x, -self.y)

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor) if hasattr(factor, "__float__") else NotImplemented

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec2":
        return Vec2(self.x / divisor, self.y / divisor)


ZERO = Vec2(0.0, 0.0)
as_vec2: Callable[[Pair], Vec2] = partial(tuple.__new__, Vec2)  # Vec2(x, y) is a Python call


def total(pairs: Iterable[Pair]) -> Vec2:
    """Add pairs up."""
    sum_x = sum_y = 0.0
    for x, y in pairs:
        sum_x, sum_y = sum_x + x, sum_y + y
    return as_vec2((sum_x, sum_y))


def past_dead_zone(x: float, y: float, dead_zone: float) -> Pair:
    """Keep the direction, and rescale the length to run from 0 at the dead zone's edge to 1 at the rim."""
    length = hypot(x, y)
    if length <= dead_zone:
        return 0.0, 0.0
    scale = ((length if length < 1.0 else 1.0) - dead_zone) / (1.0 - dead_zone) / length
    return x * scale, y * scale


def limited(x: float, y: float, limit: float) -> Pair:
    """Shorten a vector to the length that it is allowed."""
    length = hypot(x, y)
    return (x / length * limit, y / length * limit) if length > limit else (x, y)


def is_down(amount: float, was_down: bool) -> bool:
    """Read an analog control as a button. The space between the thresholds stops chatter."""
    return amount >= (RELEASE_BELOW if was_down else PRESS_AT)


def way_of(x: float, y: float) -> Way:
    """The way that is nearest to a vector."""
    across, up = abs(x) > abs(y) * _SLOPE, abs(y) > abs(x) * _SLOPE
    return (1 if x > 0 else -1) * across, (1 if y > 0 else -1) * up


def straightened(x: float, y: float, way: Way = NEUTRAL) -> Pair:
    """A vector of the same length along one axis: that of a straight way, or else the nearer."""
    is_across = way[0] if any(way) else abs(x) > abs(y)
    return (copysign(hypot(x, y), x), 0.0) if is_across else (0.0, copysign(hypot(x, y), y))


def is_near(way: Way, x: float, y: float, of_four: bool) -> bool:
    """Whether a vector is at most a little past a way's own eighth, or quarter, of the circle."""
    return x * way[0] + y * way[1] > (_NEAR_OF_FOUR if of_four else _NEAR) * hypot(x, y) * hypot(*way)


def includes(way: Way, part: Way) -> bool:
    """Whether a way is another, or is a diagonal beside it."""
    return part[0] in (0, way[0]) and part[1] in (0, way[1])
