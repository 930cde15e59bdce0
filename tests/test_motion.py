"""Gyros, touchpads and lights, on virtual pads."""

import copy
import math
import pickle

import esper
import pytest

from engine_plugin import ActionMap, Actions, Fact, Finger, Gamepad, Motion, PadButton, Replay, Touchpad, install
from engine_plugin.components.common.component import state_of
from tests.rigs.timeline import Events, Timeline


def test_they_appear_on_the_pads_entity_and_go_with_it(game):
    (virtual, pad), events = game.pad(), Events("device_changed")
    assert (pad.motion, pad.touchpad, esper.get_component(Motion)) == (None, None, [])
    virtual.turn()
    virtual.touch()
    game.frame()
    for _time in ("at first", "after clear_database"):
        ((_, components),) = esper.get_components(Gamepad, Motion, Touchpad)
        assert list(components) == [pad, pad.motion, pad.touchpad]
        assert events.names == ["device_changed"]
        esper.clear_database()
        game.frame()
    virtual.unplug()
    game.frame(times=3)
    assert not esper.get_component(Motion)
    virtual.plug()
    game.frame()
    assert [each for _, each in esper.get_component(Motion)] == [pad.motion]


@pytest.mark.parametrize("fps", [15, 60, 240])
def test_a_turn_adds_up_the_same_over_frames_and_steps(game, fps):
    (virtual, pad), actions = game.pad(), game.actions(look={"bind": "pad.gyro", "scale": 2})
    virtual.turn()
    game.frame()
    seen = [watch(lambda: (pad.motion.turned.y, actions.delta("look", 1).x)) for watch in (game.frames, game.steps)]
    for _ in range(fps):
        virtual.turn(yaw=-90 / fps, seconds=1 / fps)
        game.frame(1 / fps)
    assert pad.motion.gyro == pytest.approx((0, -math.pi / 2, 0)) and not actions.held("look")
    assert pad.motion.acceleration == pytest.approx((0, 9.80665, 0))
    game.frame(0.5, times=3)
    assert [list(map(sum, zip(*each, strict=True))) for each in seen] == [pytest.approx([-math.pi / 2, 180])] * 2
    assert pad.motion.gyro == (0, 0, 0)


def test_a_chord_gates_the_gyro_inside_one_frame_and_a_snapshot_carries_it(game):
    virtual, _ = game.pad()
    actions = game.actions(aim="pad.left_trigger + pad.gyro", zoom="pad.left_trigger", nod="pad.gyro_y")
    for pull, degrees in ((0, 1), (1, 2), (0, 4)):
        virtual.set(left_trigger=pull)
        virtual.turn(yaw=-degrees)
    virtual.turn(pitch=8)
    game.frame()
    remote = Actions(actions.map, driven=True)
    remote.apply(actions.map.decode(bytes(actions.snapshot())))
    for each in (actions, remote):
        assert [*each.delta("aim", 1), each.value("nod")] == pytest.approx([2, 0, 8]) and each.pressed("zoom")


def test_a_curve_goes_by_the_gyros_own_speed(game):
    (virtual, _), actions = game.pad(), game.actions(look={"bind": ["pad.gyro", "mouse.motion"], "curve": 2})
    virtual.turn(yaw=-2)
    game.v.move(10, 0)
    game.frame(0.01)
    assert actions.vector("look").x == pytest.approx(2 * 2 + 10)


def test_nothing_is_switched_on_until_it_is_read_or_bound_and_then_it_stays_on(game):
    asked = []
    game.v.switch_on = lambda device, sense: asked.append(sense)
    virtual, pad = game.pad()
    virtual.touch()
    game.actions(jump="pad.south")
    assert pad.touchpad and not asked
    assert pad.touchpad.fingers == pad.touchpad.fingers == ()
    game.actions(look="pad.gyro")
    assert asked == ["has_touchpad", "has_motion"]
    virtual.unplug()
    virtual.plug()
    game.frame()
    assert sorted(asked[2:]) == ["has_motion", "has_touchpad"]


def test_they_are_at_rest_while_unfocused_or_unplugged(game):
    (virtual, pad), actions = game.pad(), game.actions(look="pad.gyro")
    virtual.touch(None, (0.25, 1))
    for away, back in ((lambda: game.v.focus(False), lambda: game.v.focus(True)), (virtual.unplug, virtual.plug)):
        virtual.turn(yaw=1)
        game.frame()
        motion, touchpad = pad.motion, pad.touchpad
        away()
        virtual.turn(yaw=5)
        game.frame()
        assert (motion.gyro, motion.turned, touchpad.fingers) == ((0, 0, 0), (0, 0, 0), ())
        back()
        game.frame()
        assert (touchpad.fingers, actions.vector("look")) == ((Finger(1, 0.25, 1),), (0, 0))


@pytest.mark.parametrize("start", range(5))
def test_a_recording_holds_both_wherever_it_began(game, tmp_path, start):
    def read():
        pad = plugin.gamepads[0]
        return pad.motion.turned, pad.motion.gyro, pad.touchpad.fingers, actions.vector("look")

    plugin, (virtual, _), actions = game.plugin, game.pad(), game.actions(look="pad.gyro")
    virtual.turn()
    virtual.touch((0.5, 0.5))
    game.frame()
    for number in range(9):
        if number == start:
            plugin.record(tmp_path / "turn.rec")
            live = game.steps(read)
        virtual.turn(pitch=number, yaw=1)
        if number % 3 == 2:
            virtual.touch((number / 9, 0))
        game.v.focus(number != 3)
        game.frame(0.01)
    plugin.close()
    esper.switch_world("replay")
    plugin = install(sources=[replay := Replay(tmp_path / "turn.rec")])
    esper.create_entity(actions := Actions(ActionMap({"gameplay": {"look": "pad.gyro"}})))
    game.plugin = plugin
    replayed = Timeline.steps(game, read)
    while not replay.finished:
        esper.process()
    assert replayed == live and any(each[0].y for each in live)


@pytest.mark.parametrize("restore", [copy.deepcopy, lambda saved: pickle.loads(pickle.dumps(saved))])
def test_a_saved_games_copies_are_live_again(game, restore):
    virtual, pad = game.pad()
    virtual.turn()
    game.frame()
    _, motion = saved = restore((pad, pad.motion))
    assert motion.turned == (0, 0, 0)
    esper.clear_database()
    esper.create_entity(*saved)
    virtual.turn(roll=180)
    game.frame()
    assert motion.turned == pytest.approx((0, 0, math.pi)) and len(esper.get_component(Motion)) == 1


def test_lights_say_whether_they_were_set_and_come_back_with_the_pad(game):
    virtual, pad = game.pad()
    assert pad.set_light(300, 127.6, -1) and pad.set_player(2) and not pad.set_player(-1)
    assert (virtual.light, virtual.player) == ((255, 128, 0), 2)
    virtual.unplug()
    game.frame()
    assert not pad.set_light(1, 2, 3) and not pad.set_player(1)
    virtual.plug()
    game.frame()
    assert (virtual.light, virtual.player) == ((1, 2, 3), 1)


def test_a_pad_with_no_gyro_is_not_prompted_to_use_one(game):
    (virtual, _), actions = game.pad(), game.actions(look=["pad.gyro", "pad.right_stick"])
    virtual.tap(PadButton.SOUTH)
    game.frame()
    assert (actions.label("look"), actions.label_of("pad.gyro")) == ("Right Stick", "Gyro")
    virtual.turn()
    game.frame()
    assert actions.label("look") == "Gyro"


def test_a_gyro_that_only_a_later_layer_binds_is_on_from_the_start(game):
    _, pad = game.pad()
    game.actions(jump="pad.south", layers={"scope": {"look": "pad.gyro"}})
    assert state_of(pad).wanted == {Fact.HAS_MOTION}
