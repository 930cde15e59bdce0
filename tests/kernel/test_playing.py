"""The sample game and the strategy example, played with a pad on a real kernel."""

from functools import partial

import esper
import pytest

from engine_plugin import ActionMap, Actions, install
from sample_game.components import Body, Drone
from sample_game.controls import Controls
from sample_game.roster import players
from sample_game.world import build_world
from tests.conftest import ROOT
from tests.kernel.conftest import start, until
from tests.rigs.pads import EAST, EV_ABS, EV_KEY, SOUTH, plain_pad
from tests.rigs.special_moves import MOVES, on_a_stick
from tests.rigs.timeline import Call
from tests.rigs.waiting import wait_for

WEST = 307


def test_a_pad_joins_runs_jumps_and_wins(plug, tmp_path):
    device = plug()
    menu = build_world(start(), Controls(tmp_path, tmp_path))
    device.tap(SOUTH)
    ((entity, player),) = until(players)
    body = esper.component_for_entity(entity, Body)
    device.move(0, "max")
    until(lambda: body.at.real > 450)
    device.move(0, "rest")
    until(lambda: player.grounded)
    device.tap(SOUTH)
    until(lambda: body.velocity.imag > 400)

    def shoot_at_a_drone():
        for _, (_, drone) in esper.get_components(Drone, Body)[:1]:
            way = drone.at + drone.velocity * abs(drone.at - body.at) / 720 - body.at
            way *= 32000 / abs(way)
            device.send((EV_ABS, 3, int(way.real)), (EV_ABS, 4, -int(way.imag)), (EV_ABS, 5, 255))
            device.move(5, "rest")
        esper.process()

    wait_for(lambda: menu.page == "won", shoot_at_a_drone, seconds=120)
    assert player.score == 10


def test_only_a_pad_takes_it_from_start_to_quit(plug, tmp_path):
    device, plugin = plug(), start()
    build_world(plugin, Controls(tmp_path, tmp_path))
    until(lambda: plugin.gamepads)
    buttons, ways = (
        {"A": SOUTH, "B": EAST, "+": 315, "R": 311},
        {"^": (17, -1), "v": (17, 1), "<": (16, -1), ">": (16, 1)},
    )
    for step in "A + vvA >A ^<A vA vvAR B ^^^^A".replace(" ", ""):
        assert not plugin.app.close_requested
        device.tap(buttons[step]) if step in buttons else (device.move(*ways[step]), device.move(ways[step][0], 0))
        until(lambda: plugin.gamepads[0].just_pressed)
        esper.process(), esper.process()
    saved = Controls(tmp_path, None)
    assert (saved.names[0], saved.maps["controls"].clashes("pad.right_shoulder")) == ("B", ["jump"])
    assert plugin.app.close_requested


@pytest.mark.parametrize("name", MOVES)
def test_a_stick_at_250_hz_makes_the_fighters_special_move_and_nothing_else(plug, name):
    """This kernel is too slow to keep time, so the plugin's clock moves 4 ms with each report."""
    device, reports, (script, wanted), moves = plug(), [0], MOVES[name], []
    plugin = start(clock=lambda: reports[0] * 0.004)
    esper.create_entity(actions := Actions(ActionMap.load(ROOT / "examples" / "fight.toml")))
    plugin.add_fixed_processor(Call(lambda: moves.extend(move for move in actions.just_pressed if move != "move")))
    until(lambda: plugin.gamepads)
    for sample in on_a_stick(script):
        if isinstance(sample, str):
            device.tap({"punch": WEST, "kick": SOUTH}[sample])
        else:
            device.send(*((EV_ABS, axis, round(31000 * part)) for axis, part in enumerate((sample[0], -sample[1]))))
        reports[0] += 1
        if reports[0] % 4 == 0:
            esper.process()
    assert moves == wanted


def test_under_steam_a_pad_has_its_real_models_family_and_follows_a_change(plug, monkeypatch, tmp_path):
    (info := tmp_path / "info").write_text("[slot 0]\ntype=xboxone\n[slot 1]\nVID=0x054c\ntype=ps5\n")
    monkeypatch.setenv("SteamVirtualGamepadInfo", str(info))
    monkeypatch.setenv("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD", "1")
    plug(plain_pad(name="Microsoft X-Box 360 pad 1", vendor=0x28DE, product=0x11FF))
    (pad,) = until(partial(getattr, start(), "gamepads"))
    assert pad.label("south") == "Cross"
    info.write_text("[slot 1]\ntype=switchpro\n")
    until(lambda: pad.connected and pad.label("south") == "B")


def test_a_pad_boxes_units_and_zooms_in_the_strategy_example(plug, monkeypatch):
    import pygame

    from examples.strategy import build, units

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    device = plug()
    pygame.display.init()
    pygame.font.init()
    plugin = install(pygame.display.set_mode((480, 270)))
    camera = build(plugin)

    def play_until(condition):
        wait_for(condition, lambda: (plugin.feed(pygame.event.get()), esper.process()), seconds=60)

    try:
        play_until(lambda: plugin.gamepads)
        device.send((EV_KEY, SOUTH, 1))
        device.send((EV_ABS, 0, 32000), (EV_ABS, 1, 32000))
        play_until(lambda: plugin.pointer.position == (479, 269))
        device.send((EV_ABS, 0, 0), (EV_ABS, 1, 0), (EV_KEY, SOUTH, 0))
        play_until(lambda: all(unit.is_selected for unit in units()))
        device.move(4, "min")
        play_until(lambda: camera.zoom > 1)
    finally:
        plugin.close()
        pygame.display.quit()
