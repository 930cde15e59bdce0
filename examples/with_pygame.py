"""Move a square in pygame. Space flashes it, and Q quits."""

from pathlib import Path

import esper
import pygame

from engine_plugin import ActionMap, Actions, install

pygame.display.init()
screen = pygame.display.set_mode((640, 480))
plugin = install(screen)
actions = Actions(ActionMap.load(Path(__file__).with_name("controls.toml")))
esper.create_entity(actions)
position, clock = pygame.Vector2(300, 220), pygame.time.Clock()

while not (plugin.app.close_requested or actions.pressed("quit")):
    dt = clock.tick(60) / 1000
    plugin.feed(pygame.event.get())
    esper.process(dt)
    x, y = actions.vector("move")
    position += pygame.Vector2(x, -y) * 300 * dt  # an action's y is up, and pygame's is down
    screen.fill("black")
    screen.fill("white" if actions.pressed_within("flash", 0.1) else (72, 214, 196), (*position, 40, 40))
    pygame.display.flip()

print(f"Stopped at {position.x:.0f}, {position.y:.0f}")
