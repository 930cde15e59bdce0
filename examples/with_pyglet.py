"""Move a square in pyglet. Space flashes it, and Q quits."""

from pathlib import Path

import esper
import pyglet

from engine_plugin import ActionMap, Actions, install

window = pyglet.window.Window(640, 480, "pyglet")
square = pyglet.shapes.Rectangle(300, 220, 40, 40, color=(72, 214, 196))
plugin = install(window)
esper.create_entity(Actions(ActionMap.load(Path(__file__).with_name("controls.toml"))), square)


class Movement(esper.Processor):
    def process(self, dt):
        for _, (actions, shape) in esper.get_components(Actions, pyglet.shapes.Rectangle):
            x, y = actions.vector("move")
            shape.position = shape.x + x * 300 * dt, shape.y + y * 300 * dt
            shape.color = (255, 255, 255) if actions.pressed_within("flash", 0.1) else (72, 214, 196)
            if actions.pressed("quit"):
                print(f"Stopped at {shape.x:.0f}, {shape.y:.0f}")
                pyglet.app.exit()


@window.event
def on_draw():
    window.clear()
    square.draw()


plugin.add_fixed_processor(Movement())
pyglet.clock.schedule_interval(esper.process, 1 / 60)
pyglet.app.run()
