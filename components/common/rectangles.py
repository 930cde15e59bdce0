"""Going from one rectangle to the next in a direction."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

from .names import quote
from .vectors import Pair, Way

Rectangle = tuple[float, float, float, float]  # x, y, width and height

_OUT_OF_LINE = 3  # how many steps ahead are as bad as one aside
_TOUCHING = 1e-6


def checked_rectangles(given: Iterable[Any], what: str) -> list[Rectangle]:
    """Those that unpack as rectangles do. Anything else raises `TypeError`."""
    rectangles = []
    for rectangle in given:
        try:
            x, y, width, height = rectangle
            rectangles.append((x + 0.0, y + 0.0, width + 0.0, height + 0.0))
        except (TypeError, ValueError):
            raise TypeError(f"{what} must each be (x, y, width, height), not {quote(rectangle)}") from None
    return rectangles


def centre_of(rectangle: Rectangle) -> Pair:
    """Its middle."""
    return rectangle[0] + rectangle[2] / 2, rectangle[1] + rectangle[3] / 2


def smallest_at(point: Pair, rectangles: Iterable[Rectangle]) -> Rectangle | None:
    """The smallest of those that a point is in, as a button is inside its panel."""
    x, y = point
    around = (one for one in rectangles if one[0] <= x < one[0] + one[2] and one[1] <= y < one[1] + one[3])
    return min(around, key=lambda one: one[2] * one[3], default=None)


def next_along(way: Way, origin: Rectangle, rectangles: Sequence[Rectangle]) -> Rectangle | None:
    """The one ahead that is nearest and most in line. `way` is a straight one, on the rectangles' own axes.

    One is ahead if it starts at or past the origin's middle. Those that are level with the origin beat all others.
    """
    along, aside, sign = (0, 1, way[0]) if way[0] else (1, 0, way[1])
    middle, line = centre_of(origin)[along] * sign, centre_of(origin)[aside]
    front, low, high = middle + origin[along + 2] / 2, origin[aside], origin[aside] + origin[aside + 2]
    best, best_rank = None, (True, inf, inf)
    for other in rectangles:
        start = other[along] if sign > 0 else -other[along] - other[along + 2]
        if start >= middle - _TOUCHING and other != origin:
            side, breadth = other[aside], other[aside + 2]
            gap = max(side - high, low - side - breadth)  # below zero where they overlap
            distance = max(start - front, 0.0) + _OUT_OF_LINE * max(gap, 0.0)
            rank = (gap > -_TOUCHING and (high > low or gap > 0), round(distance, 3), abs(side + breadth / 2 - line))
            if rank < best_rank:
                best, best_rank = other, rank
    return best
