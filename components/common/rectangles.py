"""Going from one rectangle to the next in a direction."""

from collections.abc import Iterable, Sequence
from typing import Any

from .vectors import Pair, Way

Rectangle = tuple[float, float, float, float]  # x, y, width and height

_OUT_OF_LINE = 3  # how many steps ahead are as bad as one aside
_TOUCHING, _SAME_DISTANCE = 1e-6, 1e-3


def checked_rectangles(given: Iterable[Any], what: str) -> list[Rectangle]:
    """Those that unpack as rectangles do. Anything else raises `TypeError`."""
    if not isinstance(given, Iterable):
        raise TypeError(f"{what} must be a list of rectangles, not {type(given).__name__}")
    listed = list(given)
    try:
        return [(x + 0, y + 0, width + 0, height + 0) for x, y, width, height in listed]
    except (TypeError, ValueError) as error:
        raise TypeError(f"{what} must each be (x, y, width, height): {error}") from None


def centre_of(rectangle: Rectangle) -> Pair:
    """Its middle."""
    return rectangle[0] + rectangle[2] / 2, rectangle[1] + rectangle[3] / 2


def smallest_at(point: Pair, rectangles: Iterable[Rectangle]) -> Rectangle | None:
    """The smallest of those that a point is in, as a button is inside its panel."""
    x, y = point
    around = [one for one in rectangles if one[0] <= x < one[0] + one[2] and one[1] <= y < one[1] + one[3]]
    return min(around, key=lambda one: one[2] * one[3], default=None)


def next_along(way: Way, origin: Rectangle, rectangles: Sequence[Rectangle]) -> Rectangle | None:
    """The one ahead that is nearest and most in line. `way` is a straight one, on the rectangles' own axes.

    One is ahead if it starts at or past the origin's middle. Those that are level with the origin beat all others,
    which must also reach past its front.
    """
    along, aside, sign = (0, 1, way[0]) if way[0] else (1, 0, way[1])
    length, breadth, centre = along + 2, aside + 2, centre_of(origin)
    front, low, high = centre[along] + sign * origin[length] / 2, origin[aside], origin[aside] + origin[breadth]

    def rank(other: Rectangle) -> tuple[float, float]:
        ahead = (other[along] - front) if sign > 0 else (front - other[along] - other[length])
        off_centre = abs(other[aside] + other[breadth] / 2 - centre[aside])
        apart = off_centre - (other[breadth] + high - low) / 2
        distance = (ahead if ahead > 0 else 0) + (_OUT_OF_LINE * apart if apart > 0 else 0)
        return (distance + _TOUCHING) // _SAME_DISTANCE, off_centre

    if sign > 0:
        found = [other for other in rectangles if other[along] >= centre[along] and other != origin]
    else:
        found = [other for other in rectangles if other[along] + other[length] <= centre[along] and other != origin]
    low_end, high_end = (low + _TOUCHING, high - _TOUCHING) if high > low else (low - _TOUCHING, high + _TOUCHING)
    level = [other for other in found if other[aside] < high_end and other[aside] + other[breadth] > low_end]
    past = (other for other in found if (other[along] + other[length] * (sign > 0) - front) * sign > _TOUCHING)
    return min(level or past, key=rank, default=None)
