"""Windows' scan codes, its active layout, and the keys that are down. An extended key's code has 0xE000 added."""

import ctypes
from ctypes import c_int16, c_ubyte, create_unicode_buffer
from typing import Any

from engine_plugin.components.keyboard.key_table import BY_KERNEL_CODE, NUMPAD_CHARACTERS, US_CHARACTERS, key_label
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
_SHIFT, _CONTROL, _ALT, _SPACE = 0x10, 0x11, 0x12, 0x20  # virtual keys
_VIRTUAL_KEYS = [each for each in range(8, 255) if each not in (_SHIFT, _CONTROL, _ALT)]  # each side has its own
_TO_VIRTUAL_KEY, _TO_SCAN_CODE = 1, 4
_JAPANESE, _SCRIPT_KEYS = 0x11, (Key.GRAVE, Key.CAPS_LOCK, Key.KANA)
_KEEP_DEAD_KEYS = 4  # or asking about a key would spoil an accent that is being typed
_TYPING = {
    key: code for code, key in BY_SCAN_CODE.items() if key in (*US_CHARACTERS, Key.ISO_BACKSLASH, Key.RO, Key.YEN)
}


class Keymap:
    """The same calls as XKB's keymap has, answered by Windows."""

    def __init__(self) -> None:
        self._user32: Any = vars(ctypes)["WinDLL"]("user32")
        self._user32.GetAsyncKeyState.restype = self._user32.GetKeyState.restype = c_int16
        self._has_alt_gr = False
        self.reload()

    def reload(self) -> None:
        """Take up the active layout."""
        self._has_alt_gr = any(
            self._type(code, _CONTROL, _ALT) for key, code in _TYPING.items() if key is not Key.SPACE
        )

    def key_of(self, virtual_key: int) -> Key | None:
        """The place of a virtual key in the active layout."""
        return BY_VIRTUAL_KEY.get(virtual_key) or BY_SCAN_CODE.get(
            self._user32.MapVirtualKeyW(virtual_key, _TO_SCAN_CODE)
        )

    def character_at(self, key: Key | None, shift: bool, alt_gr: bool) -> str | None:
        """The character that a key stands for in a binding, which Caps Lock and Num Lock do not change."""
        if key in NUMPAD_CHARACTERS:
            return NUMPAD_CHARACTERS[key]
        modifiers = (_SHIFT,) * shift + (_CONTROL, _ALT) * alt_gr
        return (self._type(_TYPING[key], *modifiers) or None) if key in _TYPING else None

    def labels(self) -> dict[Key, str]:
        """What is printed on each key that types."""
        printed = {key: self._type(code, or_accent=True).strip() for key, code in _TYPING.items()}
        return {key: key_label(character) for key, character in printed.items() if character}

    def has_alt_gr(self) -> bool:
        """Whether the right Alt key chooses characters instead."""
        return self._has_alt_gr

    def has_no_release(self, key: Key) -> bool:
        """On a Japanese layout, the keys that switch between scripts go down and never come up."""
        return key in _SCRIPT_KEYS and self._user32.GetKeyboardLayout(0) & 0x3FF == _JAPANESE

    def keys_down(self) -> set[Key]:
        """Ask Windows which keys are down. It counts AltGr as Ctrl too."""
        down = {self.key_of(each) for each in _VIRTUAL_KEYS if self._user32.GetAsyncKeyState(each) < 0}
        down -= {Key.LEFT_CTRL} if self._has_alt_gr and Key.RIGHT_ALT in down else set()
        return {key for key in down if key and not self.has_no_release(key)}

    def is_down(self, virtual_key: int) -> bool:
        """Whether a key is down, as far as the messages that have been taken go."""
        return bool(self._user32.GetKeyState(virtual_key) < 0)

    def drop_accent(self) -> None:
        """Forget a dead key, by typing a space that nobody sees."""
        self._user32.ToUnicode(_SPACE, _TYPING[Key.SPACE], (c_ubyte * 256)(), create_unicode_buffer(8), 8, 0)

    def close(self) -> None:
        """There is nothing to free."""

    def _type(self, scan_code: int, *modifiers: int, or_accent: bool = False) -> str:
        state, text = (c_ubyte * 256)(), create_unicode_buffer(8)
        for modifier in modifiers:
            state[modifier] = 0x80
        virtual_key = self._user32.MapVirtualKeyW(scan_code, _TO_VIRTUAL_KEY)
        count = self._user32.ToUnicode(virtual_key, scan_code, state, text, len(text), _KEEP_DEAD_KEYS)
        character = text.value[:count][-1:] if count > 0 else text.value[:1] if count and or_accent else ""
        return character if character.isprintable() else ""
