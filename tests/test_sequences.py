"""Sequences, on local actions and on driven ones that are given their snapshots."""

import math

import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Key
from tests.rigs.timeline import edges

QUARTER = ["move.down", "move.down_forward", "move.forward"]
FIGHT = {
    "move": ["wasd", "pad.left_stick"],
    "punch": "key.u",
    "kick": "key.j",
    "fireball": {"sequence": [*QUARTER, "punch"], "within": 0.3},
    "elbow": {"sequence": ["move.forward", "punch"], "within": 0.1},
    "boom": {"sequence": [{"step": "move.back", "hold": 0.75}, "move.forward", "kick"], "within": 0.2},
    "dash": {"sequence": ["move.forward", "move.forward"], "within": 0.25},
    "double": {"sequence": ["fireball", "fireball"], "within": 0.5},
    "flash": {"sequence": [{"step": "kick", "hold": 0.5}, "punch"]},
}
FIREBALL = "+s +d -s u -d"


class Fighter:
    """Plays a script: "+s" presses a key, "-s" releases it, "s" taps it, and a number waits."""

    def __init__(self, game, **more):
        self.game, self.actions = game, game.actions(**FIGHT, **more, layers={"menu": {}})
        self.driven, self._fired = Actions(self.actions.map, driven=True), ([], [], [])
        game.frames(lambda: self._note(0, self.actions))
        game.steps(lambda: (self._note(1, self.actions), self.driven.apply(self.actions.snapshot())))
        game.steps(lambda: self._note(2, self.driven))

    def _note(self, place, actions):
        self._fired[place].extend(each.action for each in actions.events if each.edge == "pressed")

    def play(self, script, frames=1):
        for word in script.split():
            if word[0].isdigit():
                self.game.frame(times=round(float(word) * 60))
            else:
                {"+": self.game.v.press, "-": self.game.v.release}.get(word[0], self.game.v.tap)(word[-1])
                self.game.frame(times=frames)
        self.game.frame(times=2)
        frame, step, driven = ([each for each in fired if each != "move"] for fired in self._fired)
        assert frame == step == driven
        self._fired = ([], [], [])
        return frame


@pytest.fixture
def fighter(game):
    return Fighter(game)


@pytest.mark.parametrize("frames", [0, 1, 2], ids=["inside one frame", "quick", "slow"])
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (FIREBALL, ["fireball"]),
        ("+s j +d j -s u -d", ["kick", "kick", "fireball"]),
        ("+d u -d", ["elbow"]),
        (f"{FIREBALL} u", ["fireball", "punch"]),
        ("+s 0.7 +d -s 0.15 u", ["fireball"]),
        ("+s +d 0.3 -s -d 0.15 u", ["punch"]),
        (f"{FIREBALL} {FIREBALL}", ["fireball", "double"]),
        ("d d d", ["dash"]),
        ("+d +s -s -d", []),
        ("+a 0.8 -a +d j", ["boom"]),
        ("+a 0.4 +s 0.4 -a -s +d j", ["boom"]),
        ("+a 0.6 -a +d j", ["kick"]),
        ("+a 0.8 -a 0.25 +d j", ["kick"]),
        ("+j 0.6 -j u", ["kick", "flash"]),
        ("+j 0.6 u u", ["kick", "flash", "punch"]),
    ],
)
def test_what_a_script_fires(fighter, script, expected, frames):
    assert fighter.play(script, frames) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("+s 0.1 +d 0.08 -s 0.05 +u 0.1", ["fireball"]),
        ("+s +d +u 0.017 -s 0.1", ["punch"]),
        ("+s +d -s +u +j 0.1", ["throw"]),
    ],
)
def test_a_step_that_waits_for_a_chord_counts_from_its_real_press(game, script, expected):
    assert Fighter(game, throw={"bind": "key.u + key.j", "together": 0.05}).play(script) == expected


def test_turning_round_loses_a_charge(fighter):
    fighter.play("+a 0.8")
    fighter.actions.facing = fighter.driven.facing = -1
    assert fighter.play("s j") == ["kick"]


def test_an_overlay_spoils_no_move_and_a_menu_forgets_a_press(fighter):
    both = fighter.actions, fighter.driven
    fighter.play("+s +d -s")
    for actions in both:
        actions.push("menu", overlay=True)
    assert fighter.play("u u") == ["fireball", "punch"]
    for actions in both:
        actions.push("menu")
    assert fighter.play("") == [] and not any(actions.consume("punch", 1) for actions in both)


def test_a_direction_that_is_found_down_is_no_step(fighter, game):
    fighter.play("+d 0.5")
    game.v.focus(False), game.v.focus(True)
    assert fighter.play("0.02 -d d") == []


def test_facing_turns_forward_round(fighter):
    fighter.actions.facing = fighter.driven.facing = -1
    assert fighter.play(FIREBALL) == ["punch"] and fighter.play("0.5 +s +a -s u -a") == ["fireball"]
    with pytest.raises(ControlsError, match="1 or -1"):
        fighter.actions.facing = 0


def test_a_taken_press_is_only_held(fighter, game):
    fighter.play("+s +d -s")
    game.v.press(Key.U), game.frame()
    for actions in (fighter.actions, fighter.driven):
        assert (edges(actions, "fireball"), edges(actions, "punch")) == ("pressed released", "held")
        assert not actions.consume("punch", 1) and actions.consume("fireball") and actions.value("fireball") == 1
    game.v.release(Key.U), game.frame()
    assert edges(fighter.actions, "punch") == edges(fighter.driven, "punch") == ""


def test_it_follows_rebinding_and_cannot_itself_be_rebound(fighter):
    fighter.actions.map.rebind("punch", "key.p")
    assert fighter.play(FIREBALL.replace("u", "p")) == ["fireball"]
    with pytest.raises(ControlsError, match="rebind its steps"):
        fighter.actions.map.rebind("fireball", "key.f")


def test_a_menu_or_a_loss_of_focus_gives_a_move_up(fighter, game):
    fighter.play("+s +d -s")
    fighter.actions.push("menu"), game.frame(), fighter.actions.pop(), game.frame()
    assert fighter.play("u -d 0.5 +s +d -s") == ["punch"]
    game.v.focus(False), game.frame(), game.v.focus(True), game.frame()
    assert fighter.play("u") == ["punch"]


def test_a_pause_ends_no_unfinished_move(game):
    actions = game.actions(**FIGHT)
    steps = game.steps(lambda: actions.just_pressed)
    game.v.tap(Key.D), game.frame()
    game.plugin.clock.scale = 0
    game.frame(times=2)
    game.plugin.clock.scale = 1
    game.v.tap(Key.U), game.frame()
    assert steps[-1] == ("elbow",)


def test_a_sequence_works_in_the_frames_of_a_pause(game):
    actions = game.actions(**FIGHT)
    game.plugin.clock.scale = 0
    game.v.tap(Key.D), game.frame(times=2), game.v.tap(Key.U), game.frame()
    assert actions.pressed("elbow")


def test_a_quarter_circle_on_a_stick_survives_a_hitch(fighter, game):
    virtual, _ = game.pad()
    for report in range(25):
        angle = math.radians(-90 + 90 * report / 24)
        virtual.set(left_stick=(math.cos(angle), math.sin(angle))), game.v.advance(0.004)
    assert fighter.play("u") == ["fireball"]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"sequence": ["move.down", "pnuch"]}, "unknown step 'pnuch'; did you mean 'punch'"),
        ({"sequence": ["move.dwon", "punch"]}, "did you mean 'move.down'"),
        ({"sequence": ["key.u", "key.j"]}, "is a control; bind it to an action"),
        ({"sequence": ["kick.down", "punch"]}, "'kick' has none"),
        ({"sequence": ["punch", "odd"]}, "contains itself"),
        ({"sequence": ["punch"] * 33}, "2 to 32 steps"),
        ({"sequence": "punch"}, "2 to 32 steps"),
        ({"sequence": ["punch", {"step": "kick", "hold": 1}]}, "last step cannot be held"),
        ({"sequence": [{"step": "kick", "hodl": 1}, "punch"]}, "step 1 must be"),
        ({"sequence": ["punch", "kick"], "bind": "key.a"}, "'bind' cannot stand beside"),
        ({"sequence": ["punch", "kick"], "within": -1}, "within must be seconds"),
    ],
)
def test_a_mistake_names_its_place(spec, cause):
    with pytest.raises(ControlsError, match=f"action 'odd' in layer 'fight': .*{cause}"):
        ActionMap({"fight": FIGHT | {"odd": spec}})


def test_saving_leaves_a_sequence_alone(tmp_path):
    (path := tmp_path / "controls.toml").write_text('[fight]\na = "key.a"\nb = { Sequence = ["a", "a"] }\n')
    controls = ActionMap.load(path)
    controls.reset(), controls.rebind("a", "key.b"), controls.save(path)
    assert ActionMap.load(path).fingerprint == controls.fingerprint


def test_a_press_that_was_taken_during_a_pause_swallows_no_later_release(game):
    actions = game.actions(punch="key.u", kick=["key.j", "key.k"], combo={"sequence": ["punch", "kick"]})
    steps = game.steps(lambda: [each.edge for each in actions.events if each.action == "kick"])
    game.plugin.clock.scale = 0
    game.frame()
    game.v.tap(Key.U)
    game.v.press(Key.J)
    game.frame()
    game.plugin.clock.scale = 1
    for act, key in ((game.v.tap, Key.A), (game.v.press, Key.K), (game.v.release, Key.J), (game.v.release, Key.K)):
        act(key)
        game.frame(times=2)
    assert [edge for step in steps for edge in step] == ["pressed", "released"]
