"""From the host's coordinates to those of the game's own picture."""

from collections.abc import Iterable
from math import isfinite
from typing import Literal, NamedTuple, Self

from engine_plugin.components.common.names import quote
from engine_plugin.components.common.vectors import Pair, Vec2, as_vec2


class Fit(NamedTuple):
    """Where a picture's corner is in the window, and how wide and high each of its units is drawn."""

    x: float = 0.0
    y: float = 0.0
    across: float = 1.0
    along: float = 1.0

    def place(self, point: Pair) -> Vec2:
        """A point of the window, in the picture."""
        return as_vec2(((point[0] - self.x) / self.across, (point[1] - self.y) / self.along))


AS_IT_IS = Fit()


class Viewport(NamedTuple):
    """A picture's size, and the rectangle that it is drawn in. With none, it is centred unless it `is_stretched`."""

    size: tuple[float, ...]
    rect: tuple[float, ...] | None
    is_stretched: bool

    @classmethod
    def checked(cls, size: Iterable[float], rect: Iterable[float] | Literal["window"] | None) -> Self:
        """The one that `set_viewport`'s arguments stand for, or `ValueError`."""
        is_stretched = isinstance(rect, str) and rect == "window"
        area = (
            None
            if rect is None or is_stretched
            else _checked_area('rect is "window" or (x, y, width, height)', rect, 4)
        )
        return cls(_checked_area("size is (width, height)", size, 2), area, is_stretched)

    def fit(self, window: Pair | None) -> Fit:
        """How it lies in a window of this size. Until there is one, it is taken to fill it exactly."""
        x, y, width, height = self.rect or (0, 0, *(window if window and all(window) else self.size))
        across, along = width / self.size[0], height / self.size[1]
        if self.rect or self.is_stretched:
            return Fit(x, y, across, along)
        scale = min(across, along)
        return Fit((width - self.size[0] * scale) / 2, (height - self.size[1] * scale) / 2, scale, scale)


def _checked_area(form: str, given: Iterable[float] | str, length: int) -> tuple[float, ...]:
    try:
        numbers = () if isinstance(given, str) else tuple(map(float, given))
    except (TypeError, ValueError):
        numbers = ()
    if len(numbers) != length or not all(map(isfinite, numbers)) or min(numbers[-2:]) <= 0:
        raise ValueError(f"a viewport's {form}, with a width and a height above 0, not {quote(given)}")
    return numbers
