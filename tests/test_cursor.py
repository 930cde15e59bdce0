"""A `Cursor` makes a pad the mouse."""

import copy
import re
import subprocess
import sys

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Cursor, Key, MouseButton, Replay, Seat, TextField, install
from tests.rigs.timeline import Timeline, edges
from tests.rigs.transcript import transcribe

LEFT, RIGHT = MouseButton.LEFT, MouseButton.RIGHT
GRID = [(100 + 50 * column, 100 + 50 * row, 50, 50) for column in range(3) for row in range(3)]


class Desk(Timeline):
    def __init__(self):
        super().__init__()
        self.v.resize(800, 600)
        self.v.move(100, 100)
        self.hand, self.gamepad = self.pad()

    def cursor(self, *beside, **arguments):
        self.entity = esper.create_entity(cursor := Cursor(**arguments), *beside)
        self.frame()
        return cursor

    def push(self, seconds, fps=60, **sticks):
        self.hand.set(**sticks)
        self.frame(1 / fps, times=round(seconds * fps))
        self.hand.set(**dict.fromkeys(sticks, (0, 0)))
        self.frame(times=2)

    def tap(self, *buttons):
        for button in buttons:
            self.hand.tap(button)
        self.frame(times=2)


@pytest.fixture
def desk():
    return Desk()


@pytest.mark.parametrize("fps", [2, 30, 60, 1000])
def test_it_goes_on_from_the_mouse_and_as_far_at_any_frame_rate(desk, fps):
    desk.cursor()
    deltas = desk.frames(lambda: desk.pointer.delta)
    desk.push(0.5, fps, left_stick=(0.6, 0.8))
    assert desk.pointer.position == pytest.approx((280, 340)) and desk.pointer.inside
    assert sum(x for x, _ in deltas) == pytest.approx(180)


def test_it_is_fine_near_the_centre_keeps_fractions_and_stays_in_the_window(desk):
    cursor = desk.cursor()
    desk.push(1, left_stick=(0.2, 0))
    assert 1.5 < desk.pointer.position.x - 100 < 3
    cursor.speed = 3
    desk.push(1, left_stick=(1, -1))
    assert desk.pointer.position == (799, 0)
    desk.v.move(-500, 70)
    desk.tap("south")
    assert desk.pointer.pressed_at(LEFT) == [(0, 70)]


def test_time_in_which_the_stick_was_at_rest_moves_nothing(desk):
    desk.cursor()
    desk.v.advance(10)
    desk.push(0.1, left_stick=(1, 0))
    assert desk.pointer.position == pytest.approx((160, 100))


def test_nor_does_the_time_for_which_its_world_was_away(desk):
    desk.cursor()
    desk.hand.set(left_stick=(1, 0))
    desk.frame(times=2)
    esper.switch_world("another")
    desk.plugin.attach()
    desk.frame(times=30)
    esper.switch_world("test")
    desk.frame(times=2)
    assert desk.pointer.position == pytest.approx((120, 100))


def test_the_mouses_own_place_wins_when_it_moves(desk):
    desk.cursor()
    desk.push(0.5, left_stick=(1, 0))
    desk.v.move(101, 100)
    desk.frame()
    assert desk.pointer.position == (101, 100)


def test_its_clicks_and_drags_arrive_once_at_their_own_places_through_a_hitch(desk):
    desk.cursor()
    actions = desk.actions(use="mouse.left", other="mouse.right", jump="pad.south", walk="pad.left_stick")
    frames = desk.frames(lambda: (actions.clicks("other"), actions.drag("use"), edges(actions, "jump")))
    steps = desk.steps(lambda: actions.presses("use") + actions.vector("walk").length)
    desk.hand.set(left_stick=(1, 0))
    for act, button in (("tap", "west"), ("press", "south"), ("release", "south")):
        desk.v.advance(0.25)
        getattr(desk.hand, act)(button)
    desk.hand.set(left_stick=(0, 0))
    desk.frame(times=3)
    assert frames == [([], None, ""), ([((250, 100), 1)], ((400, 100), (550, 100), True), ""), ([], None, "")]
    assert sum(steps) == 1


@pytest.mark.parametrize("fps", [4, 60])
def test_the_right_stick_turns_the_wheel_by_whole_notches_and_one_way(desk, fps):
    desk.cursor()
    notches = desk.frames(lambda: desk.pointer.scroll)
    desk.push(0.75, fps, right_stick=(0.05, -1))
    assert {x for x, _ in notches} == {0} and sum(y for _, y in notches) == -8


def test_each_argument_takes_other_bindings_or_none(desk):
    wheel = {"up": "pad.right_shoulder", "down": "pad.left_shoulder"}
    desk.cursor(move=["arrows", "pad.gyro"], left=["key.space", "pad.right_trigger"], right=None, wheel=wheel)
    actions = desk.actions(reload="pad.west", fire="pad.right_trigger")
    seen = desk.frames(lambda: (*actions.just_pressed, *desk.pointer.just_pressed, *filter(None, desk.pointer.scroll)))
    desk.tap("west", "right_trigger", "right_shoulder")
    assert seen == [("reload",), (LEFT, 1)]
    desk.v.press(Key.UP)
    desk.hand.turn(yaw=-4)
    desk.frame(0.1)
    desk.frame(0)
    assert desk.pointer.position == pytest.approx((160, 160))


@pytest.mark.parametrize("ending", ["unplug", "alt-tab", "delete", "flush", "capture", "scene", "close"])
def test_whatever_ends_its_drag_cancels_it(desk, ending):
    desk.cursor()
    actions = desk.actions()
    desk.hand.press("south")
    desk.push(0.1, left_stick=(1, 0))
    assert desk.pointer.drag(LEFT)
    if ending == "scene":
        esper.switch_world("another")
        desk.plugin.attach()
    seen = desk.frames(lambda: edges(desk.pointer, LEFT))
    endings = {
        "unplug": desk.hand.unplug,
        "alt-tab": lambda: desk.v.focus(False),
        "delete": lambda: esper.delete_entity(desk.entity),
        "flush": desk.plugin.flush,
        "capture": actions.capture,
        "close": desk.plugin.close,
    }
    endings.get(ending, lambda: None)()
    seen += [edges(desk.pointer, LEFT)] * (ending == "close")  # which shows its cancels at once
    desk.frame(times=8)
    assert seen[-1] == ""
    desk.hand.release("south")
    desk.frame(times=2)
    assert ("released" in str(seen), str(seen).count("cancelled"), seen[-1]) == (False, 1, "")


def test_a_button_that_is_down_when_it_arrives_clicks_nothing(desk):
    desk.hand.press("south")
    desk.frame()
    desk.cursor()
    seen = desk.frames(lambda: edges(desk.pointer, LEFT))
    desk.hand.release("south")
    desk.frame(times=3)
    assert seen == [""] * 3


def test_a_capture_and_a_text_field_come_before_it_and_a_ui_after_it(desk):
    desk.cursor(left=["pad.south", "key.space"])
    actions = desk.actions(use="mouse.left")
    seen = desk.frames(lambda: (desk.pointer.presses(LEFT), actions.presses("use")))
    capture = actions.capture()
    desk.tap("south")
    field = esper.create_entity(TextField())
    desk.v.tap(Key.SPACE)
    desk.frame(times=2)
    assert capture.binding == "pad.south" and set(seen) == {(0, 0)}
    esper.delete_entity(field)
    desk.plugin.add_ui(wants_pointer=lambda x, y: x > 150)
    desk.push(0.1, left_stick=(1, 0))
    desk.tap("south")
    assert seen[-1] == (1, 0)


def test_it_takes_its_controls_from_another_running_world_until_its_own_is_away(desk):
    jumps, clicks = [], []
    actions = desk.actions(jump="pad.south", use="mouse.left")
    desk.frames(lambda: (jumps.append(actions.presses("jump")), clicks.append(actions.presses("use"))))
    esper.switch_world("ui")
    desk.plugin.attach()
    desk.cursor()
    for worlds in (["test", "ui"], ["test"]):
        for number in range(12):
            desk.hand.tap("south") if number == 8 else None
            for world in worlds:
                esper.switch_world(world)
                desk.frame(1 / 60 / len(worlds))
        assert (sum(clicks), sum(jumps)) == (1, len(worlds) == 1)


def test_of_two_on_one_pad_the_newer_has_the_controls(desk):
    desk.cursor()
    desk.cursor(speed=0.5)
    desk.push(1, left_stick=(1, 0))
    assert desk.pointer.position == pytest.approx((400, 100))


def test_beside_a_seat_it_hears_that_seats_pad_and_its_clicks_are_that_players(desk):
    other_hand, other_pad = desk.pad()
    desk.cursor(Seat(desk.gamepad))
    players = [desk.actions(one, use="mouse.left", jump="pad.south") for one in (desk.gamepad, other_pad, desk.pointer)]
    seen = desk.frames(lambda: [player.just_pressed for player in players])
    desk.tap("south")
    other_hand.tap("south")
    desk.frame()
    desk.v.tap(LEFT)
    desk.frame()
    assert seen[1:] == [[("use",), (), ()], [(), ("jump",), ()], [(), (), ("use",)]]


def test_its_clicks_count_as_the_pads_and_prompts_show_its_controls(desk):
    desk.cursor()
    mouse = {"use": "mouse.left", "order": ["mouse.right", "pad.south"], "zoom": "mouse.wheel", "aim": "mouse.position"}
    actions = desk.actions(**mouse, menu=["mouse.right", "pad.start"])
    desk.push(0.5, left_stick=(1, 0))
    assert actions.last_device is desk.gamepad
    desk.tap("south")
    desk.push(0.2, right_stick=(0, 1))
    shown = [actions.prompt(action).controls[0] for action in (*mouse, "menu")]
    assert shown == ["pad.south", "pad.west", "pad.right_stick", "pad.left_stick", "pad.start"]
    desk.v.tap(LEFT)
    desk.frame()
    assert (actions.last_device, actions.label("use")) == (desk.pointer, "Mouse Left")


def test_a_locked_pointer_stands_still_and_gives_deltas(desk):
    desk.cursor()
    desk.pointer.locked = True
    deltas = desk.frames(lambda: desk.pointer.delta.x)
    desk.push(2, left_stick=(1, 0))
    assert (desk.pointer.position, sum(deltas)) == ((100, 100), pytest.approx(1200))


def test_the_dpad_jumps_between_targets_only_while_there_are_some(desk):
    cursor, actions = desk.cursor(targets=lambda: GRID), desk.actions(next="pad.dpad_right")
    places = []
    for way in "right up up up left left down".split():
        desk.tap(f"dpad_{way}")
        places.append(desk.pointer.position)
    assert places == [(175, 125), (175, 175), (175, 225), (175, 225), (125, 225), (125, 225), (125, 175)]
    desk.tap("dpad_right", "dpad_right", "south")
    assert desk.pointer.pressed_at(LEFT) == [(225, 175)] and not actions.pressed_within("next", 9)
    cursor.targets = None
    desk.tap("dpad_left", "dpad_right")
    assert desk.pointer.position == (225, 175) and actions.pressed_within("next", 9)


@pytest.mark.parametrize(
    ("targets", "place"),
    [
        ([(400, 90, 20, 20), (130, 140, 20, 20)], (410, 100)),
        ([(130, 300, 20, 20), (200, 130, 20, 20)], (210, 140)),
        ([(0, 0, 700, 500), (80, 90, 40, 20), (200, 90, 40, 20)], (220, 100)),
        ([(90, 90, 20, 20), (90, 60, 300, 20)], (100, 100)),
        ([(900, 90, 20, 20)], (100, 100)),
    ],
    ids=["in line", "nearest", "in a panel", "a longer row below", "out of the window"],
)
def test_a_jump_to_the_right_goes_to_what_is_nearest_and_most_in_line(desk, targets, place):
    desk.cursor(targets=lambda: iter(targets))
    desk.tap("dpad_right")
    assert desk.pointer.position == place


@pytest.mark.parametrize(
    ("targets", "error"),
    [
        (lambda: 1 / 0, "division"),
        (lambda: [(1, 2)], "must each be"),
        (lambda: None, "a Cursor's targets must be a list"),
    ],
    ids=["raises", "wrong", "none"],
)
def test_an_error_of_its_targets_reaches_the_game_and_loses_no_press(desk, targets, error):
    desk.cursor(targets=targets)
    with pytest.raises((ZeroDivisionError, TypeError), match=error):
        desk.tap("dpad_up", "south")
    desk.frame()
    assert desk.pointer.pressed(LEFT)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"left": "pad.suoth"}, ControlsError, "a Cursor's left: unknown control 'pad.suoth'"),
        ({"move": "mouse.motion"}, ControlsError, "a Cursor's move: it takes a key or a pad's control"),
        ({"speed": -1}, ValueError, "0 or more window heights"),
        ({"targets": GRID}, TypeError, "takes a function"),
    ],
)
def test_wrong_arguments_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        Cursor(**arguments)


def test_a_saved_games_copy_works(desk):
    esper.create_entity(copy.deepcopy(Cursor(speed=0.5)))
    desk.push(1, left_stick=(1, 0))
    assert desk.pointer.position == pytest.approx((400, 100))


@pytest.mark.parametrize("start", [0, 5])
def test_a_replay_makes_its_input_again_and_doubles_none(desk, tmp_path, start):
    def build(plugin):
        esper.create_entity(Cursor())
        esper.create_entity(Actions(ActionMap({"play": {"use": "mouse.left", "zoom": "mouse.wheel"}})))

    build(desk.plugin)
    script = {1: ("set", {"left_stick": (1, 0.2)}), 3: ("press", {"button": "south"})}
    script |= {9: ("release", {"button": "south"}), 11: ("set", {"right_stick": (0, 1)})}
    for number in range(20):
        if number == start:
            desk.plugin.record(tmp_path / "run")
            seen = transcribe(desk.plugin, [])
        call, arguments = script.get(number, ("set", {}))
        getattr(desk.hand, call)(**arguments)
        desk.frame()
    desk.plugin.close()
    esper.switch_world("replay")
    build(plugin := install(sources=[replay := Replay(tmp_path / "run")]))
    replayed = transcribe(plugin, [])
    while not replay.finished:
        esper.process()
    replayed, seen = (re.sub(r"actions \d+", "actions", str(lines)) for lines in (replayed, seen))
    assert replayed == seen and "released" in seen


def test_a_game_that_waits_is_woken_for_its_click_and_while_it_moves(desk, monkeypatch):
    sleeps = []
    monkeypatch.setattr(desk.plugin._host_events, "wait", lambda _, due: sleeps.append(due - desk.v.clock()))
    desk.cursor()
    for act in (lambda: desk.hand.tap("south"), lambda: None, lambda: desk.hand.set(left_stick=(1, 0))):
        act()
        desk.frame()
        desk.plugin.wait()
    assert sleeps == pytest.approx([0, float("inf"), 1 / 60])


def test_a_game_without_one_imports_none_of_it():
    code = "import sys, esper, engine_plugin; engine_plugin.install(sources=[]); esper.process(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "engine_plugin.plugin" in modules and ".cursor" not in modules


def test_its_presses_keep_their_times_through_a_hitch(desk):
    desk.cursor()
    actions = desk.actions(charge={"bind": "mouse.left", "hold": 0.5})
    desk.hand.press("south")
    desk.v.advance(0.8)
    desk.hand.release("south")
    desk.tap("south")
    assert ([click.count for click in desk.pointer.clicks(LEFT)], actions.presses("charge")) == ([1, 1], 1)


@pytest.mark.parametrize(("first", "second"), [("pad", "other pad"), ("pad", "mouse"), ("mouse", "pad")])
def test_a_press_of_a_button_that_another_holds_cancels_theirs_and_counts(desk, first, second):
    other_hand, other_pad = desk.pad()
    for pad in (desk.gamepad, other_pad):
        desk.cursor(Seat(pad))
    hands = {"pad": (desk.hand, "south"), "other pad": (other_hand, "south"), "mouse": (desk.v, LEFT)}
    seen = desk.frames(lambda: edges(desk.pointer, LEFT).removesuffix("held").strip())
    for who, act in ((first, "press"), (second, "press"), (second, "release"), (first, "release")):
        getattr(hands[who][0], act)(hands[who][1])
        desk.frame(times=2)
    assert list(filter(None, seen)) == ["pressed", "pressed cancelled", "released"]
