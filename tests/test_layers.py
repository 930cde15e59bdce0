"""Pushing, popping and rebinding while keys are down."""

import esper
import pytest

from engine_plugin import ControlsError, Key
from engine_plugin.components.action_map.action_map import ActionMap
from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.keyboard.text_field import TextField
from engine_plugin.plugin import install
from engine_plugin.recording.replay import Replay
from tests.rigs.timeline import edges


def test_the_key_that_opens_a_menu_does_not_also_close_it(game):
    actions = game.actions(pause="key.escape", layers={"menu": {"back": "key.escape"}})
    seen = game.frames(lambda: (edges(actions, "pause"), edges(actions, "back")))
    game.frames(lambda: actions.push("menu") if actions.pressed("pause") else actions.pressed("back") and actions.pop())
    for layer in ("menu", "gameplay"):
        game.v.press(Key.ESCAPE)
        game.frame(times=10)
        game.v.release(Key.ESCAPE)
        game.frame()
        assert actions.layer == layer
    first = [("pressed held", ""), ("cancelled", "held"), *[("", "held")] * 8, ("", "")]
    assert seen == first + [pair[::-1] for pair in first]


def test_a_layer_blocks_and_an_overlay_takes_only_what_it_binds(game):
    actions = game.actions(
        jump="key.space", down="key.s", layers={"map": {"zoom": "key.space", "save": "key.ctrl + key.s"}}
    )
    for overlay, expected in ((False, ("zoom",)), (True, ("zoom", "down"))):
        actions.push("map", overlay=overlay)
        game.v.tap(Key.SPACE)
        game.v.tap(Key.S)
        game.frame()
        assert actions.just_pressed == expected
        actions.pop()


def test_a_binding_that_both_layers_have_survives_a_push(game):
    actions = game.actions(move="wasd", layers={"inventory": {"move": ["arrows", "wasd"]}})
    game.v.press(Key.W)
    game.frame()
    actions.push("inventory")
    game.frame()
    assert (edges(actions, "move"), actions.vector("move")) == ("held", (0, 1))
    game.v.release(Key.W)
    game.frame()
    assert edges(actions, "move") == "released"


def test_a_push_inside_a_step_applies_from_the_next_frame(game):
    actions = game.actions(pause="key.p", jump="key.space", layers={"menu": {}})
    steps = game.steps(lambda: actions.push("menu") if actions.pressed("pause") else actions.pressed("jump"))
    game.v.tap(Key.P)
    for _ in range(2):
        game.v.advance(1 / 60)
        game.v.tap(Key.SPACE)
        game.frame()
    assert steps == [None, True, False, False]


def test_rebinding_cancels_the_old_key_and_finds_the_new_one_held(game):
    actions = game.actions(jump="key.space")
    game.v.press(Key.SPACE)
    game.v.press(Key.J)
    game.frame()
    actions.map.rebind("jump", "key.j")
    game.frame()
    assert edges(actions, "jump") == "cancelled held"
    game.v.release(Key.J)
    game.frame()
    assert edges(actions, "jump") == ""


def test_a_covered_stick_goes_to_rest_and_comes_back(game):
    virtual, _ = game.pad()
    actions = game.actions(move="pad.left_stick", layers={"menu": {}})
    seen = game.frames(lambda: (edges(actions, "move"), actions.vector("move").x))
    for change in (lambda: virtual.set(left_stick=(1, 0)), lambda: actions.push("menu"), actions.pop):
        change()
        game.frame()
    assert seen == [("pressed held", 1), ("cancelled", 0), ("held", 1)]


def test_a_misspelt_layer_and_popping_the_base_raise(game):
    actions = game.actions(layers={"menu": {}})
    with pytest.raises(ControlsError, match="did you mean 'menu'"):
        actions.push("mneu")
    with pytest.raises(ControlsError, match="base layer"):
        actions.pop()


@pytest.mark.parametrize(
    ("base", "overlay", "key", "winner"),
    [
        ("key.i", "char.i", Key.I, "over"),
        ("char.i", "key.i", Key.I, "over"),
        ("key.shift", "key.left_shift", Key.LEFT_SHIFT, "over"),
        ("key.shift", "key.left_shift", Key.RIGHT_SHIFT, "base"),
        ("pad.left_stick", "pad.left_stick_y", (0, 1), "over"),
        ("pad.left_stick", "pad.left_stick_y", (1, 0), "base"),
    ],
)
def test_an_overlay_that_shares_part_of_a_control_takes_just_that(game, base, overlay, key, winner):
    virtual, _ = game.pad()
    actions = game.actions(base=base, layers={"map": {"over": overlay}})
    actions.push("map", overlay=True)
    virtual.set(left_stick=key) if isinstance(key, tuple) else game.v.press(key)
    game.frame()
    assert actions.just_pressed == (winner,) and actions.value("base") + actions.value("over") == 1


@pytest.mark.parametrize(
    ("first", "second", "held"), [(Key.S, Key.LEFT_CTRL, "down"), (Key.LEFT_CTRL, Key.S, "save")], ids=["s", "ctrl+s"]
)
@pytest.mark.parametrize("change", ["menu", "capture", "new entity"])
def test_keys_that_are_found_down_go_where_their_order_sent_them(game, first, second, held, change):
    controls = {"down": "key.s", "save": "key.ctrl + key.s", "layers": {"menu": {}}}
    actions = game.actions(**controls)
    game.v.press(first)
    game.v.press(second)
    game.frame()
    if change == "new entity":
        actions = game.actions(**controls)
    else:
        undo = actions.capture().cancel if change == "capture" else actions.push("menu") or actions.pop
        game.frame()
        undo()
        game.frame()
    assert [(each, edges(actions, each)) for each in ("down", "save") if edges(actions, each)] == [(held, "held")]


@pytest.mark.parametrize(
    ("change", "is_buffered"),
    [
        (lambda actions: actions.push("menu"), False),
        (lambda actions: actions.map.rebind("jump", "key.j"), False),
        (lambda actions: actions.capture(), False),
        (lambda actions: actions.push("menu", overlay=True), True),
        (lambda actions: actions.push("air"), True),
    ],
    ids=["covered", "rebound", "captured", "under an overlay", "in both layers"],
)
def test_a_press_stays_buffered_only_while_its_binding_is_live(game, change, is_buffered):
    actions = game.actions(jump="key.space", layers={"menu": {}, "air": {"jump": "key.space"}})
    steps = game.steps(lambda: actions.pressed_within("jump", 0.2))
    game.v.tap(Key.SPACE)
    game.frame()
    change(actions)
    game.frame()
    assert actions.pressed_within("jump", 0.2) == steps[-1] == is_buffered


def test_a_change_between_the_pump_and_the_frame_comes_after_that_pumps_input_and_so_in_a_replay(game, tmp_path):
    def play(plugin):
        layers = {"play": {"build": "mouse.left"}, "menu": {"choose": "mouse.left"}, "shop": {"buy": "mouse.left"}}
        esper.create_entity(actions := Actions(ActionMap(layers)))
        seen = []
        changes = {"m": lambda: actions.push("menu"), "s": lambda: actions.push("shop"), "-": actions.pop}
        for frame in ("", "m t p", "t p -", "t p", "t p s t p", "t p - m t", "- p t p"):
            for word in frame.split():
                game.v.advance(0.001)
                {"t": lambda: game.v.tap("mouse.left"), "p": lambda: plugin.feed([]), **changes}[word]()
            esper.process()
            seen.append(" ".join(actions.just_pressed))
        return seen

    game.plugin.record(tmp_path / "run")
    seen = play(game.plugin)
    assert seen == ["", "choose", "choose", "build", "build buy", "buy choose", "build"]
    esper.switch_world("replay")
    assert play(install(sources=[Replay(tmp_path / "run")])) == seen


def test_the_click_whose_handler_opens_a_capture_is_not_captured(game):
    actions = game.actions(jump="key.space")
    game.v.press("mouse.left")
    game.plugin.feed([])
    capture = actions.capture()
    game.frame()
    game.v.tap(Key.J)
    game.frame()
    assert capture.binding == "key.j"


def test_a_layer_between_two_changes_after_one_pump_is_never_live(game):
    actions = game.actions(walk="key.w", layers={"menu": {}})
    game.v.press(Key.W)
    game.plugin.feed([])
    actions.push("menu")
    actions.pop()
    game.frame()
    assert edges(actions, "walk") == "pressed held"


def test_changes_after_a_pump_do_not_make_a_slow_frame_look_like_a_pause(game):
    actions = game.actions(jump="key.space", layers={"menu": {}})
    game.frame(times=20)
    game.v.tap(Key.SPACE)
    for change in (lambda: (game.plugin.feed([]), actions.push("menu")), actions.pop):
        game.v.advance(0.3)
        change()
    game.frame()
    assert actions.pressed("jump")


def test_what_was_typed_before_a_handler_opens_a_capture_reaches_the_field(game):
    actions = game.actions(jump="key.space")
    esper.create_entity(field := TextField())
    game.frame()
    game.v.type("abc")
    game.plugin.feed([])
    actions.capture()
    game.frame()
    assert field.text == "abc"


def test_switch_leaves_one_layer(game):
    actions = game.actions(jump="key.space", layers={"aim": {"zoom": "key.z"}, "car": {"horn": "key.h"}})
    actions.push("aim", overlay=True)
    actions.switch("car")
    for key in (Key.SPACE, Key.Z, Key.H):
        game.v.tap(key)
    game.frame()
    assert (actions.just_pressed, actions.layer) == (("horn",), "car")
