"""Walk a square round a grid in tcod, sleeping between turns. A held direction repeats, and Q quits."""

import esper
import tcod.console
import tcod.context

from engine_plugin import ActionMap, Actions, install

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
walking = {way: {"bind": [f"key.{way}", f"pad.dpad_{way}"], "repeat": True} for way in STEPS}
actions = Actions(ActionMap({"gameplay": {**walking, "quit": ["key.q", "pad.back"]}}))
esper.create_entity(actions)
console, x, y = tcod.console.Console(32, 24), 15, 11

with tcod.context.new(width=640, height=480, title="tcod") as context, install(context) as plugin:
    while not (plugin.app.close_requested or actions.pressed("quit")):
        console.clear()
        console.bg[y, x] = (72, 214, 196)
        context.present(console)
        plugin.wait()  # until a key, a pad or a repeat
        esper.process()
        for way, (dx, dy) in STEPS.items():
            x, y = (x + dx * actions.presses(way)) % 32, (y + dy * actions.presses(way)) % 24

print(f"Stopped at {x}, {y}")
