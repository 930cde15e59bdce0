"""A text field on each host's real keys, clipboard and text input."""

import pytest

from engine_plugin import Key
from tests.hosts.conftest import HOSTS, PYGAMES, SDL_HOSTS, on, taps
from tests.rigs.clipboard import clipboard

OPEN = ("from engine_plugin import TextField", "box = esper.create_entity(field := TextField())")
SDL_2 = "from engine_plugin.hosts.sdl.library import library_of; sdl = library_of(pygame.base, 2)"


def copy_text(play, text):
    if play.host in PYGAMES:
        play.do(SDL_2, f"sdl.SDL_SetClipboardText({text.encode()})")
    else:
        play.do(
            f"tcod.lib.SDL_SetClipboardText({text.encode()})"
            if play.host == "tcod"
            else f"host.window.set_clipboard_text({text!r})"
        )


@on(*HOSTS)
def test_keys_edit_repeat_and_paste_and_fire_no_action(play):
    play.bind(walk="key.a", pause="key.escape")
    play.do(*OPEN, "ends = []", "game.each_frame = lambda: ends.extend('s' * field.submitted + 'c' * field.cancelled)")
    play.frames()
    play.type(Key.A, Key.C, Key.LEFT, [Key.LEFT_SHIFT, Key.B], Key.END, Key.SPACE, Key.X, Key.Y, Key.BACKSPACE)
    copy_text(play, "é\tz")
    play.type([Key.LEFT_CTRL, Key.V], Key.ENTER, Key.ESCAPE)
    assert play.take().fired == [] and play.ask("field.text, ends") == ["aBc xéz", ["s", "c"]]
    play.hands.press(Key.LEFT)
    play.until("field.caret == 0")
    play.hands.release(Key.LEFT)
    play.do("esper.delete_entity(box)")
    play.frames()
    play.type(Key.A)
    assert play.take().fired == ["walk"] and not play.ask("plugin.app.close_requested")


@pytest.mark.only_on("x11", "pyglet3")
@on(*HOSTS)
def test_a_dead_key_that_is_bound_accents_and_another_programs_text_is_pasted(play):
    play.set_layout("fr")
    play.bind(use="key.left_bracket")
    play.do(*OPEN)
    play.frames()
    with clipboard(play.hands.name, "née\n"):
        play.type(Key.LEFT_BRACKET, Key.E, [Key.LEFT_CTRL, Key.V])
        play.until("field.text == 'ênée'")


@pytest.mark.only_on("x11", "pyglet3")
@on("pyglet")
def test_a_clipboard_whose_owner_has_hung_pastes_nothing(play):
    play.do(*OPEN)
    with clipboard(play.hands.name, None):
        play.type([Key.LEFT_CTRL, Key.V], Key.A)
        play.until("field.text == 'a'")


@pytest.mark.only_on("x11")
@on(*SDL_HOSTS)
def test_text_input_is_on_for_a_field_and_then_as_the_game_had_it(play):
    is_tcod = play.host == "tcod"
    play.do("window = host.window.sdl_window" if is_tcod else SDL_2 + "; window = pygame.key")
    is_on = "bool(tcod.lib.SDL_TextInputActive(window.p))" if is_tcod else "bool(sdl.SDL_IsTextInputActive())"
    for call, ending in (
        ("start", "esper.delete_entity(box)"),
        ("stop", "esper.delete_entity(box)"),
        ("stop", "plugin.close()"),
    ):
        play.do(f"window.{call}_text_input()", *OPEN)
        play.frames()
        play.type(Key.A)
        play.frames()
        assert play.ask(f"{is_on}, field.text") == [True, "a"]
        play.do(ending)
        play.frames()
        assert play.ask(is_on) == (call == "start")


@pytest.mark.only_on("x11")
@on(*PYGAMES)
def test_a_game_that_blocks_text_events_gets_each_character_once(play):
    play.do("pygame.event.set_blocked(pygame.TEXTINPUT)", *OPEN)
    play.frames()
    play.type(Key.A)
    play.do("esper.delete_entity(box)")
    play.frames()
    assert play.ask("field.text, pygame.event.get_blocked(pygame.TEXTINPUT)") == ["a", True]


@pytest.mark.only_on("x11")
@on("pygame-ce", "tcod")
def test_an_input_methods_unfinished_text_shows(play):
    play.do(*OPEN)
    play.frames()
    if play.host == "tcod":
        play.do(
            "event, text = tcod.ffi.new('SDL_Event*'), tcod.ffi.new('char[]', 'に'.encode())",
            "event.type, event.edit.text = tcod.lib.SDL_EVENT_TEXT_EDITING, text",
            "tcod.lib.SDL_PushEvent(event); text[0] = b'x'",
        )
    else:
        play.do("pygame.event.post(pygame.event.Event(pygame.TEXTEDITING, text='に', start=0, length=1))")
    play.frames()
    assert play.ask("field.composing") == "に"
    play.type(Key.A)
    play.until("(field.text, field.composing) == ('a', '')")


@on(*HOSTS)
def test_the_numpad_edits_without_num_lock_and_types_with_it(play):
    play.do(*OPEN, "field.text = 'abc'")
    play.frames()
    play.type(Key.NUMPAD_7, Key.NUMPAD_6, Key.NUMPAD_PERIOD, Key.NUM_LOCK, Key.NUMPAD_4, Key.NUMPAD_1)
    play.until("len(field.text) == 4")
    assert play.ask("field.text, field.caret") == ["a41c", 3]


@pytest.mark.only_on("x11")
@on(*PYGAMES)
def test_with_text_input_off_the_keys_still_type_and_it_stays_off(play):
    play.bind(help="char.?", search="char./", up="key.w", at="char.@")
    play.do(SDL_2, "pygame.key.stop_text_input()")
    for layout, keys, fired, text in (
        ("us", [[Key.LEFT_SHIFT, Key.SLASH], Key.SLASH], ["help", "search"], "?/"),
        ("de", [[Key.RIGHT_ALT, Key.Q]], ["at"], "@"),
        ("ru", [Key.W], ["up"], "ц"),
    ):
        play.set_layout(layout)
        play.type(*keys)
        seen = play.take()
        assert (seen.fired, seen.text, play.ask("sdl.SDL_IsTextInputActive()")) == (fired, text, 0)


@pytest.mark.only_on("x11")
@on("tcod")
def test_a_long_commit_arrives_whole_and_alt_gr_counts_as_windows_reports_it(play):
    play.bind(at="char.@", quit="char.q")
    play.set_layout("de")
    play.do(
        "E = tcod.event",
        "down = lambda code, sym: E.KeyDown(scancode=E.Scancode(code), sym=E.KeySym(sym), mod=0x200, pressed=True)",
        "plugin.feed([down(230, 0x400000E6), down(20, ord('q'))])",
    )
    assert play.take().fired == ["at"]
    play.do(*OPEN)
    play.frames()
    play.do(
        "event, text = tcod.ffi.new('SDL_Event*'), tcod.ffi.new('char[]', ('aあ😀' * 9).encode())",
        "event.type, event.text.text = tcod.lib.SDL_EVENT_TEXT_INPUT, text",
        "tcod.lib.SDL_PushEvent(event)",
    )
    play.frames()
    assert play.ask("field.text") == "aあ😀" * 9


@pytest.fixture
def korean(xserver, tmp_path, monkeypatch):
    """A real input method, which is composing from the start."""
    from tests.rigs.input_method import korean_input_method

    with korean_input_method(tmp_path) as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield


@pytest.mark.only_on("x11")
@on("pygame-ce")
def test_an_input_method_composes_in_a_field_and_leaves_the_games_keys_alone(korean, play):
    play.bind(up="key.w", left="key.a")
    for _ in range(2):
        play.do(*OPEN)
        play.frames(20)
        play.type(Key.W)
        play.until("field.composing == 'ㅈ'")
        play.do("esper.delete_entity(box)")
        play.take()
        play.hands.press(Key.W)
        play.until("game.held() == ['key.w']")
        play.type(Key.A)
        play.hands.release(Key.W)
        seen = play.take()
        assert (seen.fired, seen.edges) == (["up", "left"], taps(Key.W, Key.A)) and seen.text.endswith("a")
