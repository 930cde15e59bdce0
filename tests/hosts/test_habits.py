"""What ordinary pygame and tcod games do to their events and their windows."""

import time

import pytest

from engine_plugin import Key, MouseButton
from tests.hosts.conftest import PYGAMES, SDL_HOSTS, on, taps
from tests.hosts.platforms import PLATFORM

MENU = ("time.sleep(0.05)", "list(host.events())")
ONLY_KEYS = ("pygame.event.set_blocked(None)", "pygame.event.set_allowed([pygame.QUIT, pygame.KEYDOWN, pygame.KEYUP])")


@on(*SDL_HOSTS)
def test_what_a_menus_own_loop_took_is_put_right_in_one_frame(play):
    for control in (Key.D, 1):
        play.hands.press(control)
    window, _ = play.window, play.take()
    play.hands.let_go()
    for control in (Key.LEFT_SHIFT, 3):
        play.hands.press(control)
    play.hands.resize(window, 500, 320)
    play.hands.nudge(10, 0)
    play.do(*MENU, *MENU)
    seen = play.take(frames=1)
    assert (seen.edges, seen.delta) == (["key.d cancelled", "mouse.left cancelled"], (0, 0))
    assert play.ask("[game.held(), plugin.app.size]") == [["key.left_shift", "mouse.right"], [500, 320]]
    play.hands.let_go()
    play.type(Key.D, 1)
    assert play.take().edges == taps(Key.D, MouseButton.LEFT)


@on(*SDL_HOSTS)
def test_a_loss_and_a_return_of_the_focus_that_a_menu_took(play):
    play.hands.press(Key.LEFT_SHIFT)
    play.take()
    play.take_focus_away()
    play.do(*MENU * 6)
    assert play.take(frames=1).edges == ["key.left_shift cancelled"] and not play.ask("plugin.app.focused")
    play.give_focus_back(lambda: play.do(*MENU))
    play.do(*MENU * 6)
    assert play.take(frames=1).edges == [] and play.ask("[plugin.app.focused, game.held()]") == [
        True,
        ["key.left_shift"],
    ]


@on(*SDL_HOSTS)
def test_the_repeat_of_a_key_whose_press_a_menu_took_is_no_press(play):
    if play.host in PYGAMES:
        play.do("pygame.key.set_repeat(100, 20)")
    play.hands.press(Key.D)
    play.do(*MENU * 15, "time.sleep(0.1)")
    assert play.take(frames=30).edges == [] and play.ask("game.held()") == ["key.d"]
    play.hands.release(Key.D)
    play.frames()
    play.hands.press(Key.A)
    assert play.take(frames=40).edges == ["key.a pressed"]


@on(*PYGAMES)
def test_turning_repeat_off_under_a_held_key_makes_no_press(play):
    play.do("pygame.key.set_repeat(20, 20)")
    play.hands.press(Key.D)
    play.frames(10)
    play.do("pygame.key.set_repeat(0)")
    assert play.take(frames=15).edges == ["key.d pressed"]


@on(*PYGAMES)
def test_a_key_that_is_held_into_a_new_window_is_cancelled_at_most_once(play):
    play.hands.press(Key.W)
    play.take()
    play.type(Key.F1)  # which ends W's auto-repeat, so that SDL never learns of it
    play.do("pygame.display.set_mode((800, 600))")
    play.come_back()
    play.take(frames=50)
    play.hands.release(Key.W)
    assert "key.w cancelled" not in play.take().edges and play.ask("game.held()") == []


@on(*PYGAMES)
def test_a_game_that_blocks_all_but_key_events_loses_nothing(play):
    play.bind(descend="char.>", shoot="mouse.left")
    play.do(*ONLY_KEYS)
    play.hands.nudge(10, 0)
    play.type([Key.LEFT_SHIFT, Key.PERIOD])
    for act in (play.hands.press, play.hands.release):
        act(1)
        play.frames()
    seen = play.take()
    assert (seen.fired, seen.text, seen.delta) == (["descend", "shoot"], ">", (10, 0))
    assert seen.edges == taps(Key.LEFT_SHIFT, Key.PERIOD, MouseButton.LEFT)
    play.hands.press(Key.LEFT_SHIFT)
    play.take()
    play.look_away()
    play.come_back()
    assert play.take().edges == ["key.left_shift cancelled"] and play.ask("game.held()") == ["key.left_shift"]


@on(*PYGAMES)
def test_posted_events_stick_nothing_and_an_odd_one_costs_only_itself(play):
    play.do(
        "post = lambda kind, **fields: pygame.event.post(pygame.event.Event(kind, **fields))",
        "kinds = 'KEYDOWN KEYUP TEXTINPUT MOUSEMOTION MOUSEWHEEL MOUSEBUTTONDOWN'.split()",
        "for kind in kinds: post(getattr(pygame, kind))",
        "post(pygame.MOUSEMOTION, pos='no', rel=(1, 1))",
        "post(pygame.MOUSEMOTION, pos=(1, 1))",
        "post(pygame.MOUSEWHEEL, x=None, y='up')",
        "post(pygame.KEYDOWN, key=pygame.K_q)",
        "post(pygame.MOUSEBUTTONDOWN, button=1, pos=(5, 5))",
        "plugin.feed([None, 3])",
    )
    play.type(Key.SPACE)
    invented = [f"{control} {edge}" for control in ("key.q", "mouse.left") for edge in ("pressed", "cancelled")]
    assert play.take().edges == sorted(taps(Key.SPACE) + invented) and play.ask("game.position()") == [200, 150]
    play.do("post(pygame.WINDOWFOCUSLOST)")
    play.frames(2)
    assert play.ask("plugin.app.focused")


@pytest.mark.parametrize(
    "pump",
    [
        "plugin.feed(plugin.feed(host.events()))",
        "[plugin.feed([event]) for event in list(host.events())]",
        "(plugin.feed(host.events()), time.sleep(0.004), look())",
        "(plugin.feed(late), late.__setitem__(slice(None), list(host.events())))",
    ],
    ids=["twice", "one by one", "pumped again before the frame", "a frame late"],
)
@on("pygame-ce", "tcod")
def test_any_way_of_feeding_gives_each_press_once(play, pump):
    look = "pygame.event.pump" if play.host in PYGAMES else "tcod.lib.SDL_PumpEvents"
    play.do(f"late, look = [], {look}", f"host.pump = lambda plugin: {pump}")
    play.type(Key.LEFT_SHIFT)  # the first release of a late game is taken for missed
    play.take()
    play.send("game.frames(60)")
    for _ in range(5):
        for act in (play.hands.press, play.hands.release):
            time.sleep(0.021)
            act(Key.A)
            act(3)
    play.seen.add(play.answer())
    seen = play.take()
    assert (seen.edges, seen.text) == (taps(*[Key.A, MouseButton.RIGHT] * 5), "aaaaa")


@on(*PYGAMES)
def test_a_display_that_is_quit_and_opened_again(play):
    play.hands.press(Key.LEFT_SHIFT)
    play.take()
    play.seen.add(play.ask("pygame.display.quit()", "game.frames(2, pump=False)"))
    assert play.take(frames=0).edges == ["key.left_shift cancelled"]
    play.hands.let_go()
    play.do("pygame.display.init()", "pygame.display.set_mode((640, 480))")
    play.come_back()
    play.type(Key.A)
    assert play.take().edges == taps(Key.A) and play.ask("plugin.app.size") == (PLATFORM.only_size or [640, 480])


@on("tcod")
def test_a_context_that_is_closed_and_opened_again(play):
    play.do("host.window.close()", "host.open(640, 480)")
    play.come_back()
    play.type(Key.A)
    assert play.take().edges == taps(Key.A) and play.ask("plugin.app.size") == (PLATFORM.only_size or [640, 480])


@pytest.mark.parametrize(
    "look",
    [
        ("pygame.mouse.set_visible(False)", "pygame.event.set_grab(True)"),
        ("game.each_frame = lambda: pygame.mouse.set_pos(200, 150)",),
        ("pygame.display.set_mode((160, 100), pygame.SCALED)", "plugin.pointer.locked = True"),
        ("plugin.pointer.locked = True", "game.frames(3)", "pygame.display.set_mode((0, 0), pygame.FULLSCREEN)"),
        ("plugin.pointer.locked = True", *ONLY_KEYS),
    ],
    ids=["the game's own grab", "the game's own recentring", "scaled", "a new window", "blocked motion"],
)
@on(*PYGAMES)
def test_mouse_look_gives_the_mouses_counts(play, look):
    play.do(*look)
    play.come_back()
    play.take(frames=50)
    for _ in range(20):
        play.hands.nudge(47, 0)
        play.frames(2)
    assert play.take().delta == (940, 0)


@pytest.mark.parametrize("cursor", [(False, False), (True, True), (False, True)], ids=str)
@on("pygame-ce")
def test_unlocking_leaves_the_cursor_as_the_game_had_it(play, cursor):
    play.do(f"pygame.mouse.set_visible({cursor[0]})", f"pygame.event.set_grab({cursor[1]})")
    play.do("plugin.pointer.locked = True", "game.frames(3)", "plugin.pointer.locked = False")
    assert tuple(play.ask("[pygame.mouse.get_visible(), pygame.event.get_grab()]")) == cursor


@on("pygame-ce")
def test_fractions_of_a_notch_add_up(play):
    play.bind(next="mouse.wheel_up")
    wheel = "pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0.0, precise_y=0.25)"
    play.do(f"plugin.feed([{wheel} for _ in range(9)])")
    seen = play.take()
    assert (seen.scroll, seen.fired) == ((0, 2.25), ["next"] * 2)


@on("tcod")
def test_tcods_text_input_is_the_games_own_to_turn_on(play):
    is_on = "tcod.lib.SDL_TextInputActive(host.window.sdl_window.p)"
    assert not play.ask(is_on)
    play.set_layout("de")
    play.do("host.window.sdl_window.start_text_input()")
    play.type(Key.A, Key.EQUAL, Key.E)
    assert play.take().text == "aé" and play.ask("plugin.close()", is_on)


@on("pygame-ce", "tcod")
def test_the_game_still_gets_the_events_that_wait_and_flush_took(play):
    symbol = "getattr(event, 'key', None) or getattr(event, 'sym', None)"
    play.hands.tap(Key.A)
    assert ord("a") in play.ask("time.sleep(0.05)", f"[{symbol} for event in plugin.wait(1)]")
    play.hands.tap(Key.B)
    assert ord("b") in play.ask("time.sleep(0.05)", "plugin.flush()", f"[{symbol} for event in plugin.feed([])]")


@on("pygame-ce")
def test_a_games_own_timer_ends_a_wait(play):
    assert play.ask("pygame.time.set_timer(pygame.USEREVENT, 50)", "plugin.wait(5)[0].type == pygame.USEREVENT")


@on("pygame-ce", "tcod")
def test_a_wrong_window_is_named_by_its_type(play):
    wrong = "pygame.Surface((9, 9))" if play.host in PYGAMES else "tcod.console.Console(80, 50)"
    play.do("from engine_plugin import install", f"try: install({wrong})\nexcept TypeError as error: said = str(error)")
    assert play.ask("said").endswith(("not any other Surface", "not any other Console"))


@pytest.mark.only_on("x11")
@on(*SDL_HOSTS, "pygame's Window")
def test_a_key_ends_a_wait_without_its_being_looked_for(play):
    play.send(
        "import engine_plugin.host_events as waiting",
        "waiting._BETWEEN_LOOKS = 20",
        "start = time.monotonic()",
        "looks = []; host_events = plugin._host_events.take_from_host",
        "plugin._host_events.take_from_host = lambda: looks.append(1) or host_events()",
        "plugin.wait(20)",
        "[time.monotonic() - start < 10, len(looks) < 8]",
    )
    time.sleep(0.3)
    play.hands.tap(Key.A)
    assert play.answer() == [True, True]
