"""Arithmetic on what the queries give."""

import pytest

from engine_plugin import Vec2
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.keyboard.keys import Key


def test_vectors_add_subtract_and_scale_with_any_pair_on_either_side():
    v = Vec2(1, 2)
    results = [v + v, v + (1, 0), (1, 0) + v, v - (1, 0), (1, 0) - v, v * 3, 3 * v, v / 2, -v]  # noqa: RUF005
    assert results == [(2, 4), (2, 2), (2, 2), (0, 2), (0, -2), (3, 6), (3, 6), (0.5, 1), (-1, -2)]
    assert {type(each) for each in results} == {Vec2}
    with pytest.raises(TypeError):
        v * v


def test_every_query_that_gives_a_pair_gives_a_vector(game):
    virtual, pad = game.pad()
    actions = game.actions(move="pad.left_stick", look="mouse.motion", rest="wasd")
    virtual.set(left_stick=(1, 0))
    game.v.move(3, 4)
    game.v.scroll(0, 1)
    game.frame()
    pairs = [game.pointer.position, game.pointer.delta, game.pointer.scroll, pad.left_stick, pad.right_stick]
    pairs += [pad.raw("axis.left_stick"), *map(actions.vector, ("move", "look", "rest"))]
    assert [each * 2 for each in pairs] == [(2 * x, 2 * y) for x, y in pairs]


@pytest.mark.parametrize("scale", [0.5, 1, 4])
@pytest.mark.parametrize("bind", ["wasd", "pad.left_stick", "pad.dpad"])
def test_a_vector_is_as_long_as_its_scale_and_no_longer(game, bind, scale):
    virtual, _ = game.pad()
    actions = game.actions(move={"bind": bind, "scale": scale})
    virtual.set(left_stick=(1, 1))
    for key, button in (("key.w", "dpad_up"), ("key.d", "dpad_right")):
        game.v.press(key)
        virtual.press(button)
    game.frame()
    assert actions.vector("move") == pytest.approx((scale * 0.5**0.5,) * 2)


@pytest.mark.parametrize("driven", [False, True])
def test_to_delta_the_wheel_is_a_distance_in_notches(game, driven):
    zoom, tool = ["mouse.wheel", {"up": "key.e"}], {"bind": "key.ctrl + mouse.wheel_down", "scale": 2}
    live = game.actions(zoom=zoom, tool=tool)
    actions = Actions(live.map, driven=True) if driven else live
    steps = game.steps(lambda: live.delta("zoom", 0).y)

    def after(*notches):
        for amount in notches:
            game.v.scroll(0, amount)
        game.frame(1 / 100)
        if driven:
            actions.apply(live.map.decode(bytes(live.snapshot())))
        return actions.delta("zoom", 0.5).y, actions.vector("zoom").y, actions.delta("tool", 0.5).x

    assert [after(3), after(-0.25), after(2, -2), after()] == [(3, 1, 0), (-0.25, 0, 0), (0, 0, 0), (0, 0, 0)]
    game.v.press(Key.E)
    assert after(2) == (2.5, 1, 0)
    game.v.release(Key.E)
    game.v.press(Key.LEFT_CTRL)
    assert (after(-1.5), after(), sum(steps)) == ((0, 0, 3), (0, 0, 0), 4.75)
