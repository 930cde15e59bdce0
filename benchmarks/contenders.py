"""The same two jobs, written for each library as its own users would write them.

Each function sets up a game and returns its `frame`. Every game is an esper world with one gameplay system, which
spawns an entity, adds the presses that it sees to `seen`, and leaves what it read in `seen.reading`.
"""

import os
from types import SimpleNamespace

import esper

SIZE = (800, 600)
seen = SimpleNamespace(presses=0, reading=None, flip=None, plugin=None)


class Bullet:
    pass


class Gameplay(esper.Processor):
    def __init__(self, read):
        self.read = read
        self.bullet = esper.create_entity(Bullet())
        esper.add_processor(self)

    def process(self, *_):
        esper.delete_entity(self.bullet)
        self.bullet = esper.create_entity(Bullet())
        self.read()


# One key's presses, a WASD direction and the pointer's position.


def read_through_the_plugin(window):
    from engine_plugin import ActionMap, Actions, install

    plugin = seen.plugin = install(window)
    pointer = plugin.pointer
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"jump": "key.space", "move": "wasd"}})))

    @Gameplay
    def _():
        seen.presses += actions.presses("jump")
        seen.reading = actions.vector("move"), pointer.position

    return plugin


def pyglet_frame(window):
    seen.flip = window.flip

    def frame():
        window.dispatch_events()
        esper.process()

    return frame


def ours_on_pyglet():
    import pyglet

    read_through_the_plugin(window := pyglet.window.Window(*SIZE, vsync=False))
    return pyglet_frame(window)


def ours_beside_pyglet_handlers():
    """A game that keeps key and motion handlers of its own, as one with a GUI does."""
    import pyglet

    read_through_the_plugin(window := pyglet.window.Window(*SIZE, vsync=False))
    window.push_handlers(on_key_press=lambda *_: None, on_mouse_motion=lambda *_: None)
    return pyglet_frame(window)


def plain_pyglet():
    import pyglet
    from pyglet.window import key

    window, keys, position = pyglet.window.Window(*SIZE, vsync=False), key.KeyStateHandler(), (0, 0)
    window.push_handlers(keys)

    def on_key_press(symbol, modifiers):
        seen.presses += symbol == key.SPACE

    def on_mouse_motion(x, y, dx, dy):
        nonlocal position
        position = x, y

    window.push_handlers(on_key_press, on_mouse_motion)

    @Gameplay
    def _():
        seen.reading = (keys[key.D] - keys[key.A], keys[key.W] - keys[key.S]), position

    return pyglet_frame(window)


def ours_on_arcade():
    import arcade

    read_through_the_plugin(window := arcade.Window(*SIZE, vsync=False, antialiasing=False))
    return pyglet_frame(window)


def arcades_input_manager():
    import arcade
    from arcade.future.input import ActionState, InputManager, Keys

    window = arcade.Window(*SIZE, vsync=False, antialiasing=False)

    def on_action(action, state):
        seen.presses += state is ActionState.PRESSED

    manager = InputManager(action_handlers=on_action)
    manager.new_action("jump")
    manager.add_action_input("jump", Keys.SPACE)
    for axis, negative, positive in (("x", Keys.A, Keys.D), ("y", Keys.S, Keys.W)):
        manager.new_axis(axis)
        manager.add_axis_input(axis, negative, -1.0)
        manager.add_axis_input(axis, positive, 1.0)

    @Gameplay
    def _():
        manager.update()
        seen.reading = (manager.axis("x"), manager.axis("y")), (window.mouse["x"], window.mouse["y"])

    return pyglet_frame(window)


def open_pygame():
    import pygame

    pygame.display.init()
    seen.flip = pygame.display.flip
    return pygame.display.set_mode(SIZE)


def ours_on_pygame():
    import pygame
    from pygame import QUIT

    plugin = read_through_the_plugin(open_pygame())

    def frame():
        for event in plugin.feed(pygame.event.get()):
            if event.type == QUIT:
                raise SystemExit
        esper.process()

    return frame


def ours_on_pygame_with_a_ui():
    frame = ours_on_pygame()
    seen.plugin.add_ui(lambda x, y: False, lambda: False)
    return frame


def plain_pygame():
    import pygame
    from pygame import K_SPACE, KEYDOWN, QUIT, K_a, K_d, K_s, K_w

    open_pygame()

    @Gameplay
    def _():
        keys = pygame.key.get_pressed()
        seen.reading = (keys[K_d] - keys[K_a], keys[K_w] - keys[K_s]), pygame.mouse.get_pos()

    def frame():
        for event in pygame.event.get():
            if event.type == QUIT:
                raise SystemExit
            if event.type == KEYDOWN and event.key == K_SPACE:
                seen.presses += 1
        esper.process()

    return frame


def open_tcod():
    import tcod.console
    import tcod.context

    context, console = tcod.context.new(width=SIZE[0], height=SIZE[1], vsync=False), tcod.console.Console(8, 6)
    seen.flip = lambda: context.present(console)
    return context


def ours_on_tcod():
    from tcod.event import Quit, get

    plugin = read_through_the_plugin(open_tcod())

    def frame():
        for event in plugin.feed(get()):
            if isinstance(event, Quit):
                raise SystemExit
        esper.process()

    return frame


def plain_tcod():
    from tcod.event import KeyDown, KeySym, MouseMotion, Quit, Scancode, get, get_keyboard_state

    open_tcod()
    keys, position = get_keyboard_state(), (0, 0)

    @Gameplay
    def _():
        across, up = int(keys[Scancode.D]) - int(keys[Scancode.A]), int(keys[Scancode.W]) - int(keys[Scancode.S])
        seen.reading = (across, up), position

    def frame():
        nonlocal position
        for event in get():
            if isinstance(event, MouseMotion):
                position = event.position
            elif isinstance(event, Quit):
                raise SystemExit
            elif isinstance(event, KeyDown) and event.sym == KeySym.SPACE and not event.repeat:
                seen.presses += 1
        esper.process()

    return frame


# Each pad's presses and left stick.


def our_pads():
    from engine_plugin import ActionMap, Actions, Seat, install

    plugin, controls = install(), ActionMap({"gameplay": {"jump": "pad.south", "move": "pad.left_stick"}})
    esper.process()
    players = [Actions(controls) for _ in plugin.gamepads]
    for actions, pad in zip(players, plugin.gamepads, strict=True):
        esper.create_entity(actions, Seat(pad))

    @Gameplay
    def _():
        for actions in players:
            seen.presses += actions.presses("jump")
            seen.reading = actions.vector("move")

    return esper.process


def pyglet_pads():
    import pyglet

    pyglet.options.shadow_window = False
    pads, step = pyglet.input.get_controllers(), pyglet.app.platform_event_loop.step

    def on_button_press(pad, button):
        seen.presses += button == "a"

    for pad in pads:
        pad.open()
        pad.push_handlers(on_button_press)

    @Gameplay
    def _():
        for pad in pads:
            seen.reading = pad.leftx, pad.lefty

    def frame():
        while step(0):
            pass
        esper.process()

    return frame


def pygame_pads():
    from tests.rigs.sdl import HEADLESS

    os.environ.update(HEADLESS)
    import pygame
    from pygame import JOYBUTTONDOWN

    pygame.display.init()
    pygame.joystick.init()
    pads = [pygame.Joystick(index) for index in range(pygame.joystick.get_count())]
    pygame.event.set_blocked(None)
    pygame.event.set_allowed([JOYBUTTONDOWN, pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED, pygame.QUIT])

    @Gameplay
    def _():
        for pad in pads:
            seen.reading = pad.get_axis(0), pad.get_axis(1)

    def frame():
        for event in pygame.event.get():
            if event.type == JOYBUTTONDOWN and event.button == 0:
                seen.presses += 1
        esper.process()

    return frame


def bare_pads():
    """No library at all, and no rules: the least that any reader in Python must do for the same job."""
    import select
    import struct

    from engine_plugin.sources.evdev import EvdevSource

    lanes = [list(node.lanes) for _, node in EvdevSource().finder.opened.values()]
    buttons, sticks = {each[0] for each in lanes}, dict.fromkeys((each[-1] for each in lanes), (0.0, 0.0))
    poll, press, last_report = select.epoll(), struct.pack("HHi", 1, 304, 1), struct.Struct("20xi20xi72x")
    for descriptor in (*buttons, *sticks):
        poll.register(descriptor, select.EPOLLIN)

    @Gameplay
    def _():
        for stick in sticks.values():
            seen.reading = stick

    def frame():
        for descriptor, _ in poll.poll(0, 64):
            data = os.read(descriptor, 12288)
            if descriptor in buttons:
                seen.presses += data.count(press)
            elif len(data) >= last_report.size:
                x, y = last_report.unpack_from(data, len(data) - last_report.size)
                sticks[descriptor] = x / 32768, y / -32768
        esper.process()

    return frame
