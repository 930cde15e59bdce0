"""X's and the kernel's bytes, and mapping rows, give a result or our own error however they are damaged."""

import struct
from contextlib import suppress

import pytest

from engine_plugin.formats.mapping_rows import RowError, parse_row
from engine_plugin.formats.profile import Profile
from engine_plugin.sources.evdev import events
from engine_plugin.sources.mapping.mapper import Mapper
from engine_plugin.sources.mapping.wiring import gamepad_outputs
from engine_plugin.sources.x11.decoder import BUTTON, KEY, MOVE, RAW, Decoder, ProtocolError, ServerClock
from tests.linux.test_mappings import BARE, LAYOUT
from tests.rigs.mutants import both_ways, mutants

XINPUT = 131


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
