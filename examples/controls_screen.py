"""A whole controls screen in pygame, for keys and pads. What the player changes is kept in player.toml."""

import esper
import pygame

from engine_plugin import ActionMap, Actions, install

GAME = {
    "move": ["wasd", "pad.dpad"],
    "jump": ["key.space", "pad.south"],
    "crouch": ["key.c", "pad.east"],
    "look": ["mouse.motion", "pad.right_stick"],
}
MENU = {
    "step": {"bind": ["arrows", "pad.dpad", "pad.left_stick"], "grid": True, "repeat": True},
    "choose": ["key.enter", "pad.south"],
    "reset": ["key.backspace", "pad.north"],
}
controls = ActionMap({"game": GAME}, overrides="player.toml", on_error=print)

pygame.init()
screen, font, clock = pygame.display.set_mode((700, 470)), pygame.font.Font(None, 28), pygame.time.Clock()
plugin = install(screen)
esper.create_entity(menu := Actions(ActionMap({"menu": MENU})))
row, column, capture = 0, 0, None


def rows():
    """Each row's two slots: the keyboard's or the mouse's, and the pad's."""
    slots = [slot for action in GAME for slot in controls.slots(action)]
    pads = [slot for slot in slots if slot.device == "gamepad"]
    return list(zip([slot for slot in slots if slot.device != "gamepad"], pads, strict=False))


def draw(text, x, y, is_chosen=False):
    screen.blit(font.render(text, True, (72, 214, 196) if is_chosen else "white"), (30 + 220 * x, 25 + 38 * y))


while not plugin.app.close_requested:
    clock.tick(60)
    plugin.feed(pygame.event.get())
    esper.process()
    table, scale, toggle = rows(), controls.option("look", "scale"), controls.option("crouch", "toggle")
    across, up = menu.direction("step") if menu.pressed("step") else (0, 0)
    row = (row - up) % (len(table) + 2)
    if capture and not capture.open:
        if capture.binding:
            controls.assign(table[row][column], capture.binding, swap=True)
        capture = None
    elif menu.pressed("reset"):
        controls.reset()
    elif row < len(table):
        column = min(max(column + across, 0), 1)
        if menu.pressed("choose"):
            capture = menu.capture(table[row][column], cancel=["key.escape", "pad.start"], timeout=5)
    elif row == len(table) and across:
        controls.set_option("look", "scale", round(min(max(scale + across / 10, 0.1), 3), 1))
    elif row > len(table) and (across or menu.pressed("choose")):
        controls.set_option("crouch", "toggle", not toggle)

    screen.fill((16, 20, 38))
    for y, slots in enumerate(table):
        draw(f"{slots[0].action} {slots[0].part}".capitalize(), 0, y)
        for x, slot in enumerate(slots):
            is_chosen = (y, x) == (row, column)
            words = f"Press it... {capture.seconds_left:.0f}" if is_chosen and capture else menu.label_of(slot.control)
            draw(words or "-", x + 1, y, is_chosen)
    options = {"Look speed": f"< {scale:.0%} >", "To crouch": "Toggle" if toggle else "Hold"}
    for y, (name, value) in enumerate(options.items(), start=len(table)):
        draw(name, 0, y)
        draw(value, 1, y, row == y)
    draw(f"{menu.label('choose')}: change      {menu.label('reset')}: reset all", 0, len(table) + 3)
    pygame.display.flip()

controls.save("player.toml")
