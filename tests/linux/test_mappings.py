"""SDL's rows: which one a pad gets, and what it means."""

import pytest
from evdev import ecodes

from engine_plugin import PadAxis, PadButton
from engine_plugin.formats.mapping_database import Database, imported_path, load_databases, numbered_rows
from engine_plugin.formats.mapping_rows import parse_row
from engine_plugin.formats.profile import Profile, profile_path, save_profile
from engine_plugin.sources.evdev import codes
from engine_plugin.sources.evdev.choose_mapping import Mappings
from engine_plugin.sources.evdev.classify import classify, why_hidden
from engine_plugin.sources.evdev.codes import EV_ABS, EV_KEY
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.mapping.mapper import AxisRange, Mapper, event_id
from engine_plugin.sources.mapping.wiring import gamepad_outputs
from tests.conftest import shared

PAD = Description(b"Microsoft X-Box 360 pad", 3, 0x045E, 0x028E, 0x114, frozenset(range(304, 308)))
BARE = "030000005e0400008e02000014010000"
LAYOUT = Layout(PAD.keys, {0: AxisRange(0, -100, 100), 1: AxisRange(0, -100, 100), 16: AxisRange(0, -1, 1)})
UNREPORTED = (PadAxis.LEFT_TRIGGER, PadButton.DPAD_UP, PadAxis.LEFT_STICK)


def read(bindings, **raw):
    """What a row reads, given such as `b0=1`, `a1=-50` or `h=1`."""
    events = {"b0": (EV_KEY, 304), "b1": (EV_KEY, 305), "a0": (EV_ABS, 0), "a1": (EV_ABS, 1), "h": (EV_ABS, 16)}
    mapper = Mapper(gamepad_outputs(parse_row(f"{BARE},Pad,{bindings}", {}), LAYOUT, Profile()))
    mapper.raw |= {event_id(*events[name]): value for name, value in raw.items()}
    mapper.report(0, mapper.outputs, lambda *_: None)
    return {output.control: output.last for output in mapper.outputs}


@pytest.mark.parametrize(
    ("bindings", "raw", "expected"),
    [
        ("leftx:a0,lefty:a1", {"a0": 50, "a1": 500}, {PadAxis.LEFT_STICK: (0.5, -1)}),
        ("rightx:a0~", {"a0": 50}, {PadAxis.RIGHT_STICK: (-0.5, 0)}),
        ("-leftx:b0,+leftx:b1,+lefty:h0.2", {"b0": 1, "b1": 1, "h": 1}, {PadAxis.LEFT_STICK: (-1, -1)}),
        ("lefttrigger:a0", {"a0": 50}, {PadAxis.LEFT_TRIGGER: 0.75}),
        ("lefttrigger:+a0,righttrigger:-a0", {"a0": -25}, {PadAxis.LEFT_TRIGGER: 0, PadAxis.RIGHT_TRIGGER: 0.25}),
        ("lefttrigger:b0", {"b0": 1}, {PadAxis.LEFT_TRIGGER: 1}),
        ("dpup:-a0,dpdown:+a0", {"a0": -50}, {PadButton.DPAD_UP: 1, PadButton.DPAD_DOWN: 0}),
        ("dpleft:h0.8,dpright:h0.2", {"h": -1}, {PadButton.DPAD_LEFT: 1, PadButton.DPAD_RIGHT: 0}),
        ("a:b0,a:b1,guide:,x:b99,future:z1,type:ps4", {"b1": 1}, {PadButton.SOUTH: 1}),
        ("CO.,LTD.,a:b0", {"b0": 1}, {PadButton.SOUTH: 1}),
        ("x:q9,a:b0,stray,crc:zz,b:b1x", {"b0": 1, "b1": 1}, {PadButton.SOUTH: 1, PadButton.EAST: 1}),
        ("lefttrigger:a0~,dpup:-a1,leftx:a1", {}, dict(zip(UNREPORTED, (0, 0, (0, 0)), strict=True))),
        ("a:b0,hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1", {"b0": 1}, {PadButton.EAST: 1}),
        ("a:b0,hint:!SDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1", {"b0": 1}, {PadButton.SOUTH: 1}),
    ],
)
def test_a_row_means_what_it_means_in_sdl(bindings, raw, expected):
    assert read(bindings, **raw) == expected


def test_the_best_match_goes_by_version_then_crc_then_order(caplog):
    other_version = BARE[:24] + "99010000"
    rows = [
        f"{other_version},earliest of another version,a:b0",
        f"{BARE[:24]}98010000,later of another version,a:b0",
        f"{other_version},another version with the crc,a:b0,crc:b881",
        f"{BARE},replaced,a:b0",
        f"{BARE},same version,a:b0",
        f"{PAD.guid},same version with the crc,a:b0",
        f"{BARE},another crc,a:b0,crc:1234",
        f"05{BARE[2:]},another bus,a:b0",
        f"{BARE},switched off,a:b0,hint:SOMETHING:=0",
        f"{BARE},broken,a:q0",
        "nonsense",
    ]
    found = Database("mine", "\n".join(rows), {}, in_file=False).rows_for(PAD.guid)
    assert [row.name for row in found] == [rows[index].split(",")[1] for index in (5, 4, 2, 0, 1)]
    assert "mine: line 10 is skipped: 'a:q0'" in caplog.text and "mine: line 11" in caplog.text


@pytest.mark.parametrize(
    ("typed", "guid"),
    [("030000005e0400008e02000014010", BARE), ("5e048e02000000000000504944564944", BARE[:24] + "0" * 8)],
)
def test_a_short_or_an_old_guid_reads_as_in_sdl(typed, guid, caplog):
    (row,) = Database("mine", f"{typed},Maker,Ltd. Pad,a:b0,b:q1", {}, in_file=False).rows_for(PAD.guid)
    assert (row.guid, row.name) == (guid, "Maker,Ltd. Pad") and "line 1 is used in part: 'b:q1'" in caplog.text


def test_the_first_place_with_a_match_wins(monkeypatch, tmp_path):
    def row(name):
        return f"{BARE},{name},a:b0,platform:Linux,"

    def chosen():
        return Mappings().choose(PAD, LAYOUT, in_pandora=False)

    assert chosen().origin == "pyglet's database"
    imported_path().parent.mkdir(parents=True)
    imported_path().write_bytes(f"{row('imported')}\r\n{BARE},windows,a:b0,platform:Windows,\r\n".encode("utf-8-sig"))
    assert chosen().row.name == "imported"
    (tmp_path / "db.txt").write_text(row("file"))
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG_FILE", str(tmp_path / "db.txt"))
    assert chosen().row.name == "file"
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", f"{BARE},variable,a:b0")
    assert chosen().row.name == "variable"
    save_profile(profile_path(PAD.guid), Profile(mapping=row("profile")))
    assert chosen().row.name == "profile"


def test_all_of_pyglets_rows_load(caplog):
    database = load_databases({})[-1]
    lines = [line for lines in database._lines.values() for _, line in lines]
    assert len(lines) > 290 and all(parse_row(line, {}) for line in lines) and not caplog.records


def test_all_linux_rows_of_the_community_database_parse():
    text = shared("gamecontrollerdb/gamecontrollerdb.txt").read_text()
    assert sum(bool(parse_row(line, {})) for _, line in numbered_rows(text, in_file=True)) == text.count(
        "platform:Linux"
    )


@pytest.mark.parametrize(
    ("kind", "description"),
    [
        ("sensor", {"axes": {0, 1, 2}, "bus": 24}),
        ("controller", {"axes": {0, 1, 2}, "bus": 3}),
        ("sensor", {"axes": {0, 1, 2}, "bus": 5, "raw_name": b"Nintendo Switch Pro Controller IMU"}),
        ("controller", {"keys": {288, 289, 290}}),
        ("controller", {"keys": set(range(288, 331)), "axes": {0, 1}}),
        ("controller", {"keys": {256, 257}, "axes": set(range(6))}),
        ("touchpad", {"keys": {256, 257, 304, 331}, "axes": {0, 1, 8}}),
        ("touchpad", {"keys": {330}, "axes": {0, 1}, "properties": {1}}),
        ("mouse", {"keys": {272, 273}, "axes": {0, 1}}),
        ("mouse", {"keys": set(range(272, 292)), "relative": {0, 1}}),
        ("keyboard", {"keys": {*range(1, 120), 704}, "axes": {0, 1}}),
        ("other", {"keys": {116, 704, 705}, "axes": {16, 17, 40}, "raw_name": b"Some Keyboard System Control"}),
    ],
)
def test_kinds_of_node(kind, description):
    assert classify(Description(**{"raw_name": b"Thing", **description})) == kind


def test_steams_lists(tmp_path):
    (tmp_path / "list").write_text("0x1111/0x2222,\n0X045E/0x028e\n")
    ignore = "SDL_GAMECONTROLLER_IGNORE_DEVICES"
    assert why_hidden(PAD, {ignore: f"@{tmp_path / 'list'}"})
    assert why_hidden(PAD, {ignore + "_EXCEPT": "0x1/0x2"})
    assert not why_hidden(PAD, {ignore: "0x045e/0x028e", ignore + "_EXCEPT": "0x045e/0x028e"})


def test_the_kernels_codes_are_as_python_evdev_has_them():
    ours = {name: code for name, code in vars(codes).items() if isinstance(code, int) and name in ecodes.ecodes}
    assert len(ours) > 60 and ours == {name: ecodes.ecodes[name] for name in ours}
    assert range(ecodes.BTN_TRIGGER_HAPPY1, ecodes.BTN_TRIGGER_HAPPY40 + 1) == codes.BTN_TRIGGER_HAPPY
