"""What each control looks like. Every picture has a dark part and a light one, so it shows on any background."""

from collections.abc import Sequence

from engine_plugin.components.devices.controls import PadButton
from engine_plugin.components.keyboard.characters import without_controls
from engine_plugin.components.keyboard.keyboard import label_in
from engine_plugin.components.pads.gamepad import button_label
from .pen import UNITS, Colour, Pen
from .wording import Chord, shortened

_DARK, _GREY, _LIGHT, _LIT = (28, 32, 44), (104, 112, 134), (242, 244, 250), (255, 184, 48)
_GREEN, _RED, _BLUE, _YELLOW, _PINK = (112, 216, 96), (255, 108, 100), (112, 176, 255), (255, 212, 72), (250, 148, 220)
_FACES = (PadButton.SOUTH, PadButton.EAST, PadButton.WEST, PadButton.NORTH)
_LETTER_COLOURS = dict(zip(_FACES, (_GREEN, _RED, _BLUE, _YELLOW), strict=True))
_WAYS = {"up": -1j, "down": 1j, "left": -1 + 0j, "right": 1 + 0j}
_ARROWS = {name: (way,) for name, way in _WAYS.items()} | {"x": (-1, 1), "y": (-1j, 1j), "": tuple(_WAYS.values())}
_LETTER, _WORD = 9, 7.5  # their capitals' heights
_LONGEST_LABEL = 40


def draw_chords(pen: Pen, chords: Sequence[Chord], family: str) -> None:
    """Draw them in a row. What all of them start with, as with Ctrl and `wasd`, is drawn once."""
    shared = chords[0][:-1] if all(chord[:-1] == chords[0][:-1] for chord in chords) else ()
    for number, chord in enumerate(chords):
        pen.begin(pen.line * bool(number))
        for place, (control, word) in enumerate(chord[len(shared) :] if number else chord):
            if place:
                _plus(pen)
            _control(pen, control, without_controls(word[:_LONGEST_LABEL]), family)


def _control(pen: Pen, control: str, word: str, family: str) -> None:
    device, _, name = control.partition(".")
    if device == "pad":
        _pad(pen, control, word, family)
    elif device == "mouse":
        _mouse(pen, name)
    elif device == "joy":
        _pill(pen, word, 4)
    elif device == "key" and name in _WAYS and word == name.title():
        _cap(pen, "")
        _arrow(pen, -0.5j, _WAYS[name], 4.5, _DARK)
    else:
        word = word if pen.can_write(word) else label_in({}, control) if device == "key" else "?"
        _cap(pen, word.strip() or "Space" if device != "key" else shortened(word))


def _cap(pen: Pen, word: str) -> None:
    size = _LETTER - 1 if len(word) == 1 else _WORD
    half = pen.begin(max(UNITS, pen.width_of(word, size) + 6))
    pen.box(-half - 8j, half + 8j, 3, _GREY, _DARK)
    pen.box(-half + pen.line - (8 - pen.line) * 1j, half - pen.line + 6j, 2, _LIGHT)
    centre, size = (-4.5j, 13) if word in (",", ".") else (-1j, size)  # or those would be specks
    pen.words(centre, word, size, _DARK)


def _pill(pen: Pen, word: str, radius: float, half_height: float = 7) -> float:
    half = pen.begin(max(UNITS, pen.width_of(word, _WORD) + 4 + radius / 1.5))
    pen.box(-half - half_height * 1j, half + half_height * 1j, radius, _DARK, _LIGHT)
    pen.words(0, word, _WORD, _LIGHT)
    return half


def _button(pen: Pen) -> None:
    pen.begin(UNITS)
    pen.disc(0, 8, _DARK, _LIGHT)


def _pad(pen: Pen, control: str, word: str, family: str) -> None:
    name = control.removeprefix("pad.")
    is_usual = control not in tuple(PadButton) or word == button_label(family, PadButton(control))
    if name.startswith("dpad"):
        _dpad(pen, name[len("dpad_") :])
    elif name.startswith(("left_stick", "right_stick")):
        _stick(pen, name[0].upper(), name.partition("stick")[2][1:])
    elif name.startswith("gyro"):
        _pill(pen, "Gyro", 7)
        _beside(pen, name[len("gyro_") :])
    elif name.endswith("shoulder"):
        _pill(pen, word, 2.5, 6)
    elif name.endswith("trigger"):
        _trigger(pen, word)
    elif control in _FACES and family == "playstation" and is_usual:
        _symbol(pen, name)
    elif control in _FACES and len(word) == 1:
        _button(pen)
        pen.words(0, word, _LETTER - 0.5, _LETTER_COLOURS[PadButton(control)] if family in ("", "xbox") else _LIGHT)
    elif word in ("View", "Menu", "Plus", "Minus"):
        _sign(pen, word)
    else:
        _pill(pen, word if name == "touchpad" else shortened(word), 2.5 if name == "touchpad" else 7)


def _symbol(pen: Pen, face: str) -> None:
    _button(pen)
    if face == "south":
        pen.stroke([-3.6 - 3.6j, 3.6 + 3.6j], _BLUE, 1.6)
        pen.stroke([-3.6 + 3.6j, 3.6 - 3.6j], _BLUE, 1.6)
    elif face == "east":
        pen.disc(0, 4.7, None, _RED, 1.5)
    elif face == "west":
        pen.box(-4 - 4j, 4 + 4j, 0, _PINK)
        pen.shape([2.6 * corner for corner in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)], _DARK)
    else:
        for size, colour in ((5.6, _GREEN), (2.7, _DARK)):
            pen.shape([size * corner for corner in (-1j, 0.87 + 0.5j, -0.87 + 0.5j)], colour)


def _sign(pen: Pen, word: str) -> None:
    _button(pen)
    if word == "View":
        pen.box(-4 - 4j, 2 + 1j, 0, _DARK, _LIGHT)
        pen.box(-2 - 1j, 4 + 4j, 0, _LIGHT)
    elif word == "Menu":
        for level in (-4j, -1j, 2j):
            pen.box(level - 4 + 0.4j, level + 4 + 1.6j, 0, _LIGHT)
    else:
        for corner in (4 + 1j, 1 + 4j) if word == "Plus" else (4 + 1j,):
            pen.box(-corner, corner, 0, _LIGHT)


def _trigger(pen: Pen, word: str) -> None:
    half = pen.begin(max(UNITS, pen.width_of(word, _WORD) + 5))
    for inset, colour in ((0, _LIGHT), (pen.line, _DARK)):
        top, bottom = (inset - 8) * 1j, (8 - inset) * 1j
        pen.box(inset - half + top, half - inset + bottom, 7.5 - inset, colour)
        pen.box(inset - half, half - inset + bottom, 1.5 - inset / 2, colour)
    pen.words(1j, word, _WORD, _LIGHT)


def _dpad(pen: Pen, way: str) -> None:
    pen.begin(UNITS)
    for inset, colour in ((0, _LIGHT), (pen.line, _DARK)):
        for corner in (8 + 3j, 3 + 8j):
            pen.box(inset * (1 + 1j) - corner, corner - inset * (1 + 1j), 1 - inset / 2, colour)
    if way:
        ends = [_WAYS[way] * point for point in (1 - (3 - pen.line) * 1j, 8 - pen.line + (3 - pen.line) * 1j)]
        xs, ys = sorted(end.real for end in ends), sorted(end.imag for end in ends)
        pen.box(complex(xs[0], ys[0]), complex(xs[1], ys[1]), 0, _LIT)


def _stick(pen: Pen, side: str, part: str) -> None:
    _button(pen)
    pen.disc(0, 8 - pen.line, _DARK, _GREY, 1.3)
    pen.words(0, side, _WORD, _LIGHT)
    if part == "click":
        pen.begin(11)
        for colour, bold in ((_DARK, 1), (_LIT, 0)):
            pen.shape([point * (1 + bold * 0.45) - 1.5j for point in (-3.2 - 2j, 3.2 - 2j, 3j)], colour)
            pen.box(-3.5 - bold + (4 - bold) * 1j, 3.5 + bold + (6 + bold) * 1j, 0, colour)
    elif part:
        _beside(pen, part)


def _mouse(pen: Pen, name: str) -> None:
    if name == "position":
        pen.begin(12)
        outline = [-4.5 - 7j, 4.8 + 2.2j, 0.8 + 2.4j, 2.6 + 6.4j, 0.2 + 7.4j, -1.6 + 3.4j, -4.5 + 6j]
        pen.shape(outline, _LIGHT)
        return pen.stroke([*outline, *outline[:2]], _DARK, 1.1)
    pen.begin(14)
    pen.box(-7 - 8j, 7 + 8j, 6, _DARK, _LIGHT)
    for side in (-1, 1):
        colour = _LIT if name == ("left" if side < 0 else "right") else _GREY
        pen.shape([complex(side * x, y) for x, y in ((1, -6.3), (3.2, -5.6), (4.8, -3.8), (5.3, 0), (1, 0))], colour)
    if name == "middle" or name.startswith("wheel"):
        pen.box(-2 - 6j, 2 + 1j, 1.5, _LIT if name == "middle" else _LIGHT)
    if name in ("back", "forward"):
        pen.box(-6 + 1j, -2 + 4j, 0.5, _LIT)
        _pill(pen, "4" if name == "back" else "5", 7)
    elif name.startswith(("wheel", "motion")):
        _beside(pen, name.partition("_")[2] or "y" * (name == "wheel"))


def _beside(pen: Pen, part: str) -> None:
    """Arrows after a picture, for the ways that it is moved."""
    ways = _ARROWS[part]
    pen.begin(12 if len(ways) == 1 or part == "y" else 17)
    for colour, bold in ((_DARK, 1.5), (_LIT, 0)):
        for way in ways:
            size, reach = (3.4, -0.4) if len(ways) == 1 else (2.4, 3.9) if part else (1.9, 4.4)
            tip, wings = (
                way * (size + bold),
                [way * (-size * 0.7 - bold * 0.6 + side * (size + bold) * 1.1j) for side in (-1, 1)],
            )
            pen.shape([way * reach + point for point in (tip, *wings)], colour)


def _arrow(pen: Pen, centre: complex, way: complex, size: float, colour: Colour) -> None:
    outline = (1, 0.85j, 0.26j, -1 + 0.26j, -1 - 0.26j, -0.26j, -0.85j)
    pen.shape([centre + way * size * point for point in outline], colour)


def _plus(pen: Pen) -> None:
    pen.begin(10)
    for bold, colour in ((pen.line, _DARK), (0, _LIGHT)):
        for corner in (3 + 1j, 1 + 3j):
            pen.box(-corner - bold * (1 + 1j), corner + bold * (1 + 1j), 0, colour)
