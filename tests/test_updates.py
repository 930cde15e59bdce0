"""A player's saved settings outlive updates of the game."""

import tomllib

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Key, Slot

GAME = {"move": "wasd", "jump": "key.space", "use": "key.e", "look": {"bind": "mouse.motion", "scale": 0.5}}


@pytest.fixture
def start(tmp_path):
    def start(on_error=None, **update):
        return ActionMap({"play": GAME | update}, overrides=start.path, on_error=on_error)

    start.path = tmp_path / "player.toml"
    return start


def by_slot(controls, control):
    controls.assign(controls.slots("jump")[0], control)


def by_list(controls, control):
    controls.rebind("jump", control)


either_way = pytest.mark.parametrize("choose", [by_slot, by_list])


def test_a_direction_and_a_slider_play_on_an_updated_controls_file(game, tmp_path):
    defaults, mine = tmp_path / "controls.toml", tmp_path / "player.toml"
    defaults.write_text('[play]\nmove = "wasd"\nlook = { bind = "mouse.motion", scale = 0.5 }\n')
    controls = ActionMap.load(defaults, mine)
    controls.assign(controls.slots("move")[0], "key.i")
    controls.set_option("look", "scale", 3)
    controls.save(mine)
    assert tomllib.loads(mine.read_text()) == {
        "esper-input": {"keys": {"play": {"move": {"up: key.w": "key.i"}}}, "options": {"look": {"scale": 3}}}
    }
    defaults.write_text(
        '[play]\nmove = ["arrows", "wasd"]\ninventory = ["key.i", "key.tab"]\n'
        'look = { bind = ["mouse.motion", "pad.right_stick"], scale = 2 }\n'
    )
    esper.create_entity(actions := Actions(ActionMap.load(defaults, mine)))
    for key in (Key.I, Key.LEFT):
        game.v.press(key)
    game.v.move(10, 0)
    game.pad()[0].set(right_stick=(0, 1))
    assert actions.direction("move") == (-1, 1) and actions.vector("look") == (60, 0) and not actions.held("inventory")
    game.v.release(Key.I)
    game.v.press(Key.W)
    game.v.tap(Key.TAB)
    game.frame()
    assert actions.direction("move") == (-1, 0) and actions.vector("look") == (0, 6) and actions.pressed("inventory")


@either_way
@pytest.mark.parametrize(
    ("update", "expected"),
    [
        (["key.space", "pad.south"], ["key.j", "pad.south"]),
        (["key.space", "key.z"], ["key.j", "key.z"]),
        (["key.x", "pad.south"], ["key.j", "key.x", "pad.south"]),
        ("pad.south", ["key.j", "pad.south"]),
    ],
)
def test_a_choice_stays_beside_every_default_that_the_player_never_saw(start, choose, update, expected):
    choose(controls := start(), "key.j")
    controls.save(start.path)
    assert start(jump=update).bindings("jump") == expected


@pytest.mark.parametrize(
    ("control", "expected"), [("key.k", ["key.k", "key.x"]), (None, ["key.x"]), ("key.x", ["key.x"])]
)
def test_a_choice_whose_slot_has_gone_can_be_changed_again(start, control, expected):
    by_slot(controls := start(), "key.j")
    controls.save(start.path)
    by_slot(controls := start(jump="key.x"), control)
    controls.save(start.path)
    assert start(jump="key.x").bindings("jump") == controls.bindings("jump") == expected


@either_way
def test_a_new_action_goes_without_a_chosen_key_until_that_is_free(start, choose):
    choose(controls := start(), "key.q")
    controls.save(start.path)
    for _ in range(2):
        controls = start(dash=["key.q", "pad.east"])
        assert controls.bindings("dash") == ["pad.east"] and controls.bindings("jump") == ["key.q"]
        assert [(slot.action, slot.control, slot.default) for slot in controls.displaced] == [("dash", None, "key.q")]
        controls.save(start.path)
    choose(controls, "key.j")
    assert controls.bindings("dash") == ["key.q", "pad.east"] and not controls.displaced


@either_way
def test_a_key_that_was_shared_on_purpose_stays_shared_but_with_no_new_action(start, choose):
    choose(controls := start(), "key.e")
    controls.save(start.path)
    controls = start(talk="key.e")
    assert controls.clashes("key.e") == ["jump", "use"]
    controls.assign(controls.displaced[0], "key.e")
    controls.save(start.path)
    assert start(talk="key.e").clashes("key.e") == ["jump", "use", "talk"]


def test_a_list_from_an_earlier_release_takes_and_gains_nothing_also_after_a_save(start):
    start.path.write_text('[play]\njump = ["key.e"]\n')
    for _ in range(2):
        controls = start(jump=["key.space", "pad.south"], talk="key.e")
        assert controls.bindings("jump") == ["key.e"] and controls.clashes("key.e") == ["jump", "use", "talk"]
        controls.set_option("jump", "hold", 0.1)
        controls.save(start.path)


def test_two_maps_change_different_slots_and_options_of_one_action(start):
    one, two = start(), start()
    for place, (controls, key, option) in enumerate(((one, "key.i", "scale"), (two, "key.k", "hold"))):
        controls.assign(controls.slots("move")[place], key)
        controls.set_option("move", option, 2)
        controls.save(start.path)
    one.save(start.path)
    assert [slot.control for slot in start().slots("move")] == ["key.i", "key.k", "key.a", "key.d"]
    assert start().option("move", "scale") == start().option("move", "hold") == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda controls: controls.assign(controls.slots("jump", "swim")[0], "key.j"),
        lambda controls: controls.rebind("jump", "key.j", layer="swim"),
    ],
)
def test_one_layers_change_follows_it_to_a_new_name_and_spreads_to_no_other(start, change):
    change(controls := ActionMap({"walk": GAME, "swim": GAME}))
    controls.save(start.path)
    assert ActionMap({"walk": GAME}, start.path).bindings("jump") == ["key.space"]
    renamed = ActionMap({"walk": GAME, "dive": GAME}, start.path)
    assert (renamed.bindings("jump", "walk"), renamed.bindings("jump", "dive")) == (["key.space"], ["key.j"])


def test_an_update_that_adds_the_players_own_choice_displaces_nothing(start):
    (controls := start()).assign(Slot("jump", "play", device="gamepad"), "pad.south")
    controls.save(start.path)
    controls = start(jump=["key.space", "pad.south"])
    assert (controls.displaced, controls.bindings("jump")) == ([], ["key.space", "pad.south"])


def test_a_hand_typed_slot_may_lack_its_direction_and_a_misspelt_action_is_logged(start, caplog):
    start.path.write_text(
        '[play]\nJmup = "key.j"\n[esper-input.keys.play.move]\n"key.w" = "key.i"\n"down: key.s" = " "'
    )
    assert [slot.control for slot in start().slots("move")] == ["key.i", None, "key.a", "key.d"]
    assert "'Jmup' is kept and not used; did you mean 'jump'?" in caplog.text


def test_settings_follow_a_renamed_layer_and_can_be_undone_there(start):
    by_slot(controls := start(), "key.j")
    controls.save(start.path)
    for undo in (lambda controls: by_slot(controls, "key.space"), ActionMap.reset):
        (path := start.path.with_name("copy.toml")).write_text(start.path.read_text())
        controls = ActionMap({"field": GAME}, path)
        assert controls.bindings("jump") == ["key.j"]
        undo(controls)
        controls.save(path)
        assert ActionMap({"field": GAME}, path).bindings("jump") == ["key.space"]


def test_an_option_that_an_update_rules_out_is_passed_over(game, start):
    (controls := start()).set_option("jump", "hold", 1)
    controls.save(start.path)
    esper.create_entity(actions := Actions(start(jump={"bind": "key.space", "tap": 0.2})))
    game.v.tap(Key.SPACE)
    game.frame()
    assert actions.pressed("jump")


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ('[play]\nuse = "key.ee"', "'use'.*did you mean 'key.e'"),
        ("[play]\nuse = key.f", "line 2"),
        ('[play]\nuse = ["key.f",\n "key.g"\nmove = "wasd"', "not valid TOML"),
        ('[play]\nuse = "key.f', "line 2"),
        ("volume = 3", "inside a layer"),
        ('[esper-input.keys.play.use]\n"key.e" = "key.ff"', "keys.play.use.*did you mean"),
        ('[esper-input.keys.play.use]\n"upp: key.e" = "key.f"', "did you mean 'up'"),
        ('[esper-input.keys.play]\nuse = "key.f"', "does not belong"),
        ('[esper-input.options.use]\nscale = "big"', "options.use.scale: scale must be"),
        ("[esper-input.options.use.mouse]\nscale = 2", "keyboard, pointer"),
        ("[esper-input.option.use]\nscale = 2", "did you mean 'options'"),
    ],
)
def test_one_bad_entry_is_an_error_and_the_others_can_load(start, bad, cause):
    good = '[esper-input.keys.play.jump]\n"key.space" = "key.j"\n[esper-input.options.look]\nscale = 2\n'
    start.path.write_text(f"{bad}\n{good}")
    with pytest.raises(ControlsError, match=f"player.toml: .*{cause}"):
        start()
    controls = start(on_error=(errors := []).append)
    assert (controls.bindings("jump"), controls.bindings("use"), controls.option("look", "scale")) == (
        ["key.j"],
        ["key.e"],
        2,
    )
    assert len(errors) == 1


def test_settings_as_people_type_them_load_and_are_replaced_and_not_doubled(start):
    start.path.write_text(
        '[Esper-Input.Keys.play.jump]\nKEY.Space = "Key.J" # mine\n[esper-input.options.look.Pointer]\nScale = 2'
    )
    controls = start()
    assert (controls.bindings("jump"), controls.option("look", "scale", "pointer")) == (["key.j"], 2)
    by_slot(controls, "key.space")
    controls.set_option("look", "scale", None, "pointer")
    controls.save(start.path)
    assert start.path.read_text().split("\n\n") == ["[esper-input]", "# mine\n"]


def test_options_that_are_saved_over_the_games_own_file_load_again(tmp_path):
    (path := tmp_path / "controls.toml").write_text('[play]\njump = "key.space"\n')
    by_slot(controls := ActionMap.load(path), "key.j")
    controls.set_option("jump", "toggle", True)
    controls.save(path)
    controls = ActionMap.load(path)
    assert (controls.layers, controls.bindings("jump"), controls.option("jump", "toggle")) == (
        ("play",),
        ["key.j"],
        True,
    )


@either_way
def test_a_choice_that_becomes_the_default_still_outranks_nothing_and_yields_to_nothing(start, choose):
    choose(controls := start(), "key.f")
    controls.rebind("use", "key.f")
    controls.save(start.path)
    controls = start(jump="key.f")
    assert controls.bindings("jump") == controls.bindings("use") == ["key.f"] and not controls.displaced


def test_dropping_the_arrows_leaves_w(start):
    (controls := start(move=["wasd", "arrows"])).assign(controls.slots("move")[4], "key.i")
    controls.save(start.path)
    assert [slot.control for slot in start().slots("move") if slot.part == "up"] == ["key.i", "key.w"]


def test_a_list_gains_the_one_direction_that_an_update_changes(start):
    (controls := start()).rebind("move", "arrows")
    controls.save(start.path)
    keys = {"up": "key.w", "down": "key.x", "left": "key.a", "right": "key.d"}
    assert start(move=keys).bindings("move") == ["arrows", {"down": "key.x"}]
