"""A fighting game's moves, with an input display, in pygame. Tab turns the fighter round."""

from collections import deque
from pathlib import Path

import esper
import pygame

from engine_plugin import ActionMap, Actions, Key, install

MOVES = {
    "punch": "U",
    "kick": "J",
    "throw": "U and J together",
    "dash": "forward, forward",
    "fireball": "down, down-forward, forward, punch",
    "uppercut": "forward, down, down-forward, punch",
    "flash": "hold down, then up, kick",
    "boom": "hold back, then forward, kick",
}
HIT_STOP = {"throw": 0.15, "uppercut": 0.1, "flash": 0.1}  # seconds
NIGHT, PANEL, GREY, WHITE, TEAL = (16, 20, 38), (34, 41, 72), (150, 160, 200), (238, 241, 252), (72, 214, 196)

pygame.init()
screen, font, clock = pygame.display.set_mode((720, 420)), pygame.font.Font(None, 26), pygame.time.Clock()
plugin = install(screen)
esper.create_entity(actions := Actions(ActionMap.load(Path(__file__).with_name("fight.toml"))))
history = deque([[(0, 0), (), 0]], maxlen=12)  # the direction, the moves, and for how many steps


class InputDisplay(esper.Processor):
    def process(self, dt):
        way, moves = actions.direction("move"), tuple(name for name in actions.just_pressed if name in MOVES)
        if moves or way != history[0][0]:
            history.appendleft([way, moves, 0])
        history[0][2] += 1
        for move in moves:
            print(move, flush=True)
            plugin.clock.freeze(HIT_STOP.get(move, 0))


def write(text, x, y, colour):
    screen.blit(font.render(text, True, colour), (x, y))


def draw():
    screen.fill(NIGHT)
    screen.fill(PANEL, (0, 0, 210, 420))
    for row, ((x, y), moves, steps) in enumerate(history):
        centre = pygame.Vector2(70, 26 + row * 33)
        write(f"{min(steps, 99):2}", 14, centre.y - 8, GREY)
        if x or y:
            tip = pygame.Vector2(x, -y).normalize() * 11
            pygame.draw.polygon(screen, WHITE, [centre + tip.rotate(angle) for angle in (0, 150, -150)])
        else:
            pygame.draw.circle(screen, GREY, centre, 3)
        write(" ".join(moves), 100, centre.y - 8, TEAL)
    for row, (move, how) in enumerate(MOVES.items()):
        is_lit = actions.pressed_within(move, 0.5)
        write(move, 240, 26 + row * 42, TEAL if is_lit else WHITE)
        write(how, 340, 26 + row * 42, TEAL if is_lit else GREY)
    write(f"WASD moves. Forward is {'right' if actions.facing > 0 else 'left'}, and Tab turns round.", 240, 376, GREY)
    pygame.display.flip()


plugin.add_fixed_processor(InputDisplay())
while not plugin.app.close_requested:
    clock.tick(60)
    plugin.feed(pygame.event.get())
    esper.process()
    if plugin.keyboard.pressed(Key.TAB):
        actions.facing *= -1
    draw()
