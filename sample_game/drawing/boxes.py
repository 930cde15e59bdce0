"""The shader that draws rounded boxes, on pyglet 2 and on pyglet 3."""

from importlib import import_module
from typing import Any

import pyglet

_VERTEX = """#version 330 core
in vec2 position; in vec2 offset; in vec4 form; in vec4 colour;
out vec2 here; out vec4 box; out vec4 tint;
void main() { gl_Position = vec4(position, 0, 1); here = offset; box = form; tint = colour / 255; }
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
_IS_PYGLET_2 = pyglet.version.startswith("2.")


class Boxes:
    def __init__(self, window: Any, background: tuple[float, ...]) -> None:
        home = pyglet.graphics.shader if _IS_PYGLET_2 else pyglet.graphics
        shaders = home.Shader(_VERTEX, "vertex"), home.Shader(_FRAGMENT, "fragment")
        if _IS_PYGLET_2:
            self._program = home.ShaderProgram(*shaders)
            pyglet.gl.glClearColor(*background)
        else:
            self._program = home.ShaderProgram(*shaders, vertex_layout=None)
            self._group = pyglet.graphics.ShaderGroup(self._program)
            enums = import_module("pyglet.enums")
            self._triangles = enums.GeometryMode.TRIANGLES
            self._group.set_blend(enums.BlendFactor.SRC_ALPHA, enums.BlendFactor.ONE_MINUS_SRC_ALPHA)
            window.context.set_clear_color(*background)

    def draw(self, count: int, attributes: dict[str, list[float]]) -> None:
        if _IS_PYGLET_2:
            gl, data = pyglet.gl, {name: ("f", values) for name, values in attributes.items()}
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
            with self._program:
                vertices = self._program.vertex_list(count, gl.GL_TRIANGLES, **data)
                vertices.draw(gl.GL_TRIANGLES)
        else:
            vertices = self._program.vertex_list(count, self._triangles, group=self._group, **attributes)
            vertices.draw(self._triangles)
        vertices.delete()
