"""Drivers written for the SSS display."""

import queue
import threading

import esper
import pytest

from engine_plugin import PadButton
from tests.rigs.timeline import edges
from tests.rigs.waiting import wait_for


def test_tokens_are_buttons_and_the_rest_are_messages_in_order(game):
    def start_processing_input(system_queue, demo_input_queue):
        for name in "LEFT RIGHT UP DOWN START SEL PRI SEC".split():
            demo_input_queue.put(name + "_P")
        yield
        demo_input_queue.put("PRI_R")
        system_queue.put("snake")
        demo_input_queue.put_nowait({"score": 1})
        system_queue.put("QUIT")
        while True:
            yield

    game.plugin.add_driver(start_processing_input)
    steps = game.steps(lambda: game.plugin.app.messages)
    game.frame()
    (pad,) = game.plugin.gamepads
    names = "DPAD_LEFT DPAD_RIGHT DPAD_UP DPAD_DOWN START BACK SOUTH EAST"
    assert [button.name for button in pad.just_pressed] == names.split() and not game.plugin.app.close_requested
    game.frame()
    assert pad.released(PadButton.SOUTH) and game.plugin.app.close_requested
    assert game.plugin.app.messages == steps[1] == ["snake", {"score": 1}]


@pytest.mark.parametrize("ending", ["finished", "ZeroDivisionError", "exit"])
def test_what_a_driver_sent_before_it_ended_arrives_and_its_holds_are_cancelled(game, caplog, ending):
    def start(_, tokens):
        yield
        tokens.put("PRI_P")
        if ending != "finished":
            raise SystemExit(1) if ending == "exit" else ZeroDivisionError

    game.plugin.add_driver(start)
    game.frame(times=2)
    assert edges(game.plugin.gamepads[0], PadButton.SOUTH) == "pressed cancelled"
    game.frame(times=3)
    assert [ending in record.getMessage() for record in caplog.records] == [True] and not game.plugin.gamepads


@pytest.mark.parametrize("start", [lambda *_: None, lambda *_: 1 / 0, lambda *_: 5])
@pytest.mark.parametrize("blocking", [False, True])
def test_a_driver_that_cannot_start_is_logged_and_dropped(game, caplog, start, blocking):
    game.plugin.add_driver(start, blocking)
    wait_for(lambda: caplog.records and not game.plugin.gamepads, game.frame)
    assert len(caplog.records) == 1


def test_a_blocking_driver_has_its_own_thread_and_is_closed(game):
    wire, closed = queue.Queue(), threading.Event()

    def start(_, tokens):
        try:
            while True:
                tokens.put(wire.get())
                yield
        finally:
            closed.set()

    game.plugin.add_driver(start, blocking=True)
    game.frame()
    wire.put("SEC_P")
    wait_for(lambda: game.plugin.gamepads[0].pressed(PadButton.EAST), game.frame)
    game.plugin.close()
    wire.put("SEC_R")
    assert closed.wait(5)


@pytest.mark.parametrize("every", [1, 3])
def test_a_driver_is_advanced_once_a_loop_however_many_worlds_run(game, every):
    turns = []
    game.plugin.add_driver(lambda *_: iter(lambda: turns.append(1), "never"))
    for number in range(30):
        for name in ("test", "ui", "map")[number % every > 0 :]:
            esper.switch_world(name)
            game.plugin.attach()
            esper.process()
    assert len(turns) == 30
