"""Giving each pad its player's colour and number."""

import esper

from engine_plugin import Device, Gamepad, Seat
from sample_game.components import Player
from sample_game.drawing.palette import PLAYERS


class Lights(esper.Processor):
    def __init__(self) -> None:
        self._shown: dict[Device, int] = {}  # a pad that is plugged in again is a new device

    def process(self, *arguments: object) -> None:
        before, self._shown = self._shown, {}
        for _, (player, seat) in esper.get_components(Player, Seat):
            for pad in (each for each in seat.devices if isinstance(each, Gamepad) and each.connected):
                self._shown[pad.device] = player.number
                if before.get(pad.device) != player.number:
                    pad.set_light(*PLAYERS[player.number][:3])
                    pad.set_player(player.number + 1)
