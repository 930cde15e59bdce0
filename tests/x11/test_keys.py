"""Keys by position, labels and text, from a real X server."""

import subprocess
import time

import pytest
from Xlib import X

from engine_plugin import Key
from engine_plugin.sources.xkb.keymap import Keymap
from tests.rigs.xserver import KEYCODES
from tests.x11.conftest import Live


def test_a_held_key_repeats_its_text_and_not_its_press(live, hands):
    hands.press(Key.A)
    live.until(lambda: len(live.text) >= 3)
    hands.release(Key.A)
    hands.tap(Key.BACKSPACE, Key.ENTER, Key.TAB)
    live.settle()
    assert live.text.lstrip("a") == "\b\n"
    assert [edge for key, edge in live.log if key is Key.A] == ["pressed", "released"]


def test_shift_and_the_locks_never_change_which_key_it_is(live, hands):
    hands.press(Key.DIGIT_7)
    hands.press(Key.LEFT_SHIFT)
    hands.release(Key.DIGIT_7)
    hands.release(Key.LEFT_SHIFT)
    live.frame()
    assert sorted(live.log) == [
        (key, edge) for key in (Key.DIGIT_7, Key.LEFT_SHIFT) for edge in ("pressed", "released")
    ]
    hands.tap(*[Key.CAPS_LOCK, Key.NUM_LOCK, Key.A, Key.NUMPAD_1] * 2)
    live.frame()
    assert (live.keyboard.presses(Key.A), live.keyboard.presses(Key.NUMPAD_1), live.text) == (2, 2, "7A1a")


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize(("name", "variant", "text"), [("ru", "", "ц"), ("fr", "", "z"), ("us", "dvorak", ",")])
def test_w_is_a_position_in_every_layout(window, hands, layout, name, variant, text, running):
    live = Live(window, hands) if running else None
    layout(name, variant)
    live = live or Live(window, hands)
    actions = live.actions(move="wasd", typed=f"char.{text}")
    hands.press(Key.W)
    live.frame()
    assert live.keyboard.pressed(Key.W) and actions.vector("move") == (0, 1) and actions.pressed("typed")
    assert (live.text, live.keyboard.label(Key.W), live.keyboard.label(Key.SPACE)) == (text, text.upper(), "Space")


def test_switching_groups_changes_labels_and_text(live, hands, layout):
    layout("us,ru", option="grp:menu_toggle")
    for label in ("Ц", "W"):
        hands.tap(Key.MENU, Key.W)
        live.frame()
        assert live.keyboard.label(Key.W) == label
    assert live.text == "цw"


def test_dead_keys_and_compose_type_once(live, hands, layout):
    layout("de", option="compose:menu")
    live.point(50, 50)
    keys = (Key.EQUAL, Key.E, Key.MENU, Key.O, Key.C)
    hands.tap(*keys)
    live.frame()
    assert live.text == "é©"
    pressed = sorted(each for each in live.log if each[0] is not Key.LEFT_SHIFT)
    assert pressed == sorted((key, edge) for key in keys for edge in ("pressed", "released"))


def test_caps_lock_as_ctrl_is_ctrl_and_a_shortcut_types_nothing(live, hands, layout):
    layout("us", option="ctrl:nocaps")
    actions = live.actions(undo="key.ctrl + char.z")
    hands.press(Key.CAPS_LOCK)
    hands.tap(Key.LEFT_CTRL, Key.Z)
    live.frame()
    assert live.keyboard.held(Key.LEFT_CTRL) and actions.pressed("undo") and live.text == ""


@pytest.mark.parametrize("how", ["another window", "a grab"])
def test_losing_the_keyboard_cancels_once_and_nothing_is_held_on_return(live, hands, how):
    actions = live.actions(move="wasd")
    hands.press(Key.W)
    hands.press(Key.LEFT_ALT)
    live.frame()
    if how == "a grab":
        hands.root.grab_keyboard(False, X.GrabModeAsync, X.GrabModeAsync, X.CurrentTime)
    else:
        other = hands.open_other_window()
    live.until(lambda: actions.vector("move") == (0, 0))
    assert how != "a grab" or live.app.focused
    hands.let_go()
    hands.display.ungrab_keyboard(X.CurrentTime) if how == "a grab" else other.destroy()
    hands.focus(live.window._window)
    live.until(lambda: live.app.focused)
    live.settle()
    assert sorted(live.log) == [(key, edge) for key in (Key.LEFT_ALT, Key.W) for edge in ("cancelled", "pressed")]
    assert not live.keyboard.held(Key.W) and not live.keyboard.held(Key.LEFT_ALT)


def test_keys_of_another_window_are_not_seen_and_are_only_held_on_return(live, hands):
    other = hands.open_other_window()
    hands.tap(Key.P)
    hands.press(Key.W)
    other.destroy()
    hands.focus(live.window._window)
    live.until(lambda: live.keyboard.held(Key.W))
    hands.release(Key.W)
    live.frame()
    assert live.log == [] and not live.keyboard.held(Key.W)


def test_keys_arrive_while_pyglet_holds_the_keyboard(live, hands):
    # This server answers the grab with a FocusOut, at which pyglet lets go and grabs again without end.
    del live.window._event_handlers[X.FocusIn], live.window._event_handlers[X.FocusOut]
    live.window.set_exclusive_keyboard(True)
    live.settle()
    hands.tap(Key.A)
    live.settle()
    assert live.log == [(Key.A, "pressed"), (Key.A, "released")]


def test_presses_in_a_hitch_keep_the_servers_stamps(live, hands):
    steps = live.steps(lambda: live.keyboard.just_pressed)
    for key in (Key.A, Key.B):
        hands.tap(key)
        time.sleep(0.1)
    live.frame()
    assert [each for each in steps if each] == [(Key.A,), (Key.B,)]


def test_a_server_with_the_older_keycodes(window, hands, layout):
    hands.tap(Key.LEFT_SHIFT)
    subprocess.run(["setxkbmap", "-display", hands.name, "-rules", "base", "-model", "pc104", "us"], check=True)
    try:
        live = Live(window, hands)
        for keycode in (98, 100, 107, 108, 113, 25):
            hands.send(X.KeyPress, keycode)
            hands.send(X.KeyRelease, keycode)
        live.settle()
    finally:
        subprocess.run(["setxkbmap", "-display", hands.name, "-rules", "evdev", "-model", "pc105", "us"], check=True)
    assert {key for key, _ in live.log} == {Key.UP, Key.LEFT, Key.DELETE, Key.NUMPAD_ENTER, Key.RIGHT_ALT, Key.W}


def test_xkbs_names_agree_with_the_kernels_codes(hands):
    keymap = Keymap(hands.name)
    keymap.close()
    assert {key: code for code, key in keymap.places.items() if code == KEYCODES[key]} == KEYCODES
