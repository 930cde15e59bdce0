"""Mistakes that would otherwise be silent are logged once."""

import esper

from engine_plugin import ActionMap, Actions

CONTROLS = ActionMap({"gameplay": {"jump": "key.space"}})


def test_an_actions_that_is_read_on_no_entity(game, caplog):
    for actions in (Actions(CONTROLS), Actions(CONTROLS)):
        game.frames(lambda actions=actions: actions.pressed("jump"))
    game.frame(times=5)
    assert ["on no entity" in each.getMessage() for each in caplog.records] == [True]


def test_not_one_that_is_read_before_its_first_frame_or_after_its_entity_has_gone(game, caplog):
    actions = Actions(CONTROLS)
    actions.pressed("jump")
    entity = esper.create_entity(actions)
    game.frames(lambda: actions.pressed("jump"))
    game.frame(times=3)
    esper.delete_entity(entity)
    game.frame(times=3)
    assert not caplog.records


def test_one_that_a_clear_has_taken_off_its_entity(game, caplog):
    actions = game.actions(jump="key.space")
    game.frames(lambda: actions.pressed("jump"))
    esper.clear_database()
    game.frame(times=5)
    assert ["on no entity" in record.getMessage() for record in caplog.records] == [True]


def test_not_one_in_a_world_that_has_yet_to_run(game, caplog):
    esper.switch_world("level")
    game.plugin.attach()
    esper.create_entity(actions := Actions(CONTROLS))
    esper.switch_world("test")
    game.frames(lambda: actions.pressed("jump"))
    game.frame(times=5)
    assert not caplog.records


def test_a_fixed_processor_that_can_never_run(game, caplog):
    game.plugin.close()
    for _ in range(2):
        game.steps(lambda: None)
    assert ["never run" in each.getMessage() for each in caplog.records] == [True]
