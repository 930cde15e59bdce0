"""The kernel's numbers for event types, keys, axes, switches, properties and buses, under the kernel's own names.

python-evdev has most of them too, but importing it takes a third of the time that `install` may.
"""

from engine_plugin.sources.mapping import mapper

EV_SYN, EV_KEY, EV_ABS, EV_MSC, EV_SW, EV_FF = 0x00, mapper.EV_KEY, mapper.EV_ABS, 0x04, 0x05, 0x15
SYN_REPORT, SYN_DROPPED = 0, 3
SW_LID, MSC_TIMESTAMP = 0, 5
FF_RUMBLE = 0x50
BUS_USB, BUS_BLUETOOTH, BUS_VIRTUAL, BUS_I2C = 0x03, 0x05, 0x06, 0x18
INPUT_PROP_POINTER, INPUT_PROP_POINTING_STICK, INPUT_PROP_ACCELEROMETER = 0, 5, 6

KEY_ESC, KEY_LEFTCTRL, KEY_RIGHTSHIFT, KEY_LEFTALT, KEY_CAPSLOCK = 1, 29, 54, 56, 58
KEY_KPMINUS, KEY_KPPLUS, KEY_RIGHTCTRL = 74, 78, 97
KEY_HOME, KEY_UP, KEY_PAGEUP, KEY_LEFT, KEY_RIGHT, KEY_END, KEY_DOWN, KEY_PAGEDOWN = range(102, 110)
KEY_MENU, KEY_RECORD, KEY_HOMEPAGE = 139, 167, 172
KEY_CNT = 0x300

BTN_0, BTN_9 = 0x100, 0x109
BTN_MOUSE, BTN_JOYSTICK, BTN_THUMB, BTN_THUMB2 = 0x110, 0x120, 0x121, 0x122
BTN_A, BTN_B, BTN_C, BTN_X, BTN_Y, BTN_Z, BTN_TL, BTN_TR, BTN_TL2, BTN_TR2 = range(0x130, 0x13A)
BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR = range(0x13A, 0x13F)
BTN_TOOL_PEN, BTN_TOOL_FINGER, BTN_TOUCH, BTN_STYLUS = 0x140, 0x145, 0x14A, 0x14B
BTN_DPAD_UP, BTN_DPAD_DOWN, BTN_DPAD_LEFT, BTN_DPAD_RIGHT = range(0x220, 0x224)
BTN_GRIPL, BTN_GRIPR, BTN_GRIPL2, BTN_GRIPR2 = range(0x224, 0x228)
BTN_TRIGGER_HAPPY = range(0x2C0, 0x2E8)  # the kernel numbers these from 1

ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ = range(6)
ABS_THROTTLE, ABS_RUDDER, ABS_WHEEL, ABS_GAS, ABS_BRAKE = range(0x06, 0x0B)
ABS_HAT0X, ABS_HAT0Y, ABS_HAT1X, ABS_HAT1Y, ABS_HAT2X, ABS_HAT2Y, ABS_HAT3X, ABS_HAT3Y = range(0x10, 0x18)
ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TRACKING_ID = 0x2F, 0x35, 0x36, 0x39


def through(first: int, last: int) -> frozenset[int]:
    """The codes from one to another, both included."""
    return frozenset(range(first, last + 1))
