"""A `ControlsMenu` is the whole model of a rebinding screen."""

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsMenu, Key, TextField
from tests.rigs.timeline import Timeline

GAME = {"move": ["wasd", "pad.left_stick"], "jump": ["key.space", "pad.south", "key.j"], "use_item": "key.e"}


class Screen(Timeline):
    def __init__(self, folder):
        super().__init__()
        self.path, (self.hand, _) = folder / "player.toml", self.pad(family="playstation")

    def open(self, layers, **options):
        self.layers = layers
        esper.create_entity(actions := Actions(ActionMap(layers)))
        esper.create_entity(menu := ControlsMenu(actions, self.path, **options))
        self.player, self.map, self.menu = actions, actions.map, menu
        self.frame()
        return menu

    def tap(self, names):
        for name in names.split():
            (self.hand if name.startswith("pad.") else self.v).tap(name)
            self.frame()

    def bind(self, title, column, control):
        self.menu.current = ([row.title for row in self.menu.rows].index(title), column)
        self.tap(f"enter {control}")
        return self.menu.note

    def cells(self, title):
        return next([cell.control for cell in row.cells] for row in self.menu.rows if row.title == title)

    def saved(self):
        return ActionMap(self.layers, overrides=self.path)


@pytest.fixture
def screen(tmp_path):
    return Screen(tmp_path)


def test_rows_pair_keys_with_the_pad_and_show_second_bindings_and_empty_cells(screen):
    more = {"aim": ["mouse.position", "pad.right_stick"], "dash": {"sequence": ["jump", "jump"]}}
    menu = screen.open({"play": GAME | more}, extra=["Back"])
    assert [(row.title, *(cell.label for cell in row.cells)) for row in menu.rows] == [
        *((f"Move {way}", key, "Left Stick") for way, key in zip(("up", "down", "left", "right"), "WSAD", strict=True)),
        ("Jump", "Space", "Cross", "J"),
        ("Use item", "E", ""),
        ("Aim", "Mouse Position", "Right Stick"),
        ("Reset to defaults",),
        ("Back",),
    ]
    assert screen.bind("Aim", 0, "") == "Mouse Position cannot be changed" and not menu.capture


def test_it_goes_by_rows_and_columns_and_remembers_the_column(screen):
    menu = screen.open({"play": GAME}, titles={"jump": "Leap", "use_item": "Use"})
    visits = [(screen.tap(key), menu.current)[1] for key in "right right right down down up up left".split()]
    assert visits == [(0, 1), (0, 2), (0, 2), (1, 1), (2, 0), (1, 1), (0, 2), (0, 1)]
    with pytest.raises(ValueError, match="is not the"):
        menu.current = (1, 2)


def test_a_change_reaches_every_layer_and_the_file_and_fires_nothing(screen):
    screen.open({"play": GAME | {"quit": "key.q"}, "swim": {"jump": "key.space"}})
    fired = screen.frames(lambda: screen.player.just_pressed)
    assert screen.bind("Jump", 0, "key.k") == "" and screen.bind("Use item", 0, "key.q") == "Swapped with Quit"
    assert [screen.saved().bindings("jump", layer)[0] for layer in ("play", "swim")] == ["key.k"] * 2
    assert (screen.cells("Quit"), any(fired), screen.menu.chosen) == (["key.e", None], False, None)


def test_an_empty_cell_is_filled_and_takes_no_actions_last_control(screen):
    screen.open({"play": GAME | {"fire": ["pad.west", "pad.north"]}})
    assert screen.bind("Use item", 1, "pad.south") == "Jump would have no control left"
    assert not screen.path.exists()
    assert screen.bind("Use item", 1, "pad.north") == "Taken from Fire"
    assert screen.saved().clashes("pad.north") == ["use_item"]


def test_a_cell_can_be_cleared_unless_it_is_the_last(screen):
    menu = screen.open({"play": GAME})
    menu.current = (4, 0)
    screen.tap("delete right right delete")
    assert (screen.cells("Jump"), menu.note) == ([None, "pad.south", "key.j"], "Jump would have no control left")


def test_a_whole_stick_is_changed_as_one_and_swaps_only_with_another(screen):
    screen.open({"play": GAME | {"look": "pad.right_stick"}})
    for title, stick, note in (("Move left", "right", "Swapped with Look"), ("Jump", "left", "is used for Look")):
        screen.bind(title, 1, "")
        screen.hand.set(**{f"{stick}_stick": (0, 1)})
        screen.frame()
        screen.hand.set(**{f"{stick}_stick": (0, 0)})
        assert note in screen.menu.note
    assert screen.cells("Move up")[1] == "pad.right_stick" and screen.cells("Look") == [None, "pad.left_stick"]


@pytest.mark.parametrize(("pushed", "is_swapped"), [(True, True), (None, True), (False, False)])
def test_an_overlay_clashes_and_a_layer_that_blocks_does_not(screen, pushed, is_swapped):
    screen.open({"play": GAME, "scope": {"zoom": "key.z"}})
    if pushed is not None:
        screen.player.push("scope", overlay=pushed)
        screen.player.pop()
    screen.bind("Zoom", 0, "key.e")
    assert screen.cells("Use item")[0] == ("key.z" if is_swapped else "key.e")


def test_a_menu_layer_that_shares_a_default_is_left_alone(screen):
    screen.open({"play": GAME | {"fire": "pad.west"}, "menu": {"confirm": "pad.south"}})
    assert screen.bind("Fire", 1, "pad.south") == "Swapped with Jump" and screen.cells("Confirm")[1] == "pad.south"


def test_actions_that_share_a_key_on_purpose_move_together(screen):
    screen.open(
        {"play": {"poke": {"bind": "key.f", "tap": 0.2}, "slam": {"bind": "key.f", "hold": 0.2}, "use": "key.e"}}
    )
    assert screen.bind("Use", 0, "key.f") == "Swapped with Poke and Slam"
    assert screen.map.clashes("key.e") == ["poke", "slam"]


def test_the_control_of_an_action_that_is_not_shown_is_refused_as_is_what_the_game_refuses(screen):
    screen.open({"play": GAME}, titles={"jump": "Jump"}, refuse=lambda control: "No" * (control == "key.f12"))
    assert [screen.bind("Jump", 0, key) for key in ("key.e", "key.f12")] == ["E is used for Use item", "No"]
    assert screen.cells("Jump")[0] == "key.space"


@pytest.mark.parametrize(("column", "fits", "other"), [(0, "key.escape", "pad.east"), (1, "pad.east", "key.escape")])
def test_a_control_that_cancels_can_be_bound_where_it_fits_and_otherwise_gives_up(screen, column, fits, other):
    menu = screen.open({"play": GAME})
    cancels = screen.frames(lambda: menu.cancelled)
    screen.bind("Jump", column, other)
    assert not (menu.capture or screen.path.exists())
    screen.bind("Jump", column, fits)
    assert screen.cells("Jump")[column] == fits and not any(cancels)


def test_a_capture_ends_after_five_seconds(screen):
    menu = screen.open({"play": GAME})
    screen.tap("enter")
    screen.frame(4.9)
    assert menu.capture.open
    screen.frame(0.2)
    screen.tap("down")
    assert menu.capture is None and menu.current == (1, 0)


def test_it_takes_a_chord_only_where_the_default_is_one(screen):
    screen.open({"play": {"save": "key.ctrl + key.s", "run": "key.r"}})
    for title in ("Save", "Run"):
        screen.bind(title, 0, "")
        screen.v.press(Key.LEFT_ALT)
        screen.tap("key.p")
        screen.v.release(Key.LEFT_ALT)
    assert (screen.cells("Save")[0], screen.cells("Run")[0]) == ("key.alt + key.p", "key.left_alt")


def test_the_pointer_works_it_and_the_games_own_rows(screen):
    menu = screen.open({"play": GAME}, extra=["Volume", "Back"], sliders=["Volume"])
    menu.items = {(row, column): (100 * column, -20 * row, 100, 20) for row, column in menu.items}

    def click(row, x):
        screen.v.move(x, 10 - 20 * row)
        screen.tap("mouse.left")

    click(5, 50), click(5, 50)
    assert screen.saved().bindings("use_item") == ["mouse.left"] and not menu.capture
    click(6, 50)
    assert screen.saved().bindings("use_item") == ["key.e"]
    click(7, 30)
    assert (menu.slid, menu.chosen) == (0.3, None)
    screen.tap("right")
    assert menu.adjusted == 1
    click(8, 30)
    assert menu.chosen == "Back"


def test_if_saving_fails_the_change_stands_and_the_note_says_why(screen):
    screen.open({"play": GAME})
    screen.path.write_text("not [ toml")
    assert "not saved" in screen.bind("Jump", 0, "key.k") and "not valid TOML" in screen.menu.note
    assert screen.cells("Jump")[0] == "key.k" and screen.path.read_text() == "not [ toml"


def test_a_capture_keeps_its_key_from_a_text_field_turns_the_prompts_and_ends_with_the_menu(screen):
    menu = screen.open({"play": GAME})
    esper.create_entity(field := TextField("ab"))
    screen.tap("pad.south backspace")
    assert (screen.cells("Move up")[0], field.text, menu.actions.label("choose")) == ("key.backspace", "ab", "Enter")
    screen.tap("pad.south")
    esper.delete_entity(esper.get_component(ControlsMenu)[0][0])
    screen.frame()
    assert menu.capture is None


def test_a_key_swaps_with_the_character_that_it_types(screen):
    screen.open({"play": {"help": "char.h", "jump": "key.j"}})
    assert screen.bind("Jump", 0, "key.h") == "Swapped with Help"


def test_keys_can_stand_for_a_stick_and_added_directions_make_one_prompt(screen):
    screen.open({"play": {"fly": "pad.left_stick", "walk": {"left": "key.j", "right": "key.l"}}})
    screen.bind("Fly", 0, "key.w")
    screen.bind("Walk right", 1, "pad.dpad_right"), screen.bind("Walk left", 1, "pad.dpad_left")
    assert screen.cells("Fly")[0] == "wasd" and screen.player.label("walk") == "D-pad Left/D-pad Right"


def test_an_action_that_its_layers_bind_differently_can_be_given_one_key(screen):
    screen.open({"foot": {"use": "key.e"}, "car": {"use": "key.f"}})
    assert screen.bind("Use", 2, "key.e") == "" and screen.map.bindings("use") == ["key.e"]
