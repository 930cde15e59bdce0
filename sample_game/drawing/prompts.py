"""Drawing prompts, as the plugin's pictures, or as words where its extra `glyphs` is not installed."""

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec

from engine_plugin import Actions
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import MUTED, WHITE, Colour

Hint = tuple[Actions, str, str]  # whose it is, an action or a control, and the words after it

_HAS_PICTURES = bool(find_spec("PIL"))


def draw_hints(canvas: Canvas, at: complex, hints: Sequence[Hint], colour: Colour = MUTED, size: float = 22) -> None:
    """A centred line of pictures and words. An action that the player's device cannot work is left out."""
    shown, letters = [], size * 0.55
    for actions, name, words in hints:
        label, draw = (actions.label_of, actions.glyph_of) if "." in name else (actions.label, actions.glyph)
        if "." in name or actions.prompt(name):
            picture = partial(draw, name)
            width = canvas.width_of_picture(picture, size) if _HAS_PICTURES else canvas.width_of(label(name), letters)
            shown.append((picture, label(name), width + 4 * bool(words), words))
    space = size - 10
    at -= (sum(width + canvas.width_of(words, letters) + space for _, _, width, words in shown) - space) / 2
    for picture, text, width, words in shown:
        canvas.picture(at, picture, size) if _HAS_PICTURES else canvas.text(at, text, letters, WHITE, "left")
        canvas.text(at + width, words, letters, colour, "left")
        at += width + canvas.width_of(words, letters) + space
