"""Hot plug, permissions, overflow, profiles and the lid."""

import math
import os
import threading
import time
from pathlib import Path

import esper
import pytest

from engine_plugin import ActionMap, Actions, PadButton
from engine_plugin.formats.profile import Profile, profile_path, save_profile
from engine_plugin.sources.evdev import hot_plug
from tests.kernel.conftest import as_nobody, reading, start, until
from tests.rigs.pads import EAST, EV_ABS, EV_SW, SOUTH, axis, plain_pad
from tests.rigs.timeline import Events, edges


def test_unplugging_mid_press_cancels_and_identical_pads_come_back_as_themselves(plug):
    plugin, events = start(), Events("device_added device_removed")
    first, second = plug(port="usb-1"), plug(port="usb-2")
    one, two = until(lambda: len(plugin.gamepads) == 2 and plugin.gamepads)
    first.key(SOUTH, 1)
    assert (reading(one), reading(two)) == (["SOUTH"], [])
    first.unplug()
    until(lambda: one.cancelled(PadButton.SOUTH))
    second.unplug()
    until(lambda: not plugin.gamepads)
    second = plug(port="usb-2")
    assert until(lambda: plugin.gamepads) == [two]
    assert events.names == ["device_added"] * 2 + ["device_removed"] * 2 + ["device_added"]


def test_presses_carry_the_kernels_stamps(plug):
    device, plugin = plug(), start()
    before = time.monotonic()
    device.key(SOUTH, 1)
    after = time.monotonic()
    time.sleep(0.2)
    esper.process()
    assert [before <= each.time <= after for each in plugin.observations] == [True]


def test_a_node_that_becomes_readable_late_works_and_one_that_never_does_gets_one_line(plug, caplog):
    early = plug()
    start().close()  # imports whatever a pad needs, while its files can be read
    os.chmod(early.node, 0o666)
    plugin = as_nobody(start)
    events = Events("device_added")
    late, _ = plug(port="late"), plug(plain_pad(name="Never\x1b[2J"))
    time.sleep(0.5)
    early.key(EAST, 1)
    assert [reading(pad) for pad in plugin.gamepads] == [["EAST"]]
    os.chmod(late.node, 0o666)
    until(lambda: events.heard)
    late.key(SOUTH, 1)
    assert reading(plugin.gamepads[1]) == ["SOUTH"]
    until(lambda: "Never?[2J" in caplog.text)
    time.sleep(1.2)
    assert caplog.text.count("Never") == 1 and "uaccess" in caplog.text and len(events.heard) == 1


def test_no_tap_is_lost_through_a_long_hitch_of_moving_sticks_and_triggers(plug):
    device = plug()
    (pad,) = start().gamepads
    device.tap(SOUTH)
    device.move(16, "min")
    device.move(16, "rest")
    for number in range(500):
        device.send(*((EV_ABS, code, number) for code in (0, 1, 3, 4)), (EV_ABS, 2, number % 100))
    device.send((EV_ABS, 0, 32767), (EV_ABS, 2, 255))
    assert reading(pad) == ["left_trigger+", "left_x+"]
    assert edges(pad, PadButton.SOUTH) == edges(pad, PadButton.DPAD_LEFT) == "pressed released"


def test_a_quarter_circle_at_250_hz_survives_a_hitch_of_100_ms(plug):
    device, quarter = plug(), ["move.down", "move.down_forward", "move.forward"]
    fight = {
        "move": "pad.left_stick",
        "punch": "pad.south",
        "fireball": {"sequence": [*quarter, "punch"], "within": 60},
    }
    esper.create_entity(actions := Actions(ActionMap({"fight": fight})))
    start()
    for report in range(25):
        angle = math.radians(90 * report / 24)
        position = round(32767 * math.sin(angle)), round(32767 * math.cos(angle)), report + 1, report + 1
        device.send(*((EV_ABS, code, value) for code, value in zip((0, 1, 3, 4), position, strict=True)))
    device.tap(SOUTH)
    esper.process()
    assert actions.just_pressed == ("move", "fireball")


def test_after_the_buttons_overflow_the_state_is_right(plug):
    device = plug()
    (pad,) = start().gamepads
    device.key(EAST, 1)
    assert reading(pad) == ["EAST"]
    device.key(EAST, 0)
    device.key(308, 1)
    for _ in range(300):
        device.tap(SOUTH)
    assert reading(pad) == ["NORTH"]


def test_a_profile_maps_calibrates_and_debounces_and_a_broken_one_is_passed_over(plug, caplog):
    device = plug()
    with start() as plugin:
        guid = plugin.gamepads[0].guid
    profile = Profile("", f"{guid},Mine,a:b1,leftx:a0,", 0.25, {"left_stick": 0.0}, {"axis_0": (-1000, 200, 1200)})
    save_profile(profile_path(guid), profile)
    with start() as plugin:
        (pad,) = plugin.gamepads
        device.move(0, 700)
        for value in (1, 0, 1, 0):
            device.key(EAST, value)
        esper.process()
        assert (pad.presses(PadButton.SOUTH), pad.left_stick.x) == (1, 0.5)
        until(lambda: not pad.held(PadButton.SOUTH))
    profile_path(guid).write_text("version = 1\ndebounce = 'soon'")
    (pad,) = start().gamepads
    assert pad.device.mapping == "the kernel's convention" and f"{guid}.toml: debounce must be" in caplog.text
    assert profile_path(guid).read_text().endswith("'soon'")


@pytest.mark.parametrize("external", ["enabled", "disabled"])
def test_the_lid_suspends_unless_another_screen_is_in_use(plug, tmp_path, monkeypatch, external):
    monkeypatch.setattr(hot_plug, "DRM", tmp_path)  # the emulated machine has no graphics card
    for connector, state in (("card0-eDP-1", "enabled"), ("card0-HDMI-A-1", external)):
        (tmp_path / connector).mkdir()
        (tmp_path / connector / "enabled").write_text(state + "\n")
    lid = plug(plain_pad(name="Lid Switch", keys=[], abs={}, switches=[0]))
    lid.send((EV_SW, 0, 1))
    events = Events("app_paused app_resumed")
    start()
    for closed in (0, 1):
        lid.send((EV_SW, 0, closed))
        esper.process()
    assert events.names == ([] if external == "enabled" else ["app_paused", "app_resumed", "app_paused"])
    (tmp_path / "card0-HDMI-A-1" / "enabled").write_text("disabled\n")  # undocked with the lid shut
    until(lambda: events.names[-1:] == ["app_paused"])


def test_no_keyboard_is_opened(plug):
    keyboard = plug(plain_pad(name="Keyboard", keys=list(range(1, 100)), abs={}))
    pad = plug()
    start()
    opened = [os.path.realpath(f"/proc/self/fd/{name}") for name in os.listdir("/proc/self/fd")]
    assert pad.node in opened and keyboard.node not in opened


def test_two_hundred_replugs_leak_nothing(plug):
    def census():
        return len(os.listdir("/proc/self/fd")), threading.active_count()

    plugin, seen = start(), set()
    before = census()
    for _ in range(200):
        device = plug()
        pad = until(lambda: next((pad for pad in plugin.gamepads if pad.connected), None))
        device.key(SOUTH, 1)
        until(lambda pad=pad: pad.pressed(PadButton.SOUTH))
        device.unplug()
        until(lambda pad=pad: pad.cancelled(PadButton.SOUTH))
        seen.add(pad)
    until(lambda: census() == before)
    assert len(seen) == 1


def test_pads_are_found_when_inotify_is_used_up(plug):
    limit = Path("/proc/sys/fs/inotify/max_user_watches")
    usual = limit.read_text()
    plug()
    limit.write_text("0")
    try:
        plugin = start()
    finally:
        limit.write_text(usual)
    assert len(plugin.gamepads) == 1
    plug()
    until(lambda: len(plugin.gamepads) == 2)


def test_an_unknown_pad_that_has_not_reported_yet_gets_two_sticks_at_rest(plug):
    device = plug(plain_pad(keys=list(range(304, 319)), abs={code: axis(0, 255, rest=0) for code in (0, 1, 2, 5)}))
    (pad,) = start().gamepads
    assert reading(pad) == []
    device.send(*((EV_ABS, code, 128) for code in (0, 1, 5)), (EV_ABS, 2, 255))
    assert reading(pad) == ["right_x+"]


def test_a_plug_and_a_press_each_end_a_wait(plug):
    plugin, devices = start(), []
    for act, has_shown in (
        (lambda: devices.append(plug()), lambda: plugin.gamepads),
        (lambda: devices[0].tap(SOUTH), lambda: plugin.gamepads[0].pressed(PadButton.SOUTH)),
    ):
        hand, began = threading.Timer(0.2, act), time.monotonic()
        hand.start()
        plugin.wait(30)
        esper.process()
        hand.join()
        assert has_shown() and time.monotonic() - began < 30


def test_a_flick_of_a_stick_inside_a_long_frame_is_a_press(plug):
    device, plugin = plug(), start()
    esper.create_entity(actions := Actions(ActionMap({"play": {"drop": "pad.left_stick_down"}})))
    until(lambda: plugin.gamepads), esper.process()
    device.move(1, "max"), device.move(1, "rest"), time.sleep(0.06)
    esper.process()
    assert actions.presses("drop") == 1


@pytest.mark.parametrize(("flat", "reads"), [(4095, 0.1), (4000, 0)])
def test_a_joysticks_axis_ignores_the_flat_that_every_generic_axis_has(plug, flat, reads):
    axes = {0: axis(0, 65535) | {"flat": flat}, 1: axis(0, 255)}
    device, plugin = plug(plain_pad(name="Racing wheel", keys=[288, 289], abs=axes)), start()
    (wheel,) = until(lambda: plugin.joysticks)
    device.send((EV_ABS, 0, 32768 + 3277), (EV_ABS, 1, 255))
    until(lambda: wheel.axes[1] == 1)
    assert wheel.axes[0] == pytest.approx(reads, abs=0.001)


def test_a_pad_is_read_when_there_is_no_memory_for_its_spool(plug, monkeypatch):
    monkeypatch.setattr("engine_plugin.sources.evdev.spool._RECORDS", 1 << 50)
    device, plugin = plug(), start()
    (pad,) = until(lambda: plugin.gamepads)
    device.move(2, "max")
    until(lambda: pad.left_trigger == 1)
