"""The plugin takes the keys and the pointer from pyglet, and hands them back to a game that has handlers."""

import time

import pytest

from engine_plugin import Key
from tests.rigs.waiting import wait_for
from tests.x11.conftest import Live

KEY_EVENTS = ("on_key_press", "on_key_release", "on_text", "on_text_motion", "on_text_motion_select")


def pump(window):
    for _ in range(8):
        time.sleep(0.01)
        window.dispatch_events()


@pytest.mark.parametrize("name", ["us", "de"])
def test_key_handlers_hear_just_what_they_hear_without_the_plugin(window, hands, layout, name):
    def play():
        heard.clear()
        for keys in ([Key.A], [Key.EQUAL], [Key.E], [Key.LEFT_SHIFT, Key.LEFT], [Key.LEFT_CTRL, Key.S], [Key.ENTER]):
            for act, order in ((hands.press, keys), (hands.release, keys[::-1])):
                for key in order:
                    act(key)
                    time.sleep(0.002)
            pump(window)
        return list(heard)

    layout(name)
    heard = []
    window.push_handlers(**{each: lambda *args, each=each: heard.append((each, *args)) for each in KEY_EVENTS})
    play()  # Xlib takes up the new layout
    alone = play()
    with Live(window, hands).plugin:
        assert play() == alone
    assert play() == alone and (("on_text", "é") in alone) == (name == "de")


@pytest.mark.parametrize("how", ["push_handlers", "event", "attribute"])
def test_a_handler_that_is_added_mid_game_hears_the_next_event(live, hands, how):
    heard = []

    def on_key_press(symbol, modifiers):
        heard.append(symbol)

    def on_mouse_motion(x, y, dx, dy):
        heard.append((dx, dy))

    live.point(10, 10)
    hands.tap(Key.B)
    live.settle()
    for handler in (on_key_press, on_mouse_motion):
        setattr(live.window, handler.__name__, handler) if how == "attribute" else getattr(live.window, how)(handler)
    hands.tap(Key.A)
    hands.nudge(5, 0)
    live.settle()
    assert heard == [97, (5, 0)]


def test_pyglets_own_events_arrive_in_a_game_that_draws(live, hands):
    heard = live.hear("on_resize")
    hands.resize(live.window._window, 500, 350)
    wait_for(lambda: ("on_resize", 500, 350) in heard, lambda: (live.window.flip(), live.frame()), seconds=0.2)
