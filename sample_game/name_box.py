"""The name box. A `TextField` takes the keyboard, and a pad or the mouse spells on a `Menu` of letters."""

from engine_plugin import Menu, TextField
from sample_game.controls import NAME_LENGTH
from sample_game.menu_layout import Panel

KEYS = (*map(list, ("ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ0123", "456789-_.!")), ["Space", "Delete", "Cancel", "Keep"])


class NameBox(Menu):
    panel = Panel(2 + len(KEYS))  # the field covers two rows

    def __init__(self) -> None:
        places = ((key, row, n, len(keys)) for row, keys in enumerate(KEYS, 2) for n, key in enumerate(keys))
        super().__init__({key: self.panel.place(row, n / count, 1 / count) for key, row, n, count in places}, wrap=True)
        self.field = TextField(limit=NAME_LENGTH)

    def process(self) -> None:
        field = self.field
        if command := {"Delete": field.backspace, "Cancel": field.cancel, "Keep": field.submit}.get(self.chosen):
            command()
        elif self.chosen:
            field.insert(" " if self.chosen == "Space" else self.chosen)
