"""Where a menu's rows are, for drawing them and for pointing at them."""

from sample_game.arena import HEIGHT, WIDTH

MIDDLE = complex(WIDTH, HEIGHT) / 2
ROW_WIDTH, ROW_HEIGHT = 390, 36


def panel_height(rows: int) -> float:
    return rows * ROW_HEIGHT + 140


def row_centre(row: int, rows: int) -> complex:
    return MIDDLE + 1j * (panel_height(rows) / 2 - 106 - row * ROW_HEIGHT)


def row_at(point: complex, rows: int) -> int | None:
    row = round((row_centre(0, rows) - point).imag / ROW_HEIGHT)
    return row if 0 <= row < rows and abs((point - MIDDLE).real) < ROW_WIDTH / 2 else None
