"""The commands that need no pad."""

import pytest
from click.testing import CliRunner

from engine_plugin.cli import main
from engine_plugin.formats.mapping_database import imported_path
from engine_plugin.formats.profile import profile_path
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.evdev.finder import access_advice

ROW = "03000000111100002222000001000000,{},a:b0,platform:Linux,"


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
        '[gameplay]\n  move = ["wasd"]\n  up? = ["key.w"], hold = 1\nClash in [gameplay]: move shares wasd with up?\n',
    )
    path.write_text('[gameplay]\nmove = "wsad"')
    code, output = run("check", path)
    assert code == 1 and "did you mean 'wasd'" in output
    assert run("check", tmp_path / "absent.toml")[0] == 1


def test_import_adds_to_what_is_there_and_names_bad_lines(tmp_path):
    path = tmp_path / "db.txt"
    for name in ("first", "second", "first"):
        path.write_text(f"# rows\n{ROW.format(name)}\nbad,platform:Linux,\n")
        code, output = run("import-mappings", path)
        assert code == 0 and "line 3 is skipped" in output and "Imported 1 row " in output
    path.write_text("nothing here")
    assert run("import-mappings", path)[0] == 1
    assert imported_path().read_text().splitlines() == [ROW.format("second"), ROW.format("first")]


def test_doctor_passes_on_a_good_display_and_gives_each_fix(xserver, monkeypatch, tmp_path):
    monkeypatch.setattr("engine_plugin.sources.evdev.finder.DEV_INPUT", str(tmp_path))  # whatever is plugged in here
    code, output = run("doctor")
    assert code == 0 and "has XKB and XInput 2.2" in output and "PROBLEM" not in output
    profile_path("03").parent.mkdir(parents=True)
    profile_path("03").write_text("version = 9")
    code, output = run("doctor", DISPLAY="", WAYLAND_DISPLAY="wayland-0")
    assert code == 1 and "Fix: turn on XWayland" in output and "03.toml: version 9" in output


def test_the_advice_grants_one_model_and_never_a_keyboard_or_a_group():
    advice = access_advice(Description(b"Pad", vendor=0x54C, product=0xCE6))
    assert (
        '=="054c"' in advice and '=="0ce6"' in advice and 'KEYBOARD}!="1"' in advice and "group" not in advice.lower()
    )


@pytest.mark.parametrize("content", ["", "not a recording"])
def test_demo_refuses_a_wrong_recording(tmp_path, content):
    (tmp_path / "run").write_text(content)
    assert run("demo", "--replay", tmp_path / "run") == (
        1,
        f"Error: {tmp_path}/run: it is not an esper-input recording\n",
    )
