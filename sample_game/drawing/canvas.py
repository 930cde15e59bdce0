"""Drawing rounded boxes, text and pictures in the arena's units, sharp at any window size."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import pyglet

from sample_game.arena import fit
from sample_game.drawing.boxes import Boxes
from sample_game.drawing.palette import NIGHT, WHITE, Colour

_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))
_FONTS = ["DejaVu Sans", "Verdana", "Arial"]


class Canvas:
    """Each call draws over those before it. Points are x + yj, and give a shape's centre."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._boxes = Boxes(window, tuple(channel / 255 for channel in NIGHT))
        self._attributes: dict[str, list[float]] = {name: [] for name in ("position", "offset", "form", "colour")}
        self._scale, self._origin, self._size = 1.0, 0j, window.get_size()
        self._label = lru_cache(maxsize=512)(_label)
        self._sprites: dict[int, tuple[Any, Any]] = {}  # each with its image, which keeps that id in use

    def begin(self) -> None:
        self._size = self._window.get_size()
        self._scale, left, bottom = fit(self._size)
        self._origin = complex(left, bottom)
        self._window.clear()

    def box(self, at: complex, width: float, height: float, colour: Colour, radius: float = 0, line: float = 0) -> None:
        scale, centre = self._scale, self._origin + at * self._scale
        half_x, half_y = width * scale / 2, height * scale / 2
        form = (half_x, half_y, min(radius * scale, half_x, half_y), line * scale)
        for across, up in _CORNERS:
            x, y = across * (half_x + 1), up * (half_y + 1)
            width, height = self._size
            self._attributes["position"] += (2 * (centre.real + x) / width - 1, 2 * (centre.imag + y) / height - 1)
            self._attributes["offset"] += (x, y)
        self._attributes["form"] += form * len(_CORNERS)
        self._attributes["colour"] += colour * len(_CORNERS)

    def disc(self, at: complex, radius: float, colour: Colour, line: float = 0) -> None:
        self.box(at, 2 * radius, 2 * radius, colour, radius, line)

    def text(
        self, at: complex, text: str, size: float, colour: Colour = WHITE, align: str = "center", bold: bool = False
    ) -> None:
        self.flush()
        point = self._origin + at * self._scale
        label = self._label(text, max(2, round(size * self._scale)), colour, align, bold)
        label.position = (round(point.real), round(point.imag), 0)
        label.draw()

    def picture(self, left: complex, draw: Callable[[int], Any], height: float) -> None:
        """Draw the Pillow image that `draw` gives for a height in pixels."""
        self.flush()
        image, point = draw(self._pixels(height)), self._origin + left * self._scale
        if id(image) not in self._sprites:
            data = pyglet.image.ImageData(*image.size, "RGBA", image.tobytes(), -4 * image.width)
            self._sprites = dict([*self._sprites.items()][-255:]) | {id(image): (pyglet.sprite.Sprite(data), image)}
        sprite, _ = self._sprites[id(image)]
        sprite.position = (round(point.real), round(point.imag - image.height / 2), 0)
        sprite.draw()

    def width_of_picture(self, draw: Callable[[int], Any], height: float) -> float:
        return float(draw(self._pixels(height)).width / self._scale)

    def _pixels(self, height: float) -> int:
        return max(8, round(height * self._scale))

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        label = self._label(text, max(2, round(size * self._scale)), WHITE, "left", bold)
        return float(label.content_width / self._scale)

    def flush(self) -> None:
        """Draw the boxes that are waiting. Call it last."""
        if count := len(self._attributes["position"]) // 2:
            self._boxes.draw(count, self._attributes)
            for values in self._attributes.values():
                values.clear()


def _label(text: str, pixels: int, colour: Colour, align: str, bold: bool) -> Any:
    style = {"font_name": _FONTS, "font_size": pixels, "dpi": 72, "weight": "bold" if bold else "normal"}
    return pyglet.text.Label(text, color=colour, anchor_x=align, anchor_y="center", **style)
