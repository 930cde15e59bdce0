"""Press to join, and starting again."""

import esper

from engine_plugin import Actions, Gamepad, Joystick, Key, Keyboard, PadButton, Plugin, Pointer, Seat
from sample_game.arena import MAX_PLAYERS, STARTS
from sample_game.components import Body, Computer, Drone, Match, Player, Shot, Spark
from sample_game.controls import LEFT_KEYS, RIGHT_KEYS, Controls
from sample_game.drawing.palette import PLAYERS
from sample_game.movement import GRAVITY

COMPUTER = "computer"


class Join(esper.Processor):
    """Runs once a frame. Anyone may drop in while the game is running."""

    def __init__(self, plugin: Plugin, controls: Controls, shell: Actions) -> None:
        self._plugin, self._maps, self._names, self._shell = plugin, controls.maps, controls.names, shell

    def process(self, *_: object) -> None:
        plugin = self._plugin
        if not plugin.clock.scale:
            return
        for pad in plugin.joining(PadButton.SOUTH):
            self._seat(LEFT_KEYS, pad)
        if (plugin.keyboard.pressed(Key.SPACE) or self._shell.pressed("click")) and keys_are_free(LEFT_KEYS):
            self._seat(LEFT_KEYS, plugin.keyboard, plugin.pointer)
        if plugin.keyboard.pressed(Key.ENTER) and keys_are_free(RIGHT_KEYS):
            self._seat(RIGHT_KEYS, plugin.keyboard)
        if self._shell.pressed("computer") and people():
            if esper.get_component(Computer):
                send_the_computer_off()
            else:
                self._seat(COMPUTER)

    def _seat(self, scheme: str, *devices: Keyboard | Pointer | Gamepad | Joystick) -> None:
        taken = {player.number for _, player in esper.get_component(Player)}
        number = next((number for number in range(MAX_PLAYERS) if number not in taken), None)
        if number is None:
            return
        player = Player(number, "Computer" if scheme == COMPUTER else self._names[number], scheme)
        entity = esper.create_entity(player, starting_body(player), Seat(*devices))
        if scheme == COMPUTER:
            esper.add_component(entity, Computer())
            esper.add_component(entity, Actions(self._maps[LEFT_KEYS], driven=True))
        else:
            esper.add_component(entity, Actions(self._maps[scheme]))
        for pad in (device for device in devices if isinstance(device, Gamepad)):
            pad.set_light(*PLAYERS[number][:3])
            pad.set_player(number + 1)
        esper.dispatch_event("news", f"{player.name} joins")


def players() -> list[tuple[int, Player]]:
    return sorted(esper.get_component(Player), key=lambda item: item[1].number)


def people() -> list[tuple[int, Player]]:
    return [(entity, player) for entity, player in players() if player.scheme != COMPUTER]


def send_the_computer_off() -> None:
    for entity, _ in esper.get_component(Computer):
        esper.delete_entity(entity, immediate=True)


def keys_are_free(scheme: str) -> bool:
    seats = esper.get_components(Player, Seat)
    return not any(player.scheme == scheme and isinstance(seat.devices[0], Keyboard) for _, (player, seat) in seats)


def starting_body(player: Player) -> Body:
    return Body(complex(STARTS[player.number], 130), 16, gravity=GRAVITY)


def restart() -> None:
    for kind in (Drone, Shot, Spark):
        for entity, _ in esper.get_component(kind):
            esper.delete_entity(entity)
    for entity, player in esper.get_component(Player):
        player.score, player.stunned = 0, 0.0
        esper.add_component(entity, starting_body(player))
    ((_, match),) = esper.get_component(Match)
    match.winner, match.seconds, match.celebration = None, 0.0, 0.0
