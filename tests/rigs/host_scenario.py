"""One scenario of real X input. Run with a host's name, it prints what the components read, as JSON."""

import json
import os
import sys
import time

import esper

from engine_plugin import ActionMap, Actions, Key, MouseButton, install
from tests.rigs.timeline import Events
from tests.rigs.xserver import Hands, wait_for


def open_host(name):
    """Give the plugin, and what a game on that host calls before each frame."""
    if name.startswith("pygame"):
        import pygame

        pygame.display.init()
        if name == "pygame":
            plugin = install(pygame.display.set_mode((400, 300), pygame.RESIZABLE))
        else:
            plugin = install(pygame.Window(size=(400, 300), resizable=True))
        return plugin, lambda: plugin.feed(pygame.event.get())
    if name == "tcod":
        import tcod.context
        import tcod.event

        context = tcod.context.new(width=400, height=300)
        plugin = install(context)
        return plugin, lambda: context and plugin.feed(tcod.event.get())
    import pyglet

    window = (__import__("arcade") if name == "arcade" else pyglet.window).Window(400, 300, resizable=True)
    if name == "pyglet's own events":
        from engine_plugin.hosts.pyglet_input import PygletInput

        return install(window, sources=[PygletInput(window)]), window.dispatch_events
    return install(window), window.dispatch_events


def main(name):
    hands = Hands(os.environ["DISPLAY"])
    hands.move_to(hands.root.id, 1270, 790)
    known = set(hands.root_property("_NET_CLIENT_LIST"))
    plugin, pump = open_host(name)
    keyboard, pointer, app, events = plugin.keyboard, plugin.pointer, plugin.app, Events()
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"descend": "char.>", "look": "mouse.motion"}})))
    flip = (lambda y: y) if name.startswith(("pygame", "tcod")) else (lambda y: 299 - y)
    readings = {}

    def stage(label, done=lambda: True):
        edges, text, scroll, look = [], "", 0j, 0j
        quiet, deadline = 0, time.monotonic() + 10
        while quiet < 8 and time.monotonic() < deadline:
            time.sleep(0.01)
            pump()
            esper.process()
            quiet = quiet + 1 if done() and not plugin.observations else 0
            for device, controls in ((keyboard, Key), (pointer, MouseButton), (actions, ["descend"])):
                for edge in ("pressed", "released", "cancelled"):
                    edges += [f"{control} {edge}" for control in controls if getattr(device, edge)(control)]
            text, scroll, look = (
                text + keyboard.text,
                scroll + complex(*pointer.scroll),
                look + complex(*actions.vector("look")),
            )
        readings[label] = [sorted(edges), text, [scroll.real, scroll.imag], [look.real, look.imag]]

    (window,) = wait_for(lambda: set(hands.root_property("_NET_CLIENT_LIST")) - known, pump)
    hands.focus(window)
    stage("start", lambda: app.focused)
    hands.tap(Key.W, Key.BACKSPACE, Key.ENTER)
    hands.press(Key.LEFT_SHIFT)
    hands.tap(Key.PERIOD)
    hands.release(Key.LEFT_SHIFT)
    stage("keys")
    hands.tap(Key.P)
    for _ in range(60):  # a pause menu's own loop
        time.sleep(0.01)
        pump()
    stage("after a pause")
    hands.move_to(window, 100, 50)
    stage("enter")
    hands.nudge(2, 1, times=10)
    hands.tap(4, 4, 7, 1, 2, 3, 8, 9)  # the server can drop a notch that waits behind the window manager's click
    stage("pointer")
    readings["position"] = [pointer.position.x, flip(pointer.position.y), pointer.inside]
    hands.press(Key.LEFT_CTRL)
    stage("hold")
    other = hands.open_other_window()
    stage("away", lambda: not app.focused)
    hands.focus(window)
    other.destroy()
    stage("back", lambda: app.focused)
    readings["found held"] = keyboard.held(Key.LEFT_CTRL)
    hands.release(Key.LEFT_CTRL)
    pointer.locked = True
    stage("lock")
    hands.nudge(30, 0, times=2)
    stage("locked")
    pointer.locked = False
    stage("unlock")
    hands.resize(window, 500, 320)
    stage("resize", lambda: app.size == (500, 320))
    hands.minimise(window)
    stage("minimise", lambda: app.suspended)
    hands.focus(window)
    stage("restore", lambda: not app.suspended)
    hands.close(window)
    stage("close", lambda: app.close_requested)
    readings["end"] = [app.close_requested, keyboard.label(Key.W)]
    plugin.close()
    readings["events"] = events.heard
    print(json.dumps({label: each for label, each in readings.items() if each != [[], "", [0, 0], [0, 0]]}))


if __name__ == "__main__":
    main(sys.argv[1])
