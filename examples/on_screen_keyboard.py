"""A name box in pygame. The keyboard types in it, and a pad or the mouse spells on a `Menu` of keys."""

import esper
import pygame

from engine_plugin import Menu, TextField, install

ROWS = [*map(list, ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")), ["Shift", "Space", "Delete", "Done"]]
KEYS = {
    key: pygame.Rect(20 + column * 600 // len(keys), 100 + row * 50, 600 // len(keys), 50)
    for row, keys in enumerate(ROWS)
    for column, key in enumerate(keys)
}

pygame.init()
screen, font, clock = pygame.display.set_mode((640, 400)), pygame.font.Font(None, 32), pygame.time.Clock()
plugin, is_shifted = install(screen), True
esper.create_entity(field := TextField(limit=16), menu := Menu(KEYS, wrap=True))


def write(text, colour, **place):
    picture = font.render(text, True, colour)
    screen.blit(picture, picture.get_rect(**place))


while not (plugin.app.close_requested or field.submitted or field.cancelled):
    plugin.feed(pygame.event.get())
    esper.process(clock.tick(60))
    if menu.cancelled:
        field.cancel()
    elif menu.chosen == "Done":
        field.submit()
    elif menu.chosen == "Delete":
        field.backspace()
    elif menu.chosen == "Shift":
        is_shifted = not is_shifted
    elif menu.chosen:
        field.insert(" " if menu.chosen == "Space" else menu.chosen.upper() if is_shifted else menu.chosen)
        is_shifted = False

    screen.fill((16, 20, 38))
    write(f"{field.text[: field.caret]}{field.composing}|{field.text[field.caret :]}", "white", midleft=(30, 50))
    for key, place in KEYS.items():
        pygame.draw.rect(
            screen, "teal" if key == menu.current else (40, 48, 80), place.inflate(-6, -6), border_radius=6
        )
        write(key.upper() if is_shifted and len(key) == 1 else key, "white", center=place.center)
    write(menu.actions.format("{choose}: choose    {cancel}: cancel"), "grey", midleft=(26, 375))
    pygame.display.flip()

print(field.text if field.submitted else "No name was given")
