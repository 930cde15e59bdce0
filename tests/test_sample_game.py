"""The sample game's rules and menus, on virtual input."""

import random

import esper
import pytest

from engine_plugin import Key, MouseButton, PadButton, Replay, install
from engine_plugin.testing import unreachable
from sample_game.components import Body, Drone, Match, Player, Shot
from sample_game.controls import Controls
from sample_game.roster import players
from sample_game.world import build_world
from tests.rigs.random_play import KEYS, RandomPlayer
from tests.rigs.timeline import Timeline


class Arena(Timeline):
    def __init__(self, folder, **options):
        super().__init__(**options)
        self.menu = build_world(self.plugin, Controls(folder, folder))

    def tap(self, *keys, device=None):
        for key in keys:
            (device or self.v).tap(key)
            self.frame(times=2)

    def point(self, item, share=0.5):
        x, y, width, height = self.menu.menu.items[item]
        self.v.move(x + width * share, y + height / 2)

    def click(self, item):
        self.point(item)
        self.tap(MouseButton.LEFT)

    def join(self):
        self.tap(Key.SPACE)
        self.frame(times=30)
        return esper.component_for_entity(players()[0][0], Body)


@pytest.fixture
def arena(tmp_path):
    return Arena(tmp_path)


@pytest.mark.parametrize(("fps", "fixed_hz"), [(15, 60), (60, 60), (240, 60), (60, 30), (60, 240)])
def test_the_jump_is_the_same_at_any_rate(tmp_path, fps, fixed_hz):
    arena = Arena(tmp_path, fixed_hz=fixed_hz)
    body = arena.join()
    floor, heights = body.at.imag, arena.steps(lambda: body.at.imag)
    arena.v.tap(Key.SPACE)
    arena.frame(1 / fps, times=fps // 2)
    assert max(heights) - floor == pytest.approx(121.6, abs=0.2)


def test_a_jump_pressed_just_before_landing_counts(arena):
    arena.tap(Key.SPACE)
    body = esper.component_for_entity(players()[0][0], Body)
    while body.at.imag > 95:
        arena.frame()
    arena.v.tap(Key.SPACE)
    arena.frame(times=8)
    assert body.velocity.imag > 0


def test_a_double_tap_dashes(arena):
    body = arena.join()
    arena.tap(Key.D, Key.D)
    assert body.velocity.real == 760


@pytest.mark.parametrize("alt_tab", [False, True])
def test_a_charged_shot_fires_on_release_and_not_on_alt_tab(arena, alt_tab):
    arena.join()
    arena.v.press(MouseButton.LEFT)
    arena.frame(times=45)
    arena.v.focus(not alt_tab)
    arena.v.release(MouseButton.LEFT)
    arena.frame()
    assert any(shot.charged for _, shot in esper.get_component(Shot)) != alt_tab
    assert arena.menu.page == ("paused" if alt_tab else "")


def test_four_can_join_and_a_hit_rumbles(arena):
    pads = [arena.v.add_pad() for _ in range(3)]
    arena.tap(Key.SPACE, Key.ENTER, Key.SPACE)
    for pad in pads:
        arena.tap(PadButton.SOUTH, device=pad)
    assert [player.name for _, player in players()] == ["P1", "P2", "P3", "P4"]
    esper.create_entity(Drone(1), Body(esper.component_for_entity(players()[2][0], Body).at, 15))
    arena.frame()
    assert [len(pad.rumbles) for pad in pads] == [1, 0, 0]


def test_a_pad_that_drops_out_pauses_and_can_then_drive_the_menu(arena):
    pad = arena.v.add_pad()
    arena.tap(PadButton.SOUTH, device=pad)
    pad.unplug()
    arena.frame()
    assert arena.plugin.clock.scale == 0 and "dropped out" in arena.menu.notice
    pad.plug()
    down, south = PadButton.DPAD_DOWN, PadButton.SOUTH
    arena.tap(down, down, south, PadButton.DPAD_RIGHT, south, PadButton.DPAD_UP, PadButton.DPAD_LEFT, south, device=pad)
    arena.tap(PadButton.START, device=pad)
    assert (players()[0][1].name, arena.menu.page, arena.plugin.clock.scale) == ("B", "", 1)


def test_a_click_and_a_slider_count_where_they_were_let_go_and_not_where_the_frame_ended(arena, tmp_path):
    arena.join()
    arena.tap(Key.ESCAPE)
    arena.point("Controls")
    arena.v.tap(MouseButton.LEFT)
    arena.point("Quit")
    arena.frame(times=2)
    assert (arena.menu.page, arena.plugin.app.close_requested) == ("controls", False)
    for share, act in ((0, arena.v.press), (0.7 / 1.5, arena.v.release)):
        arena.point((7, 0), share)
        act(MouseButton.LEFT)
    arena.point((7, 0), 0)
    arena.frame(times=2)
    assert Controls(tmp_path, None).maps["controls"].option("move", "scale", "gamepad") == 1.7


def test_the_switches_the_rumble_and_the_pads_pictures_are_saved(arena, tmp_path):
    arena.join()
    arena.tap(Key.ESCAPE)
    for item in ("Controls", (9, 0), (10, 0), (11, 0), (11, 0), (12, 0), (13, 0)):
        arena.click(item)
    saved = Controls(tmp_path, None).maps["controls"]
    assert saved.option("shoot", "toggle") and saved.option("aim", "invert", "gamepad") == "y"
    assert saved.rumble_strength == 0.5
    assert (saved.prompt_family, arena.menu.menu.actions.prompt("choose", "gamepad").label) == ("playstation", "Cross")


def test_a_shot_that_is_held_into_the_menu_chooses_nothing(arena):
    arena.join()
    arena.v.move(480, 130)
    arena.v.press(MouseButton.LEFT)
    arena.tap(Key.ESCAPE)
    arena.point("Quit")
    arena.v.release(MouseButton.LEFT)
    arena.frame(times=2)
    assert (arena.menu.page, arena.plugin.app.close_requested) == ("paused", False)


def test_a_pad_swaps_its_buttons_and_a_reset_lasts(arena, tmp_path):
    pad, down, south = arena.v.add_pad(), PadButton.DPAD_DOWN, PadButton.SOUTH
    arena.tap(south, PadButton.START, down, down, down, south, down, down, south, PadButton.WEST, device=pad)
    assert arena.menu.menu.note == "Swapped with Shoot"
    assert Controls(tmp_path, None).maps["controls"].clashes("pad.south") == ["shoot"]
    arena.tap(*[down] * 4, south, device=pad)
    assert Controls(tmp_path, None).maps["controls"].clashes("pad.south") == ["jump"]


def test_every_item_of_every_menu_can_be_reached(arena):
    arena.join()
    for keys in ([Key.ESCAPE], [Key.DOWN, Key.DOWN, Key.ENTER]):
        arena.tap(*keys)
        assert len(arena.menu.menu.items) > 7 and not unreachable(arena.menu.menu)


def test_keys_that_were_saved_for_left_and_right_become_those_of_move(tmp_path):
    left = '["key.j", "pad.left_stick_left", "pad.dpad_left"]'
    (tmp_path / "controls.toml").write_text(f'[gameplay]\nleft = {left}\ndash_left = {left}\njump = ["key.i"]\n')
    for _ in range(2):
        controls = Controls(tmp_path, tmp_path)
        controls.keep()
        move = [slot.control for slot in controls.maps["controls"].slots("move")]
        assert move[:4] == ["key.j", "pad.left_stick_left", "pad.dpad_left", "key.d"]
    controls.maps["controls"].reset()
    controls.keep()
    assert Controls(tmp_path, None).maps["controls"].clashes(["key.a", "key.w"]) == ["move", "jump"]


def test_typing_q_in_a_name_does_not_quit(arena):
    arena.join()
    arena.tap(Key.ESCAPE, Key.DOWN, Key.DOWN, Key.ENTER)
    arena.v.type("x\bQü")
    arena.tap(Key.Q, Key.ENTER)
    assert players()[0][1].name == "Qü" and not arena.plugin.app.close_requested


def test_a_key_that_is_in_use_is_refused(arena):
    arena.join()
    for key, notice in (
        (Key.UP, "used for the other player's jump"),
        (Key.Q, "used for quit"),
        (Key.ESCAPE, "used for pause"),
    ):
        if arena.menu.page != "controls":
            arena.tap(Key.ESCAPE, Key.DOWN, Key.DOWN, Key.DOWN, Key.ENTER)
        arena.tap(Key.ENTER, key)
        assert notice in arena.menu.menu.note and not arena.plugin.app.close_requested


def test_ten_random_minutes_replay_to_the_same_world(tmp_path):
    def state():
        things = [
            repr(each) for kind in (Body, Player) for each in sorted(esper.get_component(kind), key=lambda e: e[0])
        ]
        return things, esper.get_component(Match)[0][1].seconds

    v, rng = (game := Timeline()).v, random.Random(3)
    game.plugin.record(tmp_path / "run")
    build_world(game.plugin, Controls(tmp_path, None))
    player = RandomPlayer(rng, v, keys=(*KEYS, Key.ENTER, Key.ESCAPE))
    while v.clock() < 600:
        if rng.random() < 0.3:
            player.disturb() if rng.random() < 0.005 else player.act()
        game.frame(rng.uniform(0.01, 0.024))
    final, steps = state(), game.plugin.clock.tick

    esper.switch_world("replay")
    build_world(install(sources=[replay := Replay(tmp_path / "run")]), Controls(tmp_path, None))
    while not replay.finished:
        esper.process()
    assert state() == final and steps > 5000


def test_the_computer_wins_against_a_player_who_stands_still_but_not_at_once(arena):
    arena.join()
    arena.tap(Key.C)
    ((_, match),) = esper.get_component(Match)
    while match.winner is None and match.seconds < 120:
        arena.frame(0.1)
    assert match.winner.name == "Computer" and match.seconds > 15


def test_the_computer_leaves_when_sent_off_and_with_the_last_person(arena):
    arena.join()
    for names in (["P1", "Computer"], ["P1"], ["P1", "Computer"]):
        arena.tap(Key.C)
        assert [player.name for _, player in players()] == names
    arena.tap(Key.ESCAPE, Key.DOWN, Key.ENTER)
    assert arena.menu.chosen[1].name == "P1"
    arena.tap(*[Key.DOWN] * 3, Key.ENTER)
    assert players() == []


def test_each_pad_gets_its_players_light_and_aims_by_gyro_while_the_trigger_is_held(arena):
    first, second = arena.v.add_pad(), arena.v.add_pad()
    for pad in (first, second):
        arena.tap(PadButton.SOUTH, device=pad)
    assert (first.light, first.player, second.light, second.player) == ((72, 214, 196), 1, (255, 112, 112), 2)
    _, player = players()[0]
    for is_held in (False, True):
        first.set(left_trigger=is_held)
        for _ in range(10):
            first.turn(pitch=2)
            arena.frame()
        assert (player.aim.imag > 0.7) == is_held
