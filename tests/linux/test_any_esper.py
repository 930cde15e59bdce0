"""The plugin under other versions of esper, each in a process of its own."""

import subprocess
import sys

import pytest

from engine_plugin import install
from tests.conftest import ROOT
from tests.rigs.packages import environment_with

ABOUT_WORLDS = [f"tests/test_{name}.py" for name in ("worlds", "loops", "fixed_steps", "lifecycle", "saved_games")]


def run(version, *arguments):
    environment = environment_with(f"esper=={version}")
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("version", ["3.0", "3.4"])
def test_an_early_esper_3_keeps_every_rule_about_worlds(version):
    result = run(version, "-m", "pytest", "-q", "-p", "no:cacheprovider", *ABOUT_WORLDS)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("version", ["2.1", "2.4"])
def test_esper_2(version):
    result = run(version, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--noconftest", "tests/esper_2_games.py")
    assert result.returncode == 0, result.stdout


def test_esper_1_gets_one_sentence():
    result = run("1.5", "-c", "import esper, engine_plugin; engine_plugin.install(world=esper.World())")
    assert result.stderr.endswith("esper 1.5 is too old for esper-input, which needs esper 2.0 or later.\n")


def test_esper_3_takes_no_world():
    with pytest.raises(TypeError, match="not str; esper 3 needs no argument"):
        install(sources=[], world="level")
