"""The same keys read the same on every host."""

import pytest
from Xlib import X

from engine_plugin import Key
from tests.hosts.conftest import HOSTS, on, taps
from tests.hosts.platforms import ON_WAYLAND, PLATFORM
from tests.rigs.waiting import wait_for
from tests.rigs.xserver import KEYCODES

SHIFT, CTRL, ALT, ALT_GR = Key.LEFT_SHIFT, Key.LEFT_CTRL, Key.LEFT_ALT, Key.RIGHT_ALT


@on(*HOSTS, "pygame's Window", "tcod's root console", "pyglet's own events")
def test_keys_text_and_characters(play):
    play.bind(descend="char.>", wait="key.period", save="key.ctrl + char.s")
    play.type(Key.W, Key.BACKSPACE, Key.ENTER, Key.PERIOD, [SHIFT, Key.PERIOD], [CTRL, Key.S])
    seen = play.take()
    assert seen.edges == taps(Key.W, Key.BACKSPACE, Key.ENTER, Key.PERIOD, SHIFT, Key.PERIOD, CTRL, Key.S)
    assert (seen.text, seen.fired) == ("w\b\n.>", ["wait", "descend", "save"])


@on(*HOSTS)
def test_keys_go_by_position_and_text_and_labels_by_layout(play):
    play.bind(move="key.w", zoom="key.ctrl + char.?")
    for layout, text, labels, question_mark in (
        ("fr", "zZé2", ["Z", "É", "^"], Key.M),
        ("de", 'wW2"', ["W", "2", "Ü"], Key.MINUS),
        ("ru", 'цЦ2"', ["Ц", "2", "Х"], Key.DIGIT_7),  # noqa: RUF001
        ("us", "wW2@", ["W", "2", "["], Key.SLASH),
    ):
        play.set_layout(layout)
        play.type(Key.W, [SHIFT, Key.W], Key.DIGIT_2, [SHIFT, Key.DIGIT_2], [CTRL, Key.W], [CTRL, SHIFT, question_mark])
        seen = play.take()
        knows_shortcuts = not (ON_WAYLAND and play.host == "pygame-ce" and layout != "us")
        assert (seen.text, seen.fired) == (text, ["move"] * 3 + ["zoom"] * knows_shortcuts)
        known = 1 if ON_WAYLAND else 3  # there, SDL knows only the letters
        assert (
            play.ask("[plugin.keyboard.label(key) for key in ('w', 'digit_2', 'left_bracket')]")[:known]
            == labels[:known]
        )


@on(*HOSTS)
def test_alt_gr_is_not_alt_and_its_characters_outrank_their_keys(play):
    play.bind(brace="char.{", slot="key.alt + key.7", seven="key.7", at="char.@", quaff="key.q", menu="key.alt")
    play.set_layout("de")
    if ON_WAYLAND and play.host == "pygame-ce":  # which can tell only by a character
        play.type([ALT_GR, Key.E])
        play.take()
    play.type([ALT_GR, Key.DIGIT_7], [ALT_GR, Key.Q], [ALT, Key.DIGIT_7])
    seen = play.take()
    assert (seen.fired, seen.text) == (["brace", "at", "menu", "slot"], "{@") and f"{ALT_GR} pressed" in seen.edges
    play.set_layout("us")
    play.type([ALT_GR, Key.DIGIT_7])
    seen = play.take()
    assert (seen.fired, seen.text) == (["menu", "slot"], "")


@on(*HOSTS)
def test_the_locks_change_the_text_and_never_a_shortcut(play):
    play.bind(quaff="char.q", quit="char.Q", one="char.1", down="key.numpad_2", save="key.ctrl + char.s")
    for text in ("Qq12", "qQ"):
        play.type(Key.CAPS_LOCK, Key.NUM_LOCK)
        assert play.take().edges == taps(Key.CAPS_LOCK, Key.NUM_LOCK)
        play.type(Key.Q, [SHIFT, Key.Q], Key.NUMPAD_1, Key.NUMPAD_2, [CTRL, Key.S])
        seen = play.take()
        assert (seen.fired, seen.text) == (["quaff", "quit", "one", "down", "save"], text)


@on(*HOSTS)
def test_the_numpad_is_its_own_keys(play):
    keys = [key for key in Key if "NUMPAD" in key.name and key not in (Key.NUMPAD_EQUAL, Key.NUMPAD_COMMA)]
    play.type(*keys)
    seen = play.take()
    assert (seen.edges, sorted(seen.text)) == (taps(*keys), sorted("/*-+\n"))


@on(*HOSTS)
def test_a_dead_key_accents_the_next_letter_unless_it_fired_an_action(play):
    play.bind(console="key.grave")
    play.set_layout("de")
    play.type(Key.EQUAL, Key.E, Key.GRAVE, Key.E)
    seen = play.take()
    assert seen.edges == taps(Key.EQUAL, Key.E, Key.GRAVE, Key.E) and seen.fired == ["console"]
    has_sdl_2 = PLATFORM.name in ("tcod16", "tcod18")
    assert seen.text == ("ee" if play.host == "tcod" and not has_sdl_2 else "ée")  # SDL 3 starts with no text input


@on(*HOSTS)
def test_a_held_key_repeats_its_text_and_not_its_press(play):
    for key, character in ((Key.A, "a"), (Key.BACKSPACE, "\b")):
        play.hands.press(key)
        wait_for(lambda character=character: play.seen.text.count(character) >= 3, play.frames)
        play.hands.release(key)
        assert play.take().edges == taps(key)


@on(*HOSTS, "pygame's Window")
def test_keys_are_cancelled_with_the_focus_and_are_only_held_on_its_return(play):
    play.hands.press(CTRL)
    play.hands.press(Key.W)
    play.take()
    play.look_away()
    assert play.take().edges == [f"{CTRL} cancelled", "key.w cancelled"]
    play.hands.tap(Key.A)
    play.come_back()
    held = [CTRL] if ON_WAYLAND else [CTRL, Key.W]  # there, SDL learns only of the modifiers
    assert play.take(frames=150).edges == [] and play.ask("game.held()") == held
    play.hands.let_go()
    assert "key.w released" not in play.take().edges and play.ask("game.held()") == []
    play.type(Key.W)
    assert play.take().edges == taps(Key.W)


@pytest.mark.only_on("x11", "pyglet3")
@on(*HOSTS)
def test_a_desktop_hotkey_takes_neither_the_focus_nor_the_mouse_and_sticks_no_key(play):
    play.hands.root.grab_key(KEYCODES[Key.VOLUME_UP], X.AnyModifier, False, X.GrabModeAsync, X.GrabModeAsync)
    try:
        for control in (1, Key.W, Key.A, Key.VOLUME_UP):
            play.hands.press(control)
            play.frames()
        assert play.ask("plugin.app.focused and plugin.pointer.held('left')")
        play.hands.release(Key.A)
        play.hands.release(Key.VOLUME_UP)
        assert [edge for edge in play.take().edges if "pressed" in edge] == [
            *("key.a pressed", "key.w pressed", "mouse.left pressed")
        ]
        assert play.ask("game.held()") == ["key.w", "mouse.left"]
    finally:
        play.hands.root.ungrab_key(KEYCODES[Key.VOLUME_UP], X.AnyModifier)


@on(*HOSTS, "pygame's Window")
def test_alt_enter_held_toggles_fullscreen_once(play):
    play.bind(full="key.alt + key.enter")
    play.do(
        "wishes = [False, True]",
        "toggle = lambda: host.set_fullscreen(wishes.pop())",
        "game.each_frame = lambda: game.actions.pressed('full') and toggle()",
    )
    for size in ([1280, 800], [400, 300]):
        play.hands.press(ALT)
        play.hands.press(Key.ENTER)
        assert play.take(frames=180).fired == ["full"]
        assert play.ask("plugin.app.size") == size or PLATFORM.name == "wine"  # which races its window manager
        play.hands.let_go()
        play.take()
        assert play.ask("game.held()") == []
        play.type(Key.SPACE)
        assert play.take().edges == taps(Key.SPACE)


@pytest.mark.only_on("x11", "pyglet3")
@on("arcade")
def test_arcades_own_keyboard_and_mouse_read_as_they_do_without_the_plugin(play):
    def readings():
        seen = []
        for keys in ([Key.W], [SHIFT, Key.W], [SHIFT, Key.DIGIT_1], [Key.NUMPAD_4, Key.LEFT], [Key.VOLUME_UP], [1]):
            play.hands.nudge(3, 2)
            for control in keys:
                play.hands.press(control)
            play.frames()
            seen.append(play.ask("[sorted(str(it) for it in state.data.items() if it[1]) for state in states]"))
            for control in reversed(keys):
                play.hands.release(control)
        play.point(200, 150)
        return seen

    play.do("import arcade", "states = host.window.keyboard, host.window.mouse", "host.window.show_view(arcade.View())")
    with_it = readings()
    assert not play.ask("plugin._platform.sources[0]._host_handlers.hears_keys")
    play.do("heard = []", "class Own(arcade.View):\n def on_key_press(self, *key): heard.append(key)")
    play.do("host.window.show_view(Own())")
    play.type(Key.A)
    assert play.ask("heard") == [[ord("a"), 0]]
    play.do("plugin.close()")
    assert readings() == with_it
