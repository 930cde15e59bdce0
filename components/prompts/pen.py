"""Drawing smooth shapes and words on a strip that is 16 units high, whatever its height in pixels."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Font = ImageFont.FreeTypeFont

UNITS = 16
# Pillow's own font has little but ASCII, so other letters come from the first of these that the system has.
_WIDER_FONTS = ("DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf", "segoeui.ttf", "Arial.ttf")
_NO_SUCH_LETTER = "\uffff"


class Pen:
    """What draws one picture from left to right. Points are x + yj, from the middle of the part that is being drawn."""

    def __init__(self, height: int, font: str | Path | Font | None) -> None:
        self._height, self._pixel = height, UNITS / height
        self._fineness = 4 if height <= 32 else 2  # it is drawn so many times as large, and then shrunk
        self._font = font if isinstance(font, Font) else _font_in(font)
        self._strokes: list[Callable[[ImageDraw.ImageDraw], None]] = []
        self._width = self._middle = 0.0
        self.line = self._snapped(1.0) or self._pixel

    def begin(self, width: float) -> float:
        """Start the next part, and give half its width. That is whole pixels, so that its edges are sharp."""
        width = self._snapped(width)
        self._middle, self._width = self._width + width / 2, self._width + width
        return width / 2

    def box(self, corner: complex, other: complex, radius: float, fill: Colour, rim: Colour | None = None) -> None:
        """A rounded box between two corners."""
        (left, top), (right, bottom) = (self._at(point, is_sharp=True) for point in (corner, other))
        area, line = (left, top, max(left, right - 1), max(top, bottom - 1)), round(self._fine(self.line))
        self._strokes.append(lambda draw: draw.rounded_rectangle(area, self._fine(radius), fill, rim, line))

    def disc(
        self, centre: complex, radius: float, fill: Colour | None, rim: Colour | None = None, line: float = 0
    ) -> None:
        """A disc, or a ring."""
        (left, top), (right, bottom) = self._at(centre - radius * (1 + 1j)), self._at(centre + radius * (1 + 1j))
        width = round(self._fine(line or self.line))
        self._strokes.append(lambda draw: draw.ellipse((left, top, right - 1, bottom - 1), fill, rim, width))

    def shape(self, points: Iterable[complex], fill: Colour) -> None:
        """A filled polygon."""
        corners = [(x - 0.5, y - 0.5) for x, y in map(self._at, points)]
        self._strokes.append(lambda draw: draw.polygon(corners, fill))

    def stroke(self, points: Iterable[complex], colour: Colour, line: float = 1.4) -> None:
        """A line through some points."""
        corners, width = [(x - 0.5, y - 0.5) for x, y in map(self._at, points)], round(self._fine(line))
        self._strokes.append(lambda draw: draw.line(corners, colour, width, "curve"))

    def words(self, centre: complex, text: str, size: float, colour: Colour) -> None:
        """Centred words, whose capitals are `size` units high."""
        font, weight = self._sized(text, size), max(1, round(self._fine(size) / 28))
        left, _, right, _ = font.getbbox(text, anchor="ls")
        _, base = self._at(centre + 0.5j * size, is_sharp=True)
        place = self._at(centre)[0] - (left + right) / 2, base - weight
        self._strokes.append(lambda draw: draw.text(place, text, colour, font, "ls", stroke_width=weight))

    def width_of(self, text: str, size: float) -> float:
        """How wide `words` would be."""
        return self._sized(text, size).getlength(text) / self._fine(1)

    def can_write(self, text: str) -> bool:
        """Whether some font has all its letters."""
        return self._font_for(text) is not None

    def image(self) -> Image.Image:
        """The finished picture."""
        size = round(self._width / self._pixel) * self._fineness, self._height * self._fineness
        image = Image.new("RGBa", size)  # with the colours multiplied by alpha, no dark fringe comes of shrinking it
        draw = ImageDraw.Draw(image)
        for stroke in self._strokes:
            stroke(draw)
        return image.reduce(self._fineness).convert("RGBA")

    def _fine(self, units: float) -> float:
        return units / self._pixel * self._fineness

    def _snapped(self, units: float) -> float:
        return round(units / self._pixel) * self._pixel

    def _at(self, point: complex, is_sharp: bool = False) -> tuple[int, int]:
        x, y = self._middle + point.real, UNITS / 2 + point.imag
        x, y = (self._snapped(x), self._snapped(y)) if is_sharp else (x, y)
        return round(self._fine(x)), round(self._fine(y))

    def _sized(self, text: str, size: float) -> Font:
        return _resized(self._font_for(text) or self._font, round(self._fine(size) / 0.76))

    def _font_for(self, text: str) -> Font | None:
        if all(_has(self._font, letter) for letter in text):
            return self._font
        return next((font for font in _wider_fonts() if all(_has(font, letter) for letter in text)), None)


@lru_cache(maxsize=16)
def _font_in(path: str | Path | None) -> Font:
    try:
        return cast(Font, ImageFont.load_default(UNITS)) if path is None else ImageFont.truetype(path, UNITS)
    except OSError as error:
        raise OSError(f"{path}: the font cannot be read: {error}") from None


@cache
def _wider_fonts() -> list[Font]:
    for name in _WIDER_FONTS:
        with suppress(OSError):
            return [_font_in(name)]
    return []


@lru_cache(maxsize=64)
def _resized(font: Font, pixels: int) -> Font:
    return font.font_variant(size=pixels)


@lru_cache(maxsize=1024)
def _has(font: Font, letter: str) -> bool:
    return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_NO_SUCH_LETTER))
