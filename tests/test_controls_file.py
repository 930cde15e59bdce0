"""Loading, overriding and saving controls files."""

import os

import esper
import pytest

from engine_plugin import ActionMap, Actions, ControlsError, Key

DEFAULTS = """\
[gameplay]
move = ["wasd", { up = "key.i", down = "key.k" }]
jump = "key.space"
charge = { bind = ["mouse.left"], hold = 0.4 }  # slowly

[menu]
jump = "key.enter"
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "controls.toml").write_text(DEFAULTS)
    return tmp_path / "controls.toml", tmp_path / "player" / "mine.toml"


def everything(controls):
    return {
        (layer, action): controls.bindings(action, layer)
        for layer in controls.layers
        for action in controls.actions(layer)
    }


def test_a_saved_change_survives_the_game_gaining_an_action(game, files):
    defaults, mine = files
    controls = ActionMap.load(defaults, overrides=mine)
    controls.rebind("jump", "key.j")
    controls.rebind("charge", ["key.c", {"bind": "pad.west", "hold": 1}])
    controls.save(mine)
    defaults.write_text(DEFAULTS + 'dash = "key.x"\n')
    loaded = ActionMap.load(defaults, overrides=mine)
    assert everything(loaded) == everything(controls) | {("menu", "dash"): ["key.x"]} and "move" not in mine.read_text()
    esper.create_entity(actions := Actions(loaded))
    for key in (Key.SPACE, Key.J, Key.C):
        game.v.tap(key)
    game.frame()
    assert actions.just_pressed == ("jump",) and actions.presses("jump") == 1


def test_saving_keeps_comments_line_ends_and_unknown_actions(files, tmp_path):
    defaults, mine = files
    mine.parent.mkdir()
    text = '# mine\n[gameplay]\njump = [\n "char.#", # inner\n] # why\nold = "key.o"\ncharge = "key.c" # soon\n'
    mine.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    controls = ActionMap.load(defaults, overrides=mine)
    controls.rebind("jump", "key.j")
    controls.reset("charge")
    controls.save(mine)
    controls.save(tmp_path / "other.toml")
    saved = mine.read_bytes().decode()
    assert [saved.count(each) for each in ("# mine\r\n", "# inner", "# why", "# soon", "key.o", "key.c")] == [1] * 5 + [
        0
    ]
    assert "key.o" in (tmp_path / "other.toml").read_text()
    assert everything(ActionMap.load(defaults, overrides=mine)) == everything(controls)


def test_saving_over_the_games_own_file_loses_nothing(files):
    defaults, _ = files
    controls = ActionMap.load(defaults)
    controls.rebind("charge", "key.c")
    controls.save(defaults)
    assert everything(ActionMap.load(defaults)) == everything(controls)
    assert "hold = 0.4 }  # slowly" in defaults.read_text()


def test_an_override_follows_an_action_to_another_layer(files):
    defaults, mine = files
    mine.parent.mkdir()
    mine.write_text('[old]\ncharge = "key.c"\n')
    controls = ActionMap.load(defaults, overrides=mine)
    controls.save(mine)
    assert ActionMap.load(defaults, overrides=mine).bindings("charge") == ["key.c"]


def test_a_failed_save_leaves_the_old_file(files, monkeypatch):
    defaults, mine = files
    controls = ActionMap.load(defaults)
    controls.save(mine)
    controls.rebind("jump", "key.j")
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    with pytest.raises(OSError, match="Bad file"):
        controls.save(mine)
    assert [each.read_text() for each in mine.parent.iterdir()] == [""]
    monkeypatch.setattr("tomlkit.dumps", lambda _: "[spoilt")
    with pytest.raises(ControlsError, match="left as it was"):
        controls.save(mine)
    mine.write_text("[broken")
    with pytest.raises(ControlsError, match=r"mine\.toml"):
        controls.save(mine)
    assert mine.read_text() == "[broken"


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        (" Key.Left Shift ", "key.left_shift"),
        ("KEY.S+key . CTRL", "key.ctrl + key.s"),
        ("key.shift + key.ctrl + key.1", "key.ctrl + key.shift + key.digit_1"),
        ("CHAR.A", "char.A"),
        ("key.ctrl + char.+", "key.ctrl + char.+"),
        ("char.+ + key.ctrl", "key.ctrl + char.+"),
        ("char. ", "char. "),
        ("char..", "char.."),
        ("Joystick.Button 07", "joy.button_7"),
        ("WASD + key.shift", "key.shift + wasd"),
    ],
)
def test_spelling_is_made_canonical(typed, canonical):
    for text in (typed, canonical):
        assert ActionMap({"gameplay": {"act": text}}).bindings("act") == [canonical]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('jump = "key.spcae"', "did you mean 'key.space'"),
        ('jump = "space"', "did you mean 'key.space'"),
        ('jump = { bind = "key.a", hodl = 1 }', "unknown option 'hodl'; did you mean 'hold'"),
        ('jump = { bind = "key.a", hold = "long" }', "hold must be seconds"),
        ('jump = { bind = "key.a", hold = nan }', "hold must be seconds"),
        ('jump = { bind = "key.a", taps = true }', "taps must be a whole number"),
        ('jump = { bind = "key.a", dead_zone = 1 }', "dead_zone must be"),
        ("jump = { hold = 1 }", "needs 'bind'"),
        ('jump = { up = "wasd" }', "up must be a button"),
        ('jump = "pad.a"', "did you mean 'pad.south'"),
        ('jump = "key.a, key.b"', "go in a list"),
        ("jump = 5", "must be text"),
        ('jump = [["key.a"]]', "must be text"),
        ('jump = "key.a +"', "missing a control"),
        ('jump = "char.ab"', "exactly one character"),
        ('jump = "wasd + arrows"', "more than one"),
    ],
)
@pytest.mark.parametrize("which", [0, 1])
def test_a_mistake_names_the_file_the_action_and_the_cause(files, line, cause, which):
    files[1].parent.mkdir()
    files[which].write_text(f"[gameplay]\n{line}\n")
    with pytest.raises(ControlsError) as error:
        ActionMap.load(files[0], overrides=files[1])
    assert all(part in str(error.value) for part in (str(files[which]), "'jump'", cause))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"#" * 1_000_001, "over the limit of 1 MB"),
        (b"[gameplay]\njump = key.space", "line 2"),
        (b'jump = "key.space"', "inside a layer"),
        ('[gameplay]\njump\xa0= "key.a"'.encode(), "no-break space"),
        (b"", "at least one layer"),
        (b"\n# caf\xe9", "line 2 is not UTF-8"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b"a" + b".a" * 400_000 + b" = 1", "nested too deeply"),
    ],
    ids=range(8),
)
def test_a_wrong_file_is_refused_with_its_cause(files, content, cause):
    files[0].write_bytes(content)
    with pytest.raises(ControlsError, match=f"controls.toml: .*{cause}"):
        ActionMap.load(files[0])


def test_a_map_made_from_a_dict_takes_overrides_too(tmp_path):
    defaults = {"gameplay": {"jump": "key.space", "fire": "key.f"}}
    controls = ActionMap(defaults)
    controls.rebind("jump", "key.j")
    controls.save(tmp_path / "mine.toml")
    assert everything(ActionMap(defaults, overrides=tmp_path / "mine.toml")) == everything(controls)


@pytest.mark.parametrize(
    "text",
    [
        '[gameplay]\ncharge.bind = "key.c" #one\ncharge.hold = 1 #two\n',
        '[gameplay]\n[menu]\n[gameplay.charge] #one\nbind = "key.c" #two\n',
        '[gameplay.charge] #one\nbind = "key.c" #two\n[gameplay]\njump = "key.j"',
    ],
)
@pytest.mark.parametrize("change", [lambda c: c.reset(), lambda c: c.rebind("charge", "key.x")])
def test_comments_survive_in_any_layout(files, text, change):
    files[1].parent.mkdir()
    files[1].write_text(text)
    change(controls := ActionMap.load(*files))
    controls.save(files[1])
    assert everything(ActionMap.load(*files)) == everything(controls)
    assert files[1].read_text().count("#one") == files[1].read_text().count("#two") == 1
