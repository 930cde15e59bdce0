"""Timers go by when the player really pressed and let go, however long the frame is."""

import time

import pytest

from engine_plugin import Key
from tests.hosts.conftest import HOSTS, on
from tests.hosts.platforms import ON_WAYLAND

KEEP_TIMES = ("times = []", "game.each_frame = lambda: times.extend(event.time for event in game.actions.events)")


def has_true_times(play, control):
    return play.host != "pyglet's own events" and not (ON_WAYLAND and (play.host == "pygame-ce" or control == 1))


@on(*HOSTS, "pyglet's own events")
def test_timers_invent_no_input_in_a_long_frame(play):
    both = ["key.x", "mouse.left"]
    step = {"bind": "vi", "grid": True, "repeat": True, "repeat_delay": 0.6}
    play.bind(step=step, dodge={"bind": both, "tap": 0.5}, run={"bind": both, "hold": 0.5})
    for control, action in ((Key.H, "step"), (Key.X, "dodge"), (1, "dodge")):  # a tap that ends in a slow turn
        play.hands.press(control)
        play.until("game.held()")
        play.hands.release(control)
        time.sleep(0.8)
        assert play.take().fired == [action]
    for control in (Key.X, 1):  # and a hold that is all inside one
        play.hands.press(control)
        time.sleep(0.6)
        play.hands.release(control)
        time.sleep(0.05)
        assert play.take().fired == ["run" if has_true_times(play, control) else "dodge"]


@pytest.mark.only_on("x11", "pyglet3", "tcod16")
@on(*HOSTS, "pygame's Window", "tcod's root console")
def test_each_stamp_is_within_3_ms_among_motions_and_after_a_new_window(play):
    play.bind(a="key.a", left="mouse.left", right="mouse.right")
    play.do(*KEEP_TIMES)
    if play.host == "pygame-ce":
        play.do("pygame.display.quit()", "pygame.display.init()", "pygame.display.set_mode((640, 480))")
        play.come_back()
        play.point(200, 150)
    moments = []
    for control in (Key.A, 1, 3, Key.A):
        for act in (play.hands.press, play.hands.release):
            time.sleep(0.02)
            before = time.monotonic()
            act(control)
            moments.append((before - 0.003, time.monotonic() + 0.003))
            play.hands.nudge(1, 0)
    time.sleep(0.05)
    play.frames(1)
    stamps = play.ask("[one.time for one in plugin.observations]")
    play.take()
    assert len(stamps) > 8 and stamps == sorted(stamps)
    assert all(early <= stamp <= late for (early, late), stamp in zip(moments, play.ask("times"), strict=True))


@pytest.mark.only_on("x11")
@on("pygame-ce", "tcod")
def test_presses_that_the_game_threw_away_lend_no_time_to_later_ones(play):
    play.bind(a="key.a")
    play.do(*KEEP_TIMES)
    play.hands.tap(Key.A)
    play.do("time.sleep(0.05)", "list(host.events())")
    play.frames()
    time.sleep(0.1)
    before = time.monotonic()
    play.hands.tap(Key.A)
    play.take()
    assert [stamp > before - 0.003 for stamp in play.ask("times")] == [True, True]
