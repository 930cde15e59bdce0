"""Axes that have yet to report, triggers in a hitch, old kernels and silent batteries."""

import errno
import os
import time

import esper
import pytest
from hidtools.device.base_device import BaseDevice

from engine_plugin import ActionMap, Actions, PadButton
from engine_plugin.sources.evdev import requests, spool
from engine_plugin.sources.mapping import mapper
from tests.kernel.conftest import reading, start, until
from tests.rigs.pads import EV_ABS, SOUTH, axis, plain_pad, play_in_a_hitch, report
from tests.rigs.sony import Plugged


def live(**bindings):
    esper.create_entity(actions := Actions(ActionMap({"gameplay": bindings})))
    esper.process()
    return actions


def test_a_radio_transmitter_is_a_joystick_with_every_axis(plug):
    axes = {code: axis(0, 2047, 1024 * (code < 4)) for code in range(8)}
    radio = plug(plain_pad(keys=[*range(304, 320), *range(704, 712)], abs=axes))
    (joystick,) = start().joysticks
    radio.move(6, "max")
    esper.process()
    assert [round(each) for each in joystick.axes] == [0, 0, 0, 0, -1, -1, 1, -1]


@pytest.mark.parametrize("low", [0, -1000])
def test_every_binding_of_an_axis_reads_0_until_it_reports_and_a_capture_starts_there(plug, low, monkeypatch):
    pedals = plug(plain_pad(keys=[288], abs={code: axis(low, 1000, 0) for code in range(2)}))
    monkeypatch.setattr(mapper, "_LONG_AGO", 60)  # however slow this kernel is
    (joystick,) = start().joysticks
    actions = live(**{"a" + end: f"joy.axis_1{end}" for end in ("", "_plus", "_minus", "_from_min", "_from_max")})
    for value in range(1, 200):  # its queue overflows, so its state is read again
        pedals.move(0, value)
    esper.process()
    assert not any(actions.value(name) or actions.held(name) for name in actions.map.actions())
    capture = actions.capture()
    for value, binding in ((1000, None), (low + 1, f"joy.axis_1_from_max@{joystick.guid}")):
        pedals.move(1, value)
        esper.process()
        assert capture.binding == binding


@pytest.mark.parametrize("after", [2, 5], ids=["the other trigger", "the same trigger"])
def test_a_triggers_pull_survives_a_hitch(plug, after):
    device = plug()
    (pad,) = start().gamepads
    pull = [(5, each) for each in (*range(0, 255, 3), *range(255, -1, -3))]
    wobble = [(after, number % 30) for number in range(330)]
    for _ in range(4):  # which is enough for the spool to give memory back
        play_in_a_hitch(device, [report((EV_ABS, *each)) for each in pull + wobble], 0.1)
        esper.process()
        assert (pad.presses(PadButton.RIGHT_TRIGGER), pad.held(PadButton.RIGHT_TRIGGER)) == (1, False)


def test_a_spool_that_has_filled_starts_afresh(plug, monkeypatch):
    monkeypatch.setattr(spool, "_RECORDS", 400)
    device = plug()
    (pad,) = start().gamepads
    for number in range(210):
        device.move(2, 1 + number % 30)
        esper.process()
    play_in_a_hitch(device, [report((EV_ABS, 5, value)) for value in (255, *range(100))], 0.1)
    esper.process()
    assert pad.presses(PadButton.RIGHT_TRIGGER) == 1


def test_a_wheel_that_had_not_reported_becomes_a_joystick_and_its_pedal_at_0_makes_a_press(plug):
    wheel = plug(plain_pad(keys=list(range(304, 317)), abs={code: axis(0, 255, 0) for code in (0, 1, 2, 5)}))
    handbrake = plug(plain_pad(keys=[288], abs={code: axis(0, 255, 0) for code in (0, 6)}, product=1))
    plugin, actions = start(), live(brake="joy.axis_1_from_min")
    handbrake.move(0, 128)
    esper.process()
    time.sleep(1.1)
    handbrake.move(6, "max")
    esper.process()
    assert actions.pressed("brake") and len(plugin.gamepads) == 1
    wheel.send((EV_ABS, 0, 128), *((EV_ABS, code, 255) for code in (1, 2, 5)))
    until(lambda: len(plugin.joysticks) == 2 and not plugin.gamepads)


def test_on_a_kernel_without_masks_or_a_choice_of_clock_a_pad_works_on_one_descriptor(plug, monkeypatch):
    def old_ioctl(descriptor, request, *arguments, ioctl=requests.ioctl):
        if request & 0xFF in (0x93, 0xA0):
            raise OSError(errno.EINVAL, "Invalid argument")
        return ioctl(descriptor, request, *arguments)

    monkeypatch.setattr(requests, "ioctl", old_ioctl)
    device, plugin = plug(), start()
    assert [os.path.realpath(f"/proc/self/fd/{name}") for name in os.listdir("/proc/self/fd")].count(device.node) == 1
    before = time.monotonic()
    device.tap(SOUTH)
    after = time.monotonic()
    device.send((EV_ABS, 0, 32767), (EV_ABS, 5, 255))
    time.sleep(0.2)
    (pad,) = plugin.gamepads
    assert reading(pad) == ["left_x+", "right_trigger+"] and pad.presses(PadButton.SOUTH) == 1
    assert before - 0.05 < plugin.observations[0].time < after + 0.05


class PadWithABattery(Plugged, BaseDevice):
    """A generic pad: eight buttons and two axes, and a battery level in a feature report."""

    questions, level = 0, None

    def __init__(self):
        buttons = "0509 1901 2908 1500 2501 7501 9508 8102"
        axes = "0501 0930 0931 26ff00 7508 9502 8102"
        battery = "8502 0506 0920 2564 9501 b102"
        descriptor = bytes.fromhex(f"0501 0905 a101 8501 {buttons} {axes} {battery} c0")
        super().__init__("Generic pad", "Game Pad", rdesc=list(descriptor), input_info=(3, 0x1D6B, 0x7E59))

    def get_report(self, request, number, kind):
        self.questions += 1
        return 0, [2, self.level or 0]

    def _call_get_report(self, *arguments):
        if self.level:
            super()._call_get_report(*arguments)


def test_a_silent_battery_holds_up_nothing(plug):
    silent = PadWithABattery().plug()
    try:
        until(lambda: os.listdir("/sys/class/power_supply") and silent.device_nodes)
        asked, plugin = silent.questions, start()
        plug()
        until(lambda: len(plugin.gamepads) == 2 and silent.questions > asked)
        assert silent.questions == asked + 1  # so that one is still waiting for its answer
    finally:
        silent.unplug()


def test_a_pad_that_answers_is_asked_seldom():
    device = PadWithABattery()
    device.level = 60
    device.plug()
    try:
        plugin = start()
        until(lambda: plugin.gamepads and plugin.gamepads[0].battery == ("on battery", 60))
        asked = device.questions
        time.sleep(2.5)
        assert device.questions == asked
    finally:
        device.unplug()
