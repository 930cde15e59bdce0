"""What `plugin.wait` costs while nothing happens, and how soon it wakes: `keys` or, on a kernel, `pads`."""

import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from paho.mqtt import client as mqtt

from benchmarks.frames import XBOX, focus_and_point
from benchmarks.whole_process import cpu_seconds
from engine_plugin import Key
from tests.rigs.broker import HOST, TOPIC, Broker, token
from tests.rigs.pads import SOUTH, Uinput
from tests.rigs.xserver import XServer

OPEN = {
    "pyglet": "import pyglet; window = pyglet.window.Window()",
    "pygame-ce": "import pygame; window = pygame.display.set_mode((640, 480))",
    "tcod": "import tcod.context; window = tcod.context.new(width=640, height=480)",
    "no window": "window = None",
}
THEIR_OWN = {
    "pyglet": "pyglet.app.run(None)",
    "pygame-ce": "while True: pygame.event.wait()",
    "tcod": "while True: list(tcod.event.wait())",
}
GAME = """
import sys, time, esper
from engine_plugin import ActionMap, Actions, Mqtt, install
plugin = install(window)
for port in sys.argv[1:]:
    plugin.add_source(Mqtt("127.0.0.1", int(port)))
bindings = {"act": ["key.a", "pad.south"], "step": {"bind": "key.left_shift", "repeat": True}}
esper.create_entity(actions := Actions(ActionMap({"gameplay": bindings})))
print("ready", flush=True)
while True:
    plugin.wait()
    esper.process()
    for event in actions.events:
        if event.edge == "pressed":
            print("woke", time.monotonic(), event.time, flush=True)
"""
PRESSES, SECONDS = 40, 4


def start(cleanup, code, *arguments):
    server = cleanup.enter_context(XServer())
    command = [sys.executable, "-c", code, *map(str, arguments)]
    game = cleanup.enter_context(subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE, text=True))
    cleanup.callback(game.kill)
    time.sleep(2)
    if OPEN["no window"] not in code:
        focus_and_point(server)
        time.sleep(0.5)
    return game, server.hands


def at_rest(game):
    before = cpu_seconds(game)
    time.sleep(SECONDS)
    return f"{(cpu_seconds(game) - before) / SECONDS:.2%}"


def next_press(game):
    """When the game saw it, and its stamp."""
    return [float(word) for word in next(line for line in game.stdout if line.startswith("woke")).split()[1:]]


def delays(game, press):
    for _ in range(PRESSES):
        time.sleep(random.uniform(0.02, 0.04))
        sent = time.monotonic()
        press()
        yield next_press(game)[0] - sent


def delays_of_repeats(game, hands):
    hands.press(Key.LEFT_SHIFT)
    return [woke - due for woke, due in [next_press(game) for _ in range(PRESSES)][1:]]


def summary(seconds):
    seconds = list(seconds)
    return f"{statistics.median(seconds) * 1000:.1f} ({max(seconds) * 1000:.1f})"


def keys():
    print("| host | at rest | the host's own wait, at rest | a key | MQTT | a repeat |\n|---|---|---|---|---|---|")
    for host, own_wait in THEIR_OWN.items():
        with ExitStack() as cleanup:
            theirs = at_rest(start(cleanup, f"{OPEN[host]}\n{own_wait}")[0])
        with ExitStack() as cleanup:
            broker = Broker(Path(cleanup.enter_context(tempfile.TemporaryDirectory())))
            broker.start("allow_anonymous true\nset_tcp_nodelay true")
            cleanup.callback(broker.kill)
            (player := mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)).connect(HOST, broker.port)
            player.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            game, hands = start(cleanup, OPEN[host] + GAME, broker.port)
            cells = (
                at_rest(game),
                theirs,
                summary(delays(game, lambda hands=hands: hands.tap(Key.A))),
                summary(delays(game, lambda p=player: [p.publish(TOPIC, token(each)) for each in ("PRI_P", "PRI_R")])),
                summary(delays_of_repeats(game, hands)),
            )
            print(f"| {host} |", *(f"{cell} |" for cell in cells), flush=True)
    with ExitStack() as cleanup:
        lines = (OPEN["pyglet"], "import engine_plugin", "engine_plugin.install(window)", THEIR_OWN["pyglet"])
        game, _ = start(cleanup, "\n".join(lines))
        print(f"\n`pyglet.app.run(None)` with the plugin, at rest: {at_rest(game)}")


def pads():
    with ExitStack() as cleanup:
        device = Uinput(XBOX)
        game, _ = start(cleanup, OPEN["no window"] + GAME)
        assert "ready\n" in game.stdout
        time.sleep(5)  # for what it still loads on another thread
        print(f"A pad ends a wait in {summary(delays(game, lambda: device.tap(SOUTH)))} ms")


if __name__ == "__main__":
    {"keys": keys, "pads": pads}[sys.argv[1]]()
