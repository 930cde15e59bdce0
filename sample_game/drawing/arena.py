"""Drawing the arena, between the last two steps."""

import esper

from engine_plugin import Actions, Seat
from sample_game.arena import FLOOR, GOAL, HEIGHT, LEDGES, WIDTH
from sample_game.components import Body, Drone, Match, Player, Shot, Spark
from sample_game.drawing.canvas import Canvas
from sample_game.drawing.palette import HAZE, MUTED, NIGHT, PANEL, PLAYERS, SKY, SLATE, WHITE, faded
from sample_game.drawing.prompts import draw_hints
from sample_game.roster import players


def draw_arena(canvas: Canvas, alpha: float) -> None:
    def between(body: Body) -> complex:
        return body.was_at + (body.at - body.was_at) * alpha

    _scenery(canvas)
    for _, (_, body) in esper.get_components(Drone, Body):
        at = between(body)
        canvas.box(at + 15j, 16 + body.at.real * 1.7 % 22, 3, MUTED, 2)
        canvas.box(at, 32, 22, MUTED, 11)
        canvas.disc(at + (5 if body.velocity.real > 0 else -5), 7, NIGHT)
        canvas.disc(at + (6 if body.velocity.real > 0 else -6), 3, WHITE)
    for _, (shot, body) in esper.get_components(Shot, Body):
        for behind in range(4):
            colour = faded(PLAYERS[shot.owner.number], 1 / (1 + 2 * behind))
            canvas.disc(between(body) - body.velocity * behind * 0.009, body.radius - behind * 0.7, colour)
    for _, (player, body) in esper.get_components(Player, Body):
        _player(canvas, player, body, between(body))
    for _, (spark, body) in esper.get_components(Spark, Body):
        colour = WHITE if spark.player_number is None else PLAYERS[spark.player_number]
        canvas.disc(between(body), 1 + spark.life * 8, faded(colour, spark.life * 4))


def draw_scores(canvas: Canvas) -> None:
    for entity, player in players():
        left, colour = 20 + player.number * 236, PLAYERS[player.number]
        canvas.box(complex(left + 106, 503), 212, 50, faded(NIGHT, 0.75), 10)
        for point in range(GOAL):
            canvas.disc(complex(left + 20 + point * 19, 491), 5, colour if point < player.score else SLATE)
        canvas.text(complex(left + 14, 513), player.name, 16, colour, "left", bold=True)
        canvas.text(complex(left + 198, 513), f"{player.score} / {GOAL}", 14, MUTED, "right")
        actions = esper.component_for_entity(entity, Actions)
        devices = esper.component_for_entity(entity, Seat).devices
        if devices and all(getattr(device, "connected", True) for device in devices):
            hints = [(actions, action, action) for action in ("move", "jump", "shoot")]
            draw_hints(canvas, complex(left + 106, 43), hints, colour, size=19)
    if players():
        ((_, match),) = esper.get_component(Match)
        minutes, seconds = divmod(int(match.seconds), 60)
        canvas.text(complex(WIDTH - 14, 16), f"{minutes}:{seconds:02}", 12, MUTED, "right")


def _scenery(canvas: Canvas) -> None:
    canvas.box(complex(WIDTH, HEIGHT) / 2, WIDTH, HEIGHT, SKY)
    for star in range(40):
        canvas.disc(complex(star * 397 % WIDTH, 200 + star * star * 61 % 330), 1 + star % 3 * 0.3, SLATE)
    for tower in range(12):
        height = 70 + tower * 53 % 130
        canvas.box(complex(40 + tower * 80, FLOOR + height / 2 - 6), 66, height, HAZE, 6)
    canvas.box(complex(WIDTH, FLOOR) / 2, WIDTH, FLOOR, NIGHT)
    canvas.box(complex(WIDTH / 2, FLOOR - 2), WIDTH, 4, SLATE)
    for ledge in LEDGES[1:]:
        middle = complex((ledge.left + ledge.right) / 2, ledge.top)
        canvas.box(middle - 8j, ledge.right - ledge.left - 8, 14, PANEL, 6)
        canvas.box(middle - 3j, ledge.right - ledge.left, 6, SLATE, 3)


def _player(canvas: Canvas, player: Player, body: Body, at: complex) -> None:
    colour = WHITE if player.stunned % 0.16 > 0.08 else PLAYERS[player.number]
    stretch = min(6.0, abs(body.velocity.imag) / 120) - (6 if player.dashing else 0)
    for behind in range(3 if player.dashing else 0, -1, -1):
        ghost = faded(colour, 1 / (1 + 3 * behind))
        canvas.box(at - body.velocity * behind * 0.02, 32 - stretch, 32 + stretch, ghost, 10)
    for eye in (-6, 6):
        canvas.box(at + eye + 3j + player.aim * 4, 5, 9, NIGHT, 2.5)
    canvas.disc(at + player.aim * 29, 3.5, colour)
    if player.charge > 0.2:
        canvas.disc(at + player.aim * 29, 13 * player.charge, WHITE if player.charge == 1 else colour, line=2.5)
