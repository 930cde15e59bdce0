"""`save` changes only what this map's player changed or reset."""

import errno
import os
import subprocess
import sys
import tomllib

import pytest

from engine_plugin import ActionMap, ControlsError, Replay, Slot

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


SAVER = """
import os, sys
from engine_plugin import ActionMap
controls = ActionMap({"play": {f"a{n}": "key.q" for n in range(40)}}, sys.argv[1])
if sys.argv[2] == "killed":
    os.fsync = lambda _: os._exit(1)
print(flush=True), sys.stdin.read()
for n in range(sys.argv[2] == "odd", 40, 2):
    controls.rebind(f"a{n}", "key.h")
    controls.save(sys.argv[1])
"""


def run_savers(path, *kinds):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    savers = [subprocess.Popen([sys.executable, "-c", SAVER, path, kind], **pipes) for kind in kinds]
    for saver in savers:
        saver.stdout.readline()
    for saver in savers:
        saver.stdin.close()
    return [(saver.wait(), saver.stdout.close())[0] for saver in savers]


def test_processes_that_save_at_once_lose_nothing(path):
    assert run_savers(path, "even", "odd") == [0, 0]
    assert len(stored(path)["play"]) == 40 and os.listdir(path.parent) == [path.name]


def test_what_a_killed_save_leaves_is_gone_after_the_next(path):
    path.write_text(old := '[play]\nmove = "arrows"\n')
    assert run_savers(path, "killed") == [1]
    assert path.read_text() == old and len(os.listdir(path.parent)) > 1
    ActionMap(DEFAULTS).save(path)
    assert os.listdir(path.parent) == [path.name]


def test_a_failed_write_names_the_players_file_and_loses_nothing(path, monkeypatch):
    def disk_is_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (controls := ActionMap(DEFAULTS)).rebind("jump", "key.h")
    with monkeypatch.context() as patch, pytest.raises(OSError, match=r"No space.*player\.toml"):
        patch.setattr(os, "fsync", disk_is_full)
        controls.save(path)
    assert not os.listdir(path.parent)
    controls.save(path)
    assert ActionMap(DEFAULTS, path).bindings("jump") == ["key.h"]


@pytest.mark.parametrize("emptied", ["", "\n# nothing\n"])
def test_an_emptied_file_gets_all_the_choices(path, emptied):
    path.write_text('[play]\nmove = "arrows"\n')
    controls = ActionMap(DEFAULTS, path)
    path.write_text(emptied)
    controls.save(path)
    assert ActionMap(DEFAULTS, path).bindings("move") == ["arrows"]


@pytest.mark.parametrize(
    "ruin",
    [
        bytes(200),
        b"\xff\xfe[",
        b'[play]\nmove = "arrows"\ndash = key.e\n',
        b" " * 2**20,
        b"play = 3",
        b"[[play]]\n",
        b"esper-input = 3",
    ],
    ids=len,
)
def test_a_file_that_on_error_heard_is_unreadable_is_set_aside(path, ruin):
    for number in (1, 2):
        path.write_bytes(ruin)
        with pytest.raises(ControlsError, match=r"player\.toml"):
            ActionMap(DEFAULTS).save(path)
        controls = ActionMap(DEFAULTS, path, on_error=lambda error: None)
        controls.rebind("jump", "key.h")
        controls.save(path)
        assert path.with_name(f"player.toml.unreadable-{number}").read_bytes() == ruin
        again = ActionMap(DEFAULTS, path)
        assert (again.bindings("jump"), again.bindings("move")) == (["key.h"], controls.bindings("move"))


@pytest.mark.parametrize("name", ["a.b", 'say "hi"', "é ", "", "#", "keys", "a\nb"])
@pytest.mark.parametrize("control", ["char.:", "char. ", "char.#", 'char."', "char.\\", "key.ctrl + char.+", "char.."])
def test_odd_names_and_characters_load_again(path, name, control):
    game = {name: {name: [control, {"up": control}], "other": "key.a"}}
    controls = ActionMap(game)
    for slot in controls.slots(name):
        controls.assign(slot, "key.j")
    controls.rebind("other", control)
    controls.set_option(name, "scale", 2, "keyboard")
    controls.save(path)
    again = ActionMap(game, path)
    assert [again.slots(action) for action in game[name]] == [controls.slots(action) for action in game[name]]


def test_what_would_not_load_again_is_not_written(path):
    path.write_text(old := '[play]\nthrow = { bind = "key.u + key.j", together = 0.05 }\n')
    (controls := ActionMap.load(path)).rebind("throw", "key.t")
    with pytest.raises(ControlsError, match=r"would not load again.*together"):
        controls.save(path)
    controls = ActionMap({"play": {"x" * 1000 + str(n): "key.a" for n in range(600)}})
    for action in controls.actions():
        controls.rebind(action, "key.b")
    with pytest.raises(ControlsError, match="over the limit"):
        controls.save(path)
    assert path.read_text() == old


@pytest.mark.parametrize("below", ["[play.move]", "[play.dropped]", "[[play.dropped]]", "[other]\n[play.move]"])
def test_a_new_entry_goes_above_a_layers_inner_tables(path, below):
    path.write_text(f'[play]\ndash = "key.x"\n\n{below}\nbind = "arrows"\n')
    controls = ActionMap(DEFAULTS, path)
    controls.rebind("jump", "key.j")
    controls.save(path)
    assert stored(path)["play"]["jump"] == ["key.j"]


def test_bindings_that_two_maps_add_are_both_kept_and_stay_each_ones_own(path):
    one, two = ActionMap(DEFAULTS, path), ActionMap(DEFAULTS, path)
    for controls, control in ((one, "key.j"), (two, "key.k")):
        controls.assign(Slot("jump", "play"), control)
        controls.save(path)
    assert ActionMap(DEFAULTS, path).bindings("jump") == ["key.space", "key.j", "key.k"]
    for controls, control in ((two, "key.l"), (one, None)):
        controls.assign(controls.slots("jump")[1], control)
        controls.save(path)
    assert ActionMap(DEFAULTS, path).bindings("jump") == ["key.space", "key.l"]


def test_a_file_whose_last_change_was_reset_is_not_taken_for_an_emptied_one(path):
    one = ActionMap(DEFAULTS)
    one.assign(one.slots("jump")[0], "key.j")
    one.save(path)
    two = ActionMap(DEFAULTS, path)
    two.reset("jump")
    two.save(path)
    one.rebind("dash", "key.k")
    one.save(path)
    assert ActionMap(DEFAULTS, path).bindings("jump") == ["key.space"]
