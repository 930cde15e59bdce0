"""Move a square in arcade. Space flashes it, and Q quits."""

from pathlib import Path

import arcade
import esper

from engine_plugin import ActionMap, Actions, install


class Game(arcade.Window):
    def __init__(self):
        super().__init__(640, 480, "arcade")
        self.plugin = install(self)
        self.actions = Actions(ActionMap.load(Path(__file__).with_name("controls.toml")))
        esper.create_entity(self.actions)
        self.x, self.y = 300, 220

    def on_update(self, dt):
        esper.process(dt)
        x, y = self.actions.vector("move")
        self.x, self.y = self.x + x * 300 * dt, self.y + y * 300 * dt
        if self.actions.pressed("quit"):
            print(f"Stopped at {self.x:.0f}, {self.y:.0f}")
            arcade.exit()

    def on_draw(self):
        self.clear()
        colour = (255, 255, 255) if self.actions.pressed_within("flash", 0.1) else (72, 214, 196)
        arcade.draw_lbwh_rectangle_filled(self.x, self.y, 40, 40, colour)


Game().run()
