"""The record that every source produces."""

from enum import StrEnum
from operator import itemgetter
from typing import Any, NamedTuple

from .controls import FINGERS, GYRO, MOUSE_MOTION, MOUSE_WHEEL, TYPED
from .device import Device


class Kind(StrEnum):
    """What happened, and what an observation's `control` and `value` then hold."""

    PRESS = "press"  # a button; for a key, value is the character that it stands for, if any
    RELEASE = "release"  # a button
    HOLD = "hold"  # a button that was found already down
    CANCEL = "cancel"  # a button that came up without the player
    AXIS = "axis"  # an axis, and its value before any dead zone
    LEVEL = "level"  # as AXIS, but found there, so it makes no press
    MOTION = "motion"  # value is (x, y, dx, dy)
    SCROLL = "scroll"  # value is (x, y) in notches
    TURN = "turn"  # value is a pad's Turning
    TOUCH = "touch"  # value is each Finger that is on a pad's touchpad
    TEXT = "text"  # the key that typed it, if one did; value is the text
    FOR_UI = "for_ui"  # the next press, notch or text is for the game's UI, and reaches no action
    STATE = "state"  # a Fact, and its value
    MESSAGE = "message"  # value is anything
    CLOSE = "close"  # the player asked to quit
    ATTACH = "attach"  # value is the Battery
    DETACH = "detach"  # for a shared device: its buttons and its facts no longer stand
    POWER = "power"  # value is the new Battery


# Reading an enum's attribute is slow on Python 3.11, and these are compared for every observation.
PRESS, RELEASE, FOUND_DOWN, CANCEL = Kind.PRESS, Kind.RELEASE, Kind.HOLD, Kind.CANCEL
AXIS, LEVEL, MOTION, SCROLL = Kind.AXIS, Kind.LEVEL, Kind.MOTION, Kind.SCROLL
TEXT, STATE, MESSAGE, CLOSE = Kind.TEXT, Kind.STATE, Kind.MESSAGE, Kind.CLOSE
TURN, TOUCH = Kind.TURN, Kind.TOUCH
ATTACH, DETACH, POWER = Kind.ATTACH, Kind.DETACH, Kind.POWER

# The tracks of the kinds that name no control.
TRACKS = {MOTION: MOUSE_MOTION, SCROLL: MOUSE_WHEEL, TEXT: TYPED, TURN: GYRO, TOUCH: FINGERS}


class Observation(NamedTuple):
    """One thing that a device did, stamped in seconds. See `Kind` for `control` and `value`."""

    time: float
    device: Device
    kind: Kind
    control: Any = None
    value: Any = None


class UiObservation(Observation):
    """A press, a notch or some text that a game's UI wants, so that it reaches no action."""

    __slots__ = ()


by_time = itemgetter(0)
