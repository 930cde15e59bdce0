"""A replay is faithful wherever its recording began, and whatever else the game was doing."""

import random
from fractions import Fraction

import esper
import pytest

from engine_plugin import KEYBOARD, WINDOW, ActionMap, Actions, Key, Kind, PadButton, Replay, install
from engine_plugin.testing import VirtualInput
from tests.rigs.random_play import CONDITIONS, CONTROLS, RandomPlayer
from tests.rigs.timeline import Call, Timeline, edges
from tests.rigs.transcript import transcribe

SEEDS = 40


def replaying(path):
    esper.switch_world("replay")
    return install(sources=[replay := Replay(path)]), replay


def from_the_first_step(lines):
    """Until a step runs, `.step` answers for one that was before the recording."""
    first = next((number for number, line in enumerate(lines) if line["view"] == "step"), len(lines))
    return [{query: line[query] for query in line if "step." not in query} for line in lines[:first]] + lines[first:]


@pytest.mark.parametrize("controls", [CONTROLS, CONDITIONS], ids=["timers", "conditions"])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_query_reads_the_same_from_the_first_recorded_frame(tmp_path, seed, controls):
    game, rng = Timeline(), random.Random(seed)
    player = RandomPlayer(rng, game.v)
    esper.create_entity(Actions(ActionMap(controls)))
    start = rng.randrange(1, 120)
    scales = [rng.choice([1, 1, 1, 0, 0.5]) if seed % 2 else 1 for _ in range(40)]
    for number in range(start + 30):
        if number == start:
            game.plugin.record(tmp_path / "run")
            seen = transcribe(game.plugin, [])
        game.plugin.clock.scale = scales[number // 5]
        for _ in range(rng.randrange(4)):
            game.v.advance(rng.uniform(0, 0.004))
            player.disturb() if rng.random() < 0.05 else player.act()
        if seed % 3 == 0 and rng.random() < 0.05:
            game.plugin.flush()
        game.frame(10 ** rng.uniform(-3, -1.3))
    game.plugin.close()

    plugin, _ = replaying(tmp_path / "run")
    esper.create_entity(Actions(ActionMap(controls)))
    replayed = transcribe(plugin, [])
    for number in range(start, start + 30):
        plugin.clock.scale = scales[number // 5]
        esper.process()
    assert from_the_first_step(replayed) == from_the_first_step(seen)


@pytest.mark.parametrize("focused", [True, False])
def test_every_kind_of_device_and_fact_is_there_from_the_start(game, tmp_path, focused):
    game.v.add_pad(axes=()).press(PadButton.RIGHT_TRIGGER)
    (stick := game.v.add_joystick()).press("hat_0_up")
    stick.set(axis_1=-1)
    game.v.resize(640, 480)
    game.v.minimise(True)
    game.v.emit(KEYBOARD, Kind.STATE, "layout", {Key.W: "Z"})
    game.v.focus(focused)
    game.frame()
    game.v.emit(WINDOW, Kind.MESSAGE, None, "no step has seen this")
    game.frame(0.001)
    game.plugin.record(tmp_path / "run")
    seen = transcribe(game.plugin, [])
    game.frame()
    game.v.focus(True)
    game.frame()
    plugin, replay = replaying(tmp_path / "run")
    replayed = transcribe(plugin, [])
    while not replay.finished:
        esper.process()
    assert replayed == seen and plugin.keyboard.label(Key.W) == "Z" and plugin.gamepads[0].right_trigger == 1


def test_an_actions_with_other_bindings_finds_its_keys_held(game, tmp_path):
    game.actions(jump="key.a")
    game.v.press(Key.A)
    game.frame()
    game.plugin.record(tmp_path / "run")
    game.frame()
    replaying(tmp_path / "run")
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"fire": "key.a"}})))
    esper.process()
    assert edges(actions, "fire") == "held"


def test_nothing_that_was_typed_before_a_recording_gets_into_it(game, tmp_path):
    game.actions(jump="key.space")
    for key in (Key.Q, Key.X, Key.Z):
        game.v.tap(key)
    game.v.type("hunter2")
    game.frame()
    game.plugin.record(tmp_path / "run")
    game.frame()
    assert not [word for word in ("key.q", "key.x", "key.z", "hunter2") if word in (tmp_path / "run").read_text()]


def test_a_pause_that_only_pumped_the_host_is_a_pause_in_the_replay_too(game, tmp_path):
    game.plugin.record(tmp_path / "run")
    seen = transcribe(game.plugin, [])
    for pumps in (1, 1, 60, 1, 5, 1):
        game.v.tap(Key.SPACE)
        for _ in range(pumps):
            game.v.advance(1 / 60)
            game.plugin.feed([])
        esper.process()
    plugin, replay = replaying(tmp_path / "run")
    replayed = transcribe(plugin, [])
    while not replay.finished:
        esper.process()
    presses = [line for line in seen if line["view"] == "frame" and "keyboard: key.space" in line]
    assert replayed == seen and len(presses) == 5


@pytest.mark.parametrize("bot", ["source", "driver"])
def test_a_bot_that_runs_again_during_a_replay_is_heard_once(game, tmp_path, bot):
    def driver(_, queue):
        while True:
            yield

    def play(plugin):
        plugin.add_source(v := VirtualInput())
        if bot == "driver":
            plugin.add_driver(driver)
        pad, presses = v.add_pad(), 0
        for number in range(50):
            if number % 10 == 5:
                pad.tap(PadButton.SOUTH)
                v.tap(Key.A)
            esper.process()
            presses += sum(each.presses("south") for each in plugin.gamepads) + plugin.keyboard.presses(Key.A)
        return presses, len(plugin.gamepads)

    game.plugin.record(tmp_path / "run")
    live = play(game.plugin)
    assert live == play(replaying(tmp_path / "run")[0]) == (10, 1 + (bot == "driver"))


def test_numbers_of_any_real_type_are_recorded(game, tmp_path):
    virtual, _ = game.pad()
    game.plugin.record(tmp_path / "run")
    game.v.move(Fraction(3), Fraction(4))
    game.v.scroll(0, Fraction(1, 2))
    game.v.resize(Fraction(640), 480)
    virtual.set(left_stick=(Fraction(1), 0))
    game.frame(Fraction(1, 60))
    plugin, _ = replaying(tmp_path / "run")
    esper.process()
    assert (plugin.pointer.position, plugin.pointer.scroll, plugin.app.size) == ((3, 4), (0, 0.5), (640, 480))
    assert plugin.gamepads[0].left_stick == (1, 0)


def test_pads_keep_their_order(game, tmp_path):
    (first, _), _ = game.pad(serial="1"), game.pad(serial="2")
    first.unplug()
    first.plug()
    game.frame(times=2)
    game.plugin.record(tmp_path / "run")
    game.frame()
    plugin, _ = replaying(tmp_path / "run")
    esper.process()
    assert [pad.serial for pad in plugin.gamepads] == ["1", "2"]


def test_each_of_two_worlds_carries_on_from_where_it_was(game, tmp_path):
    def build(plugin, names):
        for name in names:
            esper.switch_world(name)
            plugin.attach()
            esper.create_entity(Actions(ActionMap(CONTROLS)))

    def loop(names, times, script=None):
        for number in range(times):
            (script or {}).get(number, lambda: None)()
            game.v.advance(1 / 60)
            for name in names:
                esper.switch_world(name)
                esper.process()

    def watch(plugin, names):
        return [esper.switch_world(name) or transcribe(plugin, []) for name in names]

    build(game.plugin, live := ("test", "ui"))
    loop(live, 10, {5: lambda: game.v.press(Key.SPACE)})
    game.plugin.record(tmp_path / "run")
    seen = watch(game.plugin, live)
    loop(live, 10, {5: lambda: game.v.release(Key.SPACE)})
    plugin, _ = replaying(tmp_path / "run")
    build(plugin, again := ("replay", "replay's ui"))
    replayed = watch(plugin, again)
    loop(again, 10)
    assert replayed == seen and "released" in str(seen[1])


def test_a_new_levels_actions_do_not_inherit_an_older_ones_hold(game, tmp_path):
    game.actions(jump="key.a")
    game.v.press(Key.A)
    game.frame()
    game.plugin.record(tmp_path / "run")
    game.actions(jump="key.a")
    replaying(tmp_path / "run")
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"jump": "key.a"}})))
    esper.process()
    assert actions.held("jump") and actions.held_for("jump") == 0


def test_a_replay_that_joins_a_running_game_brings_its_pads(game, tmp_path):
    virtual, _ = game.pad()
    virtual.press(PadButton.WEST)
    game.frame()
    game.plugin.record(tmp_path / "run")
    virtual.tap(PadButton.SOUTH)
    game.frame()
    game.plugin.close()
    game = Timeline()
    game.plugin.add_source(Replay(tmp_path / "run"))
    game.frame()
    assert [edges(game.plugin.gamepads[0], each) for each in ("west", "south")] == ["held", "pressed released"]


def test_when_a_replay_ends_the_live_devices_are_found_as_they_are(game, tmp_path):
    game.plugin.record(tmp_path / "run")
    game.v.focus(False)
    game.frame(times=3)
    game.plugin.close()
    plugin = install(sources=[Replay(tmp_path / "run"), v := VirtualInput()])
    v.add_pad().set(left_stick=(1, 0))
    v.press(Key.W)
    v.resize(640, 480)
    for _ in range(4):
        esper.process()
    assert (edges(plugin.keyboard, Key.W), plugin.gamepads[0].left_stick, plugin.app.size) == (
        "held",
        (1, 0),
        (640, 480),
    )


@pytest.mark.parametrize("inside", [False, True], ids=["in the loop", "in a processor"])
def test_a_game_that_waits_sees_the_same_in_its_replay(game, tmp_path, inside):
    def wait():
        game.v.advance(0.04)
        game.v.tap(Key.A)
        plugin.wait(0)

    def play(frames):
        if inside and not esper.get_processor(Waiter):
            esper.add_processor(Waiter(wait), priority=1)
        lines = transcribe(plugin, [])
        for _ in range(frames):
            inside or wait()
            esper.process()
        return from_the_first_step(lines)

    class Waiter(Call):
        pass

    plugin = game.plugin
    play(2)
    plugin.record(tmp_path / "run")
    seen = play(4)
    plugin.record(None)
    plugin, _ = replaying(tmp_path / "run")
    assert play(4) == seen and "pressed" in str(seen)


@pytest.mark.parametrize(("before", "after", "presses"), [([1] * 30, [60], [0]), ([30] * 5, [1, 30], [1, 1])])
def test_a_world_keeps_up_or_has_its_own_rate_as_it_did(game, tmp_path, before, after, presses):
    def gap(plugin, pumps):
        game.v.tap(Key.A)
        for _ in range(pumps):
            game.v.advance(1 / 60)
            plugin.feed([])
        esper.process()
        return plugin.keyboard.presses(Key.A)

    [gap(game.plugin, pumps) for pumps in before]
    game.plugin.record(tmp_path / "run")
    assert [gap(game.plugin, pumps) for pumps in after] == presses
    plugin, _ = replaying(tmp_path / "run")
    assert [gap(plugin, pumps) for pumps in after] == presses


def test_a_menu_that_was_away_does_not_take_the_levels_place(game, tmp_path):
    game.frame(times=20)
    esper.switch_world("level")
    game.plugin.attach()
    game.frame(times=50)
    game.plugin.record(tmp_path / "run")
    ticks = [esper.switch_world(name) or game.plugin.clock.tick for name in ("test", "level")]
    game.frame()
    game.plugin.close()
    esper.switch_world("test")
    plugin = install(sources=[Replay(tmp_path / "run")])
    esper.switch_world("level")
    plugin.attach()
    assert [esper.switch_world(name) or plugin.clock.tick for name in ("test", "level")] == ticks
