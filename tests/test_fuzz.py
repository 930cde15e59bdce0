"""Each parser gives a result or its own error, whatever it is fed. FUZZ sets how many inputs each gets."""

import os
import random
import struct
from contextlib import suppress

import esper
import pytest

from engine_plugin import ActionMap, ControlsError, RecordingError, Replay, install
from engine_plugin.formats.mapping_rows import RowError, parse_row
from engine_plugin.formats.profile import Profile, ProfileError, load_profile, save_profile
from engine_plugin.sources.evdev import events
from engine_plugin.sources.mapping.mapper import Mapper
from engine_plugin.sources.mapping.wiring import gamepad_outputs
from engine_plugin.sources.remote.mqtt import parse_payload
from engine_plugin.sources.x11.decoder import BUTTON, KEY, MOVE, RAW, Decoder, ProtocolError
from engine_plugin.sources.x11.server_clock import ServerClock
from tests.test_controls_file import DEFAULTS, everything
from tests.test_mappings import BARE, LAYOUT
from tests.test_profiles import VERSION_1 as PROFILE
from tests.test_replay import VERSION_1 as RECORDING
from tests.test_replay import watch
from tests.test_stored_samples import SAMPLES

ROUNDS = int(os.environ.get("FUZZ", "600"))
PIECES = [
    *"[]{},.:=+-~#\"'\n 019",
    "null",
    "true",
    "1e999",
    "NaN",
    "[]",
    "{}",
    '""',
    "9" * 50,
    "\0",
    "é",
    "bind",
    "char.",
]
XINPUT = 131


def mutants(sample):
    rng = random.Random(0)
    sample = sample if isinstance(sample, bytes) else sample.encode()
    for _ in range(ROUNDS):
        data = bytearray(sample)
        for _ in range(rng.choice([1, 1, 2, 5])):
            at, other = rng.randrange(len(data) + 1), rng.randrange(len(sample))
            piece = rng.choice([rng.choice(PIECES).encode()] * 3 + [rng.randbytes(1), sample[other : other + 12], b""])
            data[at : at + rng.choice([0, 1, 1, len(piece), 8])] = piece
        yield bytes(data)


def both_ways(read, sample, error):
    """Run `read` on each mutant. A fair share must get through, and a fair share must be refused with `error`."""
    accepted = 0
    for data in mutants(sample):
        with suppress(error):
            read(data)
            accepted += 1
    assert ROUNDS * 0.02 < accepted < ROUNDS * 0.98


def xi_event(kind, time, x, detail=0, axes=2):
    body = struct.pack("=HHII20xiiHH", kind, 2, time, detail, x << 16, 0, 8, 2).ljust(112 + 8 * axes, b"\0")
    return struct.pack("=BBHI", 35, XINPUT, 0, (len(body) - 24) // 4) + body


def raw_motion(time, dx, device=4):
    return struct.pack("=BBHIHHI4xHH8xII4i", 35, XINPUT, 0, 6, 17, 2, time, device, 2, 1, 0, 99, 0, dx, 0)


X_STREAM = b"".join(
    [
        *(xi_event(6, number, number, axes=1 + number % 2) for number in range(5)),
        xi_event(4, 5, 4, detail=1),
        struct.pack("=BBHI20xH2x", 2, 38, 0, 6, 1),
        *(raw_motion(7, dx) for dx in (1, -3)),
    ]
)


def test_x_bytes_decode_alike_wherever_they_are_split():
    whole = [(MOVE, 4, 4, 0, 0), (BUTTON, 5, 4, 0, 0, 1, True), (KEY, 6, 38, 1, True), (RAW, 7, -2, 0, None)]
    assert Decoder(XINPUT).decode(X_STREAM) == whole
    for cut in range(len(X_STREAM)):
        decoder = Decoder(XINPUT)
        records = decoder.decode(X_STREAM[:cut]) + decoder.decode(X_STREAM[cut:])
        assert [each for each in records if each[0] != RAW][-3:] == whole[:3]
        assert sum(each[2] for each in records if each[0] == RAW) == -2


def test_motion_is_merged_less_after_a_hitch_and_never_for_a_tablet():
    decoder = Decoder(XINPUT)
    decoder.absolute_devices = {4}
    assert [each[0] for each in decoder.decode(X_STREAM, merge_bytes=200)] == [MOVE] * 3 + [BUTTON, KEY, RAW, RAW]


def test_damaged_x_bytes():
    decoded = 0
    for data in mutants(X_STREAM):
        with suppress(ProtocolError):
            decoded += len(Decoder(XINPUT, 85).decode(data))
    assert decoded


@pytest.mark.parametrize("offset", [0, 123_456_789, -(10**9)])
def test_server_time_converts_across_its_wrap_on_any_clock(offset):
    clock, wrap = ServerClock(), 2**32
    converted = [
        clock.convert((wrap + step + offset) % wrap, (wrap + step + late) / 1000) for step, late in ((-5, 0), (5, 30))
    ]
    assert converted[1] - converted[0] == pytest.approx(0.01, abs=0.0021)


def test_evdev_bytes_split_or_damaged():
    key = events.event_id(1, 304)
    rows = [(1, 304, 1), (0, 3, 0), (1, 305, 1), (0, 0, 0), (1, 304, 0), (0, 0, 0)]
    data = b"".join(struct.pack("llHHi", 2, 500_000, *row) for row in rows)
    assert events.every_event(data) == ([(2.5, key, 1), (2.5, key, 0)], True)
    assert events.last_values(data, 3)[1][key] == 0
    for piece in [*(data[:cut] for cut in range(len(data))), *mutants(data)]:
        assert (
            max(len(events.every_event(piece)[0]), len(events.last_values(piece, 3)[1]))
            <= len(piece) // events.RECORD_BYTES
        )


def test_damaged_mapping_rows():
    def read(data):
        row = parse_row(data.decode(errors="replace"), {})
        mapper = Mapper(gamepad_outputs(row, LAYOUT, Profile()) if row else [])
        mapper.report(0, mapper.outputs, lambda *_: None)
        assert all(output.last is not None for output in mapper.outputs)

    both_ways(
        read, f"{BARE},Pad,a:b0,-leftx:h0.8,lefty:a1~,lefttrigger:+a0,crc:12ab,hint:!X:=0,platform:Linux,", RowError
    )


def test_damaged_controls_load_and_save_or_raise_our_error(tmp_path):
    defaults, path = tmp_path / "defaults.toml", tmp_path / "mutant.toml"
    defaults.write_text(DEFAULTS)

    def read(data):
        path.write_bytes(data)
        ActionMap.load(path)

    def read_as_overrides(data):
        path.write_bytes(data)
        controls = ActionMap.load(defaults, overrides=path)
        controls.rebind("jump", "key.j")
        try:
            controls.save(path)
            assert everything(ActionMap.load(defaults, overrides=path)) == everything(controls), data
        except ControlsError as error:
            pytest.fail(f"{data} loaded, and then: {error}")

    both_ways(read, DEFAULTS, ControlsError)
    both_ways(read_as_overrides, DEFAULTS + 'extra.x = 1\n[more.charge]\nbind = "key.ctrl + char.+"\n', ControlsError)


def test_damaged_profiles(tmp_path):
    def read(data):
        (path := tmp_path / "mutant.toml").write_bytes(data)
        profile = load_profile(path)
        save_profile(path, profile)
        assert load_profile(path) == profile

    both_ways(read, PROFILE, ProfileError)


@pytest.mark.parametrize("version", [1, 2])
def test_damaged_recordings(tmp_path, version):
    def read(data):
        (tmp_path / "mutant").write_bytes(data)
        esper.switch_world(str(len(esper.list_worlds())))
        with install(sources=[replay := Replay(tmp_path / "mutant")]) as plugin:
            watch(plugin)
            for _ in range(7):
                esper.process()
            assert replay.finished
        if replay.error:
            raise replay.error

    mid_game = b"".join((SAMPLES / "v2-begun-mid-game.rec").read_bytes().splitlines(keepends=True)[:5])
    both_ways(read, RECORDING if version == 1 else mid_game, RecordingError)


def test_damaged_mqtt_payloads():
    results = [parse_payload(data) for data in mutants('{"type": "demo", "input": "LEFT_P"}')]
    assert None in results and ("LEFT_P", False) in results
