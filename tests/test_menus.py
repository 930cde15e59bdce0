"""A `Menu` is worked by keys, a pad and the pointer. On virtual input, y is up."""

import copy
import pickle
import subprocess
import sys

import esper
import pytest

from engine_plugin import Cursor, Key, Menu, MouseButton, Replay, Seat, TextField, install
from engine_plugin.testing import unreachable
from tests.rigs.timeline import Timeline, edges

LEFT = MouseButton.LEFT
GRID = {name: (n % 3 * 100, 200 - n // 3 * 100, 100, 100) for n, name in enumerate("abcdefghi")}


class Screen(Timeline):
    def __init__(self):
        super().__init__()
        self.hand, self.gamepad = self.pad()

    def menu(self, items=tuple("abcde"), *beside, **options):
        self.entity = esper.create_entity(menu := Menu(items, **options), *beside)
        self.frame()
        return menu

    def tap(self, names, device=None):
        """All in one frame."""
        for name in names.split():
            (device or self.v).tap(name)
        self.frame()

    def visits(self, menu, names, device=None):
        return "".join((self.tap(name, device), menu.current)[1] for name in names.split())


@pytest.fixture
def screen():
    return Screen()


def test_keys_and_a_pad_go_through_a_list_and_stop_or_wrap_at_its_ends(screen):
    menu = screen.menu(list("abc"))
    assert screen.visits(menu, "up down s down right w") == "abcccb"
    menu.wrap = True
    assert screen.visits(menu, "dpad_down dpad_down dpad_up", screen.hand) == "cac"


def test_a_choice_and_a_cancel_each_show_in_one_frame_and_one_step(screen):
    menu = screen.menu([0, 1])
    frames, steps = (watch(lambda: (menu.chosen, menu.cancelled)) for watch in (screen.frames, screen.steps))
    for name in ("enter", "escape"):
        screen.v.tap(name)
        screen.frame(0.004, times=10)
    assert all([one for one in seen if one != (None, False)] == [(0, False), (None, True)] for seen in (frames, steps))


def test_it_works_while_the_clock_is_paused_and_the_steps_see_none_of_that(screen):
    menu = screen.menu()
    steps, screen.plugin.clock.scale = screen.steps(lambda: menu.chosen), 0
    screen.tap("down enter")
    assert menu.chosen == "b"
    screen.plugin.clock.scale = 1
    screen.frame(times=3)
    assert steps and not any(steps)


def test_presses_count_in_order_and_a_second_choice_waits_for_the_next_frame(screen):
    menu = screen.menu()
    screen.tap("down enter down space down")
    assert (menu.chosen, menu.current) == ("b", "c")
    screen.frame()
    assert (menu.chosen, menu.current) == ("c", "d")


def test_what_waits_is_dropped_when_a_dialog_covers_the_menu(screen):
    menu = screen.menu()
    screen.tap("enter enter")
    dialog = screen.menu(["no", "yes"])
    assert (menu.chosen, dialog.chosen) == (None, None)


def test_a_stick_moves_once_for_each_push_and_then_repeats(screen):
    menu = screen.menu(GRID)
    for push in ((0.7, -0.6), (0.6, -0.7), (0.7, -0.6)):
        screen.hand.set(left_stick=push)
        screen.frame()
    assert menu.current == "b"
    screen.hand.set(left_stick=(0, -1))
    screen.frame(times=20)
    assert menu.current == "e"
    screen.frame(times=6)
    assert menu.current == "h"


def test_what_is_down_when_it_arrives_does_nothing_until_it_comes_up(screen):
    screen.hand.set(left_stick=(1, 0))
    screen.v.move(50, 250)
    for control in (Key.DOWN, Key.ENTER, LEFT):
        screen.v.press(control)
    screen.frame()
    menu = screen.menu(GRID)
    chosen = screen.frames(lambda: menu.chosen)
    screen.frame(times=60)
    assert screen.visits(menu, "dpad_down", screen.hand) == "d"
    for control in (Key.DOWN, Key.ENTER, LEFT):
        screen.v.release(control)
    assert screen.visits(menu, "down") == "g" and not any(chosen)


def test_one_that_is_made_after_the_pump_does_not_hear_that_pump(screen):
    screen.v.tap(Key.ESCAPE)
    screen.plugin.feed([])
    menu = screen.menu()
    assert not menu.cancelled
    screen.tap("escape")
    assert menu.cancelled


@pytest.mark.parametrize(("family", "chooses", "cancels"), [("xbox", "south", "east"), ("nintendo", "east", "south")])
def test_the_button_with_an_a_on_it_chooses(screen, family, chooses, cancels):
    (hand, _), menu = screen.pad(family=family), screen.menu()
    screen.tap(chooses, hand)
    assert (menu.chosen, menu.cancelled) == ("a", False)
    assert menu.actions.format("{choose} {cancel}") == "A B"
    screen.tap(cancels, hand)
    assert (menu.chosen, menu.cancelled) == (None, True)


def test_controls_replace_its_bindings_and_the_rest_reach_the_game(screen):
    actions, (hand, _) = (
        screen.actions(a="key.down", b="key.j", c="pad.south", d="pad.east"),
        screen.pad(family="nintendo"),
    )
    menu = screen.menu(controls={"move": "vi", "cancel": []})
    hand.tap("south"), hand.tap("east")
    screen.tap("down j")
    assert (menu.current, menu.chosen, actions.just_pressed) == ("b", "a", ("c", "a"))
    with pytest.raises(ValueError, match="did you mean 'choose'"):
        Menu([], controls={"chose": "key.x"})


def test_the_press_that_closes_it_is_not_also_the_games(screen):
    actions, menu = screen.actions(jump="key.space"), screen.menu()
    screen.v.press(Key.SPACE)
    screen.frame()
    assert menu.chosen == "a" and not edges(actions, "jump")
    esper.delete_entity(screen.entity)
    screen.frame()
    assert edges(actions, "jump") == "held" and menu.chosen is None


def test_the_newest_menu_has_the_devices_and_the_others_keep_their_place(screen):
    older_entity, menu = esper.create_entity(), screen.menu(GRID)
    menu.current = "e"
    esper.add_component(older_entity, dialog := Menu({"no": (400, 0, 50, 50), "yes": (450, 0, 50, 50)}))
    screen.v.move(50, 50)
    screen.tap("mouse.left right enter")
    assert (menu.current, menu.chosen, dialog.chosen) == ("e", None, "yes")
    esper.delete_entity(older_entity)
    assert screen.visits(menu, "right") == "f"


def test_beside_a_seat_only_that_player_steers(screen):
    shared, actions = screen.menu(), screen.actions(screen.keyboard, use="mouse.left")
    own = screen.menu(GRID, Seat(screen.gamepad))
    screen.hand.tap("dpad_right")
    screen.v.move(250, 50)
    screen.tap("down mouse.left")
    assert (own.current, own.chosen, shared.current, actions.just_pressed) == ("b", None, "b", ())


def test_it_comes_after_a_capture_and_a_text_field_and_before_a_cursor_and_a_ui(screen):
    actions, menu = screen.actions(jump="key.x"), screen.menu(GRID)
    esper.create_entity(Cursor())
    screen.plugin.add_ui(lambda x, y: True, lambda: True)
    screen.v.move(150, 50)
    screen.hand.tap("south")
    screen.tap("up")
    screen.frame()
    assert menu.current == "e" and not screen.pointer.pressed(LEFT)
    capture = actions.capture()
    assert screen.visits(menu, "up") == "e" and capture.binding == "key.up"
    esper.create_entity(TextField())
    assert screen.visits(menu, "left") + screen.visits(menu, "dpad_left", screen.hand) == "ed"


def test_directions_follow_the_layout_and_wrap_within_a_row_or_column(screen):
    menu = screen.menu(GRID | {"wide": (0, -60, 300, 60)})
    assert screen.visits(menu, "right down right right down down up left left up up up") == "beffiwidehggdaa"
    menu.wrap = True
    assert screen.visits(menu, "left right up right down") == "cawidewideb"


def test_the_pointer_highlights_only_when_it_moves_and_chooses_where_it_began(screen):
    screen.v.move(150, 150)
    screen.frame()
    menu = screen.menu(GRID)
    assert screen.visits(menu, "down") == "d"
    for let_go_at, chosen in (((250, 50), None), ((190, 110), "e")):
        screen.v.move(150, 150)
        screen.v.press(LEFT)
        screen.frame()
        assert (menu.current, menu.chosen) == ("e", None)
        screen.v.move(*let_go_at)
        screen.v.release(LEFT)
        screen.v.move(50, 50)
        screen.frame()
        assert (menu.current, menu.chosen) == ("g", chosen)


def test_it_takes_a_click_only_over_an_item_in_the_viewports_places(screen):
    screen.v.resize(800, 800)
    screen.plugin.set_viewport((400, 400))
    actions, menu = screen.actions(shoot="mouse.left", other="mouse.right"), screen.menu(GRID)
    for place, chosen, fired in (((500, 100), "i", ("other",)), ((700, 100), None, ("shoot", "other"))):
        screen.v.move(*place)
        screen.tap("mouse.left mouse.right")
        assert (menu.chosen, actions.just_pressed) == (chosen, fired)
        assert actions.released("shoot") == (chosen is None)


def test_alt_tab_during_a_click_chooses_nothing(screen):
    menu = screen.menu(GRID)
    screen.v.move(50, 50)
    screen.v.press(LEFT)
    screen.v.focus(False)
    screen.v.release(LEFT)
    screen.frame()
    assert menu.chosen is None


def test_left_and_right_add_up_on_a_slider_and_current_stays_on_it_for_that_frame(screen):
    menu = screen.menu(GRID, sliders=["a", "d"])
    screen.tap("right right left right down left")
    assert (menu.current, menu.adjusted) == ("a", 2)
    screen.frame()
    assert (menu.current, menu.adjusted) == ("d", -1)
    screen.tap("down right")
    assert (menu.current, menu.adjusted) == ("h", 0)


def test_a_slider_follows_a_drag_to_where_it_is_let_go(screen):
    menu, v = screen.menu(GRID, sliders=["e"]), screen.v
    frames, steps = (watch(lambda: (menu.current, menu.slid, menu.chosen)) for watch in (screen.frames, screen.steps))
    v.move(125, 150), v.press(LEFT)
    screen.frame(times=2)
    v.move(900, 0)
    screen.frame()
    v.move(170, 0), v.release(LEFT), v.move(50, 50)
    screen.frame(times=2)
    assert frames == [*(("e", share, None) for share in (0.25, 0.25, 1, 0.7)), ("g", None, None)] == steps


def test_when_the_current_item_goes_its_nearest_neighbour_takes_over(screen):
    menu = screen.menu()
    for items, current in (("bde", "d"), ("xbde", "d"), ("xbye", "y"), ("xb", "b"), ("", None), ("q", "q")):
        if menu.current == "a":
            menu.current = "c"
        menu.items = list(items)
        assert menu.current == current
    menu.items, menu.current = GRID, "i"
    del menu.items["i"], menu.items["f"]
    assert menu.current == "h"


def test_with_no_items_it_does_nothing_but_can_be_left(screen):
    for nothing in ([], {}):
        menu = screen.menu(nothing, wrap=True)
        screen.tap("down left enter mouse.left escape")
        assert (menu.current, menu.chosen, menu.adjusted, menu.cancelled) == (None, None, 0, True)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="'z' is not one of this menu's items"):
        Menu(GRID).current = "z"
    for items in ("abc", 3, {"a": (1, 2)}):
        with pytest.raises(TypeError, match="Menu"):
            Menu(items)


def test_the_items_that_no_direction_reaches_can_be_named():
    assert unreachable(Menu(GRID)) == unreachable(Menu([1, 2])) == []
    assert unreachable(Menu(GRID | {"twin": GRID["e"]})) == ["twin"]
    assert unreachable(Menu({key: GRID[key] for key in "abc"}, sliders=["b"])) == ["c"]


def test_wait_wakes_for_its_repeats():
    from engine_plugin.testing import VirtualInput

    plugin = install(sources=[v := VirtualInput()])
    esper.create_entity(menu := Menu(range(9)))
    esper.process()
    v.press(Key.DOWN)
    for _ in range(20):
        esper.process()
        if menu.current < 3:
            plugin.wait()  # which would never return
    assert menu.current >= 3


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda menu: pickle.loads(pickle.dumps(menu))])
def test_a_copy_keeps_its_place_and_works(screen, duplicate):
    menu = screen.menu()
    screen.tap("down enter")
    menu.actions.label("choose")
    esper.create_entity(other := duplicate(menu))
    assert other.chosen is None and screen.visits(other, "down") == "c"


def test_a_replay_works_it_again(screen, tmp_path):
    screen.plugin.record(tmp_path / "run")
    menu = screen.menu(GRID)
    live = screen.frames(lambda: (menu.current, menu.chosen))
    screen.tap("right down enter enter")
    screen.v.move(50, 50)
    screen.tap("mouse.left")
    screen.frame(times=2)
    screen.plugin.close()
    esper.switch_world("replay")
    install(sources=[replay := Replay(tmp_path / "run")])
    esper.create_entity(other := Menu(GRID))
    replayed = []
    while not replay.finished:
        esper.process()
        replayed.append((other.current, other.chosen))
    assert replayed[1:5] == live and [chosen for _, chosen in live] == ["e", "e", "g", None]


def test_a_game_without_menus_or_glyphs_imports_neither():
    code = "import sys, engine_plugin.testing as t; print([m for m in sys.modules if 'menus' in m or 'PIL' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("frames_there", [1, 2, 30])
def test_a_menu_in_a_scene_that_the_game_has_left_takes_nothing(screen, frames_there):
    actions = screen.actions(jump="key.space")
    screen.frame(times=5)
    esper.switch_world("options")
    screen.plugin.attach()
    esper.create_entity(Menu(["a"]))
    screen.frame(times=frames_there)
    esper.switch_world("test")
    assert all((screen.tap("space"), actions.pressed("jump"))[1] for _ in range(5))


@pytest.mark.parametrize("every", [1, 4])
def test_one_in_a_world_that_runs_beside_the_game_takes_its_controls(screen, every):
    actions = screen.actions(jump="key.space")
    esper.switch_world("ui")
    screen.plugin.attach()
    esper.create_entity(Menu(["a"]))
    for number in range(40):
        esper.switch_world("test")
        screen.tap("space")
        assert number < 5 * every or not actions.pressed("jump")
        esper.switch_world("ui")
        screen.frame(0, times=number % every == 0)


def test_the_steps_see_each_choice_and_each_sliders_own_changes_when_frames_are_quicker(screen):
    menu = screen.menu(sliders=["a", "b"])
    steps = screen.steps(lambda: (menu.current, menu.adjusted) if menu.adjusted else menu.chosen)
    screen.frame(times=2)
    for name in "right down right down enter down enter".split():
        screen.v.tap(name)
        screen.frame(0.001)
    screen.frame(0.004, times=40)
    assert list(filter(None, steps)) == [("a", 1), ("b", 1), "c", "d"]


@pytest.mark.parametrize("change", [{"current": "b"}, {"items": {"b": GRID["b"]}}, {"sliders": ["b"]}])
def test_a_drag_belongs_to_its_own_slider(screen, change):
    menu = screen.menu(GRID, sliders=["a", "b"])
    screen.v.move(30, 250), screen.v.press(LEFT), screen.frame()
    for name, value in change.items():
        setattr(menu, name, value)
    assert menu.slid is None
    screen.v.release(LEFT), screen.frame(times=2)
    menu.items, menu.current, menu.sliders = GRID, "a", ["a"]
    assert menu.slid is None


def test_what_waits_outlasts_another_players_menu_and_the_one_made_last_is_the_newest(screen):
    older_entity, menu = esper.create_entity(), screen.menu(list("ab"), Seat(screen.gamepad))
    screen.tap("south south", screen.hand)
    esper.create_entity(first := Menu(["x"]), Seat(screen.keyboard))
    esper.add_component(older_entity, Seat(screen.keyboard))
    esper.add_component(older_entity, second := Menu(["y"]))
    screen.tap("enter")
    assert (menu.chosen, first.chosen, second.chosen) == ("a", None, "y")


def test_its_prompts_show_the_family_that_the_player_has_chosen(screen):
    actions, menu = screen.actions(jump="pad.south"), screen.menu()
    actions.map.prompt_family = "playstation"
    screen.tap("north", screen.hand)
    assert menu.actions.label("choose") == "Cross"
