"""Clocks, files and pipes, which differ on Windows. scripts/test-platforms runs these there too."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import threading
import time

import esper
import pytest

from engine_plugin import KEYBOARD, ActionMap, Actions, BaseSource, Key, Kind, install
from engine_plugin.components.common.files import config_folder
from tests.conftest import ROOT

COMMAND = "from engine_plugin.cli import main; main()"


def python(*arguments, cwd=ROOT, **environment):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, env=os.environ | environment, capture_output=True)


def test_the_default_clock_moves_in_every_short_frame():
    plugin, moments = install(sources=[]), set()
    for _ in range(20):
        time.sleep(0.001)
        esper.process()
        moments.add((plugin.clock.tick, plugin.clock.alpha))
    assert len(moments) == 20


def test_a_source_that_stamps_on_the_monotonic_clock_keeps_its_times():
    install(sources=[source := BaseSource()])
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"jump": "key.space"}})))
    esper.process()
    time.sleep(0.2)
    source.emit(KEYBOARD, Kind.PRESS, Key.SPACE, time=time.monotonic() - 0.1)
    esper.process()
    assert 0.08 < actions.held_for("jump") < 0.19


def test_files_go_where_the_platform_keeps_them(monkeypatch):
    for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.delenv(name)
    home = os.environ["APPDATA"] if sys.platform == "win32" else os.path.expanduser("~/.config")
    assert str(config_folder()) == os.path.join(home, "esper-input")


def test_saving_outlasts_a_file_that_is_open_for_a_moment(tmp_path):
    controls, path = ActionMap({"gameplay": {"jump": "key.space"}}), tmp_path / "player.toml"
    path.write_text("volume = 3\n")
    controls.rebind("jump", "key.h")
    with path.open() as scanner:
        threading.Timer(0.2, scanner.close).start()
        controls.save(path)
    assert "key.h" in path.read_text() and not list(tmp_path.glob(".*"))


def those_who_may_read(path):
    if sys.platform != "win32":
        return [who for who, bit in (("owner", 0o400), ("group", 0o40), ("others", 0o4)) if path.stat().st_mode & bit]
    security, rules, text = ctypes.windll.advapi32, ctypes.create_string_buffer(4096), ctypes.c_wchar_p()
    assert security.GetFileSecurityW(str(path), 4, rules, len(rules), ctypes.byref(ctypes.c_ulong()))
    assert security.ConvertSecurityDescriptorToStringSecurityDescriptorW(rules, 1, 4, ctypes.byref(text), None)
    users = [rule.rpartition(";")[2] for rule in text.value.rstrip(")").split(")(")]
    return ["owner" if each.startswith("S-1-5-21") else each for each in users if each != "SY"]  # Wine adds the system


def test_a_recording_is_its_owners_alone_even_over_an_old_file(game, tmp_path):
    (tmp_path / "old").touch(0o644)
    assert those_who_may_read(tmp_path / "old") != ["owner"]
    for name in ("old", "new"):
        game.plugin.record(tmp_path / name)
        assert those_who_may_read(tmp_path / name) == ["owner"]


def test_a_command_prints_any_name_through_a_pipe(tmp_path):
    (path := tmp_path / "controls.toml").write_text('["игра"]\n"прыжок" = "char.ж"', encoding="utf-8")
    result = python("-c", COMMAND, "check", path, PYTHONIOENCODING="cp1252")
    assert '"прыжок" = ["char.ж"]' in result.stdout.decode()


@pytest.mark.parametrize("arguments", ["devices --json", "monitor --terminal --seconds 0.1"])
def test_the_commands_for_pads_work(arguments):
    output = python("-c", COMMAND, *arguments.split()).stdout
    assert "devices" in json.loads(output) if "json" in arguments else b"Ctrl+C quits" in output


def test_a_checkout_whose_links_are_text_files_runs_from_its_root(tmp_path):
    links = ("components", "systems")
    for name in (*links, "engine_plugin", "sample_game"):
        skipped = links if name == "engine_plugin" else ()
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", *skipped))
    for name in links:
        (tmp_path / "engine_plugin" / name).write_text(f"../{name}")
    code = "import sample_game.main, engine_plugin.systems.worlds as worlds; print(worlds.__file__)"
    assert python("-c", code, cwd=tmp_path).stdout.decode().startswith(str(tmp_path))
