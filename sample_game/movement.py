"""Fixed-step systems that move things. They only read components, and never ask a device."""

import esper

from engine_plugin import Actions
from sample_game.arena import LEDGES, WIDTH
from sample_game.components import Body, Player

SPEED = 280
DASH_SPEED, DASH_SECONDS = 760, 0.16
GRAVITY, JUMP_SPEED = 1900, 680
JUMP_BUFFER = 0.12


class Run(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (actions, player, body) in esper.get_components(Actions, Player, Body):
            player.stunned, player.dashing = max(0.0, player.stunned - dt), max(0.0, player.dashing - dt)
            if player.stunned or player.dashing:
                continue
            push = min(max(actions.value("move"), -1), 1)  # a sensitive stick reaches full speed sooner, and no more
            if push:
                player.facing = 1 if push > 0 else -1
            body.velocity = complex(push * SPEED, body.velocity.imag)


class Dash(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (actions, player, body) in esper.get_components(Actions, Player, Body):
            if (way := actions.pressed("dash_right") - actions.pressed("dash_left")) and not player.stunned:
                player.dashing = DASH_SECONDS
                body.velocity = complex(way * DASH_SPEED, body.velocity.imag)


class Jump(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (actions, player, body) in esper.get_components(Actions, Player, Body):
            if player.grounded and actions.consume("jump", JUMP_BUFFER):  # a press just before landing counts
                body.velocity = complex(body.velocity.real, JUMP_SPEED)


class Fall(esper.Processor):
    def process(self, dt: float) -> None:
        for _, body in esper.get_component(Body):
            pull = -1j * body.gravity * dt
            body.was_at = body.at
            body.at += (body.velocity + pull / 2) * dt  # exact for a steady pull, so the arc is the same at any rate
            body.velocity += pull


class Land(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (player, body) in esper.get_components(Player, Body):
            x, y = min(max(body.at.real, body.radius), WIDTH - body.radius), body.at.imag
            player.grounded = False
            for ledge in LEDGES:
                standing = ledge.top + body.radius
                if ledge.left - 8 <= x <= ledge.right + 8 and y <= standing <= body.was_at.imag:
                    y, player.grounded, body.velocity = standing, True, complex(body.velocity.real, 0)
            body.at = complex(x, y)
