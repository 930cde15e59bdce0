"""What the player is still doing carries on across a menu, a flush, a capture, an absence or a pause."""

import esper
import pytest

from engine_plugin import Key, Menu

CONTROLS = {
    "crouch": {"bind": "key.c", "toggle": True},
    "run": {"bind": "key.left_shift", "hold": 0.2},
    "step": {"bind": "arrows", "grid": True, "repeat": True},
    "fire": {"bind": "key.space", "repeat": True},
}


def covered(game, actions):
    actions.push("menu")
    yield
    actions.pop()


def flushed(game, actions):
    yield
    game.plugin.flush()


def captured(game, actions):
    capture = actions.capture(devices=["gamepad"])
    yield
    capture.cancel()


def in_a_menu(game, actions):
    entity = esper.create_entity(Menu(["a"]))
    yield
    esper.delete_entity(entity)


def away(game, actions):
    esper.switch_world("another")
    game.plugin.attach()
    yield
    esper.switch_world("test")


def paused(game, actions):
    game.plugin.clock.scale = 0
    yield
    game.plugin.clock.scale = 1


@pytest.mark.parametrize("interruption", [covered, flushed, captured, in_a_menu, away, paused])
def test_a_toggle_a_hold_and_a_direction_carry_on_and_no_button_is_pressed(game, interruption):
    actions = game.actions(**CONTROLS, layers={"menu": {}})
    steps = game.steps(lambda: ([name for name in CONTROLS if actions.held(name)], actions.events))
    game.v.tap(Key.C)
    game.frame(times=3)
    for _ in interruption(game, actions):
        game.frame(times=5)
        for key in (Key.LEFT_SHIFT, Key.LEFT, Key.SPACE):
            game.v.press(key)
        game.frame(times=30)
    steps.clear()
    game.frame(times=60)
    assert steps[-1][0] == [*CONTROLS] and actions.direction("step") == (-1, 0)
    game.v.release(Key.LEFT), game.frame()
    events = [(action, edge) for _, shown in steps for _, action, edge in shown if edge != "cancelled"]
    assert events == [("step", "pressed")] * (len(events) - 1) + [("step", "released")] and len(events) > 5


def test_held_for_leaves_a_pause_out_in_the_steps_only(game):
    actions = game.actions(charge="key.c")
    steps = game.steps(lambda: actions.held_for("charge"))
    game.v.press(Key.C)
    for scale in (1, 0, 1, 0, 1):
        game.plugin.clock.scale = scale
        game.frame(times=10)
    assert (steps[-1], actions.held_for("charge")) == (0.5, 50 / 60)
    game.v.release(Key.C), game.frame()
    assert steps[-1] == 0.5
