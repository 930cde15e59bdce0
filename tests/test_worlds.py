"""Living in esper: clear_database, several worlds, and closing."""

import gc
import weakref

import esper
import pytest

from engine_plugin import (
    ActionMap,
    Actions,
    AppState,
    FixedClock,
    Gamepad,
    Key,
    Keyboard,
    Pointer,
    Seat,
    TextField,
    install,
)
from tests.rigs.timeline import Call, Events, Timeline, edges


def attach(game, name):
    esper.switch_world(name)
    game.plugin.attach()


def test_the_entities_come_back_after_clear_database_and_nobody_elses_is_touched(game):
    virtual, pad = game.pad()
    esper.clear_database()
    mine = [esper.create_entity(number) for number in range(10)]
    game.v.tap(Key.A)
    game.frame()
    assert [len(esper.get_component(kind)) for kind in (Keyboard, Pointer, AppState, FixedClock, Gamepad)] == [1] * 5
    assert game.keyboard.pressed(Key.A) and game.plugin.gamepads == [pad]
    virtual.unplug()
    game.frame()
    esper.clear_database()
    mine = [esper.create_entity(number) for number in range(20)]
    game.frame(times=2)
    game.plugin.close()
    assert [esper.components_for_entity(entity) for entity in mine] == [(number,) for number in range(20)]


def test_worlds_that_all_run_each_see_every_transition_once(game):
    seen = {}
    for name in ("test", "ui"):
        attach(game, name)
        seen[name] = game.frames(lambda: game.keyboard.presses(Key.A)), game.steps(lambda: game.keyboard.presses(Key.A))
    for number in range(20):
        game.v.advance(0.011)
        for name in seen:
            esper.switch_world(name)
            if number < 15:
                game.v.tap(Key.A)
            esper.process()
    assert [sum(each) for pair in seen.values() for each in pair] == [30] * 4


def test_coming_back_cancels_holds_shows_no_old_press_and_runs_no_catch_up(game):
    actions = game.actions(charge="key.a", other="key.c")
    steps = game.steps(lambda: [edges(actions, "charge"), edges(game.keyboard, Key.B), edges(actions, "other")])
    game.v.press(Key.A)
    game.frame()
    attach(game, "menu")
    game.frame()
    assert edges(game.keyboard, Key.A) == "held"
    game.v.release(Key.A)
    game.v.tap(Key.B)
    game.v.press(Key.C)
    game.frame(times=30)
    menu_clock = game.plugin.clock
    esper.switch_world("test")
    game.frame()
    assert [edges(game.keyboard, key) for key in (Key.A, Key.B, Key.C)] == ["cancelled", "", "held"]
    game.frame()
    assert steps == [["pressed held", "", ""], ["cancelled", "", "held"]]
    assert game.plugin.clock is not menu_clock


def test_a_stay_in_a_world_without_the_plugin_is_a_stall_and_loses_nothing(game):
    game.v.press(Key.A)
    game.frame(times=3)
    esper.switch_world("next level")
    game.v.tap(Key.B)
    game.frame(times=30)
    esper.switch_world("test")
    game.frame()
    assert [edges(game.keyboard, key) for key in (Key.A, Key.B)] == ["held", "pressed released"]
    assert type(esper._context_map) is dict


def test_a_hitch_is_no_absence_for_a_game_that_visits_a_plain_world_every_frame(game):
    for seconds in (1 / 60, 1 / 60, 0.2):
        esper.switch_world("ui")
        esper.switch_world("test")
        game.v.tap(Key.A)
        game.frame(seconds)
        assert game.keyboard.pressed(Key.A)


def test_switching_worlds_ends_that_frames_steps(game):
    game.plugin.add_fixed_processor(Call(lambda: esper.switch_world("menu")), priority=1)
    later = game.steps(lambda: "ran")
    clock = game.plugin.clock
    game.frame(5 / 60)
    assert (clock.tick, later) == (1, [])


def test_pads_that_came_and_went_meanwhile_are_announced_on_return(game):
    old, _ = game.pad(name="old")
    events = Events("device_added device_removed")
    attach(game, "menu")
    old.unplug()
    game.v.add_pad("new")
    game.frame(times=5)
    esper.switch_world("test")
    game.frame(times=3)
    assert sorted(events.names) == ["device_added", "device_removed"]
    assert [pad.name for _, pad in esper.get_component(Gamepad)] == ["new"]


def test_a_pad_that_is_pressed_and_unplugged_in_a_new_worlds_first_frame_shows_there(game):
    virtual, pad = game.pad()
    attach(game, "menu")
    virtual.tap("south")
    virtual.unplug()
    game.frame()
    assert game.plugin.gamepads == [pad] and pad.pressed("south")


@pytest.mark.parametrize("where", ["frame", "step"])
def test_close_inside_a_processor_skips_nobody_and_leaves_nothing_held(game, where):
    virtual, pad = game.pad()
    actions = game.actions(jump="key.a")
    game.v.press(Key.A)
    pad.rumble(1, 1, 9)
    (game.frames if where == "frame" else game.steps)(game.plugin.close)
    after = game.frames(lambda: (edges(game.keyboard, Key.A), edges(actions, "jump")))
    game.frame(3 / 60, times=2)
    assert after == [("cancelled", "cancelled"), ("", "")]
    assert virtual.rumbles[-1] == (0, 0, 0) and not pad.connected and not esper.get_component(Keyboard)


def test_a_world_takes_one_open_plugin(game):
    with pytest.raises(RuntimeError, match="already has"):
        install(sources=[])
    game.plugin.close()
    with install(sources=[]) as plugin:
        esper.process()
        assert [keyboard for _, keyboard in esper.get_component(Keyboard)] == [plugin.keyboard]


def test_anything_but_a_window_is_refused():
    with pytest.raises(TypeError, match="pyglet or arcade window"):
        install("window")


@pytest.mark.parametrize("ui", ["attached", "plain"])
def test_a_level_is_away_while_a_ui_world_runs_or_the_host_is_pumped(game, ui):
    def loop(world, times):
        for _ in range(times):
            game.v.advance(1 / 60)
            game.plugin.feed([])
            for name in ("ui", world):
                esper.switch_world(name)
                esper.process()

    if ui == "attached":
        attach(game, "ui")
    loop("test", 3)
    game.v.tap(Key.A)
    loop("pause", 30)
    esper.switch_world("test")
    tick = game.plugin.clock.tick
    loop("test", 1)
    assert not game.keyboard.pressed(Key.A) and game.plugin.clock.tick == tick


def test_presses_on_a_loading_screen_do_not_reach_the_new_level(game):
    esper.switch_world("loading")
    game.v.tap(Key.A)
    for _ in range(30):
        game.plugin.feed([])
        game.frame()
    attach(game, "level")
    game.frame()
    assert not game.keyboard.pressed(Key.A)


@pytest.mark.parametrize("options", [{}, {"auto": False}], ids=str)
def test_deleted_worlds_are_freed_whatever_was_in_them(options):
    game, levels = Timeline(**options), weakref.WeakSet()
    controls = ActionMap(
        {"play": {"step": {"bind": "pad.left_stick", "grid": True}, "run": {"bind": "key.a", "hold": 9}}}
    )
    game.v.add_pad()
    for number in range(20):
        attach(game, f"level {number}")
        if number:
            esper.delete_world(f"level {number - 1}")
        levels.add(level := Call(None))
        esper.create_entity(Actions(controls), TextField() if number % 2 else Seat(game.keyboard), level)
        game.v.release(Key.A), game.v.press(Key.A)
        game.plugin.update() if options else game.frame()
    gc.collect()
    assert len(levels) == 2


def test_a_peek_into_another_world_during_a_small_hitch_loses_nothing(game):
    game.v.tap(Key.A)
    esper.switch_world("next level")
    esper.switch_world("test")
    game.frame(0.05)
    assert game.keyboard.pressed(Key.A)


@pytest.mark.parametrize("auto", [True, False])
def test_a_world_made_anew_under_an_old_name_starts_afresh(auto):
    game = Timeline(auto=auto)
    old = game.plugin.clock
    esper.switch_world("other")
    esper.delete_world("test")
    attach(game, "test")
    assert game.plugin.clock is not old
