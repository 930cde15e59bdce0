"""`plugin.wait`, with no window. A wait that nothing ends fails by running out its timeout."""

import threading
import time

import esper
import pytest

from engine_plugin import ActionMap, Actions, Key, PadButton, install
from engine_plugin.testing import VirtualInput

TIMEOUT = 5


def is_woken(plugin):
    start = time.monotonic()
    assert plugin.wait(TIMEOUT) == []
    esper.process()
    return time.monotonic() - start < TIMEOUT


def test_it_lasts_its_timeout_when_nothing_happens():
    plugin, start = install(sources=[]), time.monotonic()
    plugin.wait(0.05)
    assert time.monotonic() - start >= 0.05
    with pytest.raises(ValueError, match="0 or more"):
        plugin.wait(-1)


@pytest.mark.parametrize("blocking", [False, True])
def test_a_driver_ends_it(blocking):
    pushed = threading.Event()

    def start(_, tokens):
        while not pushed.wait(0.01 if blocking else 0):
            yield
        tokens.put("PRI_P")
        while True:
            yield

    (plugin := install(sources=[])).add_driver(start, blocking)
    esper.process()
    threading.Timer(0.05, pushed.set).start()
    assert is_woken(plugin) and plugin.gamepads[0].pressed(PadButton.SOUTH)


def test_a_hold_that_is_due_ends_it():
    plugin = install(sources=[v := VirtualInput()])
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"charge": {"bind": "key.c", "hold": 0.05}}})))
    v.press(Key.C)
    assert is_woken(plugin) and not actions.pressed("charge")
    assert is_woken(plugin) and actions.pressed("charge")


def test_a_long_wait_is_no_pause_and_ends_no_hold():
    plugin = install(sources=[v := VirtualInput()])
    v.press(Key.A)
    for _ in range(4):
        plugin.wait(0.1)
        esper.process()
        assert not plugin.keyboard.cancelled(Key.A)
    v.release(Key.A)
    assert is_woken(plugin) and plugin.keyboard.released(Key.A)


def test_a_pause_menu_is_woken_once_for_a_press_and_for_a_timer():
    plugin = install(sources=[v := VirtualInput()])
    esper.create_entity(Actions(ActionMap({"gameplay": {"charge": {"bind": "key.c", "hold": 0.01}}})))
    v.press(Key.C)
    esper.process()
    v.tap(Key.P)
    end, waits = time.monotonic() + 0.2, 0
    while time.monotonic() < end:
        plugin.wait(0.1)
        waits += 1
    assert waits <= 4


@pytest.mark.parametrize("inside", ["frame", "step", "handler"])
def test_inside_a_processor_it_brings_the_components_up_to_date_and_runs_no_steps(game, inside):
    actions, seen = game.actions(yes="key.y", jump="key.space"), []
    steps = game.steps(lambda: actions.presses("yes"))

    def ask(*_):
        if not seen:
            seen.append(tick := game.plugin.clock.tick)
            for key in (Key.N, Key.Y, Key.N):
                game.v.tap(key)
                game.v.advance(0.1)
                game.plugin.wait(TIMEOUT)
                seen.append((actions.presses("yes"), game.keyboard.just_pressed, game.plugin.clock.tick - tick))

    if inside == "handler":
        jumps = game.steps(lambda: actions.presses("jump"))
        game.v.tap(Key.SPACE)
        game.v.add_pad()
        esper.set_handler("device_added", ask)
    else:
        (game.frames if inside == "frame" else game.steps)(ask)
    game.frame(times=3)
    assert seen[1:] == [(0, (Key.N,), 0), (1, (Key.Y,), 0), (0, (Key.N,), 0)]
    assert sum(steps) == (inside != "step"), "a step that waited has had the press, and otherwise the next gets it"
    assert inside != "handler" or sum(jumps) == 1


def test_a_processor_that_waits_for_another_worlds_frames_takes_none_of_its_presses(game):
    def dialog():
        esper.switch_world("dialog")
        game.plugin.attach()
        presses = game.frames(lambda: game.keyboard.presses(Key.Y))
        game.v.tap(Key.Y)
        game.plugin.wait(TIMEOUT)
        esper.process()
        return presses

    dialogs = game.frames(dialog)
    game.frame()
    assert dialogs == [[1]]


def test_wrong_arguments_are_named():
    plugin = install(sources=[])
    with pytest.raises(ValueError, match="not '1'"):
        plugin.wait("1")
    with pytest.raises(TypeError, match=r"all of a frame's events.* not int"):
        plugin.feed(3)


def test_the_time_that_a_processor_waits_is_stepped_in_the_next_frame(game):
    game.frames(lambda: (game.v.advance(1 / 60), game.plugin.wait(0)))
    before = game.plugin.clock.tick
    game.frame(0, times=121)
    assert game.plugin.clock.tick - before == 120


def test_it_returns_at_once_while_a_click_keeps_later_motion_from_showing(game):
    game.v.tap("mouse.left")
    game.v.move(50, 0)
    game.frame()
    assert is_woken(game.plugin)
    game.frame()
    start = time.monotonic()
    game.plugin.wait(0.05)
    assert game.pointer.position == (50, 0) and time.monotonic() - start >= 0.04


def test_and_while_a_drop_waits_behind_another(game):
    for x in (50, 0, 50):
        game.v.press("mouse.left")
        game.v.move(x, 0)
        game.v.release("mouse.left")
    drops = game.frames(lambda: game.pointer.drag("mouse.left"))
    game.frame()
    assert is_woken(game.plugin) and is_woken(game.plugin) and [drop.end.x for drop in drops] == [50, 0, 50]
