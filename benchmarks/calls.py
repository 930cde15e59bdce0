"""Everything else that users call, on small and large inputs."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import esper

from benchmarks.worker import SLEEP
from engine_plugin import ActionMap, Actions, Key, PadButton, Replay, Seat, install
from engine_plugin.formats.mapping_database import load_databases
from sample_game.controls import Controls
from sample_game.world import build_world
from tests.rigs.random_play import CONTROLS, KEYS, RandomPlayer
from tests.rigs.timeline import Timeline
from tests.rigs.xserver import XServer

DATABASE = Path("../shared/gamecontrollerdb/gamecontrollerdb.txt")
START = """
import time, {host}
window = {window}
start = time.perf_counter()
import engine_plugin
engine_plugin.install(window)
print((time.perf_counter() - start) * 1000)
"""
FEED = """
import statistics, time, pygame, engine_plugin, esper
plugin = engine_plugin.install(pygame.display.set_mode((99, 99)))
for size in (0, 17, 133):
    events, times = [pygame.Event(pygame.MOUSEMOTION, pos=(x, 1), rel=(1, 0), window=None) for x in range(size)], []
    for _ in range(99):
        time.sleep(0.008)
        start = time.perf_counter()
        plugin.feed(events)
        times.append(time.perf_counter() - start)
        esper.process()
    print(statistics.median(times) * 1e6)
"""
_worlds = count()


def show(what, figure):
    print(f"| {what} | {figure} |", flush=True)


def seconds(call, times=5):
    results = []
    for _ in range(times):
        start = time.perf_counter()
        call()
        results.append(time.perf_counter() - start)
    return statistics.median(results)


def new_game():
    esper.switch_world(f"bench {next(_worlds)}")
    return Timeline()


def frames_side_by_side(*games):
    """Median microseconds a frame for each `(world, game, prepare)`, taking turns."""
    times = [[] for _ in games]
    for _ in range(10):
        for results, (world, game, prepare) in zip(times, games, strict=True):
            esper.switch_world(world)
            for _ in range(30):
                prepare()
                time.sleep(SLEEP)
                results.append(seconds(game.frame, 1) * 1e6)
    return [statistics.median(each) for each in times]


def seated(seats, actions, tapping):
    game, others = new_game(), [key for key in Key if key is not Key.SPACE]
    layer = {f"action {number}": others[number % len(others)] for number in range(actions - 1)} | {"jump": "key.space"}
    for _ in range(seats):
        esper.create_entity(Actions(ActionMap({"gameplay": layer})), Seat(game.keyboard))
    return esper.current_world, game, lambda: tapping and game.v.tap(Key.SPACE)


def scaling():
    for what, seats, actions, tapping in (
        ("Idle, 8 seats of 200 actions", 8, 200, False),
        ("One press, 2,000 actions", 1, 2000, True),
    ):
        small, large = frames_side_by_side(seated(1, 10, tapping), seated(seats, actions, tapping))
        show(f"{what}, against one seat of 10", f"{large / small:.2f} times ({large:.0f} and {small:.0f} µs)")


def extras(folder):
    def start(_, tokens):
        while True:
            tokens.put("PRI_P")
            tokens.put("PRI_R")
            yield

    plain, recorded, driven = (seated(1, 10, True) for _ in range(3))
    recorded[1].plugin.record(folder / "short")
    driven[1].plugin.add_driver(start)
    base, *others = frames_side_by_side(plain, recorded, driven)
    for what, time_taken in zip(("Recording", "A driver that sends a tap"), others, strict=True):
        show(f"{what}, added to a frame with a key tap", f"{time_taken - base:.0f} µs")


def hot_plug():
    game, times = new_game(), []
    game.actions(layers=CONTROLS)
    for _ in range(30):
        pad = game.v.add_pad(serial=str(len(times)))
        time.sleep(SLEEP)
        times.append(seconds(game.frame, 1))
        pad.unplug()
        game.frame(times=2)
    show("The frame in which a virtual pad is plugged in, at worst", f"{max(times) * 1000:.2f} ms")


def queries():
    game = new_game()
    (virtual, pad), actions = game.pad(), game.actions(**CONTROLS["gameplay"])
    game.v.press(Key.W)
    virtual.set(left_stick=(0.5, 0.5))
    game.frame()
    calls = {
        "pressed": lambda: actions.pressed("jump"),
        "vector": lambda: actions.vector("move"),
        "value": lambda: actions.value("move"),
        "held_for": lambda: actions.held_for("move"),
        "left_stick": lambda: pad.left_stick,
        "label": lambda: actions.label("move"),
        "slots": lambda: actions.map.slots("move"),
        "joining": lambda: game.plugin.joining(PadButton.SOUTH),
    }
    for name, call in calls.items():
        show(f"`{name}`, in a tight loop", f"{seconds(lambda call=call: [call() for _ in range(5000)]) * 200:.2f} µs")


def files(folder):
    for size in (10, 2000, 20_000):
        path = folder / f"{size}.toml"
        path.write_text(
            "[gameplay]\n" + "".join(f'a{n} = ["key.ctrl + key.f{n % 24 + 1}", "pad.south"]\n' for n in range(size))
        )
        show(f"Loading {size:,} actions", f"{seconds(lambda path=path: ActionMap.load(path), 3) * 1000:.1f} ms")
    for size in (200, 2000):
        controls, path = ActionMap.load(folder / "2000.toml"), folder / f"player-{size}.toml"
        for number in range(size):
            controls.rebind(f"a{number}", "key.j")
        taken = seconds(lambda controls=controls, path=path: controls.save(path), 3)
        show(f"Saving {size:,} changed actions", f"{taken * 1000:.0f} ms")
    show("Loading pyglet's mappings", f"{seconds(lambda: load_databases({})) * 1000:.1f} ms")
    if DATABASE.exists():
        environment = {"SDL_GAMECONTROLLERCONFIG_FILE": str(DATABASE)}
        show("With the community database too", f"{seconds(lambda: load_databases(environment)) * 1000:.1f} ms")


def starts(environment):
    def output(*arguments):
        return subprocess.run(arguments, env=environment, capture_output=True, text=True).stdout.splitlines()

    for host, window in (("pyglet", "pyglet.window.Window()"), ("pygame", "pygame.display.set_mode((99, 99))")):
        code = START.format(host=host, window=window)
        taken = statistics.median(float(output(sys.executable, "-c", code)[-1]) for _ in range(7))
        show(f"Import and `install()` on {host}", f"{taken:.0f} ms")
    show(
        "`feed` of 0, 17 and 133 motions",
        "{:.0f}, {:.0f} and {:.0f} µs".format(*map(float, output(sys.executable, "-c", FEED)[-3:])),
    )
    for command in ("--help", "devices", "doctor", "check examples/controls.toml", "monitor --terminal --seconds 0"):
        taken = seconds(lambda command=command: output(Path(sys.executable).with_name("esper-input"), *command.split()))
        show(f"`esper-input {command}`", f"{taken * 1000:.0f} ms")


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def replay(folder):
    game, rng = new_game(), random.Random(1)
    game.plugin.record(folder / "long")
    player = RandomPlayer(rng, game.v, keys=(*KEYS, Key.ENTER))
    build_world(game.plugin, Controls(folder, None))
    for _ in range(36_000):
        if rng.random() < 0.3:
            player.act()
        game.frame()
    esper.switch_world("replay")
    build_world(plugin := install(sources=[source := Replay(folder / "long")]), Controls(folder, None))
    start, before = time.perf_counter(), resident_megabytes()
    while not source.finished:
        esper.process()
    speed, growth = 600 / (time.perf_counter() - start), resident_megabytes() - before
    what = f"Replaying ten minutes of the sample game ({plugin.clock.tick:,} steps)"
    show(what, f"{speed:.0f} times real time; memory grew {growth:.1f} MB")


def soak():
    game, rng, readings = new_game(), random.Random(2), []
    player, actions = RandomPlayer(rng, game.v), game.actions(layers=CONTROLS)
    for number in range(1_000_001):
        player.disturb() if rng.random() < 0.01 else player.act()
        if number % 997 == 0:
            actions.pop() if actions.layer == "menu" else actions.push("menu")
            game.plugin.clock.scale = rng.choice([0, 1, 1])
        game.frame()
        if number in (100_000, 1_000_000):
            readings.append(resident_megabytes())
    show("Memory after 100,000 and 1,000,000 frames of random input", "{:.1f} and {:.1f} MB".format(*readings))


if __name__ == "__main__":
    print("| what | figure |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch, XServer() as server:
        starts(server.environment)
        scaling()
        queries()
        hot_plug()
        extras(Path(scratch))
        files(Path(scratch))
        replay(Path(scratch))
        soak()
