"""The computer's player. It only drives an `Actions`, so the other systems cannot tell it from a person."""

import cmath

import esper

from engine_plugin import Actions
from sample_game.arena import WIDTH
from sample_game.combat import SHOT_SPEED
from sample_game.components import Body, Computer, Drone, Match

THINKING = (0.9, 1.8)  # seconds between shots
WOBBLE = 0.16  # radians by which its aim can be off
NEAR_ENOUGH, DANGER = 20, 80


class Think(esper.Processor):
    """Runs first in each step, so that what it decides counts in that same step."""

    def process(self, dt: float) -> None:
        ((_, match),) = esper.get_component(Match)
        drones = [body for _, (_, body) in esper.get_components(Drone, Body)]
        for _, (computer, actions, body) in esper.get_components(Computer, Actions, Body):
            target = min(drones, key=lambda drone: abs(drone.at - body.at), default=None)
            if target is None or match.winner:
                actions.drive({}, dt)
                continue
            towards = target.at - body.at
            aim = (towards + target.velocity * abs(towards) / SHOT_SPEED) * cmath.rect(1, computer.error)
            computer.patience -= dt
            if shoots := computer.patience <= 0:
                computer.patience = computer.random.uniform(*THINKING)
                computer.error = computer.random.uniform(-WOBBLE, WOBBLE)
                computer.goal = computer.random.uniform(60, WIDTH - 60)
            ahead = computer.goal - body.at.real
            is_in_the_way = abs(towards) < DANGER and towards.imag < 30
            wishes = {
                "move": ((ahead > NEAR_ENOUGH) - (ahead < -NEAR_ENOUGH), 0),
                "jump": is_in_the_way or (shoots and computer.error > WOBBLE / 2),
                "shoot": shoots,
                "aim": (aim.real, aim.imag),
            }
            actions.drive(wishes, dt)
