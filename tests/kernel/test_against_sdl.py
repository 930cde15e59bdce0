"""Pads built from a random sample of the database's rows read as they do in SDL."""

import os
import random
import struct

import esper
import pytest

from engine_plugin import PadAxis
from engine_plugin.formats.mapping_database import numbered_rows
from engine_plugin.formats.mapping_rows import parse_row
from tests.conftest import shared
from tests.kernel.conftest import RECORDED, start
from tests.rigs.pads import axis, plain_pad
from tests.rigs.sdl import Sdl

SAMPLE = int(os.environ.get("ROWS", "20"))


def device_for(row):
    bus, _, vendor, _, product, _, version, _ = struct.unpack("<8H", bytes.fromhex(row.guid))
    count = {kind: max((rule.number + 1 for rule in row.rules if rule.kind == kind), default=0) for kind in "abh"}
    axes = {code: axis(-1000, 1000, 0) for code in [*range(16), *range(24, 40)][: max(2, count["a"])]}
    for rule in row.rules:
        if rule.kind == "a" and not rule.half and not rule.target.endswith(("x", "y")):
            list(axes.values())[rule.number]["rest"] = 1000 if rule.inverted else -1000
    axes |= {16 + code: axis(-1, 1) for code in range(2 * count["h"])}
    keys = [*range(288, 320), *range(704, 744)][: max(1, count["b"])]
    return plain_pad(bustype=bus, vendor=vendor, product=product, version=version, keys=keys, abs=axes)


def test_a_sample_of_rows_reads_as_in_sdl(plug, monkeypatch):
    database = shared("gamecontrollerdb/gamecontrollerdb.txt")
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG_FILE", str(database))
    monkeypatch.setenv("SDL_GAMECONTROLLER_ALLOW_STEAM_VIRTUAL_GAMEPAD", "1")
    rows = [parse_row(line, {}) for _, line in numbered_rows(database.read_text(), in_file=True)]
    rows = [
        row for row in rows if not row.crc and row.guid[12:16] == "0000" != row.guid[8:12] and row.guid[28:] == "0000"
    ]
    differences = []
    for row in random.Random(7).sample(rows, min(SAMPLE, len(rows))):
        description = device_for(row)
        device = plug(description)
        with start() as plugin, Sdl(monkeypatch) as sdl:
            if sdl.controller is None:  # it is on SDL's list of devices to ignore
                differences.append((row.name, "SDL does not open it"))
            else:
                (pad,) = plugin.gamepads
                assert pad.guid == sdl.guid
                differences += [(row.name, *each) for each in compare(device, description, pad, sdl)][:1]
        device.unplug()
    assert differences == []


def compare(device, description, pad, sdl):
    stimuli = [(device.key, code, 1, 0) for code in description["keys"]]
    for code, each in device.axes.items():
        device.move(code, "max" if each["rest"] < 0 else "min")  # SDL reads a trigger as 0 until it has moved
        device.move(code, "rest")
        stimuli += [
            (device.move, code, end, "rest") for end in ("min", "max", *([-300, 700] if each["max"] > 1 else []))
        ]
    for act, code, on, off in stimuli:
        act(code, on)
        esper.process()
        sticks = [value for stick in (PadAxis.LEFT_STICK, PadAxis.RIGHT_STICK) for value in pad.raw(stick)]
        ours = [*map(pad.held, RECORDED), *sticks, pad.left_trigger, pad.right_trigger]
        if ours != pytest.approx(theirs := sdl.reading(), abs=0.01):
            yield code, on, ours, theirs
        act(code, off)
        sdl.reading()
