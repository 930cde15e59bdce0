"""What a controller with no row is taken for, and what becomes of a shipped row that is wrong."""

import pytest

from engine_plugin.formats.mapping_database import imported_path
from engine_plugin.formats.mapping_rows import row_of
from engine_plugin.formats.profile import Profile, profile_path, save_profile
from engine_plugin.sources.evdev.choose_mapping import Mappings
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.layout import Layout
from engine_plugin.sources.mapping.mapper import AxisRange

MIDDLE, LOW, HIGH, WIDE = AxisRange(128, 0, 255), AxisRange(0, 0, 255), AxisRange(255, 0, 255), AxisRange(500, 0, 1023)
HAT = dict.fromkeys((16, 17), AxisRange(0, -1, 1))
XBOX_KEYS = (304, 305, 307, 308, 310, 311, 314, 315, 316, 317, 318)
XBOX_AXES = dict.fromkeys((0, 1, 3, 4), MIDDLE) | {2: LOW, 5: LOW} | HAT


def generic(buttons):
    return [*range(304, 320), *range(704, 744)][:buttons]


def node_of(keys, axes, name="Thing", vendor=0x1D6B, product=0x7E57, version=1):
    return Description(name.encode(), 3, vendor, product, version, frozenset(keys), frozenset(axes))


def row_for(keys, axes, **ids):
    return Mappings().choose(node_of(keys, axes, **ids), Layout(keys, axes), in_pandora=False).row


JOYSTICKS = {
    "a radio with sliders": (generic(24), dict.fromkeys(range(8), WIDE)),
    "a radio with six channels": (generic(8), dict.fromkeys(range(6), MIDDLE)),
    "a wheel that is finer than its pedals": (generic(13), {0: WIDE, 1: HIGH, 2: HIGH} | HAT),
    "a wheel whose pedals rest at an end": (generic(13), {0: MIDDLE, 1: HIGH, 2: HIGH, 5: HIGH} | HAT),
    "a wheel with one stick axis": (XBOX_KEYS, {0: WIDE, 2: LOW, 5: LOW} | HAT),
    "pedals": (generic(4), dict.fromkeys(range(3), LOW)),
    "a radio with its throttle down": (generic(8), dict.fromkeys((0, 1, 3), MIDDLE) | {2: LOW}),
    "two pedals": (generic(1), dict.fromkeys((0, 1), LOW)),
    "a button box with a hat": (generic(20), HAT),
    "a button box": (generic(12), {}),
    "a button box with unused axes": (generic(32), dict.fromkeys((0, 1), MIDDLE) | HAT),
}
GAMEPADS = {
    "a driver's pad": (XBOX_KEYS, XBOX_AXES),
    "a generic pad with a stick held over": (generic(13), {0: HIGH, 1: HIGH, 2: MIDDLE, 5: MIDDLE} | HAT),
    "a generic pad with paddles": (generic(24), dict.fromkeys((0, 1, 2, 5), MIDDLE) | {9: LOW, 10: LOW} | HAT),
    "a retro pad": (generic(10), dict.fromkeys((0, 1), MIDDLE)),
    "an arcade stick": (generic(13), HAT),
}


@pytest.mark.parametrize("name", [*JOYSTICKS, *GAMEPADS])
def test_it_is_a_gamepad_only_if_it_is_shaped_like_one_unless_its_profile_says(name):
    keys, axes = (JOYSTICKS | GAMEPADS)[name]
    assert bool(row_for(keys, axes)) == (name in GAMEPADS)
    for kind in ("gamepad", " Joystick"):
        save_profile(profile_path(node_of(keys, axes).guid), Profile(kind=kind))
        assert bool(row_for(keys, axes)) == (kind == "gamepad")
        profile_path(node_of(keys, axes).guid).unlink()


def test_a_name_can_give_a_wheel_away_and_a_profile_can_make_a_pad_of_anything():
    assert row_for(XBOX_KEYS, XBOX_AXES, name="Ferrari 458 Racing Wheel") is None
    save_profile(profile_path(node_of((), ()).guid), Profile(kind="gamepad"))
    assert row_of({"a": "b0"}).rules[0] in row_for(range(288, 296), HAT).rules


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("dpup:h0.1,dpdown:h0.7,dpleft:h0.8,dpright:h0.2", "dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2"),
        ("dpdown:h0.7", "dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2"),
        ("dpup:b9,dpdown:b10,dpleft:b9,dpright:b10", "dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2"),
        ("dpup:b13,dpdown:b14,dpleft:b11,dpright:b12", "dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2"),
        ("dpup:a4,dpdown:a0,dpleft:a1,dpright:a2", "dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2"),
        ("rightx:a4,righty:a4", "rightx:a3,righty:a4"),
        ("leftx:a0,lefty:a1,leftstick:a0", "leftx:a0,lefty:a1,leftstick:b9"),
        ("start:b7,guide:b7", "start:b7,guide:b8"),
        ("rightx:a3,righty:a4,lefttrigger:a3", "rightx:a3,righty:a4,lefttrigger:a2"),
        ("lefttrigger:+a2,righttrigger:-a2", "lefttrigger:+a2,righttrigger:-a2"),
    ],
)
def test_the_wrong_part_of_a_shipped_row_gives_way_and_the_rest_stays(wrong, right, monkeypatch):
    def rules(text):
        return set(row_of(dict(each.split(":") for each in f"a:b1,b:b0,{text}".split(","))).rules)

    row = f"{node_of((), ()).guid},Pad,a:b1,b:b0,{wrong},platform:Linux,"
    imported_path().parent.mkdir(parents=True)
    imported_path().write_text(row)
    assert set(row_for(XBOX_KEYS, XBOX_AXES).rules) == rules(right)
    monkeypatch.setenv("SDL_GAMECONTROLLERCONFIG", row)  # the user's own is obeyed
    assert set(row_for(XBOX_KEYS, XBOX_AXES).rules) == rules(wrong)


def test_pyglets_row_for_a_powera_pad_has_a_dpad():
    rules = row_for(XBOX_KEYS, XBOX_AXES, vendor=0x24C6, product=0x543A, version=0x101).rules
    assert sorted(rule.mask for rule in rules if rule.kind == "h") == [1, 2, 4, 8]


@pytest.mark.parametrize(
    ("codes", "order"), [(range(704, 708), "left right up down"), (range(544, 548), "up down left right")]
)
def test_the_wireless_360_pads_dpad_reads_right_with_its_old_codes_and_its_new(codes, order):
    rules = row_for((*XBOX_KEYS, *codes), XBOX_AXES, vendor=0x45E, product=0x2A1, version=0x100).rules
    dpad = {rule.target: rule.number for rule in rules if rule.target.startswith("dp")}
    assert dpad == {f"dp{way}": number for number, way in enumerate(order.split(), start=11)}
