"""The name box. A `TextField` takes the keyboard, and a pad spells with its d-pad."""

from string import ascii_uppercase

import esper

from engine_plugin import Actions, TextField
from sample_game.components import Player

NAME_LENGTH = 8


class NameBox:
    def __init__(self, shell: Actions, player: Player) -> None:
        self.field, self.is_open = TextField(limit=NAME_LENGTH), True
        self._shell, self._player = shell, player
        self._entity = esper.create_entity(self.field)

    def process(self) -> None:
        shell, field = self._shell, self.field
        if shell.pressed("left") or shell.pressed("right"):
            field.text = field.text[:-1] if shell.pressed("left") else field.text + "A"
        if turn := shell.presses("up") - shell.presses("down"):
            field.text = field.text[:-1] + ascii_uppercase[(ascii_uppercase.find(field.text[-1:].upper()) + turn) % 26]
        if field.submitted or shell.pressed("confirm"):
            self.keep()
        elif field.cancelled or shell.pressed("back"):
            self.close()

    def keep(self) -> None:
        self._player.name = self.field.text.strip() or self._player.name
        self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            esper.delete_entity(self._entity, immediate=True)
