"""Holds that the player did not end, and controls that were already down."""

import esper

from engine_plugin import Gamepad, Key, MouseButton, PadButton
from tests.rigs.timeline import Events, Timeline, edges


def test_losing_the_focus_cancels_and_never_releases(game):
    actions = game.actions(move="wasd", shoot="mouse.left")
    steps = game.steps(lambda: (edges(game.keyboard, Key.W), edges(actions, "shoot")))
    game.v.press(Key.W)
    game.v.press(MouseButton.LEFT)
    game.frame()
    game.v.focus(False)
    game.frame()
    assert actions.vector("move") == (0, 0) and not game.plugin.app.focused
    game.v.release(Key.W)
    game.v.release(MouseButton.LEFT)
    game.v.focus(True)
    game.frame()
    assert steps == [("pressed held",) * 2, ("cancelled",) * 2, ("", "")]


def test_a_key_that_is_down_when_the_focus_comes_is_only_held(game):
    frames = game.frames(lambda: edges(game.keyboard, Key.W))
    game.v.focus(False)
    game.v.press(Key.W)
    game.frame()
    game.v.focus(True)
    game.frame()
    game.v.release(Key.W)
    game.frame()
    assert frames == ["", "held", ""]


def test_an_unfocused_pad_is_neutral_and_comes_back_without_being_moved(game):
    virtual, pad = game.pad()
    steps = game.steps(lambda: (pad.left_stick, pad.pressed(PadButton.SOUTH)))
    virtual.set(left_stick=(1, 0))
    game.frame()
    game.v.focus(False)
    virtual.tap(PadButton.SOUTH)
    game.frame()
    game.v.focus(True)
    game.frame()
    assert steps == [((1, 0), False), ((0, 0), False), ((1, 0), False)]


def test_rumble_stops_with_the_focus_and_the_lock_waits_for_it(game):
    virtual, pad = game.pad()
    game.pointer.locked = True
    assert pad.rumble(2, 0.5, 1) and game.v.locked
    game.v.focus(False)
    game.frame()
    assert not pad.rumble(1, 1, 1) and not game.v.locked and game.pointer.locked
    assert virtual.rumbles == [(1, 0.5, 1), (0, 0, 0)]
    game.v.focus(True)
    game.frame()
    assert game.v.locked and not pad.rumble(1, 1, -1)


def test_in_the_background_pads_stay_live():
    game = Timeline(background=True)
    virtual, pad = game.pad()
    game.v.focus(False)
    virtual.press(PadButton.SOUTH)
    game.frame()
    assert pad.pressed(PadButton.SOUTH) and pad.rumble(1, 1, 1)


def test_an_unplugged_pad_stays_until_both_views_have_shown_its_last_edges(game):
    events = Events("device_added device_removed")
    virtual, pad = game.pad()
    ((entity, _),) = esper.get_component(Gamepad)
    virtual.press(PadButton.SOUTH)
    virtual.set(left_trigger=1)
    game.frame()
    steps = game.steps(lambda: [edges(each, PadButton.SOUTH) for _, each in esper.get_component(Gamepad)])
    virtual.unplug()
    game.frame(0.001)
    assert (pad.connected, edges(pad, PadButton.SOUTH), pad.left_trigger) == (False, "cancelled", 0)
    game.frame(0.001)
    game.frame(times=2)
    assert steps == [["cancelled"], []]
    assert events.heard == [("device_added", entity), ("device_removed", entity)]
    assert game.plugin.gamepads == [] and edges(pad, PadButton.SOUTH) == ""


def test_a_button_that_is_down_at_the_plug_is_only_held(game):
    virtual, pad = game.pad()
    virtual.unplug()
    virtual.press(PadButton.SOUTH)
    game.frame(times=3)
    virtual.plug()
    game.frame()
    assert game.plugin.gamepads == [pad] and edges(pad, PadButton.SOUTH) == "held"
    virtual.release(PadButton.SOUTH)
    game.frame()
    assert edges(pad, PadButton.SOUTH) == ""
