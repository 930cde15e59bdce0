"""The commands that read pads, as real processes."""

import json
import subprocess
import sys
import time
from pathlib import Path

import esper
import pytest

from engine_plugin import PadButton
from engine_plugin.formats.profile import load_profile, profile_path
from tests.kernel.conftest import reading, start
from tests.rigs.pads import EV_ABS, axis, plain_pad
from tests.rigs.sdl import Sdl

COMMAND = Path(sys.executable).with_name("esper-input")
UNKNOWN = plain_pad(
    name="Odd, pad",
    keys=list(range(288, 296)),
    abs={0: axis(0, 1000, 560), 1: axis(0, 1000), 2: axis(0, 255, 255), 16: axis(-1, 1), 17: axis(-1, 1)},
)


class Conversation:
    def __init__(self, *arguments):
        self.process = subprocess.Popen([COMMAND, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def expect(self, text):
        for line in self.process.stdout:
            if text in line:
                return line.strip()
        pytest.fail(f"it ended without saying {text!r}")

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)


def test_map_and_calibrate_make_an_unknown_pad_read_right_here_and_in_sdl(plug, monkeypatch):
    device = plug(UNKNOWN)

    def push(code, *ends):
        for end in (*ends, "rest"):
            device.move(code, end)
            time.sleep(0.3)

    talk = Conversation("map")
    talk.expect("press any button")
    device.tap(288)
    script = [
        ("bottom face", lambda: device.tap(290)),
        ("right face", lambda: device.tap(295)),
        ("left face", lambda: talk.type("r")),
        ("right face", lambda: device.tap(289)),
        ("left face", lambda: device.tap(289)),
        ("already b", lambda: device.tap(290)),
        *((f"[{number}/", lambda: talk.type("")) for number in range(4, 8)),
        ("up on the d-pad", lambda: push(17, "min")),
        *((f"[{number}/", lambda: talk.type("")) for number in range(9, 14)),
        ("left trigger", lambda: push(2, "min")),
        *((f"[{number}/", lambda: talk.type("")) for number in range(15, 18)),
        ("left stick right", lambda: push(0, "max")),
        ("left stick down", lambda: push(1, "min")),
        ("right stick right", lambda: device.tap(292)),
        ("opposite", lambda: device.tap(293)),
        ("right stick down", lambda: talk.type("")),
    ]
    for prompt, act in script:
        talk.expect(prompt)
        act()
    row = talk.expect("platform:Linux")
    assert row.endswith(
        ",Odd  pad,+rightx:b4,-rightx:b5,a:b2,b:b1,dpup:h0.1,lefttrigger:a2~,leftx:a0,lefty:a1~,platform:Linux,"
    )
    assert talk.process.wait(60) == 0

    talk = Conversation("calibrate")
    talk.expect("press any button")
    device.tap(288)
    talk.expect("roll each stick")
    push(0, 100, 900)
    push(2, 55)
    talk.type("")
    assert talk.process.wait(60) == 0

    (pad,) = start().gamepads
    assert load_profile(profile_path(pad.guid)).calibration == {"axis_0": (100, 560, 900), "axis_2": (55, 155, 255)}
    assert pad.raw("axis.left_stick") == (0, 0) and reading(pad) == []
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", row)
    with Sdl(monkeypatch) as sdl:
        sdl.reading()
        device.send((EV_ABS, 0, 900), (EV_ABS, 2, 55))
        device.key(290, 1)
        esper.process()
        assert (pad.left_stick.x, pad.left_trigger, pad.held(PadButton.SOUTH)) == (1, 1, True)
        assert sdl.reading()[:2] == [True, False]


def test_devices_doctor_and_monitor(plug):
    def run(*arguments):
        return subprocess.run([COMMAND, *arguments], capture_output=True, text=True)

    pad, sensor = plug(), plug(plain_pad(name="Tilt", product=1, keys=[], props=[6]))
    listed = json.loads(run("devices", "--json").stdout)
    assert [(each["nodes"], each["kind"], each["mapping"]) for each in listed["devices"]] == [
        ([pad.node], "gamepad", "the kernel's convention")
    ]
    assert {"node": sensor.node, "name": "Tilt", "reason": "not a controller (sensor)"} in listed["skipped"]
    assert "(Test pad) can be read" in run("doctor").stdout
    talk = Conversation("monitor", "--terminal", "--seconds", "60")
    talk.expect("Test pad: 0 reports/s, no battery")
    pad.key(315, 1)
    for number in range(1, 40):
        pad.move(0, number * 800)
        time.sleep(0.01)
    talk.expect("no rumble")
    assert "Start" in talk.expect("left +0.94")
    talk.process.kill()
