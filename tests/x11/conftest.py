"""A pyglet window on a real X server, with the plugin installed."""

import time

import esper
import pytest

from engine_plugin import Key, MouseButton, install
from tests.rigs.timeline import Timeline
from tests.rigs.waiting import wait_for


class Live(Timeline):
    """`log` has each frame's `(control, edge)` pairs, and `text` all that was typed."""

    def __init__(self, window, hands, **options):
        self.window, self.hands = window, hands
        self.plugin = install(window, **options)
        self.keyboard, self.pointer, self.app = self.plugin.keyboard, self.plugin.pointer, self.plugin.app
        self.log, self.text, self.moved = [], "", [0, 0]
        self.until(lambda: self.app.focused)
        self.settle()

    def frame(self, seconds=0.0, times=1):
        for _ in range(times):
            time.sleep(seconds)
            if self.window.context:
                self.window.dispatch_events()
            esper.process()
            for device, controls in ((self.keyboard, Key), (self.pointer, MouseButton)):
                for control in controls:
                    self.log += [(control, "pressed")] * device.presses(control)
                    self.log += [
                        (control, edge) for edge in ("released", "cancelled") if getattr(device, edge)(control)
                    ]
            self.text += self.keyboard.text
            self.moved = [total + part for total, part in zip(self.moved, self.pointer.delta, strict=True)]

    def until(self, condition):
        return wait_for(condition, self.frame)

    def settle(self):
        self.frame(0.02, times=6)

    def point(self, x, y):
        self.hands.move_to(getattr(self.window, "_x_window", None) or self.window._view, x, y)

    def hear(self, *names):
        """A list that gains `(name, *arguments)` from pyglet's own handlers."""
        heard = []
        for name in names:
            self.window.set_handler(name, lambda *arguments, name=name: heard.append((name, *arguments)))
        return heard


@pytest.fixture
def window(hands):
    import pyglet

    hands.move_to(hands.root.id, 1270, 790)
    window = pyglet.window.Window(400, 300, resizable=True, vsync=False)
    wait_for(lambda: hands.focused() == window._window, window.dispatch_events)
    yield window
    window.close()


@pytest.fixture
def live(window, hands, caplog):
    game = Live(window, hands)
    yield game
    game.plugin.close()
    assert not caplog.get_records("setup") + caplog.get_records("call")


@pytest.fixture
def layout(hands):
    yield hands.set_layout
    hands.set_layout("us")
