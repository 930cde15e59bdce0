"""Real processes in trouble, and other X servers."""

import os
import re
import signal
import struct
import subprocess
import sys
import time

import pytest
from Xlib import X

from engine_plugin import Key
from tests.rigs.waiting import wait_for
from tests.rigs.xserver import Hands, XServer

GAME = """
import esper, os, pyglet
from engine_plugin import install

plugin, totals = install(pyglet.window.Window(600, 400)), [0, 0, ""]

def frame(dt):
    esper.process()
    totals[0] += plugin.pointer.delta.x
    totals[1] += plugin.keyboard.presses("a")
    totals[2] += plugin.keyboard.text.replace("l", "")
    if plugin.app.focused and not plugin.pointer.locked and plugin.keyboard.pressed("l"):
        plugin.pointer.locked, totals[:] = bool(os.environ.get("LOCK", 1)), (0, 0, "")
        print("ready", flush=True)
    if plugin.keyboard.pressed("q"):
        print(*totals, flush=True)
        pyglet.app.exit()

pyglet.clock.schedule_interval(frame, 1 / 60)
pyglet.app.run()
"""


@pytest.fixture
def start_game():
    started = []

    def start(hands, **environment):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        game = subprocess.Popen(
            [sys.executable, "-c", GAME], env=os.environ | {"DISPLAY": hands.name} | environment, **pipes
        )
        started.append(game)
        os.set_blocking(game.stdout.fileno(), False)

        def knock():
            assert game.poll() is None, game.stderr.read()
            if hands.focused() not in (None, hands.root.id):
                hands.tap(Key.L)
            time.sleep(0.3)

        wait_for(lambda: game.stdout.buffer.read() == b"ready\n", knock, seconds=60)
        os.set_blocking(game.stdout.fileno(), True)
        return game

    yield start
    for game in started:
        game.kill()
        game.communicate()


def test_killing_the_x_server_ends_the_game_without_a_hang(start_game):
    with XServer() as server:
        game = start_game(server.hands)
        server.hands.press(Key.A)
        server.process.kill()
        assert game.wait(30) != 0


def test_five_seconds_stopped_under_an_8_khz_flood_lose_nothing(start_game, hands):
    game = start_game(hands)
    game.send_signal(signal.SIGSTOP)
    for _ in range(50):
        hands.nudge(1, 0, times=800)
        hands.tap(Key.A)
        time.sleep(0.1)
    game.send_signal(signal.SIGCONT)
    hands.tap(Key.Q)
    output, errors = game.communicate(timeout=60)
    assert output.split()[:2] == ["40000.0", "50"] and not errors


def test_a_wildcard_authority_entry_as_wayland_desktops_write(start_game, tmp_path, monkeypatch):
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16))
    for name, family, address in (("wild", 0xFFFF, b""), ("local", 256, os.uname().nodename.encode())):
        entry = b"".join(struct.pack(">H", len(each)) + each for each in (address, *fields[1:]))
        (tmp_path / name).write_bytes(struct.pack(">H", family) + entry)
    monkeypatch.setenv("XAUTHORITY", str(tmp_path / "local"))
    with XServer("-auth", tmp_path / "local") as server:
        game = start_game(server.hands, XAUTHORITY=str(tmp_path / "wild"))
        server.hands.tap(Key.Q)
        assert game.communicate(timeout=30) == ("0.0 0 q\n", "")


def test_under_xwayland(start_game, tmp_path, xserver):
    log = tmp_path / "weston.log"
    log.touch()
    tmp_path.chmod(0o700)
    # Weston runs in a window of the test's X server, so input takes the whole way through the compositor.
    command = ["weston", "--backend=x11-backend.so", "--use-pixman", "--xwayland", "--no-config", f"--log={log}"]
    with subprocess.Popen(
        command, env=os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}, stderr=subprocess.DEVNULL
    ) as weston:
        try:
            display = wait_for(lambda: re.search(r"listening on display (:\d+)", log.read_text()), seconds=30)[1]
            outer, inner = xserver.hands, Hands(display)
            (frame,) = wait_for(lambda: outer.root_property("_NET_CLIENT_LIST"))
            outer.focus(frame)
            inner.tap = outer.tap
            game = start_game(inner)
            outer.tap(Key.A, Key.A, Key.Q)
            output, errors = game.communicate(timeout=30)
            assert output.split()[1] == "2" and output.split()[2].endswith("aaq") and not errors
        finally:
            weston.terminate()


def test_with_no_window_manager_a_key_let_go_outside_does_not_stick(start_game):
    with XServer() as server:
        server.manager.terminate()
        server.manager.wait()
        hands = server.hands
        hands.display.set_input_focus(X.PointerRoot, X.RevertToPointerRoot, X.CurrentTime)
        hands.move_to(hands.root.id, 100, 100)
        hands.focused = lambda: True
        game = start_game(hands, LOCK="")
        for _ in range(2):
            hands.press(Key.A)
            hands.move_to(hands.root.id, 1000, 700)
            hands.release(Key.A)
            hands.move_to(hands.root.id, 100, 100)
        hands.tap(Key.Q)
        assert game.communicate(timeout=30)[0].split()[1] == "2"
