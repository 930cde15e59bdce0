"""The same two jobs, written for each library as its own experts would write them.

Each function sets up a game and returns its `frame`. Every game is an esper world with one gameplay system, which
adds the presses that it sees to `seen` and leaves what it read in `seen.reading`.
"""

import os
from types import SimpleNamespace

import esper

seen = SimpleNamespace(presses=0, reading=None)


def gameplay(process):
    esper.add_processor(type("Gameplay", (esper.Processor,), {"process": process})())


# One key's presses, a WASD direction and the pointer's position.


def keys_ours():
    import pyglet

    from engine_plugin import ActionMap, Actions, install

    window = pyglet.window.Window(800, 600)
    pointer = install(window).pointer
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"jump": "key.space", "move": "wasd"}})))

    @gameplay
    def _(self):
        seen.presses += actions.presses("jump")
        seen.reading = actions.vector("move"), pointer.position

    def frame():
        window.dispatch_events()
        esper.process()

    return frame


def keys_pyglet():
    import pyglet
    from pyglet.window import key

    window, keys, position = pyglet.window.Window(800, 600), key.KeyStateHandler(), (0, 0)
    window.push_handlers(keys)

    def on_key_press(symbol, modifiers):
        seen.presses += symbol == key.SPACE

    def on_mouse_motion(x, y, dx, dy):
        nonlocal position
        position = x, y

    window.push_handlers(on_key_press, on_mouse_motion)

    @gameplay
    def _(self):
        seen.reading = (keys[key.D] - keys[key.A], keys[key.W] - keys[key.S]), position

    def frame():
        window.dispatch_events()
        esper.process()

    return frame


def keys_pygame():
    import pygame
    from pygame import K_SPACE, KEYDOWN, K_a, K_d, K_s, K_w

    pygame.display.init()
    pygame.display.set_mode((800, 600))
    pygame.event.set_blocked(None)
    pygame.event.set_allowed([KEYDOWN, pygame.QUIT])

    @gameplay
    def _(self):
        keys = pygame.key.get_pressed()
        seen.reading = (keys[K_d] - keys[K_a], keys[K_w] - keys[K_s]), pygame.mouse.get_pos()

    def frame():
        for event in pygame.event.get():
            if event.type == KEYDOWN and event.key == K_SPACE:
                seen.presses += 1
        esper.process()

    return frame


# Each pad's presses and left stick.


def pads_ours():
    from engine_plugin import PadButton, install

    plugin, south = install(), PadButton.SOUTH
    esper.process()
    pads = plugin.gamepads

    @gameplay
    def _(self):
        for pad in pads:
            seen.presses += pad.presses(south)
            seen.reading = pad.left_stick

    return esper.process


def pads_pyglet():
    import pyglet

    pyglet.options.shadow_window = False
    pads, step = pyglet.input.get_controllers(), pyglet.app.platform_event_loop.step

    def on_button_press(pad, button):
        seen.presses += button == "a"

    for pad in pads:
        pad.open()
        pad.push_handlers(on_button_press)

    @gameplay
    def _(self):
        for pad in pads:
            seen.reading = pad.leftx, pad.lefty

    def frame():
        while step(0):
            pass
        esper.process()

    return frame


def pads_pygame():
    from tests.rigs.sdl import HEADLESS

    os.environ.update(HEADLESS)
    import pygame
    from pygame import JOYBUTTONDOWN

    pygame.display.init()
    pygame.joystick.init()
    pads = [pygame.Joystick(index) for index in range(pygame.joystick.get_count())]
    pygame.event.set_blocked(None)
    pygame.event.set_allowed([JOYBUTTONDOWN, pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED, pygame.QUIT])

    @gameplay
    def _(self):
        for pad in pads:
            seen.reading = pad.get_axis(0), pad.get_axis(1)

    def frame():
        for event in pygame.event.get():
            if event.type == JOYBUTTONDOWN and event.button == 0:
                seen.presses += 1
        esper.process()

    return frame
