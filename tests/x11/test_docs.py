"""Every example in the docs and in examples/ runs."""

import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engine_plugin import ActionMap, Key
from engine_plugin.formats.profile import load_profile
from scripts import write_api
from tests.conftest import ROOT
from tests.rigs.packages import environment_with
from tests.rigs.special_moves import MOVES, on_keys
from tests.rigs.waiting import wait_for

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SAY_WHEN_RUNNING = """
import runpy, sys, esper
def started(): print("running", flush=True)
esper.set_handler("app_started", started)
runpy.run_path(sys.argv[1], run_name="__main__")
"""


def blocks(language):
    return [
        pytest.param(page, code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL))
    ]


def write_named_file(folder, text):
    path = folder / text.split()[1]
    path.write_text(text)
    return path


def tap_slowly(hands, *controls):
    for control in controls:
        hands.tap(control)
        time.sleep(0.2)


def play_and_close(hands, window, *controls):
    tap_slowly(hands, *controls)
    hands.close(window)


def run_with_window(hands, path, play):
    """Start a program, play it once its loop runs, and give its output."""
    known = set(hands.root_property("_NET_CLIENT_LIST"))
    command = [sys.executable, "-c", SAY_WHEN_RUNNING, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=path.parent) as program:
        try:
            assert "running\n" in program.stdout
            (window,) = wait_for(lambda: set(hands.root_property("_NET_CLIENT_LIST")) - known)
            hands.focus(window)
            time.sleep(0.5)
            play(window)
            assert program.wait(30) == 0
        finally:
            program.kill()
        return program.stdout.read()


@pytest.mark.parametrize(("page", "code"), blocks("python"))
def test_each_program_in_the_docs_runs(page, code, tmp_path, hands, request):
    for toml in (each.values[1] for each in blocks("toml") if each.values[0] == page):
        write_named_file(tmp_path, toml)
    broker = socket.create_server(("127.0.0.1", 0))  # so that the MQTT example reaches nobody else's
    request.addfinalizer(broker.close)
    (path := tmp_path / "example.py").write_text(code.replace("8883", str(broker.getsockname()[1])))
    if re.search("import (pyglet|pygame|arcade|tcod)", code):
        output = run_with_window(hands, path, lambda window: play_and_close(hands, window, Key.P, *[Key.SPACE] * 2))
        if 'print("jump")' in code:
            assert output.count("jump") == (1 if "pause" in code else 2)
    else:
        environment = environment_with("esper==2.4") if "esper.World()" in code else None
        subprocess.run([sys.executable, path], cwd=tmp_path, env=environment, check=True, timeout=60)


@pytest.mark.parametrize(("page", "code"), [each for each in blocks("python") if "add_ui" in each.values[1]])
def test_each_ui_in_the_docs_keeps_its_clicks_and_keys(page, code, tmp_path, hands):
    def play(window):
        for x, controls in ((50, [1, Key.X]), (320, [1, 1, Key.X]), (50, [1])):
            hands.move_to(window, x, 240)
            tap_slowly(hands, *controls)
        play_and_close(hands, window, Key.X)

    (path := tmp_path / "example.py").write_text(code)
    assert run_with_window(hands, path, play).count("shoot") == 4


@pytest.mark.parametrize(("page", "text"), blocks("toml"))
def test_each_file_in_the_docs_loads(page, text, tmp_path):
    path = write_named_file(tmp_path, text)
    assert load_profile(path).mapping if path.stem == "profile" else ActionMap.load(path).actions()


@pytest.mark.parametrize(("host", "start"), [("pyglet", 300), ("arcade", 300), ("pygame", 300), ("tcod", 15)])
def test_each_hosts_example_moves_and_quits(hands, host, start):
    def play(window):
        hands.tap(Key.RIGHT, Key.Q)

    output = run_with_window(hands, ROOT / "examples" / f"with_{host}.py", play)
    assert int(re.search(r"Stopped at (\d+)", output)[1]) > start


def test_the_fighter_makes_each_special_move_and_nothing_else(hands):
    def play(window):
        for script, _ in MOVES.values():
            on_keys(script, hands, time.sleep)
        play_and_close(hands, window, Key.J)

    wanted = [move for _, moves in MOVES.values() for move in moves]
    assert run_with_window(hands, ROOT / "examples" / "fighter.py", play).split() == [*wanted, "kick"]


def test_the_controls_screen_swaps_a_key_takes_a_click_and_is_short(hands, tmp_path):
    def play(window):
        tap_slowly(hands, Key.ENTER, Key.S)
        hands.move_to(window, 300, 210)
        play_and_close(hands, window, 1, 3)

    run_with_window(hands, path := Path(shutil.copy(ROOT / "examples" / "controls_screen.py", tmp_path)), play)
    saved = ActionMap({"game": {"move": "wasd", "jump": "key.space"}}, overrides=tmp_path / "player.toml")
    assert [slot.control for slot in saved.slots("move")][:2] == ["key.s", "key.w"]
    assert saved.bindings("jump") == ["mouse.right"] and len(list(filter(None, path.read_text().splitlines()))) <= 21


def test_the_on_screen_keyboard_takes_keys_and_clicks(hands):
    def play(window):
        for x, y in ((50, 170), (230, 170), (230, 170), (400, 320), (None, None), (550, 320)):
            hands.move_to(window, x, y) if x else None
            tap_slowly(hands, 1 if x else Key.Z)

    assert run_with_window(hands, ROOT / "examples" / "on_screen_keyboard.py", play) == "Qrz\n"


def test_the_strategy_example_boxes_all_its_units_in_one_stroke(hands):
    def play(window):
        for x, y, act in ((100, 150, hands.press), (700, 450, hands.release), (100, 150, lambda _: None)):
            hands.move_to(window, x, y)
            act(1)
        play_and_close(hands, window, Key.A)

    assert run_with_window(hands, ROOT / "examples" / "strategy.py", play) == "8 selected\n"


def test_the_example_without_a_window():
    output = subprocess.check_output([sys.executable, ROOT / "examples" / "without_a_window.py", "1"], text=True)
    assert "Bot: A" in output


def test_the_api_page_is_current_and_every_link_leads_somewhere():
    assert write_api.PAGE.read_text() == write_api.page(), "run python -m scripts.write_api"
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
