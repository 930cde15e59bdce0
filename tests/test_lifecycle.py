"""The esper events, and triggers."""

import esper
import pytest

from engine_plugin import Battery, BatteryState, Fact, Key, Kind, install
from engine_plugin.components.devices.device import LID
from engine_plugin.testing import VirtualInput
from tests.rigs.timeline import Events


def test_each_event_is_sent_once_and_in_order():
    v = VirtualInput()
    v.resize(640, 480)
    plugin = install(sources=[v], clock=v.clock)
    events = Events()
    esper.process()
    v.resize(640, 480)
    v.resize(800, 600)
    for minimised in (True, True, False):
        v.minimise(minimised)
    v.request_close()
    esper.process()
    assert plugin.app.size == (800, 600) and plugin.app.close_requested
    plugin.close()
    plugin.close()
    esper.process()
    assert events.heard == [
        ("app_started",),
        ("window_opened",),
        ("window_resized", 800, 600),
        ("app_paused",),
        ("app_resumed",),
        ("window_closed",),
        ("app_destroyed",),
    ]


def test_a_game_is_suspended_until_both_the_lid_and_the_window_are_back(game):
    seen = game.frames(lambda: game.plugin.app.suspended)
    for change in (lambda: game.v.emit(LID, Kind.STATE, Fact.SHUT, True), lambda: game.v.minimise(True)):
        change()
        game.frame()
    game.v.emit(LID, Kind.STATE, Fact.SHUT, False)
    game.frame()
    game.v.minimise(False)
    game.frame()
    assert seen == [True, True, True, False]


def test_playing_on_with_the_lid_shut_resumes(game):
    game.v.emit(LID, Kind.STATE, Fact.SHUT, True)
    game.frame()
    game.v.tap(Key.A)
    game.frame()
    assert not game.plugin.app.suspended


def test_a_new_battery_reading_is_a_device_change(game):
    virtual, pad = game.pad()
    events = Events("device_changed")
    virtual.set_battery(Battery(BatteryState.CHARGING, 40))
    game.frame()
    assert pad.battery == ("charging", 40) and events.names == ["device_changed"]


def test_a_trigger_dispatches_whatever_is_not_none_until_it_is_removed(game):
    events, results = Events("coin"), iter([None, 0, "two", "never"])
    game.plugin.add_trigger("coin", lambda: next(results))
    game.frame(3 / 60, times=3)
    game.plugin.remove_trigger("coin")
    game.frame()
    assert events.heard == [("coin", 0), ("coin", "two")]


def test_a_handlers_exception_reaches_the_game_and_costs_no_edge(game):
    actions = game.actions(jump="key.a")
    steps = game.steps(lambda: actions.pressed("jump"))
    game.plugin.add_trigger("broken", lambda: 1 / 0)
    game.v.press(Key.A)
    with pytest.raises(ZeroDivisionError):
        game.frame()
    assert actions.pressed("jump") and steps == [True]
