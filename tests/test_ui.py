"""What a game's UI wants reaches no action."""

import esper
import pytest

from engine_plugin import ActionMap, Actions, Key, MouseButton, Replay, install
from tests.rigs.timeline import edges


def test_a_click_belongs_to_where_it_went_down_until_it_comes_up(game):
    actions = game.actions(shoot="mouse.left", zoom="mouse.wheel_up")
    game.plugin.add_ui(wants_pointer=lambda x, y: x < 100)
    seen = game.frames(lambda: (edges(game.pointer, "left"), edges(actions, "shoot"), actions.presses("zoom")))
    for start, end in ((50, 150), (150, 50)):
        game.v.move(start, 0)
        game.v.press(MouseButton.LEFT)
        game.v.scroll(0, 1)
        game.v.move(end, 0)
        game.frame()
        game.v.release(MouseButton.LEFT)
        game.frame()
    assert seen == [
        ("pressed held", "", 0),
        ("released", "", 0),
        ("pressed held",) * 2 + (1,),
        ("released",) * 2 + (0,),
    ]


def test_a_key_that_the_ui_took_is_in_no_chord_and_is_not_found_by_a_new_layer(game):
    actions = game.actions(
        save="key.ctrl + key.s", back="key.s", accent="char.é", layers={"menu": {"fast": "key.ctrl"}}
    )
    remove = game.plugin.add_ui(wants_keys=lambda: True)
    game.v.press(Key.LEFT_CTRL)
    game.v.type("é")
    game.frame()
    assert (actions.just_pressed, game.keyboard.text) == ((), "é")
    remove()
    game.v.tap(Key.S)
    game.frame()
    assert actions.just_pressed == ("back",)
    actions.push("menu")
    game.frame()
    assert not actions.held("fast") and game.keyboard.held(Key.LEFT_CTRL)


def test_a_key_that_was_down_before_the_ui_wanted_keys_is_still_released(game):
    actions = game.actions(walk="key.w")
    game.v.press(Key.W)
    game.frame()
    game.plugin.add_ui(wants_keys=lambda: True)
    game.v.release(Key.W)
    game.frame()
    assert edges(actions, "walk") == "released"


def test_any_of_several_uis_can_take_a_press_and_a_capture_still_hears_it(game):
    actions = game.actions(jump="key.space")
    game.plugin.add_ui(wants_keys=lambda: False)
    game.plugin.add_ui(wants_keys=lambda: True)
    game.v.tap(Key.SPACE)
    game.frame()
    assert not actions.pressed("jump")
    capture = actions.capture()
    game.v.tap(Key.J)
    game.frame()
    assert capture.binding == "key.j"


def test_an_error_in_the_uis_function_reaches_the_game_and_costs_no_input(game):
    actions = game.actions(jump="key.space")
    game.plugin.add_ui(wants_keys=lambda: 1 / 0)
    game.v.tap(Key.SPACE)
    with pytest.raises(ZeroDivisionError):
        game.frame()
    assert actions.pressed("jump")
    game.frame()


def test_a_replay_needs_no_ui_to_know_what_it_took(game, tmp_path):
    controls = {"one": "key.a", "two": "key.b"}
    game.plugin.add_ui(wants_keys=lambda: True)
    game.v.press(Key.A)
    game.frame()
    game.plugin.record(tmp_path / "run")
    game.v.press(Key.B)
    game.frame()
    esper.switch_world("replay")
    keyboard = install(sources=[Replay(tmp_path / "run")]).keyboard
    esper.create_entity(actions := Actions(ActionMap({"gameplay": controls})))
    esper.process()
    assert keyboard.held(Key.A) and keyboard.pressed(Key.B) and not any(map(actions.held, controls))
