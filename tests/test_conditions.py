"""`opposite`, `together`, `tap`, `toggle` and `grid`, and the queries that go with them."""

import math

import pytest

from engine_plugin import KEYBOARD, POINTER, ActionMap, Actions, ControlsError, Fact, Key, Kind, PadButton
from tests.rigs.timeline import edges


def fired(actions):
    return [each.action for each in actions.events if each.edge == "pressed"]


@pytest.mark.parametrize(("opposite", "x"), [("cancel", 0), ("first", -1), ("last", 1)])
def test_opposite_directions(game, opposite, x):
    actions = game.actions(move={"bind": ["wasd", "pad.left_stick"], "opposite": opposite})
    virtual, _ = game.pad()
    for left, right in (
        (lambda: game.v.press(Key.A), lambda: game.v.press(Key.D)),
        (lambda: virtual.set(left_stick=(-1, 0)), lambda: game.v.press(Key.D)),
        (lambda: game.v.press(Key.A), lambda: virtual.set(left_stick=(1, 0))),
    ):
        left(), right(), game.frame(times=2)
        assert actions.vector("move") == (x, 0)
        game.v.release(Key.A), game.v.release(Key.D), virtual.set(left_stick=(0, 0)), game.frame(times=2)


def test_a_chord_that_comes_together_silences_its_parts(game):
    actions = game.actions(punch="key.u", kick="key.j", throw={"bind": "key.u + key.j", "together": 0.05})
    frames = game.frames(lambda: fired(actions))
    for gap, expected in ((0.04, ["throw"]), (0.06, ["punch", "kick"])):
        frames.clear()
        game.v.press(Key.U), game.frame(gap), game.v.press(Key.J), game.frame(0.1)
        game.v.release(Key.U), game.v.release(Key.J), game.frame(0.1)
        assert sum(frames, []) == expected  # noqa: RUF017
    game.v.tap(Key.U)
    game.frame(0.001)
    assert edges(actions, "punch") == "pressed released"


def test_a_tap_and_a_hold_share_a_button(game):
    actions = game.actions(dodge={"bind": "key.e", "tap": 0.2}, run={"bind": "key.e", "hold": 0.2})
    game.v.press(Key.E), game.frame(0.15)
    assert (edges(actions, "dodge"), actions.progress("run")) == ("", pytest.approx(0.75))
    game.v.release(Key.E), game.frame()
    assert (edges(actions, "dodge"), edges(actions, "run"), actions.progress("run")) == ("pressed released", "", 0)
    game.v.press(Key.E), game.frame(0.25)
    assert actions.progress("run") == 1
    game.v.release(Key.E), game.frame()
    assert (edges(actions, "dodge"), edges(actions, "run")) == ("", "released")
    game.v.press(Key.E), game.v.focus(False), game.frame()
    assert edges(actions, "dodge") == ""


def test_a_toggle_outlasts_the_focus_a_menu_and_a_flush(game):
    actions = game.actions(crouch={"bind": ["key.c", "pad.left_trigger"], "toggle": True}, layers={"menu": {}})
    virtual, _ = game.pad()
    for act, expected in (
        (lambda: game.v.press(Key.C), "pressed held"),
        (lambda: game.v.focus(False), "held"),
        (lambda: game.v.focus(True), "held"),
        (lambda: virtual.tap(PadButton.LEFT_TRIGGER), "released"),
        (lambda: virtual.tap(PadButton.LEFT_TRIGGER), "pressed held"),
        (lambda: actions.push("menu"), "cancelled"),
        (actions.pop, "held"),
        (game.plugin.flush, "cancelled held"),
        (lambda: virtual.tap(PadButton.LEFT_TRIGGER), ""),
        (game.plugin.flush, ""),
    ):
        act(), game.frame()
        assert (edges(actions, "crouch"), actions.value("crouch")) == (expected, "held" in expected)


def test_a_grid_presses_at_each_new_direction_and_not_at_a_letting_go(game):
    actions = game.actions(step={"bind": ["numpad", "vi", "arrows"], "grid": True, "repeat": True})
    for act, key, presses, way in (
        (game.v.press, Key.UP, 1, (0, 1)),
        (game.v.press, Key.K, 0, (0, 1)),
        (game.v.press, Key.RIGHT, 1, (1, 1)),
        (game.v.release, Key.K, 0, (1, 1)),
        (game.v.release, Key.UP, 0, (1, 0)),
        (game.v.release, Key.RIGHT, 0, (0, 0)),
        (game.v.tap, Key.NUMPAD_1, 1, (-1, -1)),
        (game.v.press, Key.U, 1, (1, 1)),
    ):
        act(key), game.frame(0.05)
        assert (actions.presses("step"), actions.direction("step")) == (presses, way)
    game.frame(0.4)
    assert actions.pressed("step") and actions.vector("step").length == pytest.approx(1)


def test_each_of_a_hitchs_grid_presses_keeps_its_own_direction(game):
    actions = game.actions(step={"bind": "vi", "grid": True})
    for key in (Key.H, Key.N, Key.K):
        game.v.tap(key)
    game.frame()
    assert [actions.direction("step") for _ in iter(lambda: actions.consume("step"), False)] == [
        (-1, 0),
        (1, -1),
        (0, 1),
    ]


@pytest.mark.parametrize(
    ("keys", "second"),
    [
        ("y k", (0, 1)),
        ("y u", (1, 1)),
        ("h l", (1, 0)),
        ("h j", (0, -1)),
        ("left right", (1, 0)),
        ("left down", (-1, -1)),
    ],
)
def test_a_grid_key_that_overlaps_the_one_before_still_moves(game, keys, second):
    actions = game.actions(step={"bind": ["vi", "arrows"], "grid": True})
    for key in keys.split():
        game.v.press(key), game.frame(0.05)
    assert actions.pressed("step") and actions.direction("step") == second


def test_a_buffered_grid_press_keeps_its_direction(game):
    local = game.actions(step={"bind": "vi", "grid": True})
    driven = Actions(local.map, driven=True)
    game.frames(lambda: driven.apply(local.snapshot()))
    game.v.tap(Key.H), game.frame(), game.v.tap(Key.K), game.frame(times=3)
    for actions in (local, driven):
        assert [actions.consume("step", 0.3) and actions.direction("step") for _ in range(3)] == [
            (-1, 0),
            (0, 1),
            False,
        ]


def test_what_a_pause_does_to_a_tap_and_to_a_toggle(game):
    actions = game.actions(dodge={"bind": "key.e", "tap": 0.2}, crouch={"bind": "key.c", "toggle": True, "hold": 0.05})
    steps = game.steps(lambda: (edges(actions, "dodge"), edges(actions, "crouch")))
    game.v.press(Key.E), game.frame()
    game.plugin.clock.scale = 0
    game.v.release(Key.E), game.v.press(Key.C), game.frame(times=6)
    game.plugin.clock.scale = 1
    game.frame()
    assert steps == [("", ""), ("", "held")]


def test_a_stick_that_trembles_between_two_ways_steps_once(game):
    actions = game.actions(step={"bind": "pad.left_stick", "grid": True})
    virtual, _ = game.pad()
    for degrees in (20, 25, 20, 25, 45, 20, 25):
        virtual.set(left_stick=(math.cos(math.radians(degrees)), math.sin(math.radians(degrees))))
    game.frame()
    assert (actions.presses("step"), actions.direction("step")) == (2, (1, 1))


def test_a_table_takes_diagonals_and_lists(game):
    table = {"left": ["key.a", "key.h"], "up_right": "key.u"}
    actions = game.actions(move=table)
    game.v.tap(Key.H), game.frame()
    assert actions.direction("move") == (-1, 0) and actions.map.bindings("move") == [table]
    game.v.press(Key.U), game.frame()
    assert actions.vector("move") == pytest.approx((0.5**0.5, 0.5**0.5))


def test_each_view_consumes_each_press_once(game):
    actions = game.actions(jump=["key.space", "mouse.wheel_up"])
    steps = game.steps(lambda: sum(actions.consume("jump", 0.1) for _ in range(9)))
    game.v.scroll(0, 3), game.frame()
    assert [actions.consume("jump") for _ in range(4)] == [True] * 3 + [False] and actions.pressed("jump")
    game.v.tap(Key.SPACE), game.frame(times=3)
    assert not actions.consume("jump") and not actions.consume("jump", 0.01)
    assert actions.consume("jump", 0.1) and not actions.consume("jump", 0.1) and sum(steps) == 4


@pytest.mark.parametrize("fps", [30, 144])
def test_delta_turns_as_far_at_any_frame_rate(game, fps):
    actions = game.actions(look=[{"bind": "mouse.motion", "scale": 0.1}, {"bind": "pad.right_stick", "scale": 90}])
    game.pad()[0].set(right_stick=(1, 0))
    game.v.move(0, 0), game.frame()
    turns = game.frames(lambda: actions.delta("look", 1 / fps).x)
    for number in range(1, fps + 1):
        game.v.move(1000 * number / fps, 0), game.frame(1 / fps)
    assert sum(turns) == pytest.approx(190)


def test_a_curve_on_the_mouse_does_not_depend_on_how_its_motion_was_merged(game):
    actions, x, turns = game.actions(look={"bind": "mouse.motion", "curve": 2}), 0, []
    game.v.move(0, 0), game.frame()
    for pieces, distance, seconds in ((1, 40, 0.02), (8, 40, 0.02), (1, 20, 0.01), (1, 20, 0.02)):
        for _ in range(pieces):
            game.v.move(x := x + distance / pieces, 0)
        game.frame(seconds)
        turns.append(actions.delta("look", seconds).x)
    assert turns == pytest.approx([80, 80, 40, 20])


@pytest.mark.parametrize("y_down", [False, True])
def test_aim_follows_whichever_was_used_last(game, y_down):
    actions, (virtual, _) = game.actions(aim=["mouse.position", "pad.right_stick"]), game.pad()
    game.v.emit(POINTER, Kind.STATE, Fact.Y_DOWN, y_down)
    mouse = (0.6, -0.8 if y_down else 0.8)
    for act, expected in (
        (lambda: None, (0, 0)),
        (lambda: game.v.move(130, 140), mouse),
        (lambda: virtual.set(right_stick=(0, -0.9)), (0, -1)),
        (lambda: virtual.set(right_stick=(0, 0)), (0, -1)),
        (lambda: virtual.set(right_stick=(0.05, 0)), (0, -1)),  # drift
        (lambda: game.v.move(160, 180), mouse),
        (lambda: game.v.emit(KEYBOARD, Kind.PRESS, Key.A), mouse),
    ):
        act(), game.frame()
        assert actions.aim("aim", (100, 100)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"bind": "key.a", "tap": 0.2, "hold": 1}, "'tap' and 'hold' exclude each other"),
        ({"bind": [{"bind": "wasd", "toggle": True}], "grid": True}, "'grid' and 'toggle' exclude each other"),
        ({"bind": "key.a", "together": 0.05}, "together needs a chord"),
        ({"bind": "wasd", "opposite": "latest"}, 'opposite must be "cancel", "first" or "last"'),
        ({"bind": "key.a", "within": 1}, "'within' belongs in"),
        ("key.shift + mouse.position", "cannot be part of a chord"),
        ({"left": ["key.a", 3]}, "left must be a control"),
    ],
)
def test_a_mistake_names_its_place(spec, cause):
    with pytest.raises(ControlsError, match=f"action 'odd' in layer 'field': .*{cause}"):
        ActionMap({"field": {"odd": spec}})


def moves_of(game, actions, script):
    moves = game.frames(lambda: [actions.direction("step") for _ in iter(lambda: actions.consume("step"), False)])
    for word in script.split():
        game.frame(times=int(word)) if word.isdigit() else (game.v.press if word[0] == "+" else game.v.release)(
            word[1:]
        )
    return [move for frame in moves for move in frame]


@pytest.mark.parametrize(
    ("grid", "script", "moves"),
    [
        (True, "+up 2 +left 9", [(-1, 1)]),
        (True, "+up 3 +left 9", [(0, 1), (-1, 1)]),
        (True, "+up -up 1", [(0, 1)]),
        (True, "+up +down +h -up -down -h 1", [(0, 1), (0, -1), (-1, 0)]),
        (True, "+left 9 +right -right 1", [(-1, 0), (1, 0)]),
        (4, "+up 1", [(0, 1)]),
        (4, "+up +left 1 -left 1", [(0, 1), (-1, 0)]),
    ],
)
def test_two_keys_are_one_diagonal_and_nothing_else_waits(game, grid, script, moves):
    assert moves_of(game, game.actions(step={"bind": ["arrows", "vi"], "grid": grid}), script) == moves


def test_on_four_ways_a_stick_gives_its_nearest_and_a_grid_of_one_axis_never_waits(game):
    (virtual, _), line = game.pad(), game.actions(step={"left": "key.a", "right": "key.d", "grid": True})
    actions, seen = game.actions(step={"bind": "pad.left_stick", "grid": 4}), []
    for stick in ((0.8, 0.6), (0.6, 0.8), (0.3, 0.95)):
        virtual.set(left_stick=stick), game.frame()
        seen.append((actions.presses("step"), actions.direction("step"), tuple(map(round, actions.vector("step")))))
    assert seen == [(1, (1, 0), (1, 0)), (0, (1, 0), (1, 0)), (1, (0, 1), (0, 1))]
    assert moves_of(game, line, "+d 1") == [(1, 0)]


def test_the_wheel_works_a_grid_and_a_toggle_and_a_distance_is_refused(game):
    actions = game.actions(step={"bind": "mouse.wheel", "grid": True}, zoom={"bind": "mouse.wheel_up", "toggle": True})
    game.v.scroll(0, 1), game.v.scroll(-2, 0)
    assert moves_of(game, actions, "1") == [(0, 1), (-1, 0), (-1, 0)] and actions.held("zoom")
    for option, control in (("grid", "mouse.motion"), ("toggle", "pad.left_trigger + pad.gyro")):
        with pytest.raises(ControlsError, match=f"'{option}' needs presses"):
            game.actions(look={"bind": ["key.a", control], option: True})


@pytest.mark.parametrize(("between", "aim"), [(0.03, (0.71, 0.71)), (0.05, (1, 0))])
def test_two_keys_that_come_up_together_keep_their_diagonal_aim(game, between, aim):
    actions = game.actions(aim="arrows")
    driven = Actions(actions.map, driven=True)
    game.frames(lambda: driven.apply(actions.map.decode(bytes(actions.snapshot()))))
    game.v.press(Key.UP), game.v.press(Key.RIGHT), game.frame()
    game.v.release(Key.UP), game.frame(between)
    game.v.release(Key.RIGHT), game.frame(times=3)
    assert [one.aim("aim", (0, 0)) for one in (actions, driven)] == [pytest.approx(aim, abs=0.01)] * 2


def test_a_stick_takes_the_aim_from_the_pointer_only_once_it_presses(game):
    (virtual, _), actions = game.pad(), game.actions(aim=["mouse.position", "pad.right_stick"])
    game.v.move(0, 50)
    for x, aim in ((0.3, (0, 1)), (0.9, (1, 0))):
        virtual.set(right_stick=(x, 0)), game.frame()
        assert actions.aim("aim", (0, 0)) == aim


def test_inverting_a_pedal_swaps_its_ends(game):
    lever, actions = game.v.add_joystick(), game.actions(thrust="joy.axis_2_from_min")
    actions.map.set_option("thrust", "invert", True)
    for end, value in ((-1, 1), (1, 0)):
        lever.set(axis_2=end), game.frame(times=2)
        assert (actions.value("thrust"), actions.held("thrust")) == (value, bool(value))
