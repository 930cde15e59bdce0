"""A play of examples/strategy.py from start to end, by any hand.

`game` has `ask(expression)` and `frames()`. A hand has `go_to(x, y)` in the picture, `press` and `release` of "select",
"order" and "add", and `zoom_in()`.
"""

from math import dist

import pytest

from tests.rigs.waiting import wait_for

SET_UP = ("pygame.font.init()", "from examples.strategy import build, units", "camera = build(plugin)")


def steer(game, set_stick, x, y):
    """Bring a cursor to a place in the picture, easing off as a player does."""

    def is_there():
        here = game.ask("plugin.pointer.position")
        far = dist(here, (x, y))
        push = 0 if far < 2 else min(1, 0.25 + far / 150) / far
        set_stick((x - here[0]) * push, (here[1] - y) * push)
        if not push:
            game.frames()
        return not push and dist(game.ask("plugin.pointer.position"), (x, y)) < 2

    wait_for(is_there, lambda: game.frames(1), seconds=60)


def play_through(game, hand):
    def drag(button, start, end=None):
        hand.go_to(*start)
        hand.press(button)
        if end:
            hand.go_to(*end)
        hand.release(button)

    def selected():
        game.frames()
        return game.ask("[number for number, unit in enumerate(units()) if unit.is_selected]")

    drag("select", (70, 60), (310, 190))
    assert selected() == list(range(8))
    drag("select", (190, 120), (70, 60))
    assert selected() == [0, 1]
    hand.press("add")
    drag("select", (280, 160))
    game.frames()
    hand.release("add")
    assert selected() == [0, 1, 7]
    drag("select", (220, 90))
    hand.press("select")
    hand.release("select")
    assert selected() == [0, 2, 4, 6]

    drag("order", (400, 60))
    wait_for(lambda: dist(game.ask("[*units()[0].goal]"), (400, 60)) < 3, game.frames)
    drag("order", (400, 200), (300, 150))
    game.frames()
    assert game.ask("[*camera.corner]") == pytest.approx([100, 50], abs=4)
    assert dist(game.ask("[*units()[0].goal]"), (400, 60)) < 3, "a drag is no order"

    under = game.ask("[*camera.to_map(plugin.pointer.position)]")
    hand.zoom_in()
    wait_for(lambda: game.ask("camera.zoom") > 1, game.frames)
    assert game.ask("[*camera.to_map(plugin.pointer.position)]") == pytest.approx(under)
