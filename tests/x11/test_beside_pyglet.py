"""The game's own pyglet handlers, and the window's life."""

import gc
import os
import sys
import threading
import time

import esper
import pytest

from engine_plugin import Key, MouseButton, install
from engine_plugin.testing import VirtualInput
from tests.rigs.timeline import Events
from tests.rigs.waiting import wait_for
from tests.x11.conftest import Live

HANDLERS = ("on_key_press", "on_text", "on_mouse_press", "on_mouse_drag", "on_mouse_release", "on_mouse_scroll")


def run_pyglet(until, frames=True, seconds=5):
    import pyglet

    def tick(dt):
        if frames:
            esper.process(dt)
        if until():
            pyglet.app.exit()

    def give_up(dt):
        pyglet.app.exit()

    pyglet.clock.schedule_interval(tick, 1 / 60 if frames else 0.3)
    pyglet.clock.schedule_once(give_up, seconds)
    try:
        pyglet.app.run(None)
    finally:
        pyglet.clock.unschedule(tick)
        pyglet.clock.unschedule(give_up)
        pyglet.window.Window._enable_event_queue = True


@pytest.mark.parametrize("when", ["running", "no frames", "another world", "closed"])
def test_the_hosts_handlers_keep_firing(live, hands, when):
    heard = live.hear(*HANDLERS)
    if when == "another world":
        esper.switch_world("other")
    if when == "closed":
        live.plugin.close()
    live.point(10, 10)
    hands.tap(Key.A)
    hands.press(1)
    run_pyglet(lambda: len(heard) >= 3, frames=when != "no frames")
    hands.nudge(5, 0)
    hands.release(1)
    hands.tap(4)
    run_pyglet(lambda: len(heard) >= 6, frames=when != "no frames")
    assert sorted(heard) == [
        ("on_key_press", 97, 0),
        ("on_mouse_drag", 15, 289, 5, 0, 1, 0),
        ("on_mouse_press", 10, 289, 1, 0),
        ("on_mouse_release", 15, 289, 1, 0),
        ("on_mouse_scroll", 15, 289, 0, 1),
        ("on_text", "a"),
    ]


def test_an_exception_in_a_handler_reaches_the_game_and_costs_no_input(live, hands):
    live.window.set_handler("on_mouse_press", lambda *_: 1 / 0)
    live.point(10, 10)
    hands.tap(1)
    with pytest.raises(ZeroDivisionError):
        live.settle()
    live.settle()
    assert live.log == [(MouseButton.LEFT, "pressed"), (MouseButton.LEFT, "released")]


@pytest.mark.parametrize("frame_first", [False, True])
def test_escape_closes_the_window_only_when_nothing_claims_it(live, hands, frame_first):
    actions = live.actions(jump="key.space", layers={"menu": {"back": "key.escape"}})
    live.frames(lambda: actions.pressed("back") and actions.pop())
    for claim, closes in ((lambda: actions.push("menu"), False), (actions.capture, False), (lambda: None, True)):
        claim()
        live.frame()
        hands.tap(Key.ESCAPE)
        if frame_first:
            esper.process()
        live.settle()
        assert live.window.has_exit == live.app.close_requested == closes


def test_a_frame_sees_the_close_request_before_pyglet_ends_even_mid_drag(live, hands):
    events, seen = Events(), live.frames(lambda: (live.app.close_requested, live.pointer.cancelled(MouseButton.LEFT)))
    live.point(10, 10)
    hands.press(1)
    live.until(lambda: live.pointer.held(MouseButton.LEFT))
    hands.close(live.window._window)
    run_pyglet(lambda: False)
    live.plugin.close()
    assert (True, True) in seen and live.window.context is None
    assert events.names == ["window_closed", "app_destroyed"]


def test_resizing_and_minimising_are_events(live, hands):
    events = Events()
    hands.resize(live.window._window, 500, 350)
    live.until(lambda: live.app.size == (500, 350))
    hands.minimise(live.window._window)
    live.until(lambda: live.app.suspended)
    hands.focus(live.window._window)
    live.until(lambda: not live.app.suspended)
    assert events.heard == [("window_resized", 500, 350), ("app_paused",), ("app_resumed",)]


def test_a_pyglet_without_the_private_parts_falls_back_with_one_line(window, hands, caplog, monkeypatch):
    monkeypatch.setattr("engine_plugin.hosts.pyglet_private.xlib._NEEDED", ["_gone"])
    live = Live(window, hands)
    hands.press(Key.DIGIT_7)
    hands.press(Key.LEFT_SHIFT)
    hands.release(Key.DIGIT_7)
    live.until(lambda: (Key.DIGIT_7, "released") in live.log)
    assert [record.getMessage().endswith("using pyglet's own events") for record in caplog.records] == [True]


def test_two_hundred_installs_leak_nothing(window):
    import pyglet

    def census():
        gc.collect()  # or the pipe of an earlier test's wait could close meanwhile
        patched = set(vars(window)), set(vars(pyglet.app.platform_event_loop))
        return len(os.listdir("/proc/self/fd")), threading.active_count(), patched

    install(window).close()
    before = census()
    for _ in range(200):
        with install(window):
            esper.process()
    wait_for(lambda: census() == before)


def test_forwarded_events_keep_their_place_among_pyglets_own(live, hands):
    heard = live.hear("on_mouse_enter", "on_mouse_motion", "on_mouse_press", "on_text", "on_mouse_leave")
    for act in (
        lambda: live.point(10, 10),
        lambda: hands.tap(1),
        lambda: hands.tap(Key.A),
        lambda: live.point(-50, 10),
    ):
        act()
        time.sleep(0.01)
    run_pyglet(lambda: heard and heard[-1][0] == "on_mouse_leave")
    names = [name.removeprefix("on_") for name, *_ in heard]
    assert names[0] == "mouse_enter" and names[-1] == "mouse_leave" and names.index("mouse_press") < names.index("text")


@pytest.mark.parametrize("name", ["on_key_press", "on_key_release", "on_text", "dispatch_event"])
@pytest.mark.parametrize("how", ["attribute before", "attribute after", "class before"])
@pytest.mark.parametrize("pointer", [(10, 10), (-50, -50)])
def test_key_handlers_fire_however_they_were_set(window, hands, monkeypatch, name, how, pointer):
    heard, live = [], Live(window, hands) if how.endswith("after") else None
    target = type(window) if how.startswith("class") else window
    monkeypatch.setattr(target, name, lambda *arguments: heard.extend(arguments), raising=False)
    live = live or Live(window, hands)
    live.point(*pointer)
    hands.tap(Key.A)
    live.until(lambda: 97 in heard or "a" in heard)


@pytest.mark.parametrize("stick", [0.05, 1], ids=["drift", "play"])
def test_play_with_a_pad_keeps_the_screen_saver_off(live, hands, stick):
    live.plugin.add_source(v := VirtualInput())
    pad = v.add_pad()
    pad.set(left_stick=(0.05, 0))
    live.frame(0.1, times=6)
    pad.set(left_stick=(stick, 0.005))
    live.frame()
    wait_for(lambda: (hands.root.screensaver_query_info().idle < 500) == (stick == 1), seconds=0.3)


def test_an_idle_program_is_not_woken(live, monkeypatch):
    import pyglet

    run_pyglet(lambda: False, frames=False, seconds=0.4)  # pyglet's clock catches up with the other tests
    wakes, idle = [], pyglet.app.event_loop.idle
    monkeypatch.setattr(pyglet.app.event_loop, "idle", lambda: wakes.append(1) or idle())
    run_pyglet(lambda: False, frames=False, seconds=1)
    assert len(wakes) < 15


def test_a_window_whose_keys_cannot_be_read_is_an_error(window, monkeypatch):
    for module in ("sources.x11", "hosts.pyglet_input"):
        monkeypatch.setitem(sys.modules, f"engine_plugin.{module}", None)
    with pytest.raises(RuntimeError, match="keyboard and the mouse of this pyglet window cannot be read"):
        install(window)
    install(sources=[])
