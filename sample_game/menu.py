"""The pause menu. It is a layer on one `Actions` with no seat, so any device can drive it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import esper

from engine_plugin import Actions, Gamepad, Plugin, Seat
from sample_game.components import Match, Player
from sample_game.controls import Controls
from sample_game.controls_screen import ControlsScreen
from sample_game.menu_layout import NAME, Panel
from sample_game.menu_mouse import MenuMouse
from sample_game.name_box import NameBox
from sample_game.roster import people, restart, send_the_computer_off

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
        self.screen: ControlsScreen | NameBox | None = None
        self.show_overlay = False
        self._plugin, self._controls = plugin, controls
        self._mouse, self._chosen = MenuMouse(plugin.pointer, self.shell), 0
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
        _, player = self.chosen
        return [
            Item("Resume", self._resume),
            Item("Player", self._next_player, f"{player.number + 1}"),
            Item("Name", self._open_name_box, player.name),
            Item("Controls", self._open_controls),
            Item("Leave the game", self._leave),
            Item("Restart", self._restart),
            leave,
        ]

    def process(self, *_: object) -> None:
        shell, app = self.shell, self._plugin.app
        self.show_overlay ^= shell.pressed("overlay")
        app.close_requested |= shell.pressed("quit")
        self._mouse.process()
        if self.screen:
            self._work(self.screen)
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
        if self._point(Panel(len(items))) or shell.pressed("confirm"):
            items[self.cursor].choose()
        elif shell.pressed("back") and self.page == "paused":
            self._resume()

    def _point(self, panel: Panel) -> bool:
        """Follow the mouse, and say whether it has clicked on a row."""
        row = None if self._mouse.point is None else panel.row_at(self._mouse.point)
        self.cursor = self.cursor if row is None else row
        return row is not None and self._mouse.clicked is not None

    def _work(self, screen: ControlsScreen | NameBox) -> None:
        screen.process()
        if isinstance(screen, NameBox) and self._point(NAME) and self.cursor >= 2:
            (screen.keep, screen.close)[self.cursor - 2]()
        if not screen.is_open:
            self.screen = None
            self._go("paused", [item.label for item in self.items()].index(self.page.title()))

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

    def _open_name_box(self) -> None:
        self.screen = NameBox(self.shell, self.chosen[1])
        self._go("name")

    def _open_controls(self) -> None:
        column = 2 if isinstance(self.shell.last_device, Gamepad) else 0
        self.screen = ControlsScreen(self._mouse, self.shell, self._controls, self.chosen[1].scheme, column)
        self._go("controls")

    def _on_device_removed(self, device_entity: int) -> None:
        if player := _owner(device_entity):
            self._pause(f"{player.name}'s pad dropped out. Plug it back in")

    def _on_device_added(self, device_entity: int) -> None:
        if (player := _owner(device_entity)) and self.page:
            self.notice = f"{player.name}'s pad is back"


def _owner(device_entity: int) -> Player | None:
    device: object = esper.components_for_entity(device_entity)[0]
    return next((player for _, (player, seat) in esper.get_components(Player, Seat) if device in seat.devices), None)
