"""Where the menus' items are, for drawing them and for pointing at them."""

from typing import NamedTuple

from sample_game.arena import HEIGHT, WIDTH

Rectangle = tuple[float, float, float, float]

MIDDLE = complex(WIDTH, HEIGHT) / 2


class Panel(NamedTuple):
    rows: int
    width: float = 460
    row_height: float = 36

    @property
    def height(self) -> float:
        return self.rows * self.row_height + 140

    def place(self, row: int, start: float = 0, share: float = 1) -> Rectangle:
        """A row, or the share of it that starts so far along."""
        width, top = self.width - 50, MIDDLE.imag + self.height / 2 - 88
        return MIDDLE.real + width * (start - 0.5), top - (row + 1) * self.row_height, width * share, self.row_height


def centre_of(rectangle: Rectangle) -> complex:
    return complex(rectangle[0] + rectangle[2] / 2, rectangle[1] + rectangle[3] / 2)
