"""The pointer, from a real X server."""

import pytest
from Xlib import X

from engine_plugin import Key, MouseButton


def is_grabbed(hands):
    status = hands.root.grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, 0, 0, X.CurrentTime)
    hands.display.ungrab_pointer(X.CurrentTime)
    hands.display.sync()
    return status == X.AlreadyGrabbed


def test_position_buttons_and_both_scroll_axes(live, hands):
    assert not live.pointer.inside
    live.point(100, 100)
    hands.nudge(2, -1, times=5)
    hands.tap(1, 2, 3, 8, 9, 4, 4, 5, 6)
    live.settle()
    assert (live.pointer.position, live.moved, live.pointer.inside) == ((110, 204), [10, 5], True)
    assert sorted(live.log) == sorted((button, edge) for button in MouseButton for edge in ("pressed", "released"))
    hands.tap(4, 4, 5, 6)
    assert live.until(lambda: any(live.pointer.scroll)) and live.pointer.scroll == (-1, 1)


def test_a_drag_goes_on_outside_the_window(live, hands):
    live.point(10, 10)
    hands.press(1)
    live.until(lambda: live.pointer.held(MouseButton.LEFT))
    live.point(-50, 10)
    live.frame()
    assert (live.pointer.position.x, live.pointer.inside, live.moved) == (-50, False, [-60, 0])
    hands.release(1)
    live.frame()
    assert live.pointer.released(MouseButton.LEFT)


def test_a_locked_8_khz_mouse_loses_nothing_and_builds_no_backlog(live, hands):
    heard = live.hear("on_mouse_motion")
    live.point(200, 150)
    live.frame()
    live.pointer.locked = True
    live.settle()
    steps = live.steps(lambda: (live.pointer.delta.x, live.pointer.presses(MouseButton.LEFT)))
    for number in range(1, 61):
        heard.clear()
        hands.nudge(1, 0, times=133)
        hands.tap(1)
        live.frame(0.003)
        assert live.moved[0] == 133 * number and sum(each[3] for each in heard) == 133
    live.settle()
    assert [sum(each) for each in zip(*steps, strict=True)] == [7980, 60]
    assert live.log.count((MouseButton.LEFT, "pressed")) == 60


def test_locking_unlocking_and_recentring_add_nothing(live, hands):
    live.point(5, 5)
    live.settle()
    for _ in range(2):
        live.pointer.locked = True
        hands.nudge(3, 0)
        live.settle()
        live.pointer.locked = False
        live.settle()
    assert live.moved == [6, 0] and live.pointer.position == (5, 294)
    hands.nudge(1, 0)
    live.frame()
    assert live.moved == [7, 0]


@pytest.mark.parametrize("how", ["locked", "set_exclusive_mouse"])
def test_a_click_can_lock_and_losing_the_focus_frees(live, hands, how):
    live.point(50, 50)
    hands.press(1)
    live.until(lambda: live.pointer.held(MouseButton.LEFT))
    live.window.set_exclusive_mouse(True) if how != "locked" else setattr(live.pointer, "locked", True)
    hands.release(1)
    live.until(lambda: live.pointer.released(MouseButton.LEFT))
    assert is_grabbed(hands)
    other = hands.open_other_window()
    live.until(lambda: not is_grabbed(hands))
    other.destroy()
    hands.focus(live.window._window)
    live.settle()
    hands.nudge(-700, 0, times=2)
    live.frame()
    assert is_grabbed(hands) and live.moved == [-1400, 0]


def test_everything_survives_fullscreen_on_and_off(live, hands):
    toggles = live.frames(
        lambda: live.keyboard.pressed(Key.F11) and (live.window.set_fullscreen(not live.window.fullscreen) or True)
    )
    for count, size in ((1, (1280, 800)), (2, (400, 300))):
        hands.press(Key.F11)
        live.frame(0.02, times=50)
        hands.release(Key.F11)
        live.point(20, 30)
        live.settle()
        live.log.clear()
        hands.tap(Key.SPACE, 1)
        live.settle()
        assert toggles.count(True) == count and not live.keyboard.held(Key.F11) and live.app.size == size
        assert sorted(live.log) == [
            (each, edge) for each in (Key.SPACE, MouseButton.LEFT) for edge in ("pressed", "released")
        ]
        assert live.pointer.position == (20, size[1] - 31)


def test_a_button_held_through_an_unlock_and_let_go_outside_does_not_stick(live, hands):
    live.point(50, 50)
    live.pointer.locked = True
    hands.press(1)
    live.until(lambda: live.pointer.held(MouseButton.LEFT))
    live.pointer.locked = False
    live.point(-100, 50)
    hands.release(1)
    live.settle()
    assert live.log == [(MouseButton.LEFT, "pressed"), (MouseButton.LEFT, "cancelled")]


def test_a_lock_waits_for_another_programs_grab_to_end(live, hands):
    hands.root.grab_pointer(False, 0, X.GrabModeAsync, X.GrabModeAsync, 0, 0, X.CurrentTime)
    live.pointer.locked = True
    live.frame()
    hands.display.ungrab_pointer(X.CurrentTime)
    hands.display.sync()
    live.frame()
    assert is_grabbed(hands)


def test_a_vnc_servers_positions_are_deltas_under_a_lock(live, hands):
    live.point(200, 150)
    live.settle()
    live.pointer.locked = True
    live.settle()
    live.moved = [0, 0]
    for step in range(1, 11):
        live.point(200 + 10 * step, 150 - step)
    hands.nudge(3, 0, times=5)
    live.settle()
    assert live.moved == [115, 10]
