"""`save` changes only what this map's player changed or reset."""

import os
import tomllib

import pytest

from engine_plugin import ActionMap, ControlsError, Replay

DEFAULTS = {"play": {"jump": "key.space", "move": "wasd", "dash": "key.q"}}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "player.toml"


def stored(path):
    """The file's whole lists."""
    return {name: table for name, table in tomllib.loads(path.read_text()).items() if name != "esper-input"}


def test_falling_back_to_the_defaults_after_a_typo_keeps_every_other_override(path):
    path.write_text('[play]\nmove = "arrows"\ndash = "key.left_shfit"\n')
    with pytest.raises(ControlsError):
        ActionMap(DEFAULTS, overrides=path)
    controls = ActionMap(DEFAULTS)
    controls.rebind("jump", "key.h")
    controls.save(path)
    assert stored(path) == {"play": {"move": "arrows", "dash": "key.left_shfit", "jump": ["key.h"]}}


@pytest.mark.parametrize(
    ("action", "left"), [("dash", {"move": "arrows", "other": "key.o"}), (None, {"other": "key.o"})]
)
def test_a_reset_removes_its_entries_even_if_they_were_never_loaded(path, action, left):
    path.write_text('[play]\nmove = "arrows"\ndash = "key.left_shfit"\nother = "key.o"\n')
    controls = ActionMap(DEFAULTS)
    controls.reset(action)
    controls.save(path)
    assert stored(path) == {"play": left}


@pytest.mark.parametrize("second", [lambda first, path: first.copy(), lambda _, path: ActionMap(DEFAULTS, path)])
def test_two_maps_that_share_a_file_undo_none_of_each_others_changes(path, second):
    path.write_text('[play]\nmove = "arrows"\ndash = "key.e"\n')
    one = ActionMap(DEFAULTS, overrides=path)
    two = second(one, path)
    one.rebind("jump", "key.h")
    one.save(path)
    two.rebind("jump", "key.j")
    two.rebind("move", "pad.dpad")
    two.reset("dash")
    two.save(path)
    one.save(path)
    assert stored(path) == {"play": {"jump": ["key.j"], "move": ["pad.dpad"]}}


def test_another_maps_layer_stays_although_it_has_an_action_of_the_same_name(path):
    path.write_text('[swim]\njump = "key.u"\n')
    controls = ActionMap(DEFAULTS, overrides=path)
    controls.reset("jump")
    controls.save(path)
    assert stored(path)["swim"] == {"jump": "key.u"}
    assert ActionMap(DEFAULTS, overrides=path).bindings("jump") == ["key.space"]


@pytest.mark.parametrize("name", ["elsewhere.toml", "player.toml"])
def test_a_new_or_deleted_file_gets_the_changes_that_were_loaded_too(path, name):
    path.write_text('[play]\nmove = ["arrows"]\nother = "key.o"\n')
    controls, before = ActionMap(DEFAULTS, overrides=path), stored(path)
    path.unlink()
    controls.save(path.with_name(name))
    assert stored(path.with_name(name)) == before


def test_a_tilde_is_the_home_folder_in_every_path(game, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    controls = ActionMap(DEFAULTS)
    controls.rebind("jump", "key.h")
    controls.save("~/player.toml")
    game.plugin.record("~/game.rec")
    game.frame()
    assert ActionMap(DEFAULTS, overrides="~/player.toml").bindings("jump") == ["key.h"]
    assert ActionMap.load("~/player.toml").actions() == ("jump",)
    assert not Replay("~/game.rec").finished
    assert os.listdir() == ["home"]


def test_a_setting_of_the_games_own_in_the_same_file_stays(tmp_path):
    (path := tmp_path / "player.toml").write_text("volume = 3\n")
    controls = ActionMap({"gameplay": {"jump": "key.space"}})
    controls.rebind("jump", "key.h")
    controls.save(path)
    assert "volume = 3" in path.read_text() and "key.h" in path.read_text()
