"""The commands that need no pad."""

import re

import pytest
from click.testing import CliRunner

from engine_plugin.cli import main
from engine_plugin.formats.mapping_database import PLATFORM, imported_path
from tests.conftest import ROOT

ROW = f"03000000111100002222000001000000,{{}},a:b0,platform:{PLATFORM},"


def run(*arguments, **environment):
    result = CliRunner().invoke(main, [str(each) for each in arguments], env=environment, catch_exceptions=False)
    return result.exit_code, result.output


def test_help_version_and_wrong_usage():
    code, output = run("--help")
    assert code == 0 and all(
        f"  {name} " in output for name in "devices monitor map calibrate import-mappings check doctor demo".split()
    )
    assert run("--version")[1].startswith("esper-input, version 0.")
    assert run("chekc")[0] == run("check")[0] == run("demo", "--fps", "0")[0] == 2


def test_check_prints_bindings_and_clashes_or_the_mistake(tmp_path):
    path = tmp_path / "controls.toml"
    path.write_text('[gameplay]\nmove = "WASD"\n"up\\u001b" = { bind = "key.w", hold = 1 }\n')
    assert run("check", path) == (
        0,
        '[gameplay]\n  move = ["wasd"]\n  "up\\u001b" = {bind = ["key.w"], hold = 1}\n'
        "# Clash in [gameplay]: move shares wasd with up?\n",
    )
    path.write_text('[gameplay]\nmove = "wsad"')
    code, output = run("check", path)
    assert code == 1 and "did you mean 'wasd'" in output
    assert run("check", tmp_path / "absent.toml")[0] == 1


def test_what_check_prints_is_a_controls_file_that_means_the_same(tmp_path):
    for path in (*ROOT.glob("examples/*.toml"), *ROOT.glob("sample_game/*.toml")):
        (tmp_path / "copy.toml").write_text(output := run("check", path)[1])
        assert run("check", tmp_path / "copy.toml") == (0, output)


def test_check_lists_every_mistake_with_its_line_and_as_the_file_spells_it(tmp_path):
    (path := tmp_path / "controls.toml").write_text(
        '[play]\r\nmove = ["wsad", "pad.stik"]\r\njump = { bind = "key.a", hold = true }\r\noops = key.x\r\n'
        'fire = { sequence = ["mvoe.down", "jmup"] }\r\n[menu.go]\r\nbind = "key.zz"\r\n',
        newline="",
    )
    code, output = run("check", path)
    wanted = "line 4,;line 2:.*'wsad';line 2:.*'pad.stik';line 3:.*not true;line 5:.*'mvoe';line 5:.*'jmup';line 6:.*zz"
    assert code == 1 and all(map(re.search, ["7 mistakes", *wanted.split(";")], output.splitlines()))
    path.write_text('[play]\njump = "key.a"')
    (player := tmp_path / "player.toml").write_text("[play]\njump = 1\n[esper-input.player]\nprompt_family = false")
    assert "2 mistakes" in (output := run("check", path, "--overrides", player)[1]) and "not false" in output


def test_import_adds_to_what_is_there_and_names_bad_lines(tmp_path):
    path = tmp_path / "db.txt"
    for name in ("first", "second", "first"):
        path.write_text(f"# rows\n{ROW.format(name)}\nbad,platform:{PLATFORM},\n")
        code, output = run("import-mappings", path)
        assert code == 0 and "line 3 is skipped" in output and "Imported 1 row " in output
    path.write_text("nothing here")
    assert run("import-mappings", path)[0] == 1
    assert imported_path().read_text().splitlines() == [ROW.format("second"), ROW.format("first")]


@pytest.mark.parametrize("content", ["", "not a recording"])
def test_demo_refuses_a_wrong_recording(tmp_path, content):
    (tmp_path / "run").write_text(content)
    assert run("demo", "--replay", tmp_path / "run") == (
        1,
        f"Error: {tmp_path / 'run'}: it is not an esper-input recording\n",
    )
