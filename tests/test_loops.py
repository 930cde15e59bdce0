"""Loops of every shape: worlds at different rates, hitches, new rates, and pauses that only pump the host."""

import random

import esper
import pytest

from engine_plugin import Key
from tests.rigs.timeline import Timeline, edges

TICK = 1 / 720


class Worlds:
    """Attached worlds that each count the presses of A that their frames and steps see."""

    def __init__(self, game, *names):
        self.game, self.frames, self.steps, self.taps = game, {}, {}, 0
        for name in names:
            esper.switch_world(name)
            game.plugin.attach()
            self.frames[name] = game.frames(lambda: game.keyboard.presses(Key.A))
            self.steps[name] = game.steps(lambda: game.keyboard.presses(Key.A))

    def run(self, seconds, tapping=True, hitches=(), **rates):
        for number in range(round(seconds / TICK)):
            if tapping and number % 37 == 0:
                self.game.v.tap(Key.A)
                self.taps += 1
            self.game.v.advance(0.2 if number in hitches else TICK)
            for name, rate in rates.items():
                if number * rate // 720 != (number + 1) * rate // 720:
                    esper.switch_world(name)
                    esper.process()

    def forget(self):
        self.taps = 0
        for each in (*self.frames.values(), *self.steps.values()):
            each.clear()

    def seen(self, name):
        return sum(self.frames[name]), sum(self.steps[name])


@pytest.mark.parametrize("hitches", [False, True])
@pytest.mark.parametrize(
    "rates",
    [(60, 144), (144, 60), (30, 240), (20, 60), (10, 360), (60, 60), (59, 61), (17, 60), (12, 30), (25, 60)],
    ids=str,
)
def test_worlds_at_any_steady_rates_see_every_press_once_and_run_all_their_steps(game, rates, hitches):
    worlds, rates = Worlds(game, "test", "ui"), dict(zip(("test", "ui"), rates, strict=True))
    worlds.run(0.5, tapping=False, **rates)
    worlds.forget()
    stalls = random.Random(1).sample(range(2000), 4 * hitches)
    worlds.run(3, hitches=stalls, **rates)
    worlds.run(0.5, tapping=False, **rates)
    for name in rates:
        assert worlds.seen(name) == (worlds.taps, worlds.taps)
        assert len(worlds.steps[name]) == pytest.approx((3.5 + 0.2 * len(stalls)) * 60, rel=0.06)


def test_a_world_that_slows_down_for_good_has_a_rate_of_its_own_after_two_long_gaps(game):
    worlds = Worlds(game, "test", "ui")
    worlds.run(1, test=60, ui=60)
    worlds.run(1, test=2, ui=60)
    worlds.run(0.5, tapping=False, test=2, ui=60)
    worlds.forget()
    worlds.run(2, test=2, ui=60)
    worlds.run(1, tapping=False, test=2, ui=60)
    assert worlds.seen("test") == (worlds.taps, worlds.taps)


def test_a_world_that_is_left_out_misses_what_its_neighbour_sees(game):
    worlds = Worlds(game, "test", "ui")
    worlds.run(1, tapping=False, test=60, ui=144)
    worlds.run(1, ui=144)
    worlds.run(0.1, tapping=False, ui=144)
    worlds.run(1, tapping=False, test=60, ui=144)
    assert worlds.seen("test") == (0, 0) and worlds.seen("ui") == (worlds.taps, worlds.taps)
    assert len(worlds.steps["test"]) <= 120


def pump(game, seconds):
    for _ in range(round(seconds * 60)):
        game.v.advance(1 / 60)
        game.plugin.feed([])


def loop(game, times=1):
    for _ in range(times):
        pump(game, 1 / 60)
        esper.process()


def test_a_pause_that_only_pumps_the_host_fires_nothing_and_runs_no_catch_up(game):
    actions = game.actions(charge="key.a", fire="key.b", walk="key.c", resume="key.d")
    steps = game.steps(lambda: [edges(actions, each) for each in ("charge", "fire", "walk", "resume")])
    game.v.press(Key.A)
    loop(game, 5)
    steps.clear()
    game.v.release(Key.A)
    game.v.tap(Key.B)
    game.v.press(Key.C)
    pump(game, 1)
    game.v.tap(Key.D)
    loop(game)
    expected = ["cancelled", "", "held", "pressed released"]
    assert [edges(actions, each) for each in ("charge", "fire", "walk", "resume")] == expected and steps == []
    loop(game)
    assert steps == [expected]


@pytest.mark.parametrize(("wait", "seconds"), [(pump, 0.2), (lambda game, seconds: game.v.advance(seconds), 5)])
def test_a_short_pause_or_a_stall_loses_nothing(game, wait, seconds):
    steps = game.steps(lambda: game.keyboard.presses(Key.A))
    loop(game, 5)
    game.v.tap(Key.A)
    wait(game, seconds)
    loop(game)
    assert game.keyboard.pressed(Key.A) and sum(steps) == 1


def test_a_game_that_pumps_often_and_ticks_slowly_is_not_pausing(game):
    frames = game.frames(lambda: game.keyboard.presses(Key.A))
    for number in range(12):
        if number >= 2:
            game.v.tap(Key.A)
        pump(game, 0.5)
        esper.process()
    assert sum(frames) == 10


@pytest.mark.parametrize("hitch_at", range(150, 156))
@pytest.mark.parametrize("rates", [(60, 10), (60, 2), (120, 120), (60, 30)], ids=str)
def test_worlds_that_catch_up_on_accumulators_of_their_own_lose_nothing(game, rates, hitch_at):
    worlds, due = Worlds(game, "test", "ui"), {"test": 0.0, "ui": 0.0}
    for number in range(300):
        if 100 <= number < 250:
            game.v.tap(Key.A)
        game.v.advance(0.3 if number == hitch_at else 1 / 60)
        for name, rate in zip(due, rates, strict=True):
            esper.switch_world(name)
            while game.v.clock() + 1e-9 >= due[name]:
                due[name] += 1 / rate
                esper.process()
    assert worlds.seen("test") == worlds.seen("ui") == (150, 150)


@pytest.mark.parametrize("beside", ["a pump", "a world"])
@pytest.mark.parametrize(
    "gaps",
    [[0.3, 0.15, 0.1, 0.6, 0.1, 1.9, 0.2], [0.07] * 20 + [0.5] * 3, [1.5, 2.9, 5.5], [0.05] * 20 + [0.5]],
    ids=["snake", "blocks", "slow", "20 Hz"],
)
def test_a_world_that_ticks_at_its_own_changing_rate_loses_nothing(beside, gaps):
    game = Timeline()
    frames = game.frames(lambda: game.keyboard.presses(Key.A))
    worlds = Worlds(game, "ui") if beside == "a world" else None
    for seconds in gaps:
        game.v.tap(Key.A)
        worlds.run(seconds, tapping=False, ui=60) if worlds else pump(game, seconds)
        esper.switch_world("test")
        esper.process()
    assert frames == [1] * len(gaps)


@pytest.mark.parametrize(("seconds", "presses"), [(1.9, 1), (2.2, 0)])
def test_such_a_world_is_away_after_two_seconds(game, seconds, presses):
    for gap in (0.2, 0.2, seconds):
        game.v.tap(Key.A)
        pump(game, gap)
        esper.process()
    assert game.keyboard.presses(Key.A) == presses


def test_quick_scene_changes_give_neither_scene_a_rate_of_its_own(game):
    worlds = Worlds(game, "test", "ui")
    worlds.run(0.1, tapping=False, test=60, ui=60)
    for name in ["test", "ui"] * 5:
        esper.switch_world(name)
        game.frame()
        game.v.tap(Key.A)
        game.frame(times=3)
    assert sum(worlds.frames["test"]) == sum(worlds.frames["ui"]) == 5


def test_a_world_keeps_up_again_after_ten_quiet_gaps(game):
    pump(game, 0.1)
    loop(game, 11)
    game.v.tap(Key.A)
    pump(game, 0.3)
    loop(game)
    assert not game.keyboard.pressed(Key.A)


def test_a_device_answers_for_the_current_world_and_not_for_the_last_to_run(game):
    worlds, presses = Worlds(game, "test", "ui"), 0
    for number in range(120):
        if number >= 60 and number % 12 == 0:
            game.v.tap(Key.A)
        worlds.run(1 / 60, tapping=False, test=60, **({"ui": 60} if number % 4 == 3 else {}))
        esper.switch_world("test")
        presses += game.keyboard.presses(Key.A)
    assert presses == 5
