"""Pausing, and the menus. They have no seat, so any device can work them."""

import esper

from engine_plugin import Actions, Menu, Plugin
from sample_game.components import Match, Player
from sample_game.controls import LEFT_KEYS, Controls
from sample_game.controls_screen import BACK, ControlsScreen
from sample_game.menu_layout import Panel
from sample_game.name_box import NameBox
from sample_game.roster import people, restart, send_the_computer_off

CELEBRATION = 1.5  # seconds, so that the last press of the match does not dismiss its result
MENU_BUTTON = (8, 4, 64, 24)


class Menus(esper.Processor):
    """`page` is "" while playing, and otherwise "paused", "controls", "name" or "won". `menu` is that page's."""

    def __init__(self, plugin: Plugin, controls: Controls) -> None:
        self.shell = Actions(controls.shell)
        self.notice, self.show_overlay, self.is_fullscreen = "", False, False
        self._plugin, self._controls, self._chosen = plugin, controls, 0
        self._entity = esper.create_entity()
        esper.create_entity(self.shell)
        self._open("")
        esper.set_handler("device_removed", self._on_device_removed)
        esper.set_handler("device_added", self._on_device_added)

    @property
    def chosen(self) -> tuple[int, Player]:
        """The player whom the menus are about."""
        return people()[self._chosen % len(people())]

    def process(self, *_: object) -> None:
        shell, app, menu = self.shell, self._plugin.app, self.menu
        self.show_overlay ^= shell.pressed("overlay")
        self.is_fullscreen ^= shell.pressed("fullscreen") or menu.chosen == "Fullscreen"
        app.close_requested |= shell.pressed("quit") or menu.chosen == "Quit"
        shell.map.prompt_family = self._controls.maps[LEFT_KEYS].prompt_family
        is_leaving = menu.cancelled or shell.pressed("pause")
        if isinstance(menu, ControlsScreen):
            menu.process()
            if is_leaving or menu.chosen == BACK:
                self._open("paused", "Controls")
        elif isinstance(menu, NameBox):
            menu.process()
            if is_leaving or menu.field.submitted or menu.field.cancelled:
                self._open("paused", "Name")
                self._rename(menu.field.text.strip() * menu.field.submitted)
        elif self.page:
            self._obey("Resume" if is_leaving and self.page == "paused" else menu.chosen)
        elif esper.get_component(Match)[0][1].celebration > CELEBRATION:
            self._open("won")
        elif is_leaving or menu.chosen:
            self._pause("")
        elif people() and (app.suspended or not app.focused):
            self._pause("The window lost the focus")

    def _obey(self, item: str | None) -> None:
        if item in ("Restart", "Play again"):
            restart()
        if item in ("Resume", "Restart", "Play again"):
            self._open("")
        elif item in ("Name", "Controls"):
            self._open(item.lower())
        elif item == "Player":
            self._chosen += 1
        elif item == "Leave the game":
            esper.delete_entity(self.chosen[0], immediate=True)
            if not people():
                send_the_computer_off()
            self._open("paused")

    def _open(self, page: str, current: str | None = None) -> None:
        self.page, self.notice, self._plugin.clock.scale = page, "", 0 if page else 1
        self.menu = self._menu_for(page)
        if current:
            self.menu.current = current
        esper.delete_entity(self._entity, immediate=True)
        self._entity = esper.create_entity(self.menu, *[self.menu.field] if isinstance(self.menu, NameBox) else [])

    def _menu_for(self, page: str) -> Menu:
        if not page:  # a button for the mouse alone
            return Menu({"Menu": MENU_BUTTON}, controls={"move": [], "choose": [], "cancel": []})
        if page == "name":
            return NameBox()
        if page == "controls":
            self.notice, (entity, player) = self._controls.keep(), self.chosen
            return ControlsScreen(esper.component_for_entity(entity, Actions), self._controls, player.scheme)
        own = ["Player", "Name", "Controls", "Leave the game", "Restart"] if people() else []
        items = ["Play again", "Quit"] if page == "won" else ["Resume", *own, "Fullscreen", "Quit"]
        return Menu({item: Panel(len(items)).place(row) for row, item in enumerate(items)}, wrap=True)

    def _pause(self, notice: str) -> None:
        if not self.page:
            entity = self._plugin.seat_of(self.shell.last_device)
            self._chosen = next((place for place, (own, _) in enumerate(people()) if own == entity), 0)
            self._open("paused")
        self.notice = notice

    def _rename(self, name: str) -> None:
        if name:
            player = self.chosen[1]
            player.name = self._controls.names[player.number] = name
            self.notice = self._controls.keep()

    def _on_device_removed(self, device_entity: int) -> None:
        if player := self._owner(device_entity):
            self._pause(f"{player.name}'s pad dropped out. Plug it back in")

    def _on_device_added(self, device_entity: int) -> None:
        if (player := self._owner(device_entity)) and self.page:
            self.notice = f"{player.name}'s pad is back"

    def _owner(self, device_entity: int) -> Player | None:
        entity = self._plugin.seat_of(esper.components_for_entity(device_entity)[0])
        return dict(people()).get(entity or 0)
