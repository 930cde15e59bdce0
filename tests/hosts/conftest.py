"""A player's hands on a game that runs in another process."""

import json
import os
import subprocess
import sys
import time

import pytest

from engine_plugin import Key
from tests.conftest import ROOT
from tests.rigs.packages import environment_with
from tests.rigs.xserver import wait_for

HOSTS = ("pyglet", "arcade", "pygame-ce", "pygame", "tcod")
SDL_HOSTS = ("pygame-ce", "pygame", "tcod")
PYGAMES = ("pygame-ce", "pygame")


def on(*hosts):
    return pytest.mark.parametrize("play", hosts, indirect=True)


def taps(*controls):
    return sorted(f"{control} {edge}" for control in controls for edge in ("pressed", "released"))


class Seen:
    """What the game's frames have read, added up."""

    def __init__(self):
        self.edges, self.fired, self.text, self.scroll, self.delta = [], [], "", (0, 0), (0, 0)

    def add(self, more):
        self.edges, self.fired = sorted(self.edges + more["edges"]), self.fired + more["fired"]
        self.text += more["text"]
        for name in ("scroll", "delta"):
            setattr(self, name, tuple(a + b for a, b in zip(getattr(self, name), more[name], strict=True)))


class Play:
    def __init__(self, host, hands):
        self.host, self.hands, self.logged, self.seen = host, hands, [], Seen()
        hands.move_to(hands.root.id, 1270, 790)
        self._others = set(hands.root_property("_NET_CLIENT_LIST"))
        environment = environment_with("pygame==2.6.1") if host == "pygame" else os.environ
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.hosts.game", host], cwd=ROOT, env=environment, **pipes
        )

    @property
    def window(self):
        return wait_for(lambda: set(self.hands.root_property("_NET_CLIENT_LIST")) - self._others, self.frames).pop()

    def ask(self, *lines):
        """Run statements in the game, and give the value of the last line."""
        self.send(*lines)
        return self.answer()

    def send(self, *lines):
        self.process.stdin.write(json.dumps(lines) + "\n")

    def answer(self):
        for line in self.process.stdout:
            if line.startswith("answer: "):
                return json.loads(line.removeprefix("answer: "))
            self.logged += [line] if line.startswith("logged: ") else []
        raise AssertionError("the game has ended")

    def do(self, *statements):
        self.ask(*statements, "None")

    def bind(self, layers=None, **gameplay):
        self.do(f"game.bind({gameplay}, **{layers or {}})")
        self.frames(1)

    def frames(self, count=3):
        self.seen.add(self.ask(f"game.frames({count})"))

    def until(self, condition):
        wait_for(lambda: self.ask(condition), self.frames)

    def take(self, frames=8):
        """What has been seen since the last take, once things have settled."""
        self.frames(frames)
        seen, self.seen = self.seen, Seen()
        return seen

    def type(self, *chords):
        """Press each key, or list of keys, and let go, with frames between."""
        for chord in chords:
            keys = chord if isinstance(chord, list) else [chord]
            for act, order in ((self.hands.press, keys), (self.hands.release, keys[::-1])):
                for key in order:
                    act(key)
                    self.frames(1)

    def point(self, x, y):
        self.hands.move_to(self.window, x, y)
        self.frames()

    def look_away(self):
        self._other = self.hands.open_other_window()
        self._others.add(self._other.id)
        self.until("not plugin.app.focused")

    def come_back(self):
        self.hands.focus(self.window)
        self.until("plugin.app.focused")
        self.frames(6)

    def set_layout(self, layout):
        self.hands.set_layout(layout)
        time.sleep(0.05)
        self.take()

    def close(self):
        self.process.kill()
        self.process.communicate()
        if hasattr(self, "_other"):
            self._other.destroy()
        self.hands.let_go()
        locks = self.hands.root.query_pointer().mask
        self.hands.tap(*(key for key, bit in ((Key.CAPS_LOCK, 0x02), (Key.NUM_LOCK, 0x10)) if locks & bit))
        self.hands.set_layout("us")


@pytest.fixture
def play(request, hands):
    game = Play(request.param, hands)
    try:
        game.come_back()
        game.point(200, 150)
        game.take()
        yield game
        assert not game.logged
    finally:
        game.close()
