"""The pointer and the window read the same on every host."""

from engine_plugin import Key, MouseButton
from tests.hosts.conftest import HOSTS, on, taps
from tests.hosts.platforms import ON_WAYLAND, PLATFORM

EVERY_WINDOW = (*HOSTS, "pygame's Window", "pyglet's own events")


@on(*EVERY_WINDOW, "tcod's root console")
def test_motion_buttons_and_wheels(play):
    play.bind(next="mouse.wheel_up")
    play.hands.nudge(2, 1, times=10)
    play.type(4, 4, 7, 1, 2, 3, 8, 9)
    seen = play.take()
    assert (seen.edges, seen.scroll, seen.delta, seen.fired) == (taps(*MouseButton), (1, 2), (20, -10), ["next"] * 2)
    assert play.ask("[*game.position(), plugin.pointer.inside]") == [220, 160, True]


@on(*HOSTS)
def test_a_drag_goes_on_outside_the_window(play):
    play.hands.press(1)
    play.frames()
    play.point(450, 150)
    assert play.ask("[*game.position(), *game.held()]") == [450, 150, "mouse.left"]
    play.hands.release(1)
    seen = play.take()
    assert (seen.edges, seen.delta) == (taps(MouseButton.LEFT), (250, 0))
    assert not play.ask("plugin.pointer.inside") or PLATFORM.name == "wine"  # which sees no pointer outside its windows


@on(*HOSTS, "pygame's Window")
def test_a_lock_gives_the_mouses_counts_and_adds_nothing(play):
    step = 5 if ON_WAYLAND else 50  # a nested weston's lock does not hold the X server's pointer
    for _ in range(2):
        play.do("plugin.pointer.locked = True")
        play.frames(8)
        for _ in range(10):
            play.hands.nudge(step, 0)
            play.frames(1)
        play.do("plugin.pointer.locked = False")
        assert play.take().delta == (10 * step, 0)


@on(*HOSTS)
def test_the_click_that_brings_the_focus_is_a_press(play):
    play.look_away()
    play.type(1)
    play.until("plugin.app.focused")
    assert play.take().edges == taps(MouseButton.LEFT)


@on(*EVERY_WINDOW)
def test_the_windows_life_is_told_once_and_in_order(play):
    window = play.window
    play.hands.resize(window, 500, 320)
    play.until("plugin.app.size == (500, 320)")
    play.hands.minimise(window)
    play.until("plugin.app.suspended")
    play.hands.focus(window, play.frames)
    play.until("not plugin.app.suspended")
    play.hands.close(window)
    play.until("plugin.app.close_requested")
    assert play.ask("plugin.close()", "game.events.heard") == [
        *(["app_started"], ["window_opened"], ["window_resized", 500, 320], ["app_paused"], ["app_resumed"]),
        *(["window_closed"], ["app_destroyed"]),
    ]


@on(*EVERY_WINDOW)
def test_a_pause_that_only_pumps_the_host_fires_nothing(play):
    play.type(Key.A)
    play.take()
    play.hands.tap(Key.P, 1)
    play.do("for _ in range(50): time.sleep(0.01); host.pump(plugin)")
    play.type(Key.A)
    assert play.take().edges == taps(Key.A)


@on(*EVERY_WINDOW)
def test_a_flush_forgets_what_the_host_has_queued(play):
    play.hands.tap(Key.A, 1)
    play.hands.press(Key.W)
    play.do("time.sleep(0.05)", "plugin.flush()")
    play.hands.tap(Key.B)
    assert play.take().edges == taps(Key.B) and play.ask("game.held()") == ["key.w"]


@on(*EVERY_WINDOW)
def test_a_click_on_the_ui_shows_on_the_pointer_and_shoots_nothing(play):
    play.bind(shoot="mouse.left")
    play.do("plugin.add_ui(wants_pointer=lambda x, y: x < 100)")
    for x in (50, 150):
        play.point(x, 100)
        play.type(1)
    seen = play.take()
    assert (seen.edges, seen.fired) == (taps(MouseButton.LEFT, MouseButton.LEFT), ["shoot"])


@on(*EVERY_WINDOW)
def test_wait_sleeps_until_a_key_and_then_until_its_repeat(play):
    play.bind(step={"bind": "key.left_shift", "repeat": True})
    play.send("while not game.actions.pressed('step'): plugin.wait(); esper.process()", "None")
    play.hands.press(Key.LEFT_SHIFT)
    play.answer()
    turns = ("turns = 1", "plugin.wait(); esper.process()")
    assert (
        play.ask(*turns, "while not game.actions.pressed('step'): plugin.wait(); esper.process(); turns += 1", "turns")
        <= 2
    )
