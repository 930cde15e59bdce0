"""The sample game, played through a real X server."""

import re
import subprocess
import sys
import time

import esper
import pytest

from engine_plugin import Key, Replay, install
from engine_plugin.testing import VirtualInput
from sample_game.arena import fit
from sample_game.components import Body, Drone, Match, Shot
from sample_game.controls import Controls
from sample_game.drawing.palette import TEAL
from sample_game.roster import players
from sample_game.world import build_world
from tests.conftest import ROOT
from tests.rigs.waiting import wait_for


def test_from_joining_to_winning_and_starting_again(live, hands, tmp_path):
    from sample_game.drawing.window import View

    menu = build_world(live.plugin, Controls(tmp_path, tmp_path))
    view = View(live.window, live.plugin, menu)
    hands.tap(Key.SPACE, Key.TAB)
    ((_, player),) = live.until(players)

    def shoot_at_a_drone():
        scale, left, bottom = fit(live.app.size)
        for _, (_, drone) in esper.get_components(Drone, Body)[:1]:
            at = (drone.at + drone.velocity * 0.3) * scale + complex(left, bottom)
            live.point(min(399, max(0, int(at.real))), 299 - int(at.imag))
            hands.tap(1)
        live.frame(0.02)
        view.draw()

    wait_for(lambda: menu.page == "won", shoot_at_a_drone, seconds=120)
    assert player.score == 10 and esper.get_component(Match)[0][1].winner is player
    live.frame()
    hands.tap(Key.ENTER)
    live.until(lambda: player.score == 0 and not menu.page)


def test_every_screen_draws_with_each_familys_buttons(live, hands, tmp_path):
    from sample_game.drawing.window import View

    live.plugin.add_source(v := VirtualInput())
    view, pages = View(live.window, live.plugin, menu := build_world(live.plugin, Controls(tmp_path, None))), set()
    for family in ("xbox", "playstation", "nintendo"):
        pad = v.add_pad(family=family)
        for button in "south start dpad_down dpad_down south east dpad_down south south start east east".split():
            pad.tap(button)
            live.frame()
            view.draw()
            pages.add(menu.page)
    assert pages == {"", "paused", "name", "controls"} and len(players()) == 3


def test_the_monitor_shows_a_key_and_its_action(hands, tmp_path):
    command = [
        sys.executable,
        "-c",
        "from engine_plugin.cli import main; main()",
        "monitor",
        ROOT / "examples/fight.toml",
    ]
    with subprocess.Popen(command) as monitor:
        try:
            hands.focus(window := hands.wait_for_window(monitor))

            def lit_halves():
                width, _, pixels = hands._pixels(window)
                return {found.start() // 4 % width * 2 // width for found in re.finditer(bytes(TEAL[2::-1]), pixels)}

            assert not lit_halves()
            hands.tap(Key.ESCAPE)
            hands.press(Key.D)
            wait_for(lambda: lit_halves() == {0, 1})
            hands.close(window)
            assert monitor.wait(30) == 0
        finally:
            monitor.kill()


@pytest.fixture
def run_game(hands):
    started = []

    def run(script, *options):
        game = subprocess.Popen([sys.executable, "-m", "sample_game", *options], stdout=subprocess.PIPE, text=True)
        started.append(game)
        if script:
            hands.focus(hands.wait_for_window(game))
        for key in script:
            time.sleep(0.15)
            hands.tap(key)
        output = game.communicate(timeout=60)[0]
        assert game.returncode == 0
        return output.splitlines()

    yield run
    for game in started:
        game.kill()


def test_a_rebound_key_lasts_through_a_restart_and_a_recording_replays(run_game, tmp_path):
    to_shoot = [Key.ESCAPE, *[Key.DOWN] * 3, Key.ENTER, *[Key.DOWN] * 3]
    assert run_game([Key.SPACE, *to_shoot, Key.ENTER, Key.J, Key.Q]) == ["P1 joins"]
    played = run_game([Key.SPACE, Key.ENTER, Key.J, Key.ESCAPE, Key.Q], "--record", tmp_path / "run")
    assert played == ["P1 joins", "P2 joins"]
    assert run_game([], "--replay", tmp_path / "run") == played

    # The restarted game's own input, replayed on the controls that it had loaded: J fired a shot.
    replay = Replay(tmp_path / "run")
    build_world(install(sources=[replay]), Controls(tmp_path / "run.controls", None))
    while not (replay.finished or esper.get_component(Shot)):
        esper.process()
    assert [shot.owner.name for _, shot in esper.get_component(Shot)] == ["P1"]
