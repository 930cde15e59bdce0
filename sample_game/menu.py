"""The pause menu. It is a layer on one `Actions` with no seat, so any device can drive it."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

import esper

from engine_plugin import Actions, Capture, MouseButton, Plugin, Seat
from sample_game.arena import from_window
from sample_game.components import Match, Player
from sample_game.menu_layout import row_at
from sample_game.rebinding import ROWS, Controls
from sample_game.roster import people, restart, send_the_computer_off

NAME_LENGTH = 8
CELEBRATION = 1.5  # seconds, so that the last press of the match does not dismiss its result


class Item(NamedTuple):
    label: str
    choose: Callable[[], object]
    value: str = ""


class Menu(esper.Processor):
    """`page` is "" while playing, and otherwise "paused", "controls", "name" or "won"."""

    def __init__(self, plugin: Plugin, controls: Controls) -> None:
        self.shell = Actions(controls.shell)
        self.page = ""
        self.cursor = 0
        self.notice = ""
        self.draft = ""
        self.capture: Capture | None = None
        self.show_overlay = False
        self._plugin, self._controls = plugin, controls
        self._chosen = 0
        esper.create_entity(self.shell)
        esper.set_handler("device_removed", self._on_device_removed)
        esper.set_handler("device_added", self._on_device_added)

    @property
    def chosen(self) -> tuple[int, Player]:
        """The player whom the menu is about."""
        return people()[self._chosen % len(people())]

    def items(self) -> list[Item]:
        leave = Item("Quit", partial(setattr, self._plugin.app, "close_requested", True))
        if self.page == "won":
            return [Item("Play again", self._restart), leave]
        if not people():
            return [Item("Resume", self._resume), leave]
        entity, player = self.chosen
        if self.page == "controls":
            label = esper.component_for_entity(entity, Actions).label
            rows = [Item(row.title(), self._start_capture, label(row)) for row in ROWS]
            return [*rows, Item("Reset to defaults", self._reset), Item("Back", partial(self._go, "paused"))]
        return [
            Item("Resume", self._resume),
            Item("Player", self._next_player, f"{player.number + 1}"),
            Item("Name", self._start_typing, player.name),
            Item("Controls", partial(self._go, "controls")),
            Item("Leave the game", self._leave),
            Item("Restart", self._restart),
            leave,
        ]

    def process(self, *_: object) -> None:
        shell, app = self.shell, self._plugin.app
        self.show_overlay ^= shell.pressed("overlay")
        app.close_requested |= shell.pressed("quit")
        if self.capture:
            self._finish_capture(self.capture)
        elif self.page == "name":
            self._type()
        elif self.page:
            self._navigate()
        elif esper.get_component(Match)[0][1].celebration > CELEBRATION:
            self._pause("", "won")
        elif shell.pressed("pause"):
            self._pause("")
        elif people() and (app.suspended or not app.focused):
            self._pause("The window lost the focus")

    def _navigate(self) -> None:
        shell, items = self.shell, self.items()
        self.cursor = (self.cursor + shell.presses("down") - shell.presses("up")) % len(items)
        pointer = self._plugin.pointer
        under_pointer = row_at(from_window(pointer.position, self._plugin.app.size), len(items))
        clicked = under_pointer is not None and pointer.pressed(MouseButton.LEFT)
        if under_pointer is not None and (clicked or any(pointer.delta)):
            self.cursor = under_pointer
        if shell.pressed("confirm") or clicked:
            items[self.cursor].choose()
        elif shell.pressed("back") and self.page == "controls":
            self._go("paused")
        elif shell.pressed("back") and self.page == "paused":
            self._resume()

    def _pause(self, notice: str, page: str = "paused") -> None:
        if not self.page:
            self.shell.push("menu")
            self._plugin.clock.scale = 0
            self._go(page)
            seats = [esper.component_for_entity(entity, Seat).devices for entity, _ in people()]
            self._chosen = next((place for place, seat in enumerate(seats) if self.shell.last_device in seat), 0)
        self.notice = notice

    def _resume(self) -> None:
        self.shell.pop()
        self._plugin.clock.scale = 1
        self._go("")

    def _go(self, page: str, cursor: int = 0) -> None:
        self.page, self.cursor, self.notice = page, cursor, ""

    def _restart(self) -> None:
        restart()
        self._resume()

    def _next_player(self) -> None:
        self._chosen += 1

    def _leave(self) -> None:
        esper.delete_entity(self.chosen[0], immediate=True)
        if not people():
            send_the_computer_off()
        self._go("paused")

    def _start_typing(self) -> None:
        self.shell.push("typing")
        self.draft = ""
        self._go("name", self.cursor)

    def _type(self) -> None:
        shell, draft = self.shell, self.draft
        for character in self._plugin.keyboard.text:
            draft = draft[:-1] if character == "\b" else draft + character * character.isalnum()
        draft = draft[:-1] if shell.pressed("drop_letter") else draft + "A" * shell.pressed("add_letter")
        if turn := shell.presses("up") - shell.presses("down"):
            draft = draft[:-1] + ascii_uppercase[(ascii_uppercase.find(draft[-1:].upper()) + turn) % 26]
        self.draft = draft[:NAME_LENGTH]
        if shell.pressed("confirm") and self.draft:
            self.chosen[1].name = self.draft
        if shell.pressed("confirm") or shell.pressed("back"):
            shell.pop()
            self._go("paused", self.cursor)

    def _start_capture(self) -> None:
        self.capture, self.notice = self.shell.capture(), ""

    def _finish_capture(self, capture: Capture) -> None:
        if capture.binding is None:
            return
        self.capture = None
        entity, player = self.chosen
        if capture.binding in self._controls.shell.bindings("pause"):
            self.notice = "Nothing changed"
        elif capture.device not in esper.component_for_entity(entity, Seat).devices:
            self.notice = f"That is not one of {player.name}'s devices"
        else:
            self.notice = self._controls.rebind(player.scheme, list(ROWS)[self.cursor], capture.binding)

    def _reset(self) -> None:
        self.notice = self._controls.reset(self.chosen[1].scheme)

    def _on_device_removed(self, device_entity: int) -> None:
        if player := _owner(device_entity):
            self._pause(f"{player.name}'s pad dropped out. Plug it back in")

    def _on_device_added(self, device_entity: int) -> None:
        if (player := _owner(device_entity)) and self.page:
            self.notice = f"{player.name}'s pad is back"


def _owner(device_entity: int) -> Player | None:
    device: object = esper.components_for_entity(device_entity)[0]
    return next((player for _, (player, seat) in esper.get_components(Player, Seat) if device in seat.devices), None)
