"""The games that test_sdl_pads.py runs: `python -m tests.sdl_pad_games HOST SCENARIO`."""

import sys
import time
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char_p,
    c_float,
    c_int16,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
    sizeof,
)
from pathlib import Path

import esper
from click.testing import CliRunner

from engine_plugin import ActionMap, Actions, PadButton, install
from engine_plugin.cli import main
from engine_plugin.formats.mapping_database import PLATFORM, imported_path

GAMEPAD, FLIGHT_STICK = 1, 4


RUMBLE = CFUNCTYPE(c_bool, c_void_p, c_uint16, c_uint16)
SET_LIGHT = CFUNCTYPE(c_bool, c_void_p, c_uint8, c_uint8, c_uint8)


class Sensor3(Structure):
    _fields_ = (("kind", c_uint32), ("rate", c_float))


class Description3(Structure):
    _fields_ = (
        ("version", c_uint32),
        *((name, c_uint16) for name in "kind padding vendor product axes buttons balls hats pads sensors a b".split()),
        ("masks", c_uint32 * 2),
        ("name", c_char_p),
        ("touchpads", POINTER(c_uint16)),
        ("sensor_list", POINTER(Sensor3)),
        ("unused", c_void_p * 3),
        ("rumble", RUMBLE),
        ("rumble_triggers", c_void_p),
        ("set_light", SET_LIGHT),
        ("rest", c_void_p * 3),
    )


class Virtual:
    def __init__(self, sdl, kind, hats=0, **more):
        self.sdl, self.library = sdl, sdl._library
        if sdl.is_3:
            description = Description3(sizeof(Description3), kind, axes=6, buttons=15, hats=hats, **more)
            self.number = self.library.SDL_AttachVirtualJoystick(byref(description))
        else:
            self.number = self.library.SDL_JoystickAttachVirtual(kind, 6, 15, hats)
        self.joystick = c_void_p(sdl.open(self.number))
        for trigger in (4, 5) if kind == GAMEPAD else ():
            self.set("Axis", trigger, -32768)

    def set(self, what, number, value):
        name = f"SDL_SetJoystickVirtual{what}" if self.sdl.is_3 else f"SDL_JoystickSetVirtual{what}"
        self.library[name](self.joystick, number, c_int16(value))
        self.sdl.update()

    def unplug(self):
        self.library["SDL_DetachVirtualJoystick" if self.sdl.is_3 else "SDL_JoystickDetachVirtual"](self.number)


class Game:
    def __init__(self, host):
        if host == "pygame":
            import pygame

            from engine_plugin.hosts.pygame_pads import PygamePads as Pads

            pygame.display.init()
            self.pygame, self.events = pygame, pygame.event.get
        elif host == "tcod":
            import tcod.event

            from engine_plugin.hosts.tcod_pads import TcodPads as Pads

            self.events = tcod.event.get
        else:
            from engine_plugin.hosts.sdl.bundled_pads import BundledPads as Pads

            self.events = list
        self.source = Pads()
        self.plugin = install(sources=[self.source])

    def frame(self, times=1):
        for _ in range(times):
            self.plugin.feed(self.events())
            esper.process()

    def plug(self, kind=GAMEPAD, hats=0, **more):
        device = Virtual(self.source.sdl, kind, hats, **more)
        self.frame(3)
        return device, (self.plugin.gamepads + self.plugin.joysticks)[-1]


def a_pad_reads_right_and_unplugs(game):
    device, pad = game.plug()
    assert (pad.device.mapping, pad.left_trigger, pad.left_stick) == ("SDL", 0, (0, 0))
    for what, number, value in (("Button", 0, 1), ("Button", 0, 0), ("Axis", 5, 32767), ("Axis", 5, -32768)):
        device.set(what, number, value)
    device.set("Axis", 1, -32768)
    device.set("Button", 1, 1)
    game.frame()
    assert sorted(pad.just_pressed) == [PadButton.EAST, PadButton.RIGHT_TRIGGER, PadButton.SOUTH]
    assert pad.left_stick == (0, 1) and not pad.held(PadButton.SOUTH) and pad.right_trigger == 0
    game.frame(3)
    assert pad.held(PadButton.EAST) and not pad.just_pressed
    device.unplug()
    game.frame()
    assert not pad.connected and pad.cancelled(PadButton.EAST) and pad.left_stick == (0, 0)


def the_dpad_never_drops_out(game):
    device, stick = game.plug(FLIGHT_STICK, hats=2)
    for mask, direction, hat in ((2, "right", (1, 0)), (8, "left", (-1, 0)), (4, "down", (0, -1)), (1, "up", (0, 1))):
        device.set("Hat", 1, mask)
        game.frame()
        assert stick.hats == ((0, 0), hat) and stick.pressed(f"hat_1_{direction}")


def what_is_down_as_it_is_found_is_only_held(game):
    device = Virtual(game.source.sdl, GAMEPAD)
    device.set("Button", 0, 1)
    for _ in range(4):
        game.frame()
        assert game.plugin.gamepads[0].held(PadButton.SOUTH) and not game.plugin.gamepads[0].just_pressed


def a_flight_stick_is_a_joystick_until_a_row_is_imported(game):
    device, stick = game.plug(FLIGHT_STICK)
    device.set("Axis", 2, 100)  # SDL keeps an axis's first value to itself
    device.set("Axis", 2, 32767)
    device.set("Button", 14, 1)
    game.frame()
    assert stick.axes == (0, 0, 1, 0, 0, 0) and stick.pressed(14) and len(stick.controls) == 21
    rows = Path(imported_path().parent.parent, "rows.txt")
    rows.parent.mkdir(parents=True, exist_ok=True)
    rows.write_text(f"{stick.guid},Mine,y:b14,platform:{PLATFORM},\n{stick.guid},Not mine,x:b14,platform:Android,")
    assert CliRunner().invoke(main, ["import-mappings", str(rows)]).exit_code == 0
    esper.switch_world("later")
    later = install(sources=[type(game.source)()], auto=False)
    later.update()
    assert later.gamepads[0].held(PadButton.NORTH)


def what_a_menus_own_loop_took_is_put_right(game):
    device, pad = game.plug()
    device.set("Button", 0, 1)
    game.frame()
    device.set("Button", 0, 0)
    device.set("Button", 1, 1)
    list(game.events())
    game.frame(2)
    assert pad.cancelled(PadButton.SOUTH) and pad.held(PadButton.EAST) and not pad.pressed(PadButton.EAST)


def it_works_beside_the_games_own_joystick_code(game):
    pygame, (device, pad) = game.pygame, game.plug()
    pygame.joystick.init()
    mine = pygame.joystick.Joystick(0)
    device.set("Button", 0, 1)
    pygame.event.post(pygame.event.Event(pygame.JOYHATMOTION))
    game.frame()
    assert mine.get_button(0) and pad.pressed(PadButton.SOUTH)
    mine.quit()
    device.set("Button", 1, 1)
    game.frame()
    assert pad.pressed(PadButton.EAST)
    for stop, start in ((pygame.joystick.quit, lambda: None), (pygame.quit, pygame.display.init)):
        stop()
        esper.process()
        assert not pad.connected and not pad.rumble(1, 1, 1)
        start()
        game.frame()
        device, pad = game.plug()
        device.set("Button", 0, 1)
        game.frame()
        assert pad.pressed(PadButton.SOUTH)


def blocked_events_are_polled(game):
    device, pad = game.plug()
    game.pygame.event.set_blocked(None)
    for down in (1, 0):
        device.set("Button", 0, down)
        game.frame()
        assert (pad.pressed if down else pad.released)(PadButton.SOUTH)


def motion_touch_and_light(game):
    """Only SDL 3's virtual pads have these."""
    colours = []
    light = SET_LIGHT(lambda _, *colour: colours.append(colour) or True)
    sensors, touchpads = (Sensor3 * 2)((1, 250), (2, 250)), (c_uint16 * 4)(2)
    device, pad = game.plug(pads=1, touchpads=touchpads, sensors=2, sensor_list=sensors, set_light=light)
    assert pad.set_light(1, 2, 3) and colours[-1] == (1, 2, 3) and not pad.set_player(1)
    assert pad.motion.turned == (0, 0, 0) and pad.touchpad.fingers == ()
    send, turned = device.library.SDL_SendJoystickVirtualSensorData, 0
    for number in range(251):
        for sensor, values in ((1, (0, 9.8, 0)), (2, (0, 1.5, 0))):
            send(device.joystick, sensor, c_uint64((number + 1) * 4_000_000), (c_float * 3)(*values), 3)
        if number % 125 == 0:
            game.frame()
            turned += pad.motion.turned.y
    assert abs(turned - 1.5) < 0.001 and pad.motion.gyro == (0, 1.5, 0), turned
    device.library.SDL_SetJoystickVirtualTouchpad(device.joystick, 0, 1, True, *map(c_float, (0.25, 0.5, 1)))
    game.frame()
    assert pad.touchpad.fingers == ((1, 0.25, 0.5),)
    device.unplug()
    game.frame()
    assert not pad.connected and pad.touchpad.fingers == ()


def a_rumble_ends_in_a_hitch(game):
    levels = []
    _, pad = game.plug(rumble=(rumble := RUMBLE(lambda _, *motors: levels.append(motors) or True)))
    assert pad.rumble(1, 1, 0.1) and rumble
    time.sleep(0.5)
    assert levels == [(0xFFFF, 0xFFFF), (0, 0)], levels


def a_push_that_ends_in_a_long_frame_fires_no_timer(game):
    device, _ = game.plug()
    both = ["pad.south", "pad.left_stick_right", "pad.right_trigger"]
    controls = ActionMap({"play": {"dodge": {"bind": both, "tap": 0.3}, "run": {"bind": both, "hold": 0.3}}})
    esper.create_entity(actions := Actions(controls))
    for what, number, pushed, at_rest in (("Button", 0, 1, 0), ("Axis", 0, 32767, 0), ("Axis", 5, 32767, -32768)):
        game.frame()
        device.set(what, number, pushed)
        game.frame()
        device.set(what, number, at_rest)
        time.sleep(0.4)
        game.frame()
        assert actions.just_pressed == ("dodge",), (what, number)
    actions.map.rebind("run", "pad.east")
    device.set("Axis", 0, 32767)
    game.frame(2)
    time.sleep(0.4)
    for step in (("Axis", 0, 25000), ("Button", 1, 1), ("Axis", 0, 0)):  # and one that begins in it starts only then
        device.set(*step)
    game.frame()
    assert actions.just_pressed == ("dodge",) and game.plugin.gamepads[0].left_stick == (0, 0)


if __name__ == "__main__":
    globals()[sys.argv[2]](Game(sys.argv[1]))
    print("passed", flush=True)  # Wine sometimes crashes as it exits
