"""Prompts follow the device that the player last used."""

import esper
import pytest

from engine_plugin import KEYBOARD, ActionMap, Actions, ControlsError, Fact, Key, Kind, Menu, PadButton, Prompt
from engine_plugin.sources.steam import real_family
from tests.rigs.timeline import Events, Timeline

JUMP = {"jump": ["key.space", "pad.south"]}


def test_labels_follow_the_last_device(game):
    (sony, pad), (nintendo, _) = game.pad(family="playstation"), game.pad(family="nintendo")
    actions = game.actions(jump=["key.space", "pad.south"], move=["wasd", "pad.left_stick"], save="key.ctrl + key.s")
    assert actions.last_device is None
    assert [actions.label(name) for name in ("jump", "move", "save")] == ["Space", "WASD", "Ctrl+S"]
    sony.set(left_stick=(0, 1))
    nintendo.set(left_stick=(0.2, 0))
    game.frame()
    assert actions.last_device is pad and (actions.label("jump"), actions.label("move")) == ("Cross", "Left Stick")
    nintendo.tap(PadButton.START)
    game.frame()
    assert actions.prompt("jump") == Prompt("B", ("pad.south",), "nintendo", "gamepad")


def test_a_pad_player_is_never_shown_a_key(game):
    virtual, pad = game.pad(family="xbox")
    mixed = {"left": ["key.a", "pad.dpad_left"], "right": ["key.d", "pad.dpad_right"]}
    seated, actions = game.actions(pad, save="key.f5"), game.actions(save=["key.f5", "key.alt + pad.west"], move=mixed)
    assert (seated.prompt("save"), seated.label("save"), actions.label("save")) == (None, "", "F5")
    virtual.tap("north")
    game.frame()
    assert (actions.prompt("save"), actions.label("save")) == (None, "")
    assert actions.prompt("move").controls == ("pad.dpad_left", "pad.dpad_right")
    assert actions.prompt("move", "pointer") == Prompt("A/D", ("key.a", "key.d"), "", "keyboard")


def test_the_keyboard_and_the_pointer_are_one_unless_the_seat_lacks_one(game):
    both, keys = game.actions(fire=["mouse.left", "key.f"]), game.actions(game.keyboard, fire=["mouse.left", "key.f"])
    game.v.tap(Key.F)
    game.frame()
    assert (both.prompt("fire").device, keys.prompt("fire").label, both.prompt("fire", "gamepad")) == (
        "pointer",
        "F",
        None,
    )


def test_any_control_can_be_worded(game):
    game.pad(family="playstation")
    controls = ("pad.left_trigger + pad.east", "key.left_shift", "wasd", "mouse.wheel_up", "joy.button_3", None)
    words = ["L2+Circle", "Left Shift", "WASD", "Mouse Wheel Up", "Button 3", ""]
    assert list(map(game.actions(jump=[]).label_of, controls)) == words


@pytest.mark.parametrize(
    ("binding", "xs", "seconds", "is_the_mouse"),
    [
        ("mouse.motion", range(10, 90, 10), 0.016, True),
        ("mouse.position", range(2, 70, 2), 0.016, True),
        ("key.f", [300], 0.016, True),
        ("pad.south", [300], 0.016, False),
        ("mouse.motion", [6, -5, 8, 0] * 50, 0.016, False),
        ("mouse.motion", range(200), 0.1, False),
    ],
)
def test_only_a_deliberate_move_of_the_mouse_takes_the_prompts_from_a_pad(game, binding, xs, seconds, is_the_mouse):
    (virtual, pad), actions = game.pad(), game.actions(look=binding)
    virtual.tap("south")
    for x in xs:
        game.v.move(x, 0)
        game.frame(seconds)
    assert actions.last_device is (game.pointer if is_the_mouse else pad)


def test_a_key_counts_only_if_something_binds_it(game):
    (hand, pad), actions = game.pad(), game.actions(**JUMP, layers={"menu": {"bag": "char.i"}})
    seated, _ = game.actions(game.keyboard, pad, **JUMP), game.actions(game.keyboard, other="key.o")
    for key, labels in ((Key.F12, "A A"), (Key.I, "Space A"), (Key.O, "Space A"), (Key.SPACE, "Space Space")):
        hand.tap("north")
        game.v.tap(key)
        game.frame()
        assert f"{actions.label('jump')} {seated.label('jump')}" == labels


def test_the_games_prompts_follow_a_player_who_is_in_a_menu(game):
    (hand, _), actions = game.pad(), game.actions(**JUMP)
    esper.create_entity(Menu({"a": (0, 0, 9, 9)}))
    uses = [lambda: hand.set(left_stick=(0, 1)), lambda: game.v.tap(Key.DOWN), lambda: hand.tap("south")]
    uses.append(lambda: (game.v.move(1, 1), game.v.tap("mouse.left")))
    assert [(use(), game.frame(), actions.label("jump"))[2] for use in uses] == ["A", "Space", "A", "Space"]


@pytest.mark.parametrize("use", [lambda hand: hand.tap("north"), lambda hand: hand.set(left_stick=(0, 1))])
def test_a_new_actions_knows_the_last_device_even_before_its_first_frame(game, use):
    hand, _ = game.pad(family="playstation")
    game.v.tap(Key.SPACE)
    use(hand)
    game.v.tap(Key.F12)
    game.frame()
    assert Actions(ActionMap({"play": JUMP})).label("jump") == game.actions(**JUMP).label("jump") == "Cross"


def test_so_does_one_whose_world_has_been_away(game):
    (hand, _), actions = game.pad(), game.actions(**JUMP)
    game.frame(times=3)
    esper.switch_world("another")
    game.plugin.attach()
    hand.tap("south")
    game.frame(times=30)
    esper.switch_world("test")
    game.frame()
    assert actions.label("jump") == "A"


@pytest.mark.parametrize(
    ("environment", "built_in", "label"),
    [
        ({"SteamDeck": "1"}, False, "A"),
        ({"SteamTenfoot": "1"}, False, "A"),
        ({}, True, "A"),
        ({"SteamDeck": "0"}, False, "Space"),
    ],
)
def test_before_any_input_they_are_the_pads_on_a_machine_that_is_played_with_one(
    monkeypatch, environment, built_in, label
):
    with monkeypatch.context() as during_install:
        for name, value in environment.items():
            during_install.setenv(name, value)
        game = Timeline()
    game.pad(built_in=built_in)
    actions = game.actions(**JUMP)
    assert (actions.label("jump"), game.actions(jump="key.space").label("jump")) == (label, "Space")
    game.v.tap(Key.SPACE)
    game.frame()
    assert actions.label("jump") == "Space"


def test_steam_says_which_pad_is_behind_each_of_its_own(monkeypatch, tmp_path):
    slots = ["type=ps5", "VID=0x28de\r\ntype=steam", "VID=0x057e\nname=100% Pro", "VID=0x045e\ntype=xbox360", "VID=no"]
    (path := tmp_path / "info").write_text("".join(f"[slot {n}]\n{slot}\n" for n, slot in enumerate(slots)))
    monkeypatch.setenv("SteamVirtualGamepadInfo", str(path))
    families = [real_family(f"Microsoft X-Box 360 pad {number}") for number in range(6)]
    assert families == ["playstation", "steam", "nintendo", "", "", ""]


def test_format_puts_labels_in_and_takes_text_as_text(game):
    actions = game.actions(back="key.escape", run="key.left_shift + mouse.right")
    assert actions.format("{back} {{back}} {run} %s }") == "Escape {back} Left Shift+Mouse Right %s }"
    assert [actions.prompt(name).short for name in ("back", "run")] == ["Esc", "LShift+RMB"]
    with pytest.raises(ControlsError, match="unknown action"):
        actions.format("{back.__class__}")
    actions.map.rebind("back", "key.b")
    assert actions.format("{back}") == "B"


def test_an_event_says_when_what_they_show_has_changed(game):
    (hand, _), actions = game.pad(), game.actions(jump=["key.w", "pad.south"], layers={"swim": {"jump": "pad.north"}})
    events, controls = Events("prompts_changed"), actions.map
    changes = [
        (lambda: game.v.tap(Key.W), 0),
        (lambda: game.v.tap("mouse.left"), 0),
        (lambda: game.v.add_pad(family="playstation"), 0),
        (lambda: controls.set_option("jump", "scale", 2), 0),
        (lambda: game.v.emit(KEYBOARD, Kind.STATE, Fact.LAYOUT, {Key.W: "Z"}), 1),
        (lambda: hand.tap("south"), 1),
        (lambda: hand.tap("south"), 0),
        (lambda: setattr(controls, "prompt_family", "playstation"), 1),
        (lambda: controls.rebind("jump", "pad.east", "gameplay"), 1),
        (lambda: actions.switch("swim"), 1),
    ]
    for change, count in changes:
        events.heard.clear()
        change()
        game.frame(times=2)
        assert events.heard == [("prompts_changed", actions)] * count


def test_the_chosen_family_is_saved_and_reset(tmp_path):
    def load():
        return ActionMap({"play": JUMP}, overrides=tmp_path / "player.toml")

    for family in ("playstation", "", None):
        (controls := load()).prompt_family = family
        controls.save(tmp_path / "player.toml")
        assert load().prompt_family == family
    (tmp_path / "player.toml").write_text('[Esper-Input.Player]\n"Prompt Family" = " Steam "')
    controls = load()
    assert controls.prompt_family == "steam"
    controls.reset()
    assert controls.prompt_family is None
    with pytest.raises(ControlsError, match=r"one of .*'nintendo'.*not 'sega'"):
        controls.prompt_family = "sega"
