"""Snapshots, their bytes, and the `Actions` that they drive."""

import copy
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from functools import reduce

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Key, Snapshot
from tests.conftest import ROOT
from tests.rigs.mutants import ROUNDS, mutants
from tests.rigs.random_play import CONDITIONS, CONTROLS, RandomPlayer
from tests.rigs.timeline import Timeline, edges

BOT = {"gameplay": {"jump": "key.space", "move": "wasd", "hop": {"sequence": ["move.down", "jump"]}}}


def answers(actions, names):
    exact = [(edges(actions, each), actions.presses(each), actions.consume(each)) for each in names]
    vectors = [(*actions.vector(each), *actions.delta(each, 0.5), actions.value(each)) for each in names]
    return exact, [amount for each in vectors for amount in each] + [actions.progress(each) for each in names]


def played(seed, controls, read):
    """What `read(actions)` gives in each step of some random play."""
    game, rng = Timeline(), random.Random(seed)
    player, actions = RandomPlayer(rng, game.v), game.actions(**controls["gameplay"])
    seen = game.steps(lambda: read(actions))
    for _ in range(300):
        for _ in range(rng.choice([0, 0, 1, 1, 2, 6])):
            player.disturb() if rng.random() < 0.02 else player.act()
        game.frame()
    return actions.map, seen


@pytest.mark.parametrize("controls", [CONTROLS, CONDITIONS], ids=["timers", "conditions"])
@pytest.mark.parametrize("seed", range(8))
def test_a_driven_actions_reads_as_the_local_one_whatever_its_own_bindings(seed, controls):
    plain = {name: spec for name, spec in controls["gameplay"].items() if "sequence" not in spec}
    _, seen = played(seed, {"gameplay": plain}, lambda actions: (actions.snapshot(), answers(actions, plain)))
    theirs = ActionMap({"other": dict.fromkeys(reversed(plain), "key.f1")})
    driven = Actions(theirs, driven=True)
    for snapshot, (exact, amounts) in seen:
        received = theirs.decode(bytes(snapshot))
        assert received == snapshot and hash(received) == hash(snapshot)
        driven.apply(received)
        assert answers(driven, plain) == (exact, pytest.approx(amounts, abs=0.006, rel=1e-6))


def every_query(actions, slight):
    """A stick is sent in steps of 1/256, which can turn the aim of a `slight` push a long way."""
    names = actions.map.actions()
    exact = {name: (edges(actions, name), actions.presses(name), actions.direction(name)) for name in names}
    exact |= {f"{name} within": (actions.pressed_within(name, 0.11), actions.consume(name, 0.11)) for name in names}
    amounts = {
        f"{name} {number}": amount
        for name in names
        for aim in [() if name in slight else actions.aim(name, (9, 9))]
        for number, amount in enumerate((*actions.vector(name), actions.progress(name), *aim))
    }
    return exact, amounts | {f"{name} held_for": actions.held_for(name) for name in names}


@pytest.mark.parametrize("is_on_the_tick", [True, False])
@pytest.mark.parametrize("seed", range(int(os.environ.get("SCHEDULES", 12))))
def test_live_and_driven_make_the_same_moves_and_on_the_tick_agree_in_every_query(seed, is_on_the_tick):
    """A driven `Actions` has only its ticks' times, so how long ago a press was can differ by less than one."""
    game, rng = Timeline(), random.Random(seed)
    table = CONDITIONS["gameplay"] | {"step": {"bind": ["wasd", "pad.left_stick"], "grid": 4}}
    player, actions = RandomPlayer(rng, game.v), game.actions(**table)
    driven, sequences = Actions(actions.map, driven=True), ("one_two", "dash", "uppercut", "boom")

    def compare():
        driven.apply(actions.map.decode(bytes(actions.snapshot())))
        moves = [[event.action for event in one.events if event.action in sequences] for one in (actions, driven)]
        assert moves[0] == moves[1]
        if is_on_the_tick:
            slight = {name for name in table if not actions.held(name) and any(actions.delta(name, 1))}
            (exact, amounts), (other_exact, other_amounts) = (every_query(one, slight) for one in (actions, driven))
            assert other_exact == exact and other_amounts == pytest.approx(amounts, abs=0.02)
        return moves[0]

    seen = game.steps(compare)
    for _ in range(300):
        left = 1 / 60
        for _ in range(rng.choice([0, 0, 1, 1, 2, 4])):
            game.v.advance(part := left if is_on_the_tick else rng.uniform(0, left))
            left -= part
            player.act()
        game.frame(left)
    assert any(seen) or seed >= 12, "each of the usual seeds makes some move"


@pytest.mark.parametrize("seed", range(6))
def test_snapshots_that_are_joined_lose_no_edge_move_or_distance(seed):
    def totals(snapshots):
        driven, counts = Actions(controls, driven=True), Counter()
        for snapshot in snapshots:
            assert controls.decode(bytes(snapshot)) == snapshot
            driven.apply(snapshot)
            counts.update(
                event[1:] for event in driven.events if event.action not in controls._outline.steps | sequences
            )
            counts.update({"distance": driven.delta("look", 0).x})
        return counts, [driven.held(name) for name in controls.actions()]

    (controls, snapshots), sequences = (
        played(seed, CONDITIONS, Actions.snapshot),
        {"one_two", "dash", "uppercut", "boom"},
    )
    joined = [reduce(Snapshot.then, snapshots[start : start + 7]) for start in range(0, len(snapshots), 7)]
    assert totals(joined) == totals(snapshots)


def test_a_joined_snapshot_keeps_a_special_move_and_a_tapped_direction():
    bot, other, snapshots = Actions(ActionMap(BOT), driven=True), Actions(ActionMap(BOT), driven=True), []
    for values in ({"move": (0, -1)}, {}, {"jump": True}, {}, *[{}] * 300):
        bot.drive(values)
        snapshots.append(bot.snapshot())
    other.apply(reduce(Snapshot.then, snapshots))
    assert other.pressed("hop") and other.vector("move") == (0, -1) and not other.held("move")


def test_thirty_ticks_are_half_a_second():
    bot = Actions(ActionMap(BOT), driven=True)
    for _ in range(100):
        for is_held in (False, *[True] * 31):
            bot.drive({"jump": is_held})
        assert bot.held_for("jump") == 0.5


@pytest.mark.parametrize("seed", range(6))
def test_any_copy_carries_on_as_the_original_would(seed):
    controls, snapshots = played(seed, CONDITIONS, Actions.snapshot)
    names, original = controls.actions(), Actions(controls, driven=True)
    copies = [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))]

    def tick(actions, snapshot):
        actions.apply(snapshot)
        timed = [(actions.held_for(each), actions.consume(each, 0.1), actions.aim(each, (9, 9))) for each in names]
        return answers(actions, names), timed, actions.events, [actions.direction(each) for each in names]

    for start in range(0, len(snapshots), 25):
        others = [make(original) for make in copies]
        expected = [tick(original, each) for each in snapshots[start : start + 25]]
        for other in others:
            assert [tick(other, each) for each in snapshots[start : start + 25]] == expected


def test_ten_buttons_and_a_stick_take_at_most_8_bytes(game):
    keys, rng = list(Key)[:10], random.Random(1)
    actions = game.actions(move="pad.left_stick", **{key.name: key for key in keys})
    virtual, _ = game.pad()
    for _ in range(200):
        virtual.set(left_stick=(rng.uniform(-1, 1), rng.uniform(-1, 1)))
        for key in keys:
            rng.choice([game.v.press, game.v.release] + [game.v.tap] * (not game.keyboard.held(key)))(key)
        game.frame()
        assert len(bytes(actions.snapshot())) <= 8


def test_bad_bytes_are_refused_and_no_others_can_do_harm():
    controls, snapshots = played(1, CONDITIONS, Actions.snapshot)
    longest, driven, accepted = max(map(bytes, snapshots), key=len), Actions(controls, driven=True), 0
    for data in (*(longest[:cut] for cut in range(len(longest))), longest + b"\0", bytes(10**6), "text"):
        with pytest.raises(ControlsError):
            controls.decode(data)
    rng = random.Random(0)
    for data in (*mutants(longest), *(rng.randbytes(rng.randrange(4, 24)) for _ in range(ROUNDS))):
        with suppress(ControlsError):
            driven.apply(snapshot := controls.decode(data))
            assert bytes(snapshot) == data and answers(driven, controls.actions()) and snapshot.predict()
            assert all(map(driven.direction, controls.actions())) and all(driven.aim(each, (0, 0)) for each in ["aim"])
            accepted += 1
    assert accepted > 10


def test_only_actions_and_sequences_make_the_fingerprint():
    controls, fewer = ActionMap(BOT), ActionMap({"gameplay": {"jump": "key.space"}})
    other = ActionMap({"gameplay": BOT["gameplay"] | {"jump": {"bind": "pad.south", "toggle": True}}})
    slower = ActionMap({"gameplay": BOT["gameplay"] | {"hop": {"sequence": ["move.up", "jump"]}}})
    assert controls.fingerprint == other.fingerprint not in (fewer.fingerprint, slower.fingerprint)
    with pytest.raises(ControlsError, match="another map's"):
        Actions(controls, driven=True).apply(Actions(fewer, driven=True).snapshot())


def test_a_prediction_keeps_the_holds_and_drops_the_edges(game):
    actions = game.actions(jump="key.space", fire="key.f", look="mouse.motion", move="wasd")
    game.v.move(0, 0), game.v.press(Key.SPACE), game.v.tap(Key.F), game.v.press(Key.A), game.v.move(5, 5), game.frame()
    predicted = actions.snapshot().predict()
    game.frame()
    assert predicted == actions.snapshot() == predicted.predict()


def test_drive_makes_the_edges_and_keeps_its_own_time():
    bot = Actions(ActionMap(BOT), driven=True)
    bot.drive({"jump": True, "move": (3, 4)})
    assert edges(bot, "jump") == "pressed held" and bot.vector("move") == pytest.approx((0.6, 0.8), abs=0.004)
    bot.drive({"jump": True, "move": (0.25, 0)}, dt=0.5)
    assert (bot.held_for("jump"), edges(bot, "move"), bot.value("move")) == (0.5, "released", 0.25)
    assert bot.pressed_within("jump", 0.5) and not bot.pressed_within("jump", 0.4)
    bot.drive({"move": (0, -1)})
    assert bot.step.released("jump") and bot.frame.pressed("move")
    bot.drive({"jump": True})
    assert bot.just_pressed == ("hop",) and bot.aim("move", (0, 0)) == (0, -1)


@pytest.mark.parametrize("values", [{"jmup": True}, {"hop": True}, {"move": (1, float("nan"))}, {"jump": "no"}])
def test_a_wrong_value_changes_nothing(values):
    bot = Actions(ActionMap(BOT), driven=True)
    with pytest.raises(ControlsError):
        bot.drive({"jump": True} | values)
    assert not bot.held("jump")


def test_on_an_entity_it_hears_no_device_and_no_focus(game, caplog):
    esper.create_entity(bot := Actions(ActionMap(BOT), driven=True))
    bot.drive({"move": (1, 0)})
    game.v.tap(Key.SPACE), game.v.focus(False), game.frame(times=2)
    assert (edges(bot, "move"), edges(bot, "jump"), caplog.text) == ("pressed held", "", "")
    with pytest.raises(ControlsError, match="driven=True"):
        Actions(bot.map).drive({})


TYPED = """
from enum import StrEnum
import esper
from engine_plugin import ActionMap, Actions

class Move(StrEnum):
    JUMP = "jump"

controls = ActionMap({"gameplay": {Move.JUMP: "key.space"}})
typed, plain = Actions[Move](controls), Actions(controls)
typed.pressed(Move.JUMP), typed.vector(Move.JUMP), plain.pressed("jump"), plain.pressed(Move.JUMP)
esper.create_entity(typed)
assert esper.get_component(Actions[Move]) == esper.get_component(Actions) != []

def mistakes() -> None:
    typed.pressed("jump")  # refused
    typed.step.held("jump")  # refused
    typed.consume("jump")  # refused
    typed.drive({"jump": True})  # refused
"""


@pytest.mark.skipif(sys.platform == "win32", reason="mypy is not installed under Wine")
def test_a_type_checker_refuses_names_outside_the_enum():
    exec(TYPED, {})
    output = subprocess.run(
        [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "-c", TYPED],
        cwd=ROOT,
        capture_output=True,
        text=True,
    ).stdout
    refused = [number for number, line in enumerate(TYPED.splitlines(), start=1) if "# refused" in line]
    assert [int(line.split(":")[1]) for line in output.splitlines() if ": error" in line] == refused


def test_a_bot_can_turn_as_fast_as_the_actions_scale_lets_a_player():
    controls = ActionMap({"play": {"look": {"bind": "pad.right_stick", "scale": 180}}})
    (bot := Actions(controls, driven=True)).drive({"look": (500, 0)})
    assert bot.delta("look", 0.5) == (90, 0) and controls.decode(bytes(bot.snapshot())) == bot.snapshot()
