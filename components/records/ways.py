"""The eight ways, each a pair of -1, 0 or 1 with y up."""

from math import cos, hypot, radians, tan

Way = tuple[int, int]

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
_NEAR = cos(radians(30))


def way_of(x: float, y: float) -> Way:
    """The way that is nearest to a vector."""
    across, up = abs(x) > abs(y) * _SLOPE, abs(y) > abs(x) * _SLOPE
    return (1 if x > 0 else -1) * across, (1 if y > 0 else -1) * up


def is_near(way: Way, x: float, y: float) -> bool:
    """Whether a vector is at most a little past a way's own eighth of the circle."""
    return x * way[0] + y * way[1] > _NEAR * hypot(x, y) * hypot(*way)


def includes(way: Way, part: Way) -> bool:
    """Whether a way is another, or is a diagonal beside it."""
    return part[0] in (0, way[0]) and part[1] in (0, way[1])
