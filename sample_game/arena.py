"""The arena's shape, in its own units with y up, and how it fits a window."""

from typing import NamedTuple

WIDTH, HEIGHT = 960, 540
FLOOR = 60
GOAL = 10
MAX_PLAYERS = 4


class Ledge(NamedTuple):
    left: float
    right: float
    top: float


LEDGES = (
    Ledge(0, WIDTH, FLOOR),
    Ledge(90, 290, 160),
    Ledge(670, 870, 160),
    Ledge(370, 590, 250),
    Ledge(130, 290, 340),
    Ledge(670, 830, 340),
)
STARTS = (180, 780, 380, 580)
DRONE_HEIGHTS = (105, 195, 285, 375, 420)


def fit(size: tuple[int, int]) -> tuple[float, float, float]:
    """Pixels per unit, and where the arena's corner lies, in a window of this size."""
    width, height = size if all(size) else (WIDTH, HEIGHT)
    scale = min(width / WIDTH, height / HEIGHT)
    return scale, (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2
