"""Inside a game: a pad, and what the host's own handlers hear."""

import sys
import time

from engine_plugin.testing import VirtualInput


def add_pad(game):
    """Give a virtual pad, whose clock is the real one."""
    v = VirtualInput()
    v.clock = time.monotonic
    game.plugin.add_source(v)
    return v.add_pad()


def listen(game):
    """A list that gains ("move", x, y, is a drag), ("press" or "release", x, y, button) and ("wheel", up)."""
    heard, host = [], game.host
    if not hasattr(host, "events"):

        def on_button(word):
            return lambda x, y, button, _: heard.append((word, x, y, {1: "left", 4: "right"}[button]))

        host.window.push_handlers(
            on_mouse_motion=lambda x, y, *_: heard.append(("move", x, y, False)),
            on_mouse_drag=lambda x, y, *_: heard.append(("move", x, y, True)),
            on_mouse_press=on_button("press"),
            on_mouse_release=on_button("release"),
            on_mouse_scroll=lambda x, y, right, up: heard.append(("wheel", up)),
        )
        return heard
    translate = _from_pygame if "pygame" in sys.modules else _from_tcod
    host.pump = lambda plugin: heard.extend(filter(None, map(translate, plugin.feed(host.events()))))
    return heard


def _from_pygame(event):
    name = sys.modules["pygame"].event.event_name(event.type)
    if name == "MouseMotion":
        return "move", *event.pos, bool(event.buttons[0])
    if name.startswith("MouseButton") and event.button < 4:
        return "press" if name.endswith("Down") else "release", *event.pos, {1: "left", 3: "right"}[event.button]
    return ("wheel", event.y) if name == "MouseWheel" else None


def _from_tcod(event):
    name = type(event).__name__
    if name == "MouseMotion":
        return "move", *event.position, bool(event.state & 1)
    if name.startswith("MouseButton"):
        return "press" if name.endswith("Down") else "release", *event.position, event.button.name.lower()
    return ("wheel", event.y) if name == "MouseWheel" else None
