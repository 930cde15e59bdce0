"""A press has a place, and ends as a click, a drop or a cancel."""

import copy
import pickle

import esper
import pytest

from engine_plugin import ActionMap, Actions, Click, Drag, Key, MouseButton, PadButton, Replay, install

LEFT, RIGHT = MouseButton.LEFT, MouseButton.RIGHT


class Hand:
    """One of the ways to press: the pointer's own button, or an action on a button, a key, a pad or a stick."""

    def __init__(self, game, way):
        self.v, (pad, _) = game.v, game.pad()
        if way == "a stick":
            self.press, self.release = (lambda: pad.set(left_stick=(0, 1))), (lambda: pad.set(left_stick=(0, 0)))
            control = "pad.left_stick_up"
        else:
            device, control = {"a key": (game.v, Key.E), "a pad": (pad, PadButton.SOUTH)}.get(way, (game.v, LEFT))
            self.press, self.release = (lambda: device.press(control)), (lambda: device.release(control))
        self.component, self.name = (game.pointer, LEFT) if way == "the pointer" else (game.actions(use=control), "use")

    def click(self, x, y):
        self.drag((x, y), (x, y))

    def drag(self, start, end):
        self.v.move(*start)
        self.press()
        self.v.move(*end)
        self.release()

    def read(self):
        return tuple(getattr(self.component, query)(self.name) for query in ("pressed_at", "clicks", "drag"))


@pytest.fixture(params=["the pointer", "a button", "a key", "a pad", "a stick"])
def hand(request, game):
    return Hand(game, request.param)


def test_position_is_that_of_the_first_press_or_else_the_last_release(game):
    frames, steps = game.frames(lambda: game.pointer.position), game.steps(lambda: game.pointer.position)
    for act in (game.v.press, game.v.release):
        for x, button in ((10, RIGHT), (20, LEFT)):
            game.v.move(x, 0)
            act(button)
        game.v.move(99, 0)
        game.frame()
        assert game.pointer.delta == (99 if act == game.v.press else 0, 0)
        game.frame()
    assert [x for x, _ in frames] == [x for x, _ in steps] == [10, 99, 20, 99]


def test_a_shot_is_aimed_where_its_click_was_made(game):
    actions = game.actions(fire="mouse.left", aim="mouse.position", both=["mouse.left", "mouse.position"])
    game.v.move(0, 50)
    game.v.tap(LEFT)
    game.v.move(50, 0)
    game.frame()
    assert actions.aim("aim", (0, 0)) == actions.aim("both", (0, 0)) == (0, 1)


def test_each_click_of_a_hitch_has_its_own_place(game, hand):
    for x in (100, 200, 300):
        hand.click(x, 7)
    game.v.move(0, 0)
    game.frame(1)
    places = [(100, 7), (200, 7), (300, 7)]
    assert hand.read() == (places, [Click(place, 1) for place in places], None)
    game.frame()
    assert hand.read() == ([], [], None)


def test_a_press_becomes_a_drag_after_ten_pixels_and_stays_one(game, hand):
    game.v.move(50, 50)
    hand.press()
    seen = []
    for x in (59, 61, 50):
        game.v.move(x, 50)
        game.frame()
        seen.append(hand.read()[2])
    hand.release()
    game.v.move(400, 400)
    game.frame()
    assert seen == [None, Drag((50, 50), (61, 50), False), Drag((50, 50), (50, 50), False)]
    assert hand.read() == ([], [], Drag((50, 50), (50, 50), True))
    game.frame()
    assert hand.read() == ([], [], None)


@pytest.mark.parametrize("strays", [False, True])
def test_a_long_press_keeps_its_place_and_its_straying_although_nobody_has_asked(game, hand, strays):
    game.v.move(50, 50)
    hand.press()
    for number in range(3000):
        game.v.move(90 if strays and number == 700 else 51 + number % 3, 50)
        game.frame(0.001)
    hand.release()
    game.frame()
    assert hand.read()[1:] == (([], Drag((50, 50), (53, 50), True)) if strays else ([Click((50, 50), 1)], None))


def test_drops_that_share_a_frame_show_one_after_another(game, hand):
    hand.drag((0, 0), (50, 0))
    hand.drag((0, 100), (50, 100))
    frames, steps = game.frames(hand.read), game.steps(hand.read)
    game.frame(times=3)
    drops = [Drag((0, 0), (50, 0), True), Drag((0, 100), (50, 100), True), None]
    assert [drag for _, _, drag in frames] == [drag for _, _, drag in steps] == drops


@pytest.mark.parametrize("ending", ["alt-tab", "flush"])
def test_a_cancelled_drag_drops_nothing(game, hand, ending):
    hand.press()
    game.v.move(80, 0)
    game.frame()
    frames, steps = game.frames(hand.read), game.steps(hand.read)
    game.v.focus(False) if ending == "alt-tab" else game.plugin.flush()
    game.frame()
    game.v.focus(True)
    game.v.move(160, 0)
    game.frame()
    hand.release()
    game.frame()
    assert frames == [([], [], None)] * 3 and steps and all(step == ([], [], None) for step in steps)


@pytest.mark.parametrize(("seconds", "pixels", "count"), [(0.45, 4, 2), (0.55, 0, 1), (0.1, 6, 1)])
def test_a_second_click_counts_within_half_a_second_and_five_pixels(game, hand, seconds, pixels, count):
    hand.click(50, 50)
    game.frame(seconds)
    hand.click(50 + pixels, 50)
    game.frame()
    assert hand.read()[1] == [Click((50 + pixels, 50), count)]


def test_a_second_click_counts_however_much_the_pointer_trembles_during_it(game, hand):
    hand.click(50, 50)
    game.v.move(51, 50)
    hand.press()
    for number in range(600):
        game.v.move(50 + number % 2, 51)
        game.frame(0.001)
    hand.release()
    game.frame()
    assert hand.read()[1] == [Click((51, 50), 2)]


def test_the_count_goes_on_rising_and_a_drag_ends_it(game, hand):
    counts = []
    for _ in range(300):
        hand.click(5, 5)
        game.frame(0.1)
        counts += [click.count for click in hand.read()[1]]
    hand.drag((5, 5), (50, 5))
    hand.click(5, 5)
    game.frame()
    assert counts == list(range(1, 301)) and hand.read()[1] == [Click((5, 5), 1)]


def test_the_steps_see_no_click_of_a_pause_and_count_none(game, hand):
    steps = game.steps(lambda: hand.read()[1])
    for scale in (0, 1):
        game.plugin.clock.scale = scale
        hand.click(5, 5)
        game.frame(times=2)
    assert [click for clicks in steps for click in clicks] == [Click((5, 5), 1)]


def test_a_click_that_a_ui_takes_is_the_pointers_and_no_actions(game):
    actions = game.actions(use="mouse.left")
    game.plugin.add_ui(wants_pointer=lambda x, y: x < 100)
    for x in (50, 150):
        game.v.move(x, 0)
        game.v.tap(LEFT)
    game.frame()
    assert (len(game.pointer.clicks(LEFT)), actions.clicks("use")) == (2, [Click((150, 0), 1)])


def test_a_replay_that_begins_in_a_drag_starts_it_again_from_there(game, tmp_path):
    game.v.press(LEFT)
    game.v.move(200, 200)
    game.frame(times=3)
    game.plugin.record(tmp_path / "run")
    for x in (203, 260):
        game.v.move(x, 200)
        game.frame()
    esper.switch_world("replay")
    plugin = install(sources=[Replay(tmp_path / "run")])
    seen = [esper.process() or plugin.pointer.drag(LEFT) for _ in range(2)]
    assert seen == [None, Drag((200, 200), (260, 200), False)]


@pytest.mark.parametrize("aims", [None, "mouse.position", "mouse.motion"])
def test_taps_of_a_mouse_button_must_be_in_one_place_unless_the_mouse_aims(game, aims):
    twice, once = {"bind": ["mouse.left", "key.e"], "taps": 2}, {"bind": "mouse.right", "tap": 0.2}
    actions = game.actions(twice=twice, once=once, look=aims or [])

    def fires(action, *script):
        for step in script:
            game.v.move(*step) if isinstance(step, tuple) else getattr(game.v, step[0])(step[1])
        game.frame(1)
        return actions.pressed(action)

    assert fires("twice", (0, 0), ["tap", LEFT], (4, 0), ["tap", LEFT])
    assert fires("twice", (0, 0), ["tap", Key.E], (90, 0), ["tap", Key.E])
    assert fires("once", (0, 0), ["press", RIGHT], (9, 0), ["release", RIGHT])
    assert fires("once", (0, 0), ["press", RIGHT], (90, 0), (0, 0), ["release", RIGHT]) == bool(aims)
    assert fires("twice", (0, 0), ["tap", LEFT], (6, 0), ["tap", LEFT]) == bool(aims)
    assert fires("twice", (0, 0), ["press", LEFT], (90, 0), ["release", LEFT], (0, 0), ["tap", LEFT]) == bool(aims)


@pytest.mark.parametrize("tiles", [None, (80, 60)])
def test_a_driven_player_has_them_where_its_snapshots_carry_the_pointer(game, tiles):
    controls = ActionMap({"play": {"use": "mouse.left", "at": "mouse.position"}})
    esper.create_entity(live := Actions(controls))
    driven, clicks, drops = Actions(controls, driven=True), [], []
    game.v.resize(800, 600)
    game.plugin.set_viewport(tiles)
    wander = [(300 + number % 2, 300) for number in range(200)]
    script = [(100, 100), "press", (104, 100), "release", "press", "release", "press", *wander, (100, 100), "release"]
    for number, step in enumerate([*script, "press", *[(100 + number % 2, 100) for number in range(200)], "release"]):
        game.v.move(*step) if isinstance(step, tuple) else getattr(game.v, step)(LEFT)
        game.frame()
        driven = pickle.loads(pickle.dumps(driven)) if number % 50 == 0 else copy.deepcopy(driven)
        driven.apply(controls.decode(bytes(live.snapshot())))
        there, here = (
            [
                round(number, 3)
                for number in flattened([one.pressed_at("use"), one.clicks("use"), one.drag("use") or ()])
            ]
            for one in (driven, live)
        )
        assert there == here
        clicks += [click.count for click in driven.clicks("use")]
        drops += [drag for drag in [driven.drag("use")] if drag and drag.dropped]
    assert (clicks, len(drops)) == ([1, 2, 1], 1)


def flattened(nested):
    return [number for part in nested for number in flattened(part)] if isinstance(nested, list | tuple) else [nested]


def test_a_player_that_knows_of_no_pointer_has_no_places():
    bot = Actions(ActionMap({"play": {"use": "mouse.left"}}), driven=True)
    for is_down in (True, False):
        bot.drive({"use": is_down})
        assert (bot.pressed_at("use"), bot.clicks("use"), bot.drag("use")) == ([], [], None)


def test_a_driven_player_gives_no_stale_place_once_the_sender_stops_aiming(game):
    live = game.actions(use="mouse.left", at="mouse.position", layers={"menu": {"use": "mouse.left"}})
    driven = Actions(live.map, driven=True)
    for place, change in (((10, 10), lambda: live.push("menu")), ((500, 400), lambda: None)):
        game.v.move(*place)
        game.v.tap(LEFT)
        game.frame()
        driven.apply(live.snapshot())
        change()
    assert driven.pressed("use") and driven.clicks("use") == []


@pytest.mark.parametrize("control", [LEFT, Key.E])
@pytest.mark.parametrize("options", [{"tap": 9}, {"hold": 0.5}], ids=str)
def test_an_action_that_waits_has_the_place_where_the_player_pressed(game, control, options):
    actions = game.actions(use={"bind": control, **options})
    seen = game.frames(lambda: actions.pressed_at("use") + [click.position for click in actions.clicks("use")])
    game.v.move(50, 50)
    game.v.press(control)
    for number in range(700):
        game.v.move(57 + number % 2, 50)
        game.frame(0.001)
    game.v.release(control)
    game.frame()
    assert [place for places in seen for place in places] == [(50, 50)] * 2


@pytest.mark.parametrize("end", [300, 400])
def test_the_steps_go_by_the_press_that_they_saw_and_not_one_from_a_pause(game, end):
    actions = game.actions(use=["mouse.left", "key.e"])
    steps = game.steps(lambda: actions.clicks("use") or actions.drag("use"))
    game.plugin.clock.scale = 0
    game.v.press(Key.E)
    game.frame()
    game.plugin.clock.scale = 1
    game.v.move(300, 0)
    game.v.press(LEFT)
    game.v.move(end, 0)
    game.frame()
    game.v.release(Key.E)
    game.v.release(LEFT)
    game.frame()
    drag = ((300, 0), (400, 0))
    assert steps == ([None, [((300, 0), 1)]] if end == 300 else [(*drag, False), (*drag, True)])


def test_each_world_gets_every_drop_of_a_hitch(game):
    hand, seen = Hand(game, "the pointer"), {}
    for world in ("test", "ui"):
        esper.switch_world(world)
        game.plugin.attach()
        seen[world] = game.frames(lambda: game.pointer.drag(LEFT))
    for number in range(8):
        for y in range(3) if number == 3 else ():
            hand.drag((0, y), (50, y))
        for world in seen:
            esper.switch_world(world)
            game.frame(1 / 120)
    assert [[drag.start.y for drag in drags if drag] for drags in seen.values()] == [[0, 1, 2]] * 2


def test_a_click_that_a_step_waited_for_shows_in_that_step_alone(game):
    def read():
        if not steps:
            game.v.tap(LEFT)
            game.plugin.wait(0)
        return len(game.pointer.clicks(LEFT))

    steps = game.steps(read)
    game.frame(4 / 60)
    assert steps == [1, 0, 0, 0]
