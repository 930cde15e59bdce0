"""A game on the host that its argument names. It runs each line of Python that it reads, and answers with JSON.

It imports nothing of Linux's, so that the same scenarios can run on other platforms.
"""

import json
import logging
import signal
import sys
import time
import warnings

import esper

from engine_plugin import ActionMap, Actions, Key, MouseButton, install
from tests.rigs.timeline import Events


class Pyglet:
    y_down = False

    def __init__(self, name):
        import pyglet

        self.window = (__import__("arcade") if name == "arcade" else pyglet.window).Window(400, 300, resizable=True)
        self.sources = None
        if name == "pyglet's own events":
            from engine_plugin.hosts.pyglet_input import PygletInput

            self.sources = [PygletInput(self.window)]

    def pump(self, plugin):
        if self.window.context:
            self.window.dispatch_events()

    def set_fullscreen(self, fullscreen):
        self.window.set_fullscreen(fullscreen)


class Pygame:
    y_down, sources = True, None

    def __init__(self, name):
        import pygame

        pygame.display.init()
        self.pygame, self.events = pygame, pygame.event.get
        if name == "pygame's Window":
            self.window = pygame.Window(size=(400, 300), resizable=True)
        else:
            self.window = pygame.display.set_mode((400, 300), pygame.RESIZABLE)

    def pump(self, plugin):
        plugin.feed(self.events())

    def set_fullscreen(self, fullscreen):
        if isinstance(self.window, self.pygame.Surface):
            self.pygame.display.set_mode(
                *[((400, 300), self.pygame.RESIZABLE), ((0, 0), self.pygame.FULLSCREEN)][fullscreen]
            )
        else:
            self.window.set_fullscreen(desktop=True) if fullscreen else self.window.set_windowed()


class Tcod:
    y_down, sources = True, None

    def __init__(self, name):
        import tcod.console
        import tcod.context
        import tcod.event
        import tcod.libtcodpy
        import tcod.tileset

        self.events = tcod.event.get
        if name == "tcod's root console":
            tcod.tileset.set_default(tcod.tileset.Tileset(10, 10))
            self.window = tcod.libtcodpy.console_init_root(40, 30, vsync=False)
            tcod.libtcodpy.console_flush()
        else:
            self.open(400, 300)

    def open(self, width, height):
        import tcod

        self.window = tcod.context.new(width=width, height=height, vsync=False, tileset=tcod.tileset.Tileset(10, 10))
        self.window.present(tcod.console.Console(4, 3))  # Wayland shows no window until it is drawn

    def pump(self, plugin):
        plugin.feed(self.events())

    def set_fullscreen(self, fullscreen):
        self.window.sdl_window.fullscreen = fullscreen


def open_host(name):
    return (Pygame if "pygame" in name else Tcod if "tcod" in name else Pyglet)(name)


class Game:
    def __init__(self, name):
        self.host = open_host(name)
        self.plugin = install(self.host.window, sources=self.host.sources)
        self.events, self.entity, self.each_frame = Events(), None, lambda: None
        self.bind({})

    def bind(self, gameplay, **layers):
        if self.entity:
            esper.delete_entity(self.entity)
        self.actions = Actions(ActionMap({"gameplay": gameplay, **layers}))
        self.entity = esper.create_entity(self.actions)

    def frames(self, count, pump=True):
        """What so many frames saw. y is up."""
        keyboard, pointer = self.plugin.keyboard, self.plugin.pointer
        edges, fired, text, scroll, delta = [], [], "", 0j, 0j
        for _ in range(count):
            time.sleep(0.005)
            if pump:
                self.host.pump(self.plugin)
            esper.process()
            for device, controls in ((keyboard, Key), (pointer, MouseButton)):
                edges += [f"{each} pressed" for each in device.just_pressed for _ in range(device.presses(each))]
                for edge in ("released", "cancelled"):
                    edges += [f"{each} {edge}" for each in controls if getattr(device, edge)(each)]
            fired += [each.action for each in self.actions.events if each.edge == "pressed"]
            text, scroll, delta = (
                text + keyboard.text,
                scroll + complex(*pointer.scroll),
                delta + complex(*pointer.delta),
            )
            self.each_frame()
        delta = delta.conjugate() if self.host.y_down else delta
        return {"edges": edges, "fired": fired, "text": text, "scroll": _pair(scroll), "delta": _pair(delta)}

    def held(self):
        devices = ((self.plugin.keyboard, Key), (self.plugin.pointer, MouseButton))
        return sorted(each for device, controls in devices for each in controls if device.held(each))

    def position(self):
        """From the window's top left corner."""
        x, y = self.plugin.pointer.position
        return x, y if self.host.y_down else self.plugin.app.size[1] - y - (sys.platform != "win32")  # as pyglet has it


def _pair(number):
    return number.real, number.imag


def main(name):
    warnings.simplefilter("ignore")
    logging.getLogger("engine_plugin").addHandler(handler := logging.StreamHandler(sys.stdout))
    handler.setFormatter(logging.Formatter("logged: %(message)s"))
    game = Game(name)
    names = {"game": game, "plugin": game.plugin, "host": game.host, "time": time, "esper": esper}
    names |= {each: sys.modules[each] for each in ("pygame", "tcod", "pyglet") if each in sys.modules}
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # SDL would turn it into an event
    for line in sys.stdin:
        *statements, expression = json.loads(line)
        exec("\n".join(statements), names)
        print("answer:", json.dumps(eval(expression, names), default=repr), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
