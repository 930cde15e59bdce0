"""Files that earlier releases wrote. They must open, and mean the same, for good."""

import gzip
import json
from pathlib import Path

import esper
import pytest

from engine_plugin import ActionMap, Actions, Replay, install
from tests.rigs.transcript import transcribe

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("name", ["v1-from-the-start", "v1-begun-mid-game", "v2-begun-mid-game", "v3-begun-mid-game"])
def test_a_recording_shows_what_it_showed_in_the_release_that_made_it(name):
    shown = json.loads(gzip.decompress((SAMPLES / f"{name}.shown.json.gz").read_bytes()))
    plugin = install(sources=[replay := Replay(SAMPLES / f"{name}.rec")])
    esper.create_entity(Actions(ActionMap(json.loads((SAMPLES / "recorded-controls.json").read_text()))))
    lines = transcribe(plugin, [])
    while not replay.finished:
        esper.process()
    for line, then in zip(lines, shown, strict=True):
        last_device = "actions 5: last_device"  # moving the mouse has since come to count, and an unbound key not to
        if line.get(last_device) == "Pointer" or then.get(last_device) == "Keyboard":
            line.pop(last_device, None), then.pop(last_device, None)
        if line.get("actions 5: charge") == "held" and "actions 5: charge" not in then:  # a `hold` that was found down
            for query in [query for query in line if "charge" in query]:
                del line[query]
        if any(query.startswith("pointer: mouse.") and "ed" in answer for query, answer in line.items()):
            line.pop("pointer: position", None), then.pop("pointer: position", None)  # which is now the click's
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


def test_saved_slots_and_options_mean_what_they_did():
    controls = ActionMap.load(SAMPLES / "v1-controls.toml", overrides=SAMPLES / "v2-overrides.toml")
    move = [slot.control for slot in controls.slots("move")]
    assert move == ["key.space", None, "key.a", "key.d", "key.i", "key.k", "pad.left_stick", "pad.dpad_up"]
    assert controls.bindings("jump", "gameplay") == ["key.space", "pad.south"]
    assert controls.bindings("charge") == ["key.c"] and not controls.displaced
    assert (controls.option("move", "scale", "gamepad"), controls.option("charge", "hold")) == (1.5, 0)


def test_stored_snapshots_drive_as_they_did():
    sample = json.loads(gzip.decompress((SAMPLES / "v1-snapshots.json.gz").read_bytes()))
    actions = Actions(controls := ActionMap(sample["controls"]), driven=True)
    assert controls.fingerprint == sample["fingerprint"] and len(sample["ticks"]) > 200
    names = [name for name in controls.actions() if name != "dash"]  # whose rule has changed since
    for data, events, vectors in sample["ticks"]:
        actions.apply(controls.decode(bytes.fromhex(data)))
        assert [[*one[1:]] for one in actions.events if one.action in names] == [e for e in events if e[0] in names]
        assert [list(actions.vector(name)) for name in names] == [vectors.get(name, [0, 0]) for name in names]
