"""Drawing the controls screen."""

from math import ceil

from engine_plugin import Actions, Slot
from sample_game.controls_screen import ROWS, ControlsScreen, Keys, Slider, Switch
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import AMBER, MUTED, NIGHT, SLATE, WHITE, Colour, faded
from sample_game.drawing.prompts import Pictures, pictures_for
from sample_game.menu_layout import CELL_WIDTH, COLUMNS, CONTROLS, SLIDER_LEFT, SLIDER_WIDTH


def hints_for(screen: ControlsScreen) -> list[tuple[str, str]]:
    row = ROWS[screen.row]
    if screen.capture:
        return [("pause", "cancel")]
    own = [("confirm", "change"), ("clear", "clear")] if isinstance(row, Keys) else [("confirm", "choose")]
    return [("up down", "move"), *([("left right", "adjust")] if isinstance(row, Slider) else own), ("back", "back")]


def draw_controls(canvas: Canvas, screen: ControlsScreen, shell: Actions, accent: Colour) -> None:
    pictures, above = pictures_for(canvas, shell), CONTROLS.row_centre(0).imag + 28
    for heading, (first, second) in (("Keyboard and mouse", COLUMNS[:2]), ("Pad", COLUMNS[2:])):
        canvas.text(complex((first + second) / 2, above), heading, 12, MUTED)
    for place, row in enumerate(ROWS):
        at, is_current = CONTROLS.row_centre(place), place == screen.row
        if is_current:
            canvas.box(at, CONTROLS.row_width + 8, CONTROLS.row_height, faded(accent, 0.16), 8)
        label = row if isinstance(row, str) else row.label
        canvas.text(at - CONTROLS.row_width / 2 + 10, label, 15, accent if is_current else WHITE, "left", is_current)
        left = complex(SLIDER_LEFT, at.imag)
        if isinstance(row, Keys):
            for column in row.columns:
                cell = complex(COLUMNS[column], at.imag)
                is_chosen = is_current and column == screen.column
                _cell(canvas, pictures, cell, screen, screen.slot(row, column), is_chosen, accent)
        elif isinstance(row, Slider):
            _slider(canvas, left, row, screen.level(row), accent)
        elif isinstance(row, Switch):
            _switch(canvas, left, screen.is_on(row), accent)


def _cell(
    canvas: Canvas,
    pictures: Pictures,
    at: complex,
    screen: ControlsScreen,
    slot: Slot,
    is_current: bool,
    accent: Colour,
) -> None:
    capture, height = screen.capture if is_current else None, CONTROLS.row_height - 4
    canvas.box(at, CELL_WIDTH, height, AMBER if capture else faded(NIGHT, 0.4), 7)
    if capture:
        verb = "Push" if slot.action == "aim" else "Press"
        canvas.text(at, f"{verb} it… {ceil(capture.seconds_left)}", 13, NIGHT, bold=True)
        return
    if is_current:
        canvas.box(at, CELL_WIDTH, height, accent, 7, line=2)
    if slot.control:
        pictures.draw(at, slot.control)
    else:
        canvas.box(at, 12, 2, SLATE)


def _slider(canvas: Canvas, left: complex, row: Slider, level: float, accent: Colour) -> None:
    filled = SLIDER_WIDTH * min(max((level - row.low) / (row.high - row.low), 0), 1)
    canvas.box(left + SLIDER_WIDTH / 2, SLIDER_WIDTH, 6, NIGHT, 3)
    canvas.box(left + filled / 2, filled, 6, accent, 3)
    canvas.disc(left + filled, 8, WHITE)
    canvas.text(left + SLIDER_WIDTH + 70, f"{level:.0%}", 14, WHITE, "right")


def _switch(canvas: Canvas, left: complex, is_on: bool, accent: Colour) -> None:
    canvas.box(left + 10, 40, 20, accent if is_on else NIGHT, 10)
    canvas.disc(left + (20 if is_on else 0), 8, WHITE)
    canvas.text(left + 42, "On" if is_on else "Off", 14, WHITE if is_on else MUTED, "left")
