"""Clicks have their places on every host, and a pad is a mouse to the host's own events and toolkits."""

import re
import time

import pytest

from engine_plugin import Key
from tests.conftest import ROOT
from tests.hosts.conftest import HOSTS, PYGAMES, on, taps
from tests.hosts.platforms import ON_WAYLAND
from tests.rigs.waiting import wait_for

EVERY_KIND = (*HOSTS, "pygame's Window", "pyglet's own events")


def add_cursor(play, arguments=""):
    play.do("from tests.hosts.listening import add_pad, listen", "heard, pad = listen(game), add_pad(game)")
    play.do("from engine_plugin import Cursor", f"esper.create_entity(Cursor({arguments}))")
    play.take()


def pad(play, *calls):
    for call in calls:
        play.do(f"pad.{call}")
        play.frames(3)


def push_until(play, stick, condition):
    play.do(f"pad.set(left_stick={stick})")
    play.until(condition)
    pad(play, "set(left_stick=(0, 0))")
    play.frames(6)


def click(play):
    """Under openbox, SDL 3 itself reports a click twice if that takes no time at all."""
    play.hands.press(1)
    time.sleep(0.03)
    play.hands.release(1)


def real_pointer(play):
    found = play.hands.window(play.window).query_pointer()
    return [found.win_x, found.win_y]


@on(*EVERY_KIND)
def test_a_frames_clicks_and_its_drag_have_their_own_places(play):
    queries = "game.position()[0], pointer.pressed_at('left'), pointer.clicks('left'), pointer.drag('left')"
    play.do("seen, pointer = [], plugin.pointer", f"game.each_frame = lambda: seen.append(({queries}))")
    for x, act in (
        (50, "press"),
        (50, "release"),
        (52, "press"),
        (52, "release"),
        (150, "press"),
        (250, "release"),
        (350, ""),
    ):
        play.hands.move_to(play.window, x, 150)
        time.sleep(0.03)
        act and getattr(play.hands, act)(1)
    time.sleep(0.2)
    play.until("seen and seen[-1][0] == 350")
    seen = play.ask("seen")
    assert next(x for x, presses, _, _ in seen if presses) == 50
    assert [x for _, presses, _, _ in seen for x, _ in presses] == [50, 52, 150]
    assert [(x, count) for _, _, clicks, _ in seen for (x, _), count in clicks] == [(50, 1), (52, 2)]
    assert [(drag[0][0], drag[1][0]) for *_, drag in seen if drag and drag[2]] == [(150, 250)]


@on(*EVERY_KIND)
def test_the_click_whose_handler_closes_a_menu_does_not_build(play):
    play.bind({"menu": {}}, build="mouse.left")
    play.do(
        "from tests.hosts.listening import listen", "heard, pump = listen(game), host.pump", "game.actions.push('menu')"
    )
    resume = "lambda *_: game.actions.layer == 'menu' and game.actions.pop()"
    if play.ask("hasattr(host, 'events')"):
        play.do(f"host.pump = lambda plugin: (pump(plugin), any(e[0] == 'press' for e in heard) and ({resume})())")
    else:
        play.do(f"host.window.push_handlers(on_mouse_press={resume})")
    play.frames()
    for fired in ([], ["build"]):
        click(play)
        seen = play.take()
        assert (seen.edges, seen.fired) == (taps("mouse.left"), fired)


@pytest.mark.only_on("x11")
@on(*PYGAMES)
def test_on_a_scaled_display_bars_are_outside_and_distances_are_the_windows(play):
    play.do("pygame.display.quit()", "pygame.display.init()")
    play.do(
        "pygame.display.set_mode((100, 75), pygame.SCALED | pygame.RESIZABLE)", "game.each_frame = pygame.display.flip"
    )
    play.come_back()
    play.hands.resize(play.window, 1000, 600)
    play.until("pygame.display.get_window_size() == (1000, 600)")
    play.point(40, 300)
    play.hands.press(1)
    play.take()
    assert play.ask("plugin.pointer.position.x < 0, plugin.pointer.drag('left')") == [True, None]
    play.point(64, 300)
    assert play.ask("plugin.pointer.drag('left')")
    play.hands.release(1)
    add_cursor(play)
    push_until(play, (1, 0), "plugin.pointer.position.x > 30")
    x = play.ask("int(plugin.pointer.position.x)")
    assert (real_pointer(play)[0] - 100) // 8 == x


@on(*EVERY_KIND)
def test_a_cursor_moves_the_real_pointer_and_the_mouse_goes_on_from_there(play):
    add_cursor(play, "speed=0.5")
    push_until(play, (0.8, 0.6), "game.position()[0] > 250")
    x, y = play.ask("game.position()")
    assert play.take().delta == pytest.approx((x - 200, 150 - y)) and (x - 200) * 0.75 == pytest.approx(150 - y)
    if not ON_WAYLAND:
        assert real_pointer(play) == pytest.approx([x, y], abs=1)
    start = real_pointer(play)
    play.hands.nudge(-20, 0)
    assert play.take().delta == (-20, 0) and play.ask("game.position()") == [start[0] - 20, start[1]]


@on(*EVERY_KIND)
def test_its_hover_clicks_drags_and_wheel_reach_the_host_and_the_plugin_once_each(play):
    add_cursor(play, "speed=0.5")
    push_until(play, (-1, 0), "game.position()[0] < 150")
    start = play.ask("[int(part) for part in plugin.pointer.position]")
    pad(play, "tap('west')", "press('south')")
    push_until(play, (1, 0), "game.position()[0] > 250")
    end = play.ask("[int(part) for part in plugin.pointer.position]")
    pad(play, "release('south')")
    play.do("pad.set(right_stick=(0, 1))", "pad.set(right_stick=(0, 0))")
    seen, heard = play.take(), play.ask("heard")
    assert (seen.edges, seen.scroll) == (taps("mouse.left", "mouse.right"), (0, 1))
    clicks = [["press", *start, "right"], ["release", *start, "right"], ["press", *start, "left"]]
    assert [event for event in heard if event[0] != "move"] == [*clicks, ["release", *end, "left"], ["wheel", 1]]
    assert ["move", *start, False] in heard and ["move", *end, True] in heard
    dragging = heard[heard.index(clicks[-1]) + 1 : heard.index(["release", *end, "left"])]
    assert all(is_a_drag for *_, is_a_drag in dragging[2:]), "the real pointer's motion has the button too"


@on("pyglet", "pygame-ce", "tcod")
def test_a_drag_that_the_mouse_and_the_pad_share_is_a_drag_to_the_host(play):
    add_cursor(play, "speed=0.5")
    pad(play, "press('south')")
    play.point(100, 150)
    assert play.ask("heard[-1]")[::3] == ["move", True]
    pad(play, "release('south')")
    play.hands.press(1)
    push_until(play, (1, 0), "game.position()[0] > 150")
    assert play.ask("heard[-1]")[::3] == ["move", True]


@on("pyglet", "pygame-ce", "tcod")
def test_the_mouse_can_later_go_to_a_place_that_it_has_jumped_through(play):
    add_cursor(play, "targets=lambda: [(90, 140, 20, 20), (290, 140, 20, 20)]")
    pad(play, "tap('dpad_left')", "tap('dpad_right'), pad.tap('dpad_left')")
    time.sleep(0.3)
    play.point(300, 150 if play.ask("host.y_down") else 149)
    assert play.ask("game.position()[0]") == 300


@on("pyglet")
def test_its_click_has_the_modifiers_that_are_down(play):
    add_cursor(play)
    play.do("found = []", "host.window.push_handlers(on_mouse_press=lambda *event: found.append(event[3]))")
    play.hands.press(Key.LEFT_SHIFT)
    play.until("plugin.keyboard.held('shift')")
    pad(play, "tap('south')")
    assert play.ask("found == [pyglet.window.key.MOD_SHIFT]")


@pytest.mark.only_on("x11", "wine", "pyglet3")
@on(*HOSTS)
def test_it_fetches_a_pointer_from_outside_and_reaches_each_corner(play):
    add_cursor(play, "speed=4")
    play.hands.move_to(play.hands.root.id, 1270, 790)
    play.until("not plugin.pointer.inside")
    for stick, corner in (((-1, 1), [0, 0]), ((1, -1), [399, 299])):
        push_until(play, stick, f"max(abs(a - b) for a, b in zip(game.position(), {corner})) <= 1")
        assert real_pointer(play) == pytest.approx(corner, abs=1) and play.ask("plugin.pointer.inside")


@on(*EVERY_KIND)
def test_after_it_has_moved_a_real_click_is_where_the_real_pointer_is(play):
    add_cursor(play, "speed=0.5")
    push_until(play, (1, 0), "game.position()[0] > 250")
    click(play)
    assert play.take().edges == taps("mouse.left")
    assert play.ask("game.position()") == pytest.approx(real_pointer(play), abs=1)


@on("pyglet", "pygame-ce", "tcod")
@pytest.mark.parametrize("ending", ["pad.unplug()", "plugin.close()"])
def test_the_host_gets_a_release_when_its_pad_or_the_plugin_goes(play, ending):
    add_cursor(play)
    pad(play, "press('south')")
    play.do(ending)
    assert "mouse.left released" not in play.take().edges and play.ask("game.held()") == []
    assert [event[0] for event in play.ask("heard") if event[0] != "move"] == ["press", "release"]


PYGAME_GUI = """
import pygame_gui
pygame.font.init()
ui, presses, get = pygame_gui.UIManager((400, 300)), [], host.events
widgets = [pygame_gui.elements.UIButton(pygame.Rect(20, 130, 80, 40), "Go")]
widgets.append(slider := pygame_gui.elements.UIHorizontalSlider(pygame.Rect(150, 135, 220, 30), 50, (0, 100)))
def events():
    found = get()
    for event in found:
        ui.process_events(event)
        presses.extend([1] * (event.type == pygame_gui.UI_BUTTON_PRESSED and event.ui_element is widgets[0]))
    return found
host.events, game.each_frame, level = events, lambda: ui.update(0.005), slider.get_current_value
targets = lambda: [widget.rect for widget in widgets]
"""
ARCADE_GUI = """
import arcade.gui, sys
Button = arcade.gui.UIDummy if sys.platform == "win32" else arcade.gui.UIFlatButton  # Wine 8 cannot lay out its text
ui, presses = arcade.gui.UIManager(), []
widgets = [Button(x=20, y=130, width=80, height=40)]
widgets.append(slider := arcade.gui.UISlider(x=150, y=135, width=220, height=30, value=50))
widgets[0].on_click = lambda event: presses.append(1)
[ui.add(widget) for widget in widgets], ui.enable()
level, targets = lambda: slider.value, lambda: [widget.rect.lbwh for widget in widgets]
"""


@pytest.mark.only_on("x11", "wine", "pyglet3")
@on("pygame-ce", "arcade")
def test_a_pad_presses_a_toolkits_button_and_drags_its_slider(play):
    play.do(ARCADE_GUI if play.host == "arcade" else PYGAME_GUI)
    add_cursor(play, "speed=0.5, targets=targets")
    pad(play, "tap('dpad_left')", "press('south')", "release('south')", "tap('dpad_right')", "press('south')")
    assert play.ask("presses, level()") == [[1], pytest.approx(50, abs=2)]
    push_until(play, (1, 0), "game.position()[0] > 300")
    pad(play, "release('south')")
    wait_for(lambda: play.ask("level()") > 70, play.frames)
    before = play.ask("level()")
    push_until(play, (-1, 0), "game.position()[0] < 200")
    assert play.ask("presses, level()") == [[1], before]


@on(*HOSTS)
def test_a_menu_goes_down_the_screen_takes_its_clicks_and_keeps_the_window_open_at_escape(play):
    play.bind(shoot="mouse.left")
    play.do(
        "from engine_plugin import Menu",
        f"top, bottom = {(0, 150) if play.host not in ('pyglet', 'arcade') else (150, 0)}",
        "esper.create_entity(menu := Menu({'upper': (0, top, 150, 150), 'lower': (0, bottom, 150, 150)}))",
        "from tests.rigs.timeline import Call",
        "seen, read = [], lambda: menu.chosen or menu.cancelled or 'shot' * game.actions.pressed('shoot')",
        "esper.add_processor(Call(lambda: seen.append(read())))",
    )
    play.frames()
    play.type(Key.DOWN, Key.ENTER, Key.ESCAPE)
    for x in (50, 300):
        play.point(x, 50)
        play.type(1)
    play.frames(8)
    assert play.ask("list(filter(None, seen))") == ["lower", True, "upper", "shot"]


@on("pyglet", "arcade", "pygame-ce", "tcod")
@pytest.mark.only_on("x11")
def test_the_manuals_line_makes_a_glyph_the_hosts_own(play):
    host = play.host.removesuffix("-ce")
    (line,) = re.findall(rf"^\| {host} \| `(.*image.*)` \|$", (ROOT / "docs" / "screens.md").read_text(), re.MULTILINE)
    play.do(
        f"import numpy, {host}", "from engine_plugin import glyph", "image, context = glyph('wasd'), game.host.window"
    )
    assert play.ask(f"({line}).{'get_width()' if host == 'pygame' else 'width'} == image.width")
