"""The monitor's history leads from each control to its actions, and says why a sequence did not match."""

import esper
import pytest

from engine_plugin import ActionMap
from engine_plugin.cli.monitor_history import History
from engine_plugin.cli.monitor_readings import one_for_each_layer
from tests.conftest import ROOT


def history_of(game, script):
    """`+s` presses a key, `-s` lets it go, and a number is seconds."""
    (actions,) = one_for_each_layer(ActionMap.load(ROOT / "examples" / "fight.toml"))
    esper.create_entity(actions)
    history = History(game.plugin, [actions])
    game.frames(history.note)
    game.frame()
    for word in script.split():
        game.frame(float(word)) if word[0].isdigit() else (game.v.press if word[0] == "+" else game.v.release)(word[1:])
    return [(round(line.time, 2), line.control, line.result) for line in history.lines]


def test_each_edge_has_its_time_its_control_and_its_actions(game):
    assert history_of(game, "+s 0.1 +d 0.1 -s +x 0.1 +u 0.1") == [
        (0, "key.s pressed", "move pressed, move.down"),
        (0.1, "key.d pressed", "move.down_right"),
        (0.2, "key.s released", "move.right"),
        (0.2, "key.x pressed", ""),
        (0.3, "key.u pressed", ""),
        (0.35, "", "punch taken, fireball"),
    ]


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("+s 0.1 +d 0.1 -s 0.32 +u 0.1", ["no fireball: punch came after 0.42 s, and within is 0.4"]),
        ("+s 0.1 +d 0.1 +u 0.1", ["no fireball: no move.forward after move.down_forward"]),
        ("+a 0.5 -a 0.1", ["no boom: move.back was held for 0.50 s, not 0.75"]),
        ("+s 0.1 +d 0.1 -s 5 +u 0.1", []),
    ],
)
def test_a_near_miss_is_explained(game, script, why):
    assert [result for _, _, result in history_of(game, script) if result.startswith("no ")] == why
