"""Pictures of controls. Pillow and the code that draws are imported at the first."""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from engine_plugin.components.action_map.bindings.parsing import parse_bindings
from engine_plugin.components.common.names import ControlsError, quote, tidy
from .wording import Chord, Wording

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

    Font = str | Path | FreeTypeFont | None

_LOWEST, _HIGHEST = 8, 1024


@lru_cache(maxsize=1024)
def glyph(control: str, family: str = "", height: int = 32, label: str | None = None, font: "Font" = None) -> "Image":
    """An RGBA Pillow image of a control, a chord or a group such as `wasd`. It needs the extra `glyphs`.

    `family` is the pad's. `label` replaces the words on a key or a button, and anything that has no picture is a cap
    with that label. `font` is a font's file, or one of Pillow's. The image is cached, so copy it before you change it.
    """
    if not isinstance(family, str):
        raise TypeError(f'a glyph\'s family is text such as "xbox", not {quote(family)}')
    family = tidy(family)
    try:
        (binding,) = parse_bindings([control])
    except ControlsError:
        if not label:
            raise
        return picture_of(((("", label),),), family, height, font)
    chords = Wording(family=family).worded(binding, binding.legs).chords
    if label and len(chords) == 1:
        chords = ((*chords[0][:-1], (chords[0][-1][0], label)),)
    return picture_of(chords, family, height, font)


@lru_cache(maxsize=1024)
def picture_of(chords: tuple[Chord, ...], family: str, height: int, font: "Font") -> "Image":
    """These chords side by side, or with none, a question mark."""
    if not (isinstance(height, int) and _LOWEST <= height <= _HIGHEST):
        raise ValueError(f"a glyph's height is a whole number from {_LOWEST} to {_HIGHEST} pixels, not {quote(height)}")
    if not find_spec("PIL"):
        raise ImportError('glyphs need Pillow: install esper-input with its extra, as in pip install ".[glyphs]"')
    from .pen import Pen
    from .pictures import draw_chords

    pen = Pen(height, font)
    draw_chords(pen, chords or ((("", "?"),),), family)
    return pen.image()
