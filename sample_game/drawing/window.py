"""Running the game in a pyglet window."""

import esper
import pyglet

from engine_plugin import Plugin
from sample_game.arena import HEIGHT, WIDTH
from sample_game.drawing.arena import draw_arena, draw_scores
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.menus import draw_menus
from sample_game.drawing.overlay import Overlay
from sample_game.menu import Menus


def open_window(caption: str) -> pyglet.window.Window:
    window = pyglet.window.Window(WIDTH, HEIGHT, caption, resizable=True, vsync=False)
    window.set_minimum_size(160, 90)
    return window


class View:
    def __init__(self, window: pyglet.window.Window, plugin: Plugin, menus: Menus) -> None:
        self._window, self._plugin, self._menus = window, plugin, menus
        self._canvas, self._overlay = Canvas(window), Overlay(plugin)
        self._frame_seconds = 1 / 60
        window.push_handlers(on_draw=self.draw)

    def frame(self, dt: float) -> None:
        esper.process()
        self._frame_seconds += (dt - self._frame_seconds) * 0.05
        if self._menus.is_fullscreen != self._window.fullscreen:
            self._window.set_fullscreen(self._menus.is_fullscreen)
        self._window.draw(dt)

    def draw(self) -> None:
        canvas = self._canvas
        canvas.begin()
        draw_arena(canvas, self._plugin.clock.alpha)
        draw_scores(canvas)
        if self._menus.show_overlay:
            self._overlay.draw(canvas, 1 / self._frame_seconds)
        draw_menus(canvas, self._plugin, self._menus)
        canvas.flush()
