"""The place of each of Windows' scan codes. An extended key's code has 0xE000 added."""

from engine_plugin.components.keyboard.key_table import BY_KERNEL_CODE
from engine_plugin.components.keyboard.keys import Key

EXTENDED = 0xE000

_LAST_SHARED = 88  # up to here, Linux took its codes from the PC's
_OTHERS = {
    0x45: Key.PAUSE,
    0x54: Key.PRINT_SCREEN,  # with Alt down
    0x59: Key.NUMPAD_EQUAL,
    **{0x64 + number: Key[f"F{13 + number}"] for number in range(11)},
    0x70: Key.KANA,
    0x71: Key.HANJA,
    0x72: Key.HANGUL,
    0x73: Key.RO,
    0x76: Key.F24,
    0x79: Key.CONVERT,
    0x7B: Key.NON_CONVERT,
    0x7D: Key.YEN,
    0x7E: Key.NUMPAD_COMMA,
    0xE01C: Key.NUMPAD_ENTER,
    0xE01D: Key.RIGHT_CTRL,
    0xE020: Key.MUTE,
    0xE02E: Key.VOLUME_DOWN,
    0xE030: Key.VOLUME_UP,
    0xE035: Key.NUMPAD_DIVIDE,
    0xE037: Key.PRINT_SCREEN,
    0xE038: Key.RIGHT_ALT,
    0xE045: Key.NUM_LOCK,
    0xE046: Key.PAUSE,  # with Ctrl down
    0xE047: Key.HOME,
    0xE048: Key.UP,
    0xE049: Key.PAGE_UP,
    0xE04B: Key.LEFT,
    0xE04D: Key.RIGHT,
    0xE04F: Key.END,
    0xE050: Key.DOWN,
    0xE051: Key.PAGE_DOWN,
    0xE052: Key.INSERT,
    0xE053: Key.DELETE,
    0xE05B: Key.LEFT_SUPER,
    0xE05C: Key.RIGHT_SUPER,
    0xE05D: Key.MENU,
}

BY_SCAN_CODE = {code: key for code, key in BY_KERNEL_CODE.items() if code <= _LAST_SHARED} | _OTHERS

# Virtual keys whose scan code Windows gives wrongly, or as the numpad's.
BY_VIRTUAL_KEY = {
    0x13: Key.PAUSE,
    **dict(enumerate((Key.PAGE_UP, Key.PAGE_DOWN, Key.END, Key.HOME, Key.LEFT, Key.UP, Key.RIGHT, Key.DOWN), 0x21)),
    0x2C: Key.PRINT_SCREEN,
    0x2D: Key.INSERT,
    0x2E: Key.DELETE,
    0x90: Key.NUM_LOCK,
    0xA1: Key.RIGHT_SHIFT,
}
