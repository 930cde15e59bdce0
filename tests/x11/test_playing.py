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
from sample_game.drawing.palette import AMBER, TEAL
from sample_game.menu_layout import centre_of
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


def saved_in(folder):
    controls = Controls(folder, None)
    return controls.names[0], controls.maps["controls"].bindings("jump")[0]


def test_only_keys_take_it_from_start_to_quit(live, hands, tmp_path):
    build_world(live.plugin, Controls(tmp_path, tmp_path))
    for name in "space escape down down enter a l enter down enter down down enter j escape up up up up enter".split():
        assert not live.app.close_requested
        hands.tap(Key[name.upper()])
        live.frame(0.02, times=2)
    assert saved_in(tmp_path) == ("al", "key.j") and live.app.close_requested


def test_only_the_mouse_takes_it_from_start_to_quit(live, hands, tmp_path):
    menus, (scale, left, bottom) = build_world(live.plugin, Controls(tmp_path, tmp_path)), fit(live.app.size)
    for step in (1, "Menu", "Name", "M", "O", "X", "Delete", "Keep", "Controls", (2, 0), 3, (13, 0), "Quit"):
        assert not live.app.close_requested
        at = centre_of(menus.menu.items.get(step, (480, 400, 0, 0))) * scale + complex(left, bottom)
        live.point(int(at.real), 299 - int(at.imag))
        hands.tap(step if isinstance(step, int) else 1)
        live.frame(0.02, times=3)
    assert saved_in(tmp_path) == ("MO", "mouse.right") and live.app.close_requested


def test_every_screen_draws_with_each_familys_buttons(live, hands, tmp_path):
    from sample_game.drawing.window import View

    live.plugin.add_source(v := VirtualInput())
    view, pages = View(live.window, live.plugin, menu := build_world(live.plugin, Controls(tmp_path, None))), set()
    for family in ("xbox", "playstation", "nintendo"):
        pad, (yes, no) = v.add_pad(family=family), ("east", "south") if family == "nintendo" else ("south", "east")
        for button in "south start dpad_down dpad_down yes no dpad_down yes yes north no no".split():
            pad.tap({"yes": yes, "no": no}.get(button, button))
            live.frame()
            view.draw()
            pages.add(menu.page)
    assert pages == {"", "paused", "name", "controls"} and len(players()) == 3


def test_the_monitor_shows_a_key_and_its_action_and_why_a_late_punch_was_no_fireball(hands, tmp_path):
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

            def lit_halves(colour=TEAL):
                _, _, pixels = hands._pixels(window)
                return {found.start() * 2 // len(pixels) for found in re.finditer(bytes(colour[2::-1]), pixels)}

            assert not lit_halves()
            hands.tap(Key.ESCAPE)
            hands.press(Key.D)
            wait_for(lambda: lit_halves() == {0, 1})
            hands.release(Key.D)
            assert not lit_halves(AMBER)
            for act, key in ((hands.press, Key.S), (hands.press, Key.D), (hands.release, Key.S)):
                act(key)
            time.sleep(0.5)
            hands.tap(Key.U)
            wait_for(lambda: lit_halves(AMBER) == {1})
            hands.screenshot(window, ROOT / "build" / "monitor.png")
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
