"""What Windows sends and Wine does not. These messages are written from Windows' documentation, and posted."""

import pytest

from engine_plugin import Key, MouseButton
from tests.hosts.conftest import HOSTS, on, taps

pytestmark = pytest.mark.only_on("wine")

KEY_DOWN, KEY_UP, CHARACTER, WHEEL = 0x100, 0x101, 0x102, 0x20A
PYGLETS = ("pyglet", "arcade")


def key(virtual_key, scan_code, down, repeat=False):
    flags = (scan_code > 0xFF) << 24 | (repeat or not down) << 30 | (not down) << 31
    return KEY_DOWN if down else KEY_UP, virtual_key, 1 | (scan_code & 0xFF) << 16 | flags


def post(play, *messages):
    play.do("from ctypes import windll, c_size_t", "user32 = windll.user32")
    play.do(f"for kind, *rest in {messages}: user32.PostMessageW(user32.GetFocus(), kind, *map(c_size_t, rest))")


@on(*PYGLETS)
def test_alt_gr_is_neither_ctrl_nor_alt(play):
    play.bind(brace="char.{", seven="key.7", crouch="key.ctrl", menu="key.alt")
    alt_gr = [(0x11, 0x1D), (0x12, 0xE038)]
    # Windows gives the two one stamp. A posted message cannot be given any, and the clock may tick between them.
    play.do("from pyglet.libs.win32 import _user32", "stamp = _user32.GetMessageTime", "_user32.GetMessageTime = int")
    post(
        play,
        *(key(*each, True) for each in alt_gr),
        *(key(*each, True, repeat=True) for each in alt_gr),
        (KEY_DOWN, 0xFF, 0x80001),  # a key that types nothing of itself in this layout, in the 7's place
        (CHARACTER, ord("{"), 0x80001),
        key(0xFF, 0x08, False),
        *(key(*each, False) for each in alt_gr),
    )
    seen = play.take()
    assert (seen.edges, seen.fired, seen.text) == (taps(Key.RIGHT_ALT, Key.DIGIT_7), ["brace"], "{")
    play.do("_user32.GetMessageTime = stamp")
    play.type(Key.LEFT_CTRL, Key.RIGHT_ALT)
    assert play.take().fired == ["crouch", "menu"]


@on(*PYGLETS, "pyglet's own events", "pygame-ce")
def test_an_emoji_arrives_whole(play):
    post(play, (CHARACTER, 0xD83D, 1), (CHARACTER, 0xDE00, 1), (CHARACTER, ord("a"), 1))
    assert play.take().text == "\U0001f600a"


@on(*HOSTS)
def test_print_screen_has_only_a_release_and_is_a_tap(play):
    post(play, key(0x2C, 0xE037, False))
    assert play.take().edges == taps(Key.PRINT_SCREEN)


@on(*PYGLETS)
def test_a_key_with_no_scan_code_is_found_by_its_virtual_key(play):
    post(play, *(key(virtual_key, 0, down) for virtual_key in (ord("W"), 0x25) for down in (True, False)))
    assert play.take().edges == taps(Key.W, Key.LEFT)


@on(*PYGLETS, "tcod")
def test_quarters_of_a_notch_add_up(play):
    play.bind(next="mouse.wheel_up")
    post(play, *[(WHEEL, 30 << 16, 0)] * 9)
    seen = play.take()
    assert (seen.scroll, seen.fired) == ((0, 2 if play.host == "tcod" else 2.25), ["next"] * 2)  # it has whole ones


@on(*HOSTS)
def test_a_second_button_that_is_let_go_outside_arrives(play):
    for act in (lambda: play.hands.press(1), lambda: play.hands.press(3), lambda: play.point(450, 150)):
        act()
        play.frames()
    for button in (1, 3):
        play.hands.release(button)
        play.frames()
    assert play.take().edges == taps(MouseButton.LEFT, MouseButton.RIGHT)


@on(*PYGLETS)
def test_both_shifts_come_up_each_by_itself(play):
    for act in (play.hands.press, play.hands.release):
        act(Key.LEFT_SHIFT)
        play.frames()
        assert play.ask("game.held()") == [Key.LEFT_SHIFT if act == play.hands.press else Key.RIGHT_SHIFT]
        act(Key.RIGHT_SHIFT)
    assert play.take().edges == taps(Key.LEFT_SHIFT, Key.RIGHT_SHIFT)


@on("pyglet")
def test_the_script_key_of_a_japanese_layout_is_a_tap(play):
    play.do("plugin._platform.sources[0]._keymap._user32.GetKeyboardLayout = lambda thread: 0x04110411")
    post(play, *[key(0xF3, 0x29, False), key(0xE5, 0x29, True)] * 2)
    assert play.take().edges.count("key.grave pressed") == 2 and play.ask("game.held()") == []


@on(*HOSTS)
def test_a_release_that_a_drag_of_the_window_swallows_sticks_nothing(play):
    play.hands.press(Key.W)
    play.take()
    play.do(
        "from ctypes import windll, create_string_buffer", "user32, message = windll.user32, create_string_buffer(64)"
    )
    play.hands.release(Key.W)
    play.do(f"while user32.GetKeyState(ord('W')) & 0x8000: user32.PeekMessageW(message, 0, {KEY_DOWN}, {KEY_UP}, 1)")
    if play.host == "tcod":  # SDL 3 lets go of the keys by itself, as a drag begins
        play.do(
            "user32.SendMessageW(user32.GetFocus(), 0x231, 0, 0)", "user32.SendMessageW(user32.GetFocus(), 0x232, 0, 0)"
        )
    assert len(play.take().edges) == 1 and play.ask("game.held()") == []
    play.type(Key.W)
    assert play.take().edges == taps(Key.W)


@on(*HOSTS)
def test_ctrl_and_alt_stand_for_alt_gr(play):
    play.bind(at="char.@", tool="key.ctrl + key.alt + char.x")
    play.do(  # Wine's layouts have no third level
        "from engine_plugin.sources.win32.keymap import Keymap",
        "usual, source = Keymap._type, plugin._platform.sources[0]",
        "Keymap._type = lambda it, key, *down, **_: '@' * (key == 16) if 0x11 in down else usual(it, key, *down)",
        "source._symbols = {}; source._read_layout()",
    )
    play.type(*([Key.LEFT_CTRL, Key.LEFT_ALT, key] for key in (Key.Q, Key.X)))
    seen = play.take()
    assert seen.fired == ["at", "tool"] and (seen.text == "@" or play.host != "tcod")  # the rest await Windows


@on("pygame-ce")
def test_the_input_method_is_on_only_in_a_field_and_the_game_keeps_its_text_events(play):
    is_on = "bool(windll.imm32.ImmGetContext(windll.user32.GetFocus()))"
    play.do("from ctypes import windll", "from engine_plugin import TextField")
    play.hands.tap(Key.A)
    play.do("time.sleep(0.2)")
    assert play.ask(f"{is_on}, [one.text for one in host.events() if one.type == pygame.TEXTINPUT]") == [False, ["a"]]
    for statement, wanted in (("box = esper.create_entity(TextField())", True), ("esper.delete_entity(box)", False)):
        play.do(statement)
        play.frames()
        assert play.ask(is_on) == wanted
