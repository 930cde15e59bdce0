"""The Source protocol: floods, failures, and other clocks."""

import os
import subprocess
import sys

import esper
import pytest

from engine_plugin import KEYBOARD, BaseSource, Key, Kind, PadButton, Seat, install
from engine_plugin.systems.platform.source import DRAIN_LIMIT
from engine_plugin.testing import VirtualInput
from tests.rigs.sdl import HEADLESS
from tests.rigs.timeline import edges


def test_a_flood_is_drained_up_to_a_bound_and_the_rest_waits(game):
    frames = game.frames(lambda: game.keyboard.presses(Key.A))
    for _ in range(DRAIN_LIMIT + 1):
        game.v.tap(Key.A)
    game.frame(times=4)
    assert frames == [DRAIN_LIMIT // 2, DRAIN_LIMIT // 2, 1, 0]


@pytest.mark.parametrize("call", ["poll", "drain", "rumble"])
def test_a_failing_source_is_logged_once_and_costs_only_its_own_holds(game, caplog, call):
    other = VirtualInput()
    game.plugin.add_source(other)
    other.add_pad().press(PadButton.SOUTH)
    game.v.press(Key.A)
    game.frame()
    (pad,) = game.plugin.gamepads
    setattr(other, call, lambda *_: 1 / 0)
    other.type("")
    pad.rumble(1, 1, 1)
    game.frame()
    assert (edges(pad, PadButton.SOUTH), pad.connected, edges(game.keyboard, Key.A)) == ("cancelled", False, "held")
    game.frame(times=3)
    assert [record.getMessage().count("ZeroDivisionError") for record in caplog.records] == [1]


def test_stamps_are_converted_clamped_and_never_run_backwards(game):
    source = BaseSource()
    source.clock = lambda: game.v.clock() + 1000
    game.plugin.add_source(source)
    for stamp in (0, 1000.05, 1000.02, 5000):
        source.emit(KEYBOARD, Kind.TEXT, None, "x", stamp)
    game.frame(0.1)
    assert [each.time for each in game.plugin.observations] == pytest.approx([0, 0.05, 0.05, 0.1])


def test_a_bot_plays_a_seat_beside_the_real_clock():
    plugin, bot = install(sources=[]), VirtualInput()
    plugin.add_source(bot)
    virtual = bot.add_pad("Bot")
    esper.process()
    esper.create_entity(Seat(plugin.gamepads[0]))
    virtual.tap(PadButton.SOUTH)
    esper.process()
    assert plugin.gamepads[0].pressed(PadButton.SOUTH) and not plugin.joining()


def test_something_that_is_no_source_is_refused(game):
    with pytest.raises(TypeError, match="lacks available, clock, poll"):
        game.plugin.add_source(object())


def test_importing_loads_no_host_and_no_platform_library():
    code = "import sys, engine_plugin; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pyglet", "pygame", "tcod", "Xlib", "evdev", "paho", "click", "fcntl"} & set(loaded)


def test_a_malformed_observation_drops_its_source_and_no_other(game, caplog):
    class Mine(BaseSource):
        pass

    game.plugin.add_source(mine := Mine())
    mine.emit(KEYBOARD, "press", "key.b")
    mine.emit(KEYBOARD, Kind.TEXT, None, None)
    game.v.press(Key.A)
    game.frame()
    assert (edges(game.keyboard, Key.A), edges(game.keyboard, Key.B)) == ("pressed held", "pressed cancelled")
    assert "Mine was dropped" in caplog.text and "malformed observation: 'text'" in caplog.text


def test_without_the_linux_libraries_it_imports_and_takes_the_hosts_own_pads():
    code = """
import sys, pygame
sys.modules.update(dict.fromkeys(["evdev", "Xlib", "inotify_simple", "fcntl"]))
import engine_plugin, engine_plugin.cli, esper
plugin = engine_plugin.install(pygame.display.set_mode((9, 9)))
print(*(source.name for source in plugin._platform.sources))
for _ in range(99):
    esper.process()
"""
    result = subprocess.run([sys.executable, "-c", code], text=True, env=os.environ | HEADLESS, capture_output=True)
    assert result.stdout.endswith("PygameInput PygamePads\n")
    assert result.stderr.count("plugin.feed") == 1  # which this game forgot


def test_feeding_a_plugin_that_has_no_window_says_so_once(caplog):
    plugin = install()
    assert plugin.feed(iter("ab")) == plugin.feed(["a", "b"]) == ["a", "b"]
    assert caplog.text.count("no window") == 1
