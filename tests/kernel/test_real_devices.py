"""Real devices, rebuilt from their descriptions."""

import esper
import pytest

from engine_plugin import ActionMap, Actions, PadButton
from engine_plugin.sources.evdev.classify import classify
from engine_plugin.sources.evdev.description import describe
from tests.conftest import SHARED
from tests.kernel.conftest import axes_of, reading, real, start, until
from tests.rigs.timeline import edges

# Where SDL is wrong or misses the pad, so that the description has no readings of its own.
OURS = {
    "8bitdo-snes30-bluetooth": {"key 304": ["EAST"], "key 305": ["SOUTH"], "key 307": ["NORTH"], "key 308": ["WEST"]},
    "hori-fighting-stick-alpha": {
        "key 304": ["WEST"],
        "key 305": ["SOUTH"],
        "key 313": ["START"],
        "abs 3 max": ["left_trigger+"],
        "abs 5 min": ["right_y+"],
    },
    "joycon-left": {"key 546": ["SOUTH"], "key 545": ["EAST"], "abs 0 max": ["left_y+"], "abs 1 max": ["left_x+"]},
}


@pytest.mark.parametrize("name", sorted(path.stem for path in SHARED.glob("devices/*.json")))
def test_each_device_is_of_its_kind_and_reads_as_expected(name, plug, monkeypatch, caplog):
    monkeypatch.setenv("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD", "1")
    description = real(name)
    device, kind = plug(description), description["kind"]
    plugin = start()
    assert (len(plugin.gamepads), len(plugin.joysticks)) == (kind == "gamepad", kind == "joystick")
    assert classify(describe(device.node.rpartition("/")[2])) == (
        "controller" if kind in ("gamepad", "joystick") else kind
    )
    for pad in plugin.gamepads:
        assert pad.guid == description["guid"] and not any(axes_of(pad).values()) and reading(pad) == []
        for stimulus, expected in description.get("expected", OURS.get(name, {})).items():
            what, code, *end = stimulus.split()
            act, on, off = (device.key, 1, 0) if what == "key" else (device.move, *end, "rest")
            act(int(code), on)
            assert reading(pad) == expected, stimulus
            act(int(code), off)
    assert not caplog.records


def test_triggers_read_right_from_the_first_frame(plug):
    device = plug(real("xbox360-wired"))
    device.move(5, "max")
    (pad,) = start().gamepads
    assert (pad.left_trigger, pad.right_trigger, edges(pad, PadButton.RIGHT_TRIGGER)) == (0, 1, "held")


def test_sensors_touchpads_and_false_joysticks_move_nothing(plug):
    names = "asrock-led-false-joystick microsoft-keyboard-false-joystick dualsense-motion dualsense-touchpad"
    devices = [plug(real(name)) for name in [*names.split(), "dualsense-bluetooth"]]
    plugin = start()
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"move": ["pad.left_stick", "joy.axis_0"]}})))
    for device in devices[:4]:
        device.move(0, "max")
    (pad,) = plugin.gamepads
    assert reading(pad) == [] and actions.vector("move") == (0, 0) and not plugin.joysticks
    assert (pad.label(PadButton.SOUTH), pad.vendor) == ("Cross", 0x054C)


@pytest.mark.parametrize(("under_steam", "vendor"), [(True, 0x28DE), (False, 0x054C)])
def test_under_steam_no_pad_appears_twice(plug, monkeypatch, under_steam, vendor):
    if under_steam:
        monkeypatch.setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x054c/0x09cc")
        monkeypatch.setenv("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD", "1")
    devices = [plug(real(name)) for name in ("dualshock4", "steam-virtual-gamepad")]
    (pad,) = start().gamepads
    for device in devices:
        device.tap(304)
    reading(pad)
    assert (pad.vendor, pad.presses(PadButton.SOUTH)) == (vendor, 1)


def test_a_wheel_says_what_each_control_is(plug):
    device = plug(real("logitech-g29-wheel"))
    (wheel,) = start().joysticks
    device.key(704, 1)
    device.move(0, "min")
    device.move(17, "min")
    until(lambda: wheel.pressed(16))
    assert (wheel.axes, wheel.hats, len(wheel.buttons)) == ((-1, 1, 1, 1), ((0, 1),), 25)
    assert ("joy.axis_3", 5, "ABS_RZ", 0, 255) in wheel.controls and not wheel.rumble(1, 1, 1)


def test_the_pandoras_three_nodes_make_one_pad(plug):
    plugin = start()
    left, keys, right = (plug(real(f"pandora-{name}")) for name in ("nub0", "gpio-keys", "nub1"))
    until(lambda: plugin.gamepads and not plugin.joysticks)
    (pad,) = plugin.gamepads
    left.move(0, "max")
    right.move(1, "min")
    keys.key(109, 1)
    until(lambda: reading(pad) == ["SOUTH", "left_x+", "right_y+"])
    assert sum(map(pad.has, PadButton)) == 15
    left.unplug()
    plug(real("pandora-nub0-mouse-mode"))
    until(lambda: reading(pad) == ["SOUTH", "right_y+"])
    keys.send((5, 0, 1))
    until(lambda: plugin.app.suspended)
