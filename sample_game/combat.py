"""Fixed-step systems for aiming, shooting, drones and hits."""

import cmath
import math

import esper

from engine_plugin import Actions, Pointer, Seat
from sample_game.arena import DRONE_HEIGHTS, GOAL, HEIGHT, WIDTH
from sample_game.components import Body, Drone, Match, Player, Shot, Spark

SHOT_SPEED = 720
CHARGE_SECONDS = 0.6
SHOTS_AT_ONCE = 2
DRONES = 4


class Aim(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (actions, seat, player, body) in esper.get_components(Actions, Seat, Player, Body):
            towards = complex(*actions.vector("aim"))
            if actions.held("steady"):
                towards = towards or player.aim + complex(*actions.delta("tilt", dt))
            for device in seat.devices:
                if isinstance(device, Pointer) and device.inside:
                    towards = complex(*device.position) - body.at
            player.aim = towards / abs(towards) if towards else complex(player.facing)


class Shoot(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (actions, player, body) in esper.get_components(Actions, Player, Body):
            player.charge = min(1.0, actions.held_for("shoot") / CHARGE_SECONDS)
            charged = actions.released("shoot") and player.charge == 1  # Alt-Tab cancels instead, and fires nothing
            in_flight = sum(shot.owner is player for _, shot in esper.get_component(Shot))
            if charged or (actions.pressed("shoot") and in_flight < SHOTS_AT_ONCE):
                shot = Body(body.at + player.aim * 20, 14 if charged else 5, player.aim * SHOT_SPEED)
                esper.create_entity(Shot(player, charged), shot)


class Patrol(esper.Processor):
    def process(self, dt: float) -> None:
        ((_, match),) = esper.get_component(Match)
        drones = esper.get_components(Drone, Body)
        if len(drones) < DRONES:
            way = match.random.choice((-1, 1))
            taken = {drone.height for _, (drone, _) in drones}
            height = match.random.choice([y for y in DRONE_HEIGHTS if y not in taken])
            body = Body(complex(WIDTH / 2 - way * (WIDTH / 2 - 10), height), 15, way * match.random.uniform(60, 130))
            esper.create_entity(Drone(height), body)
        for _, (_, body) in drones:
            outwards = (body.at.real - WIDTH / 2) * body.velocity.real > 0
            way = -1 if outwards and not 30 < body.at.real < WIDTH - 30 else 1
            body.velocity = complex(way * body.velocity.real, 30 * math.cos(body.at.real / 40))


class Hit(esper.Processor):
    def process(self, dt: float) -> None:
        players = esper.get_components(Player, Actions, Body)
        for entity, (shot, bullet) in esper.get_components(Shot, Body):
            hits = 0
            for target, (_, body) in esper.get_components(Drone, Body):
                if bullet.touches(body) and esper.entity_exists(target):
                    hits += 1
                    esper.delete_entity(target)
                    score(shot.owner, body)
            for _, (player, actions, body) in players:
                if player is not shot.owner and not player.stunned and bullet.touches(body):
                    hits += 1
                    knock_back(player, actions, body, bullet, hard=shot.charged)
            if (hits and not shot.charged) or not (0 < bullet.at.real < WIDTH and 0 < bullet.at.imag < HEIGHT):
                esper.delete_entity(entity)
        for _, (player, actions, body) in players:
            for _, (_, drone) in esper.get_components(Drone, Body):
                if not (player.stunned or player.dashing) and body.touches(drone):
                    knock_back(player, actions, body, drone, hard=False)


class KeepTime(esper.Processor):
    def process(self, dt: float) -> None:
        ((_, match),) = esper.get_component(Match)
        if match.winner:
            match.celebration += dt
        elif esper.get_component(Player):
            match.seconds += dt


class Fade(esper.Processor):
    def process(self, dt: float) -> None:
        for entity, spark in esper.get_component(Spark):
            spark.life -= dt
            if spark.life <= 0:
                esper.delete_entity(entity)


def score(player: Player, drone: Body) -> None:
    ((_, match),) = esper.get_component(Match)
    burst(drone.at, player.number)
    if match.winner is None:
        player.score += 1
        match.winner = player if player.score >= GOAL else None
        esper.dispatch_event("news", f"{player.name} {'wins' if match.winner else f'scores {player.score}'}")


def knock_back(player: Player, actions: Actions, body: Body, by: Body, hard: bool) -> None:
    player.stunned = 0.9 if hard else 0.35
    body.velocity = complex(math.copysign(420 if hard else 240, body.at.real - by.at.real), 320)
    burst(body.at, None)
    actions.rumble(1.0 if hard else 0.5, 0.4, 0.3, fade=0.2)


def burst(at: complex, player_number: int | None) -> None:
    for ray in range(10):
        velocity = cmath.rect(140 + ray % 3 * 60, ray * math.tau / 10)
        esper.create_entity(Spark(player_number), Body(at, 4, velocity, gravity=500))
