"""Drawing rounded boxes and text in the arena's units, sharp at any window size."""

from functools import lru_cache
from typing import Any

import pyglet
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from sample_game.arena import fit
from sample_game.palette import NIGHT, WHITE, Colour

_VERTEX = """#version 330 core
in vec2 position; in vec2 offset; in vec4 form; in vec4 colour;
out vec2 here; out vec4 box; out vec4 tint;
uniform WindowBlock { mat4 projection; mat4 view; } window;
void main() { gl_Position = window.projection * vec4(position, 0, 1); here = offset; box = form; tint = colour / 255; }
"""
# box is half the width, half the height, the corners' radius, and the outline's thickness or 0.
_FRAGMENT = """#version 330 core
in vec2 here; in vec4 box; in vec4 tint; out vec4 result;
void main() {
    vec2 corner = abs(here) - box.xy + box.z;
    float outside = length(max(corner, 0)) + min(max(corner.x, corner.y), 0) - box.z;
    if (box.w > 0) outside = abs(outside + box.w / 2) - box.w / 2;
    result = vec4(tint.rgb, tint.a * clamp(0.5 - outside, 0, 1));
}
"""
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1))
_FONTS = ["DejaVu Sans", "Verdana", "Arial"]


class Canvas:
    """Each call draws over those before it. Points are x + yj, and give a shape's centre."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._program = ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT, "fragment"))
        self._attributes: dict[str, list[float]] = {name: [] for name in ("position", "offset", "form", "colour")}
        self._scale, self._origin = 1.0, 0j
        self._label = lru_cache(maxsize=256)(_label)

    def begin(self) -> None:
        self._scale, left, bottom = fit(self._window.get_size())
        self._origin = complex(left, bottom)
        gl.glClearColor(*(channel / 255 for channel in NIGHT))
        self._window.clear()

    def box(self, at: complex, width: float, height: float, colour: Colour, radius: float = 0, line: float = 0) -> None:
        scale, centre = self._scale, self._origin + at * self._scale
        half_x, half_y = width * scale / 2, height * scale / 2
        form = (half_x, half_y, min(radius * scale, half_x, half_y), line * scale)
        for across, up in _CORNERS:
            x, y = across * (half_x + 1), up * (half_y + 1)
            self._attributes["position"] += (centre.real + x, centre.imag + y)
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

    def flush(self) -> None:
        """Draw the boxes that are waiting. Call it last."""
        if count := len(self._attributes["position"]) // 2:
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
            data = {name: ("f", values) for name, values in self._attributes.items()}
            with self._program:
                vertices = self._program.vertex_list(count, gl.GL_TRIANGLES, **data)
                vertices.draw(gl.GL_TRIANGLES)
                vertices.delete()
            for values in self._attributes.values():
                values.clear()


def _label(text: str, pixels: int, colour: Colour, align: str, bold: bool) -> Any:
    style = {"font_name": _FONTS, "font_size": pixels, "dpi": 72, "weight": "bold" if bold else "normal"}
    return pyglet.text.Label(text, color=colour, anchor_x=align, anchor_y="center", **style)
