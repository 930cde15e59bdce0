"""Recording, and playing back."""

import random

import esper
import pytest

from engine_plugin import ActionMap, Actions, Key, PadButton, RecordingError, Replay, install
from tests.rigs.random_play import BUTTONS, CONTROLS, KEYS, RandomPlayer
from tests.rigs.timeline import Call, Timeline, edges

VERSION_1 = """\
{"format":"esper-input recording","version":1,"fixed_hz":30,"background":false,"start":null,"alpha":0.5}
[1.0,[[1.0,4,"attach",null,[["charging",40],{"name":"Pad","kind":"gamepad","guid":"03","vendor":1,"product":2,\
"serial":"s","port":"p","family":"nintendo","mapping":"m","buttons":["pad.south"],"axes":["axis.left_stick"],\
"controls":[],"dead_zones":{"axis.left_stick":0}}]],[1.0,0,"state","layout",{"key.w":"Z"}]]]
[1.1,[[1.05,4,"press","pad.south",null],[1.06,4,"axis","axis.left_stick",[0.5,0]],[1.07,0,"text",null,"z"]]]
"""


def watch(plugin):
    esper.create_entity(actions := Actions(ActionMap(CONTROLS)))
    seen = []

    def note():
        pads = [
            (pad.name, pad.connected, pad.left_stick, pad.battery, [edges(pad, each) for each in BUTTONS])
            for pad in plugin.gamepads
        ]
        keys = [edges(plugin.keyboard, key) for key in KEYS[:-1]]
        pointer = plugin.pointer.position, plugin.pointer.delta, plugin.pointer.scroll
        clock = plugin.clock.tick, plugin.clock.alpha, plugin.app.focused
        seen.append((pads, keys, pointer, clock, plugin.keyboard.text, actions.events, actions.vector("move")))

    esper.add_processor(Call(note))
    plugin.add_fixed_processor(Call(note))
    return seen


def play(path, observe=watch):
    esper.switch_world(f"replay {len(esper.list_worlds())}")
    replay = Replay(path)
    seen = observe(install(sources=[replay]))
    while not replay.finished:
        esper.process()
    return seen


def record(path, frames, seed=0):
    game, rng = Timeline(fixed_hz=50), random.Random(seed)
    game.frame(0.013)
    game.plugin.record(path)
    player, seen = RandomPlayer(rng, game.v), watch(game.plugin)
    for _ in range(frames):
        for _ in range(rng.randrange(4)):
            game.v.advance(rng.uniform(0, 0.02))
            player.disturb() if rng.random() < 0.05 else player.act()
        game.frame(10 ** rng.uniform(-3, -1))
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_every_frame_and_step_sees_what_it_saw(tmp_path, seed):
    seen = record(tmp_path / "run", 600, seed)
    assert play(tmp_path / "run") == seen


def test_a_recording_that_begins_mid_game_knows_what_is_there(game, tmp_path):
    virtual, _ = game.pad()
    virtual.set(left_stick=(1, 0))
    game.v.press(Key.A)
    game.frame()
    game.plugin.record(tmp_path / "run")
    game.frame()
    assert play(tmp_path / "run", lambda plugin: plugin).gamepads[0].left_stick == (1, 0)


def test_a_version_1_recording_opens_whole_and_nothing_sticks_after_its_end(tmp_path):
    (tmp_path / "run").write_text(VERSION_1)
    plugin = play(tmp_path / "run", lambda plugin: plugin)
    (pad,) = plugin.gamepads
    assert (pad.pressed(PadButton.SOUTH), pad.left_stick, pad.battery, pad.label("south")) == (
        True,
        (0.5, 0),
        ("charging", 40),
        "B",
    )
    assert (plugin.keyboard.text, plugin.keyboard.label(Key.W), plugin.clock.tick) == ("z", "Z", 3)
    esper.process()
    assert pad.cancelled(PadButton.SOUTH)


def test_a_pandora_in_a_version_1_recording_keeps_its_labels(tmp_path):
    (tmp_path / "run").write_text(VERSION_1.replace("nintendo", "pandora"))
    (pad,) = play(tmp_path / "run", lambda plugin: plugin).gamepads
    assert pad.label("south") == "X" and pad.device.built_in


def test_a_cut_recording_plays_to_its_last_whole_frame_and_damage_is_reported(tmp_path, caplog):
    path = tmp_path / "run"
    seen = record(path, 50)
    path.write_bytes(path.read_bytes()[:-3])
    cut = play(path)
    assert 0 < len(cut) < len(seen) and cut == seen[: len(cut)] and not caplog.records
    path.write_bytes(path.read_bytes() + b"\n")
    assert play(path) == cut and "run: line 52: the frame is damaged" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "not an esper-input"), ("[" * 9000, "not an esper-input"), (VERSION_1.replace('n":1', 'n":4'), "version 4")],
    ids=range(3),
)
def test_a_wrong_or_newer_file_is_refused(tmp_path, content, cause):
    (tmp_path / "run").write_text(content)
    with pytest.raises(RecordingError, match=f"run: .*{cause}"):
        Replay(tmp_path / "run")


def test_messages_come_back_as_they_were_and_no_code_is_run(game, tmp_path):
    messages = [("tilt", 3), {1: "a"}, b"x", "__import__('os').abort()"]

    def start(queue, _):
        for message in (*messages, print):
            queue.put(message)
        yield

    game.plugin.record(tmp_path / "run")
    game.plugin.add_driver(start)
    game.frame()
    assert play(tmp_path / "run", lambda plugin: plugin).app.messages == [*messages, repr(print)]
