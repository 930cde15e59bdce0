"""A text field takes the keyboard, and edits a line in the order typed."""

import copy
import random

import esper
import pytest
import regex

from engine_plugin import KEYBOARD, ActionMap, Actions, Key, Kind, Replay, TextField, install
from tests.rigs.timeline import Call, edges

FAMILY, FLAGS, ACCENTED = (
    "\U0001f468\u200d\U0001f469\u200d\U0001f467",
    "\U0001f1eb\U0001f1f7\U0001f1e9\U0001f1ea",
    "e\u0301",
)


def opened(*arguments, **options):
    esper.create_entity(field := TextField(*arguments, **options))
    return field


def play(v, script):
    """Keys such as `left` or `left_ctrl+v`, and text after a quote."""
    for word in script.split():
        keys = [] if word[0] == "'" else word.split("+")
        for act, order in ((v.press, keys), (v.release, keys[::-1])):
            for key in order:
                act(key)
        if not keys:
            v.type(word[1:])


def shown(field):
    return f"{field.text[: field.caret]}|{field.text[field.caret :]}"


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("ac", "left 'b home '> end '<", ">abc<|"),
        ("abc", "home delete right backspace backspace left", "|c"),
        ("ab", "'\b\bxy\b", "x|"),
        ("one two, three", "left_ctrl+left right_ctrl+left left_alt+left", "one |two, three"),
        ("one  two three", "home left_ctrl+right left_ctrl+delete", "one| three"),
        ("one two  ", "left_ctrl+backspace", "one |"),
        ("one two", "left left_super+backspace", "|o"),
        (f"a{FAMILY}{FLAGS}{ACCENTED}", "left backspace left delete", f"a{FAMILY}|{ACCENTED}"),
        (f"a{FAMILY}", "backspace", "a|"),
        ("ab", "left 'x left_ctrl+v 'y left_shift+insert v", "axpas tedypas ted|b"),
    ],
)
def test_edits_in_one_frame_keep_their_order(game, text, script, expected):
    field, game.v.clipboard = opened(text), "pas\r\n\x1bte\u202ed\x00"
    play(game.v, script)
    game.frame()
    assert shown(field) == expected


def test_the_limit_counts_whole_characters(game):
    field, game.v.clipboard = opened("az", limit=4), f"{FAMILY}{FLAGS}"
    play(game.v, "left left_ctrl+v 'x end '\u0301")
    game.frame()
    assert field.text == f"a{FAMILY}{FLAGS[:2]}z\u0301" and TextField("toolong", limit=3).text == "too"
    assert len(TextField("a" + "\u0301" * 20_000).text) <= 10_000 and len(TextField("a" * 20_000).text) == 10_000


def test_no_run_of_edits_splits_a_character_or_passes_the_limit(game):
    rng, field = random.Random(5), opened(limit=12)
    keys = [prefix + key for key in "left right backspace delete".split() for prefix in ("", "left_ctrl+")]
    pieces = ["'" + each for each in (FAMILY, FLAGS, FLAGS[0], ACCENTED, "\u0301", "\u200d", "ab", ".", "\u1112\u1161")]
    for _ in range(2000):
        play(game.v, rng.choice([*keys, *pieces, "home", "end"]))
        game.frame()
        ends = [each.end() for each in regex.finditer(r"\X", field.text)]
        assert field.caret in (0, *ends) and len(ends) <= 12


def test_a_held_key_repeats_until_it_comes_up_but_a_hitch_deletes_one_character(game):
    field = opened("x" * 40)
    game.v.press(Key.BACKSPACE)
    game.frame(0.01, times=49)
    assert len(field.text) == 39
    game.frame(0.01, times=40)
    assert len(field.text) == 29
    game.frame(2)
    game.v.release(Key.BACKSPACE)
    game.frame(times=20)
    assert len(field.text) == 28  # one repeat for the whole hitch


def test_no_key_fires_an_action_while_it_is_on_an_entity_but_a_pad_does(game):
    (pad, _), actions = game.pad(), game.actions(walk="key.w", use=["key.enter", "char.e"], back="pad.east")
    game.v.press(Key.W)
    game.frame()
    entity = esper.create_entity(TextField())
    play(game.v, "e 'e")
    pad.tap("east")
    game.v.press(Key.ENTER)
    game.frame()
    assert (edges(actions, "walk"), actions.just_pressed, game.v.typing) == ("cancelled", ("back",), True)
    assert game.keyboard.text == "e" and actions.last_device is game.keyboard
    esper.delete_entity(entity)
    game.frame()
    assert (edges(actions, "walk"), edges(actions, "use"), game.v.typing) == ("held", "held", False)


def test_enter_and_escape_show_in_one_frame_and_one_step_with_the_line_as_it_then_was(game):
    field = opened()
    frames, steps = (
        game.frames(lambda: (field.text, field.submitted, field.cancelled)),
        game.steps(lambda: field.submitted),
    )
    play(game.v, "'hi enter 'x escape left_alt+enter")
    game.frame(0.004, times=12)
    assert frames[:3] == [("hi", True, False), ("hix", False, True), ("hix", False, False)] and sum(steps) == 1


def test_the_key_that_opened_it_types_nothing_as_it_repeats(game):
    game.v.press(Key.T)
    game.frame()
    field = opened()
    for act in (lambda: None, lambda: play(game.v, "t") or game.v.press(Key.T)):
        act()
        game.v.emit(KEYBOARD, Kind.TEXT, Key.T, "t")
        game.frame()
    assert field.text == "t"


def test_while_an_input_method_composes_the_keys_are_its_own(game):
    field = opened("a")
    game.v.compose("に")
    play(game.v, "backspace enter")
    game.frame()
    assert (field.text, field.composing, field.submitted) == ("a", "に", False)
    game.v.compose("")
    game.v.type("日")
    game.frame()
    assert (field.text, field.composing) == ("a日", "")


def test_the_newest_field_gets_the_keys_and_a_copy_can_be_live(game):
    first = opened("a")
    game.frame()
    entity = esper.create_entity(second := copy.deepcopy(first))
    for text in "xy":
        game.v.type(text)
        game.frame()
        esper.entity_exists(entity) and esper.delete_entity(entity)
    assert (first.text, second.text) == ("ay", "ax")


def test_a_field_takes_the_keys_from_a_world_beside_it_but_not_once_its_own_is_left(game):
    actions, home = game.actions(jump="key.space"), esper.current_world
    esper.switch_world("ui")
    game.plugin.attach()
    field = opened()
    for worlds, is_typing in (((home, "ui"), True), ((home,), False)):
        for number in range(31):
            if number == 30:
                play(game.v, "space 'a")
            game.v.advance(1 / 60)
            for world in worlds:
                esper.switch_world(world)
                esper.process()
        assert (actions.pressed("jump"), game.v.typing, field.text) == (not is_typing, is_typing, "a")


@pytest.mark.parametrize("has_a_field", [True, False])
def test_it_replays_with_its_pastes_and_repeats(game, tmp_path, has_a_field):
    def watch(field):
        esper.create_entity(actions := Actions(ActionMap({"play": {"jump": "key.space"}})))
        esper.add_processor(
            Call(lambda: seen.append((shown(field), field.composing, field.submitted, actions.pressed("jump"))))
        )
        seen = []
        return seen

    game.plugin.record(tmp_path / "run")
    live = watch(opened())
    for game.v.clipboard, script in (("one", "left_ctrl+v space 'x left_ctrl+v"), ("two", "enter home left_ctrl+v")):
        play(game.v, script)
        game.frame(times=2)
    game.v.press(Key.DELETE)
    game.frame(times=36)
    game.v.compose("k")
    game.frame()
    esper.switch_world("replay")
    plugin = install(sources=[replay := Replay(tmp_path / "run")])
    game.v.clipboard = "another"
    plugin.add_source(game.v)
    replayed = watch(opened() if has_a_field else TextField())
    while not replay.finished:
        esper.process()
    assert live[-1][:2] == ("two|one", "k") and len(replayed) == len(live) and (replayed == live) == has_a_field


def test_an_on_screen_keyboard_can_delete_submit_and_cancel(game):
    esper.create_entity(field := TextField("ae\u0301"))
    game.frame()
    frames, steps = (watch(lambda: (field.submitted, field.cancelled)) for watch in (game.frames, game.steps))
    field.backspace(), field.submit(), field.cancel()
    game.frame(times=3)
    assert field.text == "a" and frames == steps == [(True, False), (False, True), (False, False)]
