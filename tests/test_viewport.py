"""Places in the game's own picture."""

from math import inf, nan

import pytest

from engine_plugin import Click, Drag, MouseButton

LEFT = MouseButton.LEFT


@pytest.fixture(autouse=True)
def window(game):
    game.v.resize(1000, 360)
    game.v.move(500, 90)
    game.frame()


@pytest.mark.parametrize(
    ("rect", "place", "after_a_resize"),
    [(None, (160, 45), (100, -42)), ("window", (160, 45), (100, 10.8)), ((480, 0, 80, 180), (80, 90), (80, 90))],
)
def test_the_position_follows_it_through_a_resize_until_it_is_undone(game, rect, place, after_a_resize):
    game.plugin.set_viewport((320, 180), rect)
    assert game.pointer.position == pytest.approx(place)
    game.v.resize(1600, 1500)
    game.frame()
    assert game.pointer.position == pytest.approx(after_a_resize)
    game.plugin.set_viewport(None)
    assert game.pointer.position == (500, 90)


def test_a_click_in_a_black_bar_is_outside_the_picture(game):
    game.plugin.set_viewport((320, 180))
    assert game.pointer.inside
    game.v.move(80, 90)
    game.v.tap(LEFT)
    game.frame()
    assert (game.pointer.clicks(LEFT), game.pointer.inside) == ([Click((-50, 45), 1)], False)


def test_places_and_aim_follow_it_while_distances_and_a_ui_stay_in_pixels(game):
    actions, asked = game.actions(use="mouse.left", aim="mouse.position"), []
    game.plugin.set_viewport((50, 36), "window")
    game.plugin.add_ui(wants_pointer=lambda x, y: asked.append((x, y)))
    game.v.press(LEFT)
    game.frame()
    assert (actions.pressed_at("use"), asked) == ([(25, 9)], [(500, 90)])
    game.v.move(520, 90)
    game.frame()
    assert (actions.drag("use"), game.pointer.delta) == (Drag((25, 9), (26, 9), False), (20, 0))
    assert actions.aim("aim", (23, 5)) == pytest.approx((0.6, 0.8))


def test_a_window_with_no_size_leaves_places_as_they_are(game):
    game.plugin.set_viewport((320, 180))
    game.v.resize(0, 0)
    game.frame()
    assert game.pointer.position == (500, 90)


@pytest.mark.parametrize(
    "arguments",
    [
        [(0, 180)],
        [(320, -1)],
        [(nan, 1)],
        [320],
        ["12"],
        [(1, 1), (0, 0, 5, 0)],
        [(1, 1), (0, inf, 5, 5)],
        [(1, 1), "fit"],
    ],
    ids=str,
)
def test_an_empty_or_malformed_one_is_refused_and_changes_nothing(game, arguments):
    with pytest.raises(ValueError, match=r"a viewport's (size|rect) is .* above 0, not "):
        game.plugin.set_viewport(*arguments)
    assert game.pointer.position == (500, 90)
