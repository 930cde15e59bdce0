"""Bindings, vectors and chords."""

from enum import Enum, StrEnum
from itertools import pairwise

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Key, MouseButton, PadButton
from tests.rigs.timeline import edges


def play(game, script, read):
    """Run one frame for each word, such as "+w" to press W and "-w" to let it go."""
    seen = []
    for word in script.split():
        (game.v.press if word[0] == "+" else game.v.release)(word[1:])
        game.frame()
        seen.append(read())
    return seen


def test_one_press_at_the_first_binding_and_one_release_at_the_last(game):
    actions = game.actions(up=["key.w", "key.up"])
    assert play(game, "+w +up -w -up", lambda: edges(actions, "up")) == ["pressed held", "held", "held", "released"]


def test_a_binding_that_was_already_down_swallows_no_press(game):
    game.v.press(Key.W)
    game.frame()
    actions = game.actions(up=["key.w", "key.up"])
    assert edges(actions, "up") == "held" and actions.held_for("up") == 0
    seen = play(game, "+up -up +up -up -w", lambda: edges(actions, "up"))
    assert seen == ["pressed held", "held", "pressed released held", "held", "released"]


def test_a_vector_is_never_longer_than_one_and_opposites_cancel(game):
    actions = game.actions(move=["wasd", "arrows"])
    seen = play(game, "+d +right +w +a", lambda: actions.vector("move"))
    assert seen == [(1, 0), (1, 0), pytest.approx((0.5**0.5,) * 2), (0, 1)]


def test_a_direction_tapped_inside_a_view_counts_unless_its_opposite_is_held(game):
    actions = game.actions(move="wasd")
    steps = game.steps(lambda: actions.vector("move").x)
    game.v.tap(Key.D)
    game.frame(2 / 60)
    assert actions.vector("move") == (1, 0)
    game.v.press(Key.A)
    game.v.tap(Key.D)
    game.frame()
    assert steps == [1, 0, -1]


def test_mouse_motion_is_a_distance_and_a_notch_is_a_tap(game):
    actions = game.actions(look={"bind": "mouse.motion", "scale": 2, "invert": "y"}, next="mouse.wheel_up")
    game.v.move(30, 40)
    game.v.scroll(0, 2.5)
    game.frame()
    assert (actions.vector("look"), actions.presses("next"), actions.held("next")) == ((60, -80), 2, False)
    game.v.scroll(0, 0.5)
    game.frame()
    assert (actions.vector("look"), actions.presses("next")) == ((0, 0), 1)


def test_the_longest_chord_wins_at_the_press(game):
    actions = game.actions(plain="key.q", chord="key.shift + key.q")
    seen = play(game, "+right_shift +q -right_shift -q", lambda: (edges(actions, "chord"), edges(actions, "plain")))
    assert seen == [("", ""), ("pressed held", ""), ("released", ""), ("", "")]


def test_modifiers_go_first_and_block_nothing_else(game):
    actions = game.actions(save="key.s + key.ctrl", down="key.s", jump="key.space")
    seen = play(game, "+s +left_ctrl +space -s +s", lambda: actions.just_pressed)
    assert seen == [("down",), (), ("jump",), (), ("save",)]


def test_other_chords_take_any_order_and_span_devices(game):
    actions = game.actions(throw="key.a + mouse.left")
    script = "+a +mouse.left -a +a -mouse.left"
    seen = play(game, script, lambda: edges(actions, "throw"))
    assert seen == ["", "pressed held", "released", "pressed held", "released"]


def test_a_chord_can_gate_motion_and_a_stick(game):
    virtual, _ = game.pad()
    actions = game.actions(
        orbit=["mouse.right + mouse.motion", "pad.left_shoulder + pad.left_stick"],
        move=["mouse.motion", "pad.left_stick"],
    )
    game.v.move(5, 0)
    game.v.press(MouseButton.RIGHT)
    game.v.move(12, 0)
    game.frame()
    assert (actions.vector("move").x, actions.vector("orbit").x) == (5, 7)
    virtual.press(PadButton.LEFT_SHOULDER)
    virtual.set(left_stick=(0, 1))
    game.frame()
    assert (actions.vector("move").y, actions.vector("orbit").y) == (0, 1)


def test_a_character_is_whatever_types_it(game):
    actions = game.actions(descend="char.>", wait="key.period", more="char.+")
    seen = play(game, "+period -period +left_shift +period -left_shift -period", lambda: edges(actions, "descend"))
    assert seen == ["", "", "", "pressed held", "held", "released"]
    assert play(game, "+left_shift +period", lambda: actions.just_pressed)[-1] == ("descend",)
    game.v.type("++")
    game.frame()
    assert actions.presses("more") == 2


def test_the_dead_zone_is_radial_rescaled_and_applied_once(game):
    virtual, pad = game.pad()
    actions = game.actions(move="pad.left_stick")

    def at(x, y):
        virtual.set(left_stick=(x, y))
        game.frame()
        assert actions.vector("move") == pytest.approx(pad.left_stick)
        return actions.vector("move")

    assert at(0.02, 0.02) == (0, 0)
    assert at(0.1, 0.9).x == pytest.approx(at(0.1, 0.9).y / 9)
    assert at(1, 1).length == pytest.approx(1)
    sweep = [at(step / 100, 0).x for step in range(101)]
    assert sweep[15] == 0 and all(0 <= after - before < 0.012 for before, after in pairwise(sweep))


def test_each_binding_has_its_own_dead_zone_curve_and_sign(game):
    virtual, _ = game.pad()
    actions = game.actions(
        fine={"bind": "pad.left_stick", "dead_zone": 0, "curve": 2},
        steer={"bind": "pad.left_stick_x", "dead_zone": 0.25, "invert": True},
        throttle={"negative": "pad.left_trigger", "positive": "pad.right_trigger"},
    )
    virtual.set(left_stick=(0.5, 0), left_trigger=0.75, right_trigger=0.25)
    game.frame()
    assert [actions.value(name) for name in ("fine", "steer", "throttle")] == pytest.approx([0.25, -1 / 3, -0.5])


def test_a_stick_direction_is_a_button_with_hysteresis_that_an_unplug_cancels(game):
    virtual, _ = game.pad()
    actions = game.actions(down={"bind": "pad.left_stick_down", "dead_zone": 0})
    seen = game.frames(lambda: edges(actions, "down"))
    for y in (-0.49, -0.5, -0.38, -0.37, -1):
        virtual.set(left_stick=(0, y))
        game.frame()
    virtual.unplug()
    game.frame()
    assert seen == ["", "pressed held", "held", "released", "pressed held", "cancelled"]


def test_joystick_buttons_axes_hats_and_pedals_bind(game):
    virtual = game.v.add_joystick()
    actions = game.actions(fire="joy.button_3", roll="joy.axis_0", view="joy.hat_0", gas="joy.axis_1_from_max")
    virtual.press("button_3")
    virtual.press("hat_0_left")
    virtual.set(axis_0=-0.25, axis_1=-0.5)
    game.frame()
    assert (actions.pressed("fire"), actions.value("roll"), actions.vector("view")) == (True, -0.25, (-1, 0))
    (joystick,) = game.plugin.joysticks
    assert (actions.value("gas"), joystick.held(3), joystick.axes[0], joystick.hats) == (0.75, True, -0.25, ((-1, 0),))
    virtual.unplug()
    game.frame()
    assert actions.value("gas") == 0


@pytest.mark.parametrize("kind", [StrEnum("Do", {"JUMP": "jump"}), Enum("Do", {"JUMP": "jump"}, type=str)])
def test_string_enums_name_actions(game, kind):
    actions = Actions(ActionMap({"gameplay": {kind.JUMP: "key.space"}}))
    esper.create_entity(actions)
    game.v.tap(Key.SPACE)
    game.frame()
    assert actions.pressed(kind.JUMP) and actions.pressed("jump")


@pytest.mark.parametrize("query", ["held", "pressed", "presses", "vector", "value", "held_for", "label"])
def test_a_misspelt_action_raises(game, query):
    with pytest.raises(ControlsError, match="unknown action 'jmup'; did you mean 'jump'"):
        getattr(game.actions(jump="key.space", move="wasd"), query)("jmup")


def test_actions_that_leave_the_world_read_as_nothing(game):
    actions = game.actions(jump="key.space")
    game.v.press(Key.SPACE)
    game.frame(0.001)
    esper.clear_database()
    game.frame()
    assert edges(actions, "jump") == edges(actions.step, "jump") == ""


LB, LT, RT = PadButton.LEFT_SHOULDER, PadButton.LEFT_TRIGGER, PadButton.RIGHT_TRIGGER


@pytest.mark.parametrize(
    ("plain", "chord", "script", "expected"),
    [
        (RT, f"{LB} + {RT}", [LB, RT, f"-{LB}"], (0, 0)),
        (RT, f"{LT} + {RT}", [RT, LT], (1, 1)),
        (LT, f"{LT} + {RT}", [RT, LT], (0, 1)),
        ({"bind": RT, "dead_zone": 0.1}, f"{LB} + {RT}", [LB, RT], (0, 1)),
        ("pad.left_stick", f"{LB} + pad.left_stick_up", [LB, (1, 0)], (1, 0)),
        ("pad.left_stick", f"{LB} + pad.left_stick_up", [LB, (0, 1)], (0, 1)),
    ],
)
def test_an_analog_chords_amount_goes_where_its_press_went(game, plain, chord, script, expected):
    virtual, _ = game.pad()
    actions = game.actions(plain=plain, chord=chord)
    for step in script:
        if isinstance(step, tuple):
            virtual.set(left_stick=step)
        else:
            (virtual.release if step[0] == "-" else virtual.press)(step.lstrip("-"))
        game.frame()
    assert (
        (actions.value("plain"), actions.value("chord")) == (actions.held("plain"), actions.held("chord")) == expected
    )


def test_a_trigger_tapped_inside_a_frame_counts_in_its_axis(game):
    virtual, _ = game.pad()
    actions = game.actions(lean={"negative": LT, "positive": RT})
    virtual.tap(LT)
    game.frame()
    assert actions.value("lean") == -1


def test_each_notch_of_turning_back_is_a_tap_whatever_fraction_was_left(game):
    actions = game.actions(up="mouse.wheel_up", down="mouse.wheel_down")
    seen = game.frames(lambda: actions.just_pressed)
    for notches in (0.5, 0.25, -1, -0.5, 1):
        game.v.scroll(0, notches)
        game.frame()
    assert seen == [(), (), ("down",), (), ("up",)]
