"""Files that earlier releases wrote. They must open, and mean the same, for good."""

import gzip
import json
from pathlib import Path

import esper
import pytest

from engine_plugin import ActionMap, Actions, Replay, install
from tests.rigs.transcript import transcribe

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("name", ["v1-from-the-start", "v1-begun-mid-game", "v2-begun-mid-game"])
def test_a_recording_shows_what_it_showed_in_the_release_that_made_it(name):
    shown = json.loads(gzip.decompress((SAMPLES / f"{name}.shown.json.gz").read_bytes()))
    plugin = install(sources=[replay := Replay(SAMPLES / f"{name}.rec")])
    esper.create_entity(Actions(ActionMap(json.loads((SAMPLES / "recorded-controls.json").read_text()))))
    lines = transcribe(plugin, [])
    while not replay.finished:
        esper.process()
    assert len(shown) > 200 and lines == shown


def test_saved_overrides_give_the_bindings_that_were_saved():
    controls = ActionMap.load(SAMPLES / "v1-controls.toml", overrides=SAMPLES / "v1-overrides.toml")
    assert {action: controls.bindings(action) for action in controls.actions()} == {
        "move": [{"left": "key.h", "right": "key.l"}, {"bind": "pad.right_stick", "invert": "y", "scale": 0.5}],
        "jump": ["key.ctrl + char.+"],
        "charge": ["mouse.left"],
        "back": [],
    }
    assert controls.options("charge", "gameplay") == {"hold": 0.4}
