"""Profile files, and debounce."""

import pytest

from engine_plugin.formats.profile import Profile, ProfileError, find_profile, load_profile, profile_path, save_profile

VERSION_1 = """\
version = 1  # keep me
mapping = "03000000000000000000000000000000,Pad,a:b0,"
Debounce = 0.01

[dead_zones]
"Left Stick" = 0.2

[calibration]
axis_0 = { min = 3, center = 120, max = 250 }
"""


def test_a_version_1_profile_opens_whole_and_saving_keeps_its_comments(tmp_path):
    path = tmp_path / "pad.toml"
    path.write_bytes(VERSION_1.replace("\n", "\r\n").encode("utf-8-sig"))
    profile = load_profile(path)
    assert profile == Profile("", "03" + "0" * 30 + ",Pad,a:b0,", 0.01, {"left_stick": 0.2}, {"axis_0": (3, 120, 250)})
    profile.calibration = {"axis_0": (0, 5, 9), "axis_1": (0, 1, 2)}
    profile.name = 'A "pad"'
    save_profile(path, profile)
    assert load_profile(path) == profile and "# keep me" in path.read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "newer release"),
        ("version = 1", "", "needs version = 1"),
        ("a:b0", "a:z0", "mapping is wrong"),
        ("Debounce", "debonce", "did you mean 'debounce'"),
        ("0.2", "2", "dead_zones.left_stick must be"),
        ("120", "300", "min < centre < max"),
        ("[calibration]", "[calibration", "line 8"),
    ],
)
def test_a_broken_profile_names_its_cause_and_is_never_overwritten(tmp_path, old, new, cause):
    path = tmp_path / "pad.toml"
    path.write_text(VERSION_1.replace(old, new))
    with pytest.raises(ProfileError, match=f"pad.toml: .*{cause}"):
        save_profile(path, Profile())
    assert path.read_text() == VERSION_1.replace(old, new)


def test_a_units_profile_beats_its_models_and_its_serial_stays_in_the_folder():
    unit, model = profile_path("03", "../../x"), profile_path("03")
    assert unit.parent == model.parent
    for path in (model, unit):
        save_profile(path, Profile())
        assert find_profile("03", "../../x") == path
