"""One player with a stick, a throttle and pedals."""

import esper
import pytest

from engine_plugin import ActionMap, Actions, Control, ControlsError, Replay, install

STICK, THROTTLE = "0300aaaa4f0400000ab1000011010000", "0300bbbb4f04000087b6000011010000"


@pytest.fixture
def rig(game):
    devices = game.v.add_joystick("Stick", guid=STICK), game.v.add_joystick("Throttle", guid=THROTTLE)
    game.frame()
    return devices


def test_a_binding_that_names_a_model_hears_only_that_one(game, rig):
    stick, throttle = rig
    actions = game.actions(
        *game.plugin.joysticks,
        roll=f"joy.axis_0@{STICK}",
        thrust=f"Joy.Axis_0_from_min @ {THROTTLE.upper()}",
        fire=f"joy.button_0@{STICK}",
        view=f"joy.hat_0@{THROTTLE}",
        eject=f"joy.button_1@{STICK} + joy.button_1@{THROTTLE}",
        either="joy.button_0",
    )
    stick.set(axis_0=-0.75)
    throttle.set(axis_0=0.5)
    for device, button in ((throttle, "button_0"), (stick, "hat_0_up"), (throttle, "hat_0_left"), (stick, "button_1")):
        device.press(button)
    game.frame()
    assert (actions.value("roll"), actions.value("thrust"), actions.vector("view")) == (-0.75, 0.75, (-1, 0))
    assert sorted(actions.just_pressed) == ["either", "roll", "thrust", "view"]
    stick.press("button_0")
    throttle.press("button_1")
    game.frame()
    assert actions.just_pressed == ("fire", "eject")


@pytest.mark.parametrize(
    ("guid", "is_heard"),
    [(STICK[:24] + "99010000", True), ("03000000" + STICK[8:], True), ("0300cccc" + STICK[8:], False)],
)
def test_a_model_outlasts_new_firmware_and_needs_no_crc(game, rig, guid, is_heard):
    actions = game.actions(fire=f"joy.button_0@{guid}")
    rig[0].tap("button_0")
    game.frame()
    assert actions.pressed("fire") == is_heard


def test_a_capture_names_the_model_and_two_models_do_not_clash(game, rig, tmp_path):
    actions = game.actions(roll=f"joy.axis_0@{STICK}", thrust="joy.axis_2")
    (slot,) = actions.map.slots("thrust")
    capture = actions.capture(slot)
    game.frame()
    rig[1].set(axis_0=1)
    game.frame()
    assert capture.binding == f"joy.axis_0@{THROTTLE}" and actions.label_of(capture.binding) == "Throttle Axis 0"
    assert actions.map.assign(slot, capture.binding, swap=True) == []
    assert actions.map.clashes("joy.axis_0_plus") == ["roll", "thrust"]
    actions.map.save(tmp_path / "player.toml")
    loaded = ActionMap({"gameplay": {"thrust": "joy.axis_2"}}, tmp_path / "player.toml")
    assert loaded.bindings("thrust") == [capture.binding]


def test_a_short_guid_is_a_clear_error():
    with pytest.raises(ControlsError, match="32 hex digits"):
        ActionMap({"gameplay": {"roll": "joy.axis_0@0300"}})


def test_a_capture_starts_from_an_axiss_first_report(game):
    pedals = game.v.add_joystick(guid=STICK, controls=(Control("joy.axis_1", 1, "ABS_Y", -127, 127),))

    def report(value):
        pedals.set(axis_1=value)
        game.frame()
        return capture.binding

    capture = game.actions(gas=[]).capture()
    assert list(map(report, (1, 0.5, -0.5))) == [None, None, f"joy.axis_1_from_max@{STICK}"]
    capture = game.actions(gas=[]).capture()
    assert list(map(report, (-0.6, -0.5))) == [None, None]
    report(1)
    capture = game.actions(gas=[]).capture()  # it is held over, springs back, and is pushed again
    assert list(map(report, (0, 1))) == [None, f"joy.axis_1_plus@{STICK}"]


def test_a_pedal_is_at_rest_in_a_replay_that_begins_unfocused(game, rig, tmp_path):
    rig[0].set(axis_0=-1)
    game.v.focus(False)
    game.frame()
    game.plugin.record(tmp_path / "rig.rec")
    game.frame(times=2)
    game.plugin.close()
    esper.switch_world("replay")
    install(sources=[Replay(tmp_path / "rig.rec")])
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"gas": "joy.axis_0_from_min"}})))
    esper.process()
    assert actions.value("gas") == 0
