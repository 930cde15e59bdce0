"""Where a menu's rows and cells are, for drawing them and for pointing at them."""

from typing import NamedTuple

from sample_game.arena import HEIGHT, WIDTH

MIDDLE = complex(WIDTH, HEIGHT) / 2
CELL_WIDTH = 116
COLUMNS = tuple(MIDDLE.real + across for across in (-82, 38, 172, 292))  # the centres of the controls screen's cells
SLIDER_LEFT, SLIDER_WIDTH = COLUMNS[0] - 48, 400


class Panel(NamedTuple):
    rows: int
    width: float = 460
    row_height: float = 36

    @property
    def height(self) -> float:
        return self.rows * self.row_height + 140

    @property
    def row_width(self) -> float:
        return self.width - 50

    def row_centre(self, row: int) -> complex:
        return MIDDLE + 1j * (self.height / 2 - 106 - row * self.row_height)

    def row_at(self, point: complex) -> int | None:
        row = round((self.row_centre(0) - point).imag / self.row_height)
        return row if 0 <= row < self.rows and abs((point - MIDDLE).real) < self.row_width / 2 else None


CONTROLS = Panel(12, 760, 32)
NAME = Panel(4)  # the box covers two rows


def column_at(point: complex) -> int | None:
    return next((column for column, x in enumerate(COLUMNS) if abs(point.real - x) < CELL_WIDTH / 2 + 10), None)


def share_of_slider(point: complex) -> float:
    return (point.real - SLIDER_LEFT) / SLIDER_WIDTH
