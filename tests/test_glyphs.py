"""Pictures of controls."""

import subprocess
import sys
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from engine_plugin import ControlsError, Fact, Key, Kind, MouseButton, PadButton, glyph
from engine_plugin.components.devices.device import KEYBOARD

FAMILIES = ("", "xbox", "playstation", "nintendo", "steam")
PARTS = ("", "_x", "_y", "_up", "_down", "_left", "_right")
PAD = [*PadButton, "pad.dpad", "pad.gyro", "pad.gyro_x", "pad.gyro_y"]
PAD += [f"pad.{side}_stick{part}" for side in ("left", "right") for part in PARTS]
DESK = [*Key, *MouseButton, "mouse.position", "wasd", "arrows", "vi", "numpad", "key.shift", "key.ctrl + key.s"]
DESK += [f"mouse.motion{part}" for part in PARTS[:3]] + [f"mouse.wheel{part}" for part in ("", *PARTS[3:])]


def on(grey, picture):
    return Image.alpha_composite(Image.new("RGBA", picture.size, (grey, grey, grey, 255)), picture).convert("L")


@pytest.mark.parametrize(("family", "controls"), [*((family, PAD) for family in FAMILIES), ("", DESK)])
@pytest.mark.parametrize("height", [16, 128])
def test_each_control_shows_on_light_and_on_dark_and_looks_like_no_other(family, controls, height):
    pictures = {control: glyph(control, family, height) for control in controls}
    assert {(picture.mode, picture.height) for picture in pictures.values()} == {("RGBA", height)}
    for grey in (0, 255):
        flat = {control: on(grey, picture) for control, picture in pictures.items()}
        assert [name for name, image in flat.items() if ImageStat.Stat(image).stddev[0] < 40] == []
        pairs = (pair for pair in combinations(controls, 2) if flat[pair[0]].size == flat[pair[1]].size)
        assert [pair for pair in pairs if ImageChops.difference(*map(flat.get, pair)).getextrema()[1] < 64] == []


def test_an_actions_picture_follows_the_device_the_layout_and_the_chosen_family(game):
    (hand, _), actions = game.pad(family="playstation"), game.actions(jump=["key.w", "pad.south"], bag="key.i")
    game.v.emit(KEYBOARD, Kind.STATE, Fact.LAYOUT, {Key.W: "Z"})
    game.frame()
    assert actions.glyph("jump") == glyph("key.z") != glyph("key.w") and actions.glyph("jump") is actions.glyph("jump")
    hand.tap("south")
    game.frame()
    assert actions.glyph("jump", 20) == glyph("pad.south", "playstation", 20) == actions.glyph_of("pad.south", 20)
    actions.map.prompt_family = "nintendo"
    assert actions.glyph("jump") == glyph("pad.south", "nintendo") and actions.glyph("bag") == glyph("char.?")


def test_what_has_no_picture_is_a_cap_with_its_label():
    assert glyph("home-made", label="Q") == glyph("key.w", label="Q") == glyph("key.q")
    assert glyph("key.w", label="\U0010fffd") == glyph("key.w")  # no font has it
    assert glyph("joy.button_3") != glyph("joy.button_4") and glyph("key.a", label="x" * 10**6).width < 1000


def test_mistakes_are_named(tmp_path):
    with pytest.raises(ControlsError, match=r"did you mean 'pad\.south'"):
        glyph("pad.cross")
    with pytest.raises(ValueError, match="from 8 to 1024 pixels, not 100000"):
        glyph("key.a", height=100_000)
    with pytest.raises(OSError, match=r"absent\.ttf: the font cannot be read"):
        glyph("key.a", font=tmp_path / "absent.ttf")


def test_without_the_extra_the_error_says_what_to_install():
    code = "import sys; sys.modules['PIL'] = None; from engine_plugin import *; glyph('key.a')"
    assert "[glyphs]" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr


def test_a_direction_with_several_controls_shows_its_first(game):
    actions = game.actions(
        both={"left": ["key.a", "key.j"], "right": ["key.d", "key.l"]}, one={"left": "key.a", "right": "key.d"}
    )
    assert actions.glyph("both") == actions.glyph("one") != glyph("key.a")
