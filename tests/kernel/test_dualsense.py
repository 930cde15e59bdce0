"""Rumble and battery on a DualSense that is bound to the kernel's own driver."""

import pytest

from engine_plugin.testing import VirtualInput
from tests.kernel.conftest import reading, start, until
from tests.rigs.sony import DualSense
from tests.rigs.waiting import wait_for


@pytest.fixture
def dualsense():
    yield (device := DualSense().plug())
    device.unplug()


def test_it_is_one_pad_that_is_at_rest_before_its_first_report_and_tells_its_battery(dualsense):
    plugin = start()
    (pad,) = until(lambda: plugin.gamepads)
    assert (reading(pad), pad.battery, pad.serial) == ([], ("unknown", -1), dualsense.uniq)
    for capacity, cable, full, expected in (
        (42, False, False, ("on battery", 45)),
        (80, True, False, ("charging", 85)),
        (100, True, True, ("charged", 100)),
    ):
        dualsense.battery.capacity, dualsense.battery.cable_connected, dualsense.battery.full = capacity, cable, full
        dualsense.event(buttons={2: True}, hat_switch=2)
        until(lambda expected=expected: pad.battery == expected)
    assert reading(pad) == ["DPAD_RIGHT", "SOUTH"]
    assert len(plugin.gamepads) == 1 and not plugin.joysticks


def test_rumble_starts_mixes_fades_and_stops(dualsense):
    plugin, window = start(), VirtualInput()
    plugin.add_source(window)
    (pad,) = until(lambda: plugin.gamepads)
    assert all(pad.rumble(number / 2000, 0.1, 20) for number in range(1000))
    pad.rumble(1, 0, 3, fade=3)
    until(lambda: 140 < dualsense.motors[0] < 220 and dualsense.motors[1] == 25)
    until(lambda: dualsense.motors == (127, 25))
    pad.rumble(0, 0, 0), pad.rumble(1, 1, 1)
    wait_for(lambda: dualsense.motors == (255, 255)), wait_for(lambda: dualsense.motors == (0, 0))  # with no frames
    for stop in (
        lambda: pad.rumble(1, 1, 0),
        lambda: window.focus(False),
        plugin.close,
    ):
        window.focus(True)
        until(lambda: pad.rumble(1, 0.5, 20))
        until(lambda: dualsense.motors == (255, 128))
        stop()
        until(lambda: dualsense.motors == (0, 0))


def test_unplugging_mid_rumble_is_quiet(dualsense, caplog):
    plugin = start()
    (pad,) = until(lambda: plugin.gamepads)
    assert pad.rumble(1, 1, 20)
    dualsense.unplug()
    pad.rumble(1, 1, 20)
    until(lambda: not pad.connected)
    assert not pad.rumble(1, 1, 20) and pad.battery == ("unknown", -1) and not caplog.records
