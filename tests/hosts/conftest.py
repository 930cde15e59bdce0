"""A player's hands on a game that runs in another process."""

import json
import subprocess
import time
from contextlib import suppress

import pytest

from engine_plugin import Key
from tests.conftest import ROOT
from tests.hosts.platforms import ON_WAYLAND, PLATFORM, WITH_WINDOWS
from tests.rigs.waiting import wait_for

HOSTS = ("pyglet", "arcade", "pygame-ce", "pygame", "tcod")
SDL_HOSTS = ("pygame-ce", "pygame", "tcod")
PYGAMES = ("pygame-ce", "pygame")


def on(*hosts):
    return pytest.mark.parametrize("play", hosts, indirect=True)


def pytest_collection_modifyitems(config, items):
    def applies(item):
        host = item.callspec.params["play"] if "play" in item.fixturenames else None
        is_here = all(PLATFORM.name in mark.args for mark in item.iter_markers("only_on"))
        return is_here and (host is None or any(word in host for word in PLATFORM.hosts))

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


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
        self._others, self._set_up = set(hands.root_property("_NET_CLIENT_LIST")), []

    def start(self, layout="us"):
        self.hands.move_to(self.hands.root.id, 1270, 790)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "bufsize": 1}
        command = [*PLATFORM.command, "-m", "tests.hosts.game", self.host]
        self.process = subprocess.Popen(
            command, cwd=ROOT, env=PLATFORM.environment(self.host, layout), errors="replace", **pipes
        )
        self.ask(*self._set_up, "None")
        self.come_back()
        self.point(200, 150)
        self.take()

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    @property
    def window(self):
        def mine():
            return set(self.hands.root_property("_NET_CLIENT_LIST")) - self._others

        return (mine() or wait_for(mine, self.frames)).pop()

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
            print(line, end="")
            self.logged += [line] if line.startswith("logged: ") else []
        raise AssertionError("the game has ended")

    def do(self, *statements):
        self._set_up += statements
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

    def take_focus_away(self):
        """Under Wayland another client takes it, as weston can miss the X server's focus while a key is down."""
        if ON_WAYLAND:
            self.ask("import subprocess", "other = subprocess.Popen('weston-flower')", "time.sleep(0.3)")
        else:
            self._other = self.hands.open_other_window()
            self._others.add(self._other.id)

    def give_focus_back(self, step):
        self.ask("'other' in globals() and (other.kill(), other.wait())")
        self.hands.focus(self.window, step)

    def look_away(self):
        self.take_focus_away()
        self.until("not plugin.app.focused")

    def come_back(self):
        self.give_focus_back(self.frames)
        self.until("plugin.app.focused")
        self.frames(6)

    def set_layout(self, layout):
        self.hands.set_layout(layout)
        if PLATFORM.reads_the_layout_once:
            self.stop()
            self.start(layout)
        time.sleep(0.05)
        self.take()

    def close(self):
        self.hands.let_go()
        if PLATFORM.name == "wine":  # whose server would think them down in the next game
            with suppress(AssertionError, OSError):
                self.frames(2)
        self.stop()
        if hasattr(self, "_other"):
            self._other.destroy()
        locks = self.hands.root.query_pointer().mask
        self.hands.tap(*(key for key, bit in ((Key.CAPS_LOCK, 0x02), (Key.NUM_LOCK, 0x10)) if locks & bit))
        self.hands.set_layout("us")


@pytest.fixture(scope="session")
def desktop(xserver):
    """Under Wine, one server for all the games, as each takes seconds to start."""
    if PLATFORM.name != "wine":
        yield
        return
    stay = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"
    with subprocess.Popen([WITH_WINDOWS, "python", "-c", stay], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as wine:
        wine.stdout.readline()
        yield
        wine.communicate(b"\n")


@pytest.fixture
def play(request, hands, desktop):
    for part, limit in PLATFORM.limits.items():
        if part in request.node.name:
            pytest.skip(limit)
    game = Play(request.param, hands)
    try:
        game.start()
        yield game
        assert not game.logged
    finally:
        game.close()
