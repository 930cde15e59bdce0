"""A whole controls screen in pygame, for keys, a pad and the mouse. The player's changes are kept in player.toml."""

import esper
import pygame

from engine_plugin import ActionMap, Actions, ControlsMenu, install

GAME = {"move": ["wasd", "pad.left_stick"], "jump": ["key.space", "pad.south", "key.j"], "save": "key.ctrl + key.s"}

pygame.init()
screen, font, clock = pygame.display.set_mode((800, 400)), pygame.font.Font(None, 28), pygame.time.Clock()
plugin, actions = install(screen), Actions(ActionMap({"game": GAME}, overrides="player.toml", on_error=print))
esper.create_entity(menu := ControlsMenu(actions, "player.toml"))
menu.items = {(row, column): (240 + 180 * column, 30 + 40 * row, 180, 40) for row, column in menu.items}
while not (plugin.app.close_requested or menu.cancelled):
    plugin.feed(pygame.event.get())
    esper.process(clock.tick(60))
    screen.fill((16, 20, 38))
    for (row, column), place in menu.items.items():
        (title, cells), is_current = menu.rows[row], (row, column) == menu.current
        words = "Press it..." if is_current and menu.capture else (cells[column].label or "-") if cells else "Reset"
        screen.blit(font.render(title, True, "grey"), (30, place[1]))
        screen.blit(font.render(words, True, "cyan" if is_current else "white"), place)
    screen.blit(font.render(menu.note or menu.actions.format("{choose}: change"), True, "orange"), (30, 350))
    pygame.display.flip()
