"""The shipped fighter's moves come out as players make them, live and driven, and through hit-stop."""

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Key
from tests.conftest import ROOT
from tests.rigs.special_moves import MOVES, on_a_stick, on_keys
from tests.rigs.timeline import Timeline, edges


class Dojo(Timeline):
    def __init__(self):
        super().__init__()
        self.actions = Actions(ActionMap.load(ROOT / "examples" / "fight.toml"))
        self.driven, self._moves = Actions(self.actions.map, driven=True), ([], [])
        esper.create_entity(self.actions)
        self.steps(self._note)
        self.hand, _ = self.pad()

    def _note(self):
        self.driven.apply(self.actions.map.decode(bytes(self.actions.snapshot())))
        for moves, actions in zip(self._moves, (self.actions, self.driven), strict=True):
            moves += (action for _, action, edge in actions.events if edge == "pressed" and action != "move")

    def keys(self, script):
        on_keys(script, self.v, lambda seconds: self.frame(0.01, times=round(seconds * 100)))

    @property
    def moves(self):
        assert self._moves[0] == self._moves[1]
        return self._moves[0]


@pytest.fixture
def dojo():
    return Dojo()


@pytest.mark.parametrize("name", MOVES)
@pytest.mark.parametrize("reports_a_frame", [None, 1, 4, 50], ids=["keys", "250 fps", "60 fps", "5 fps"])
def test_each_move_comes_out_and_nothing_else(dojo, name, reports_a_frame):
    script, wanted = MOVES[name]
    for number, sample in enumerate(on_a_stick(script) if reports_a_frame else dojo.keys(script) or ()):
        if isinstance(sample, str):
            dojo.hand.tap({"punch": "west", "kick": "south"}[sample])
        else:
            dojo.hand.set(left_stick=sample)
        dojo.v.advance(0.004)
        dojo.frame(0, times=number % reports_a_frame == 0)
    assert dojo.moves == wanted


def test_a_direction_that_is_held_through_a_flush_or_a_dash_still_starts_a_move(dojo):
    dojo.v.press(Key.S)
    dojo.frame(times=3)
    dojo.plugin.flush()
    dojo.keys("2:0.8 8:0.03 kick")
    dojo.keys("6:0.04 5:0.04 6:0.7 2:0.04 3:0.04 punch")
    assert dojo.moves == ["flash", "dash", "uppercut"]


def test_a_freeze_runs_no_steps_keeps_their_input_and_is_not_counted(dojo):
    clock = dojo.plugin.clock
    dojo.v.press(Key.S), dojo.v.press(Key.D), dojo.v.tap(Key.J), dojo.frame()
    tick = clock.tick
    clock.freeze(1), clock.freeze(0.5)
    dojo.frame(times=50)
    dojo.v.release(Key.S), dojo.v.tap(Key.U)
    dojo.frame(times=9)
    assert (clock.tick, dojo.moves) == (tick, ["kick"])
    dojo.frame(times=4)
    assert (clock.tick, dojo.moves) == (tick + 3, ["kick", "fireball"])
    assert dojo.actions.consume("kick", within=0.1)


def test_a_freeze_from_inside_a_step_stops_that_frames_other_steps_and_loses_no_time(game):
    clock = game.plugin.clock
    game.steps(lambda: clock.tick == 1 and clock.freeze(0.5))
    game.frame(3 / 60)
    assert clock.tick == 1
    game.frame(times=40)
    assert clock.tick == 13
    for seconds in (-1, float("nan"), 61, "1"):
        with pytest.raises(ValueError, match="a freeze lasts"):
            clock.freeze(seconds)


def test_a_chord_of_actions_follows_rebinding_on_each_device(dojo, tmp_path):
    controls = dojo.actions.map
    controls.assign(controls.slots("kick")[0], "key.k")
    for hand, buttons in ((dojo.v, "uj"), (dojo.v, "ku"), (dojo.hand, ("west", "south"))):
        for act in (hand.press, hand.release):
            act(buttons[0]), act(buttons[1]), dojo.frame(times=5)
    assert dojo.moves == ["punch", "throw", "throw"] and dojo.actions.label("throw") == "X+A"
    assert controls.slots("throw") == []
    controls.rebind("throw", ["kick + key.ctrl", "key.t"])
    controls.assign(controls.slots("throw")[0], "key.y")
    controls.save(tmp_path / "player.toml")
    saved = ActionMap.load(ROOT / "examples" / "fight.toml", overrides=tmp_path / "player.toml")
    assert saved.bindings("throw") == ["key.y", "kick + key.ctrl"]


@pytest.mark.parametrize(
    ("chord", "cause"),
    [
        ("punch + kcik", "unknown action 'kcik'; did you mean 'kick'"),
        ("punch + key.zz", "unknown control 'key.zz'"),
        ("punch + throw", "'throw' cannot be part"),
        ("punch + combo", "'combo' cannot be part"),
        ("punch", "unknown control 'punch'"),
    ],
)
def test_a_mistake_in_such_a_chord_is_named(chord, cause):
    with pytest.raises(ControlsError, match=f"action 'throw' in layer 'fight': {cause}"):
        ActionMap(
            {"fight": {"punch": "key.u", "kick": "key.j", "throw": chord, "combo": {"sequence": ["punch", "kick"]}}}
        )


def test_a_toggle_that_is_turned_off_while_covered_does_not_come_back(game):
    actions = game.actions(crouch={"bind": "key.c", "toggle": True}, layers={"menu": {}})
    game.v.tap(Key.C), game.frame()
    actions.push("menu")
    for toggles in (False, True):
        actions.map.set_option("crouch", "toggle", toggles), game.frame()
    actions.pop(), game.frame()
    assert edges(actions, "crouch") == ""
