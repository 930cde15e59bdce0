"""The names of everything that an observation can be about, apart from keys."""

from enum import StrEnum


class MouseButton(StrEnum):
    """A pointer's button. Its value is its spelling in a controls file."""

    LEFT = "mouse.left"
    MIDDLE = "mouse.middle"
    RIGHT = "mouse.right"
    BACK = "mouse.back"
    FORWARD = "mouse.forward"


class PadButton(StrEnum):
    """A pad's button, by position. Its value is its spelling in a controls file. Paddles 1 and 3 are on the right."""

    SOUTH = "pad.south"
    EAST = "pad.east"
    WEST = "pad.west"
    NORTH = "pad.north"
    BACK = "pad.back"
    GUIDE = "pad.guide"
    START = "pad.start"
    LEFT_STICK = "pad.left_stick_click"
    RIGHT_STICK = "pad.right_stick_click"
    LEFT_SHOULDER = "pad.left_shoulder"
    RIGHT_SHOULDER = "pad.right_shoulder"
    LEFT_TRIGGER = "pad.left_trigger"
    RIGHT_TRIGGER = "pad.right_trigger"
    DPAD_UP = "pad.dpad_up"
    DPAD_DOWN = "pad.dpad_down"
    DPAD_LEFT = "pad.dpad_left"
    DPAD_RIGHT = "pad.dpad_right"
    PADDLE_1 = "pad.paddle_1"
    PADDLE_2 = "pad.paddle_2"
    PADDLE_3 = "pad.paddle_3"
    PADDLE_4 = "pad.paddle_4"
    TOUCHPAD = "pad.touchpad"
    MISC_1 = "pad.misc_1"
    MISC_2 = "pad.misc_2"
    MISC_3 = "pad.misc_3"
    MISC_4 = "pad.misc_4"
    MISC_5 = "pad.misc_5"
    MISC_6 = "pad.misc_6"


class PadAxis(StrEnum):
    """A pad's analog control. A stick is an (x, y) pair from -1 to 1 with y up; a trigger is a number from 0 to 1."""

    LEFT_STICK = "axis.left_stick"
    RIGHT_STICK = "axis.right_stick"
    LEFT_TRIGGER = "axis.left_trigger"
    RIGHT_TRIGGER = "axis.right_trigger"


class Fact(StrEnum):
    """What a `Kind.STATE` observation can report."""

    LAYOUT = "layout"  # keyboard: {key: label}
    ALT_GR = "alt_gr"  # keyboard: whether the right Alt key is AltGr
    COMPOSING = "composing"  # keyboard: the text that an input method is still putting together
    INSIDE = "inside"  # pointer: bool
    Y_DOWN = "y_down"  # pointer: whether the host's y axis points down
    SCALE = "scale"  # pointer: how many of the window's pixels each of the host's is, where the host scales them
    FOCUSED = "focused"  # window: bool
    MINIMISED = "minimised"  # window: bool
    SIZE = "size"  # window: (width, height)
    OPEN = "open"  # window: bool
    SHUT = "shut"  # lid: whether it is closed with no other screen in use
    CONNECTED = "connected"  # pad: worked out by the input system
    HAS_MOTION = "has_motion"  # pad: whether its motion sensors can be read
    HAS_TOUCHPAD = "has_touchpad"  # pad: whether its touchpad can be read
    SUSPENDED = "suspended"  # worked out by the input system


STICKS = (PadAxis.LEFT_STICK, PadAxis.RIGHT_STICK)
TRIGGER_BUTTONS: dict[str, PadButton] = {
    PadAxis.LEFT_TRIGGER: PadButton.LEFT_TRIGGER,
    PadAxis.RIGHT_TRIGGER: PadButton.RIGHT_TRIGGER,
}
TRIGGER_AXES: dict[str, str] = {button: axis for axis, button in TRIGGER_BUTTONS.items()}
DIRECTIONS = {"up": (0.0, 1.0), "down": (0.0, -1.0), "left": (-1.0, 0.0), "right": (1.0, 0.0)}

# The tracks of the observations that name no control of their own.
MOUSE_MOTION = "mouse.motion"
MOUSE_POSITION = "mouse.position"  # only ever a binding, which `aim` reads from the motion
MOUSE_WHEEL = "mouse.wheel"
GYRO = "pad.gyro"
FINGERS = "fingers"
TYPED = "typed"
MESSAGES = "messages"
BATTERY = "battery"

DISTANCES = (MOUSE_MOTION, GYRO)  # the controls that say how far, and not how hard
SENSORS = (Fact.HAS_MOTION, Fact.HAS_TOUCHPAD)  # what a pad reports only once a game wants it
