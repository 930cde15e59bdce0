"""What needs Linux, and no device."""

import pytest

from engine_plugin import Battery, Device, Key
from engine_plugin.formats.profile import profile_path
from engine_plugin.sources.evdev import EvdevSource
from engine_plugin.sources.evdev.batteries import read_battery
from engine_plugin.sources.evdev.description import Description, access_advice
from engine_plugin.sources.evdev.events import Debouncer
from engine_plugin.sources.evdev.outputs import Lights
from tests.rigs.waiting import wait_for
from tests.test_commands import run


def test_debounce_passes_the_first_edge_at_once_and_then_settles():
    debouncer = Debouncer(0.01)
    assert [debouncer.admits(time, 7, value) for time, value in ((0, 1), (0.001, 0), (0.002, 1))] == [
        True,
        False,
        False,
    ]
    assert debouncer.settled(0.02) == []
    assert [debouncer.admits(time, 7, value) for time, value in ((1, 0), (1.005, 1))] == [True, False]
    assert debouncer.settled(1.009) == [] and debouncer.settled(1.05) == [(1.01, 7, 1)]


def test_with_no_devices_every_call_still_answers():
    source, stranger = EvdevSource(), Device("stranger")
    for _ in ("open", "closed"):
        source.poll()
        assert (source.power(stranger), source.rumble(stranger, 1, 1, 1)) == (Battery(), False)
        assert len(source.drain(0)) == 0 and stranger not in source.devices()
        source.close()
    assert not source.available


def test_doctor_passes_on_a_good_display_and_gives_each_fix(xserver, monkeypatch, tmp_path):
    monkeypatch.setattr("engine_plugin.sources.evdev.finder.DEV_INPUT", str(tmp_path))  # whatever is plugged in here
    code, output = run("doctor")
    assert code == 0 and "has XKB and XInput 2.2" in output and "PROBLEM" not in output
    profile_path("03").parent.mkdir(parents=True)
    profile_path("03").write_text("version = 9")
    code, output = run("doctor", DISPLAY="", WAYLAND_DISPLAY="wayland-0")
    assert code == 1 and "Fix: turn on XWayland" in output and "03.toml: version 9" in output


def test_the_advice_grants_one_model_and_never_a_keyboard_or_a_group():
    advice = access_advice(Description(b"Pad", vendor=0x54C, product=0xCE6))
    assert (
        '=="054c"' in advice and '=="0ce6"' in advice and 'KEYBOARD}!="1"' in advice and "group" not in advice.lower()
    )


def test_a_full_disk_stops_the_recording_and_not_the_game(game, caplog):
    game.plugin.record("/dev/full")
    game.v.tap(Key.A)
    game.frame()
    assert game.keyboard.pressed(Key.A) and ["No space" in each.getMessage() for each in caplog.records] == [True]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"status": "Discharging", "capacity_level": "Low"}, ("on battery", 20)),
        ({"status": "Charging", "capacity": "42", "capacity_level": "Normal"}, ("charging", 42)),
        ({"status": "Not charging", "capacity": "0"}, ("unknown", -1)),
        ({"status": "Not charging", "capacity": "100"}, ("charged", 100)),
        ({"status": "Unknown", "capacity": "100"}, ("unknown", -1)),
    ],
)
def test_a_batterys_files(tmp_path, files, expected):
    (supply := tmp_path / "device" / "power_supply" / "one").mkdir(parents=True)
    for name, text in files.items():
        (supply / name).write_text(text + "\n")
    assert read_battery(Description(b"Pad", sysfs=str(tmp_path))) == expected


def test_a_switch_pads_lamps_show_the_player_and_leave_its_home_ring_alone(tmp_path):
    names = [f"0005:057E:2009.0003:{'blue' if number == 5 else 'green'}:player-{number}" for number in range(1, 6)]
    files = [tmp_path / "device" / "leds" / name / "brightness" for name in names]
    for file in files:
        file.parent.mkdir(parents=True)
        file.write_text("9")
    lights = Lights(Description(b"Pad", sysfs=str(tmp_path)), pytest.fail)
    assert lights.set_player(3) and not lights.set_player(9) and not lights.set_colour((1, 2, 3))
    wait_for(lambda: [file.read_text().strip() for file in files] == [*"11109"])
    lights.close()
    assert [file.read_text().strip() for file in files] == [*"99999"]


@pytest.mark.parametrize("ids", [(3, 0, 0), (0x19, 1, 1), (6, 0x1234, 0x5678)])
def test_a_pad_whose_ids_others_share_is_granted_by_its_name_which_stays_text(ids):
    advice = access_advice(Description('Pad "é", RUN+="x|*\n'.encode(), *ids))
    assert 'ATTRS{name}=="Pad ????, RUN+??x???"' in advice and 'MOUSE}!="1"' in advice
