"""Every host gives the same readings."""

import json
import subprocess
import sys

import pytest

from tests.conftest import ROOT


def taps(*controls):
    return sorted(f"{control} {edge}" for control in controls for edge in ("pressed", "released"))


EXPECTED = {
    "keys": [
        taps("key.w", "key.backspace", "key.enter", "key.left_shift", "key.period", "descend"),
        "w\b\n>",
        [0, 0],
        [0, 0],
    ],
    "pointer": [
        taps("mouse.left", "mouse.middle", "mouse.right", "mouse.back", "mouse.forward"),
        "",
        [1, 2],
        [20, -10],
    ],
    "position": [120, 60, True],
    "hold": [["key.left_ctrl pressed"], "", [0, 0], [0, 0]],
    "away": [["key.left_ctrl cancelled"], "", [0, 0], [0, 0]],
    "found held": True,
    "locked": [[], "", [0, 0], [60, 0]],
    "end": [True, "W"],
    "events": [
        *(["app_started"], ["window_opened"], ["window_resized", 500, 320], ["app_paused"], ["app_resumed"]),
        *(["window_closed"], ["app_destroyed"]),
    ],
}


def readings(host):
    command = [sys.executable, "-m", "tests.rigs.host_scenario", host]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0 and "input source" not in result.stderr, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


@pytest.mark.parametrize("host", ["pyglet", "arcade", "pygame", "pygame's Window", "tcod"])
def test_one_scenario_reads_the_same_under_each_host(hands, host):
    assert readings(host) == EXPECTED


def test_pyglets_own_events_read_the_same_but_cannot_tell_what_is_already_down(hands):
    first_locked_motion_lost = {"locked": [[], "", [0, 0], [30, 0]]}  # pyglet reports it with no delta
    assert readings("pyglet's own events") == EXPECTED | {"found held": False} | first_locked_motion_lost


@pytest.mark.parametrize("host", ["pyglet", "pygame", "tcod"])
def test_positions_labels_and_text_in_french(hands, layout, host):
    layout("fr")
    found = readings(host)
    assert "key.w pressed" in found["keys"][0] and found["keys"][1][0] == "z" and found["end"] == [True, "Z"]
