"""Drawing prompts: keys as key caps, and a pad's controls as its family has them."""

from collections.abc import Sequence
from itertools import pairwise

from engine_plugin import Actions
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import AMBER, BLUE, CORAL, GREEN, MUTED, NIGHT, PINK, SLATE, TEAL, WHITE, Colour

SIZE = 22
_WAYS = {"up": 1j, "down": -1j, "left": -1, "right": 1}
_FACES = ("pad.south", "pad.east", "pad.west", "pad.north")
_XBOX = dict(zip(_FACES, (GREEN, CORAL, BLUE, AMBER), strict=True))
_PLAYSTATION = dict(zip(_FACES, (BLUE, CORAL, PINK, GREEN), strict=True))
_ARROWS = {"key.up": "↑", "key.down": "↓", "key.left": "←", "key.right": "→", "key.escape": "Esc"}


class Pictures:
    """Draws controls as one `Actions` words them, with a pad's in the style of `family`."""

    def __init__(self, canvas: Canvas, actions: Actions, family: str) -> None:
        self._canvas, self._actions, self._family = canvas, actions, family

    def width(self, control: str) -> float:
        is_round = control in _FACES or _stick(control) or control.startswith(("pad.dpad", "mouse.left", "mouse.right"))
        return SIZE if is_round else max(SIZE, self._canvas.width_of(self._words(control), 11, bold=True) + 14)

    def draw(self, at: complex, control: str) -> None:
        way = _WAYS.get(control.rpartition("_")[2], 0)
        if control in _FACES:
            self._face(at, control)
        elif side := _stick(control):
            self._canvas.disc(at, SIZE / 2, NIGHT)
            self._canvas.disc(at, SIZE / 2, MUTED, line=1.5)
            self._canvas.text(at, side, 11, WHITE, bold=True)
            self._stroke([at + way * corner for corner in (13 + 4j, 17, 13 - 4j)] if way else [], TEAL)
        elif control.startswith("pad.dpad"):
            for arm in (0, *_WAYS.values()):
                self._canvas.box(at + arm * 7.5, 8, 8, TEAL if arm and arm == way else MUTED, 1)
        elif control in ("mouse.left", "mouse.right"):
            self._canvas.box(at, 17, SIZE + 1, WHITE, 8)
            for across in (-3.6, 3.6):
                is_meant = (across < 0) == ("left" in control)
                self._canvas.box(at + across + 4.5j, 5.5, 9, CORAL if is_meant else MUTED, 2.5)
        elif control.startswith("pad."):
            self._canvas.box(at, self.width(control), SIZE - 2, NIGHT, 10)
            self._canvas.box(at, self.width(control), SIZE - 2, MUTED, 10, line=1.5)
            self._canvas.text(at, self._words(control), 11, WHITE, bold=True)
        else:
            self._canvas.box(at - 1j, self.width(control), SIZE + 1, SLATE, 5)
            self._canvas.box(at + 1j, self.width(control), SIZE - 2, WHITE, 5)
            self._canvas.text(at + 1j, self._words(control), 11, NIGHT, bold=True)

    def _words(self, control: str) -> str:
        return _ARROWS.get(control) or self._actions.label_of(control)

    def _face(self, at: complex, control: str) -> None:
        self._canvas.disc(at, SIZE / 2, NIGHT)
        self._canvas.disc(at, SIZE / 2, MUTED, line=1)
        colour = _PLAYSTATION[control]
        if self._family != "playstation":
            ink = WHITE if self._family == "nintendo" else _XBOX[control]
            self._canvas.text(at, self._words(control), 13, ink, bold=True)
        elif control == "pad.south":
            for corner in (4.5 + 4.5j, 4.5 - 4.5j):
                self._stroke([at + corner, at - corner], colour)
        elif control == "pad.north":
            self._stroke([at + corner for corner in (6j, 5.5 - 3.5j, -5.5 - 3.5j, 6j)], colour)
        else:
            self._canvas.box(at, 12, 12, colour, 6 if control == "pad.east" else 1, line=1.8)

    def _stroke(self, points: Sequence[complex], colour: Colour) -> None:
        for start, end in pairwise(points):
            for step in range(17):
                self._canvas.disc(start + (end - start) * step / 16, 0.8, colour)


def pictures_for(canvas: Canvas, actions: Actions) -> Pictures:
    pad = actions.prompt(actions.map.actions()[0], "gamepad")
    return Pictures(canvas, actions, pad.family if pad else "")


def draw_hints(
    canvas: Canvas, at: complex, actions: Actions, hints: Sequence[tuple[str, str]], colour: Colour = MUTED
) -> None:
    """A centred line of pictures and words. Each hint names some actions, or controls, with spaces between."""
    pictures = pictures_for(canvas, actions)
    shown = [(controls, words) for names, words in hints if (controls := _controls(actions, names))]
    widths = [
        sum(pictures.width(control) + 4 for control in controls) + canvas.width_of(words, 12)
        for controls, words in shown
    ]
    at -= (sum(widths) + 22 * (len(shown) - 1)) / 2
    for controls, words in shown:
        for control in controls:
            pictures.draw(at + pictures.width(control) / 2, control)
            at += pictures.width(control) + 4
        canvas.text(at + 2, words, 12, colour, "left")
        at += canvas.width_of(words, 12) + 22


def _controls(actions: Actions, names: str) -> list[str]:
    controls: list[str] = []
    for name in names.split():
        if "." in name:
            controls.append(name)
        elif prompt := actions.prompt(name):
            controls += prompt.controls
    return controls


def _stick(control: str) -> str:
    return control[4].upper() if "_stick" in control and not control.endswith("click") else ""
