"""The package, installed as users install it, outside the checkout."""

import subprocess
import sys

import pytest

from engine_plugin import Key
from tests.conftest import ROOT

GAME = """
import components, systems, esper, engine_plugin, importlib.resources, sys
from engine_plugin.testing import VirtualInput

plugin = engine_plugin.install(sources=[v := VirtualInput()])
v.tap("space")
esper.process()
assert plugin.keyboard.pressed("space") and components.MINE and systems.MINE
assert engine_plugin.__file__.startswith(sys.prefix)
assert (importlib.resources.files(engine_plugin) / "py.typed").is_file()
"""


@pytest.mark.parametrize("origin", ["a wheel made from the sdist", "a git URL"])
def test_the_game_runs_and_so_does_one_with_its_own_components_and_systems(origin, tmp_path, hands):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.DEVNULL, timeout=280)

    target = f"git+{ROOT.as_uri()}"
    if "wheel" in origin:
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
        (target,) = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", target)
    for name in ("components", "systems"):
        (tmp_path / f"{name}.py").write_text("MINE = True")
    run("venv/bin/python", "-c", GAME)
    with subprocess.Popen(["venv/bin/esper-input", "demo"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as game:
        try:
            hands.focus(hands.wait_for_window(game))
            hands.tap(Key.SPACE, Key.Q)
            assert game.communicate(timeout=30)[0] == "P1 joins\n" and game.returncode == 0
        finally:
            game.kill()
