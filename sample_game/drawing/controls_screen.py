"""Drawing the controls screen."""

from math import ceil

from sample_game.controls_screen import SLIDERS, ControlsScreen, Slider
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import AMBER, MUTED, NIGHT, SLATE, WHITE, Colour, faded
from sample_game.drawing.prompts import draw_hints
from sample_game.menu_layout import Rectangle, centre_of


def hints_for(screen: ControlsScreen) -> dict[str, str]:
    row = screen.rows[screen.current[0]]
    own = {"choose": "change", "clear": "clear"} if row.cells else {} if row.title in SLIDERS else {"choose": "choose"}
    return {} if screen.capture else {"move": "adjust" if row.title in SLIDERS else "move", **own, "cancel": "back"}


def draw_controls(canvas: Canvas, screen: ControlsScreen, accent: Colour) -> None:
    for column, heading in enumerate(("Keys and mouse", "Pad", "Also")[: max(len(row.cells) for row in screen.rows)]):
        canvas.text(centre_of(screen.panel.place(-1, 0.3 + column * 0.175, 0.175)) - 4j, heading, 12, MUTED)
    for number, (title, cells) in enumerate(screen.rows):
        left, _, width, height = line = screen.panel.place(number)
        at, is_current = centre_of(line), number == screen.current[0]
        canvas.box(at, width + 8, height, faded(accent, 0.16 * is_current), 8)
        canvas.text(complex(left + 10, at.imag), title, 15, accent if is_current else WHITE, "left", is_current)
        if title in SLIDERS:
            _slider(canvas, screen.items[number, 0], SLIDERS[title], screen.level(SLIDERS[title]), accent)
        canvas.text(at - 0.18 * width, screen.setting(title), 14, accent, "left")
        for column, cell in enumerate(cells):
            place, is_chosen = screen.items[number, column], (number, column) == screen.current
            at, capture = centre_of(place), is_chosen and screen.capture
            canvas.box(at, place[2] - 6, height - 3, AMBER if capture else faded(NIGHT, 0.4), 7)
            canvas.box(at, place[2] - 6, height - 3, faded(accent, is_chosen), 7, line=2)
            if capture:
                verb = "Push" if title == "Aim" else "Press"
                canvas.text(at, f"{verb} it… {ceil(capture.seconds_left)}", 13, NIGHT, bold=True)
            elif cell.control:
                draw_hints(canvas, at, [(screen.player, cell.control, "")], size=19)
            else:
                canvas.box(at, 12, 2, SLATE)


def _slider(canvas: Canvas, place: Rectangle, slider: Slider, level: float, accent: Colour) -> None:
    width, left = place[2], centre_of(place) - place[2] / 2
    filled = width * min(max((level - slider.low) / (slider.high - slider.low), 0), 1)
    canvas.box(left + width / 2, width, 6, NIGHT, 3)
    canvas.box(left + filled / 2, filled, 6, accent, 3)
    canvas.disc(left + filled, 8, WHITE)
    canvas.text(left + width + 62, f"{level:.0%}", 14, WHITE, "right")
