"""Arithmetic on what the queries give."""

import pytest

from engine_plugin import Vec2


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
