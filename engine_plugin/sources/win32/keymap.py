"""Windows' scan codes, its active layout, and the keys that are down. An extended key's code has 0xE000 added."""

import ctypes
from ctypes import c_int16, c_ubyte, create_unicode_buffer
from typing import Any

from engine_plugin.components.keyboard import key_table
from engine_plugin.components.keyboard.key_table import NUMPAD_CHARACTERS, US_CHARACTERS, numbered
from engine_plugin.components.keyboard.keys import Key

EXTENDED = 0xE000

_LAST_SHARED = 88  # up to here, Linux took its codes from the PC's
# 0x54 is Print Screen with Alt down, and 0xE046 is Pause with Ctrl down.
_OTHERS = """
0x45 pause 0x54 print_screen 0x59 numpad_equal 0x64 f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23
0x70 kana hanja hangul ro 0x76 f24 0x79 convert 0x7B non_convert 0x7D yen numpad_comma
0xE01C numpad_enter right_ctrl 0xE020 mute 0xE02E volume_down 0xE030 volume_up 0xE035 numpad_divide
0xE037 print_screen right_alt 0xE045 num_lock pause home up page_up 0xE04B left 0xE04D right
0xE04F end down page_down insert delete 0xE05B left_super right_super menu
"""
# Virtual keys whose scan code Windows gives wrongly, or as the numpad's.
_MISPLACED = """
0x13 pause 0x21 page_up page_down end home left up right down 0x2C print_screen insert delete 0x90 num_lock
0xA1 right_shift
"""
BY_SCAN_CODE = {code: key for code, key in key_table.BY_KERNEL_CODE.items() if code <= _LAST_SHARED}
BY_SCAN_CODE |= {code: Key[name.upper()] for code, name in numbered(_OTHERS).items()}
BY_VIRTUAL_KEY = {code: Key[name.upper()] for code, name in numbered(_MISPLACED).items()}

_SHIFT, _CONTROL, _ALT, _SPACE = 0x10, 0x11, 0x12, 0x20  # virtual keys
_VIRTUAL_KEYS = [code for code in range(8, 255) if code not in (_SHIFT, _CONTROL, _ALT)]  # each side has its own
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
        self._user32.GetAsyncKeyState.restype = c_int16
        self._has_alt_gr = False
        self.reload()

    def reload(self) -> None:
        """Take up the active layout."""
        self._has_alt_gr = any(self._type(_TYPING[key], _CONTROL, _ALT) for key in _TYPING if key is not Key.SPACE)

    def key_of(self, virtual_key: int) -> Key | None:
        """The place of a virtual key in the active layout."""
        scan_code = self._user32.MapVirtualKeyW(virtual_key, _TO_SCAN_CODE)
        return BY_VIRTUAL_KEY.get(virtual_key) or BY_SCAN_CODE.get(scan_code)

    def character_at(self, key: Key | None, shift: bool, alt_gr: bool) -> str | None:
        """The character that a key stands for in a binding, which Caps Lock and Num Lock do not change."""
        if key in NUMPAD_CHARACTERS:
            return NUMPAD_CHARACTERS[key]
        modifiers = (_SHIFT,) * shift + (_CONTROL, _ALT) * alt_gr
        return (self._type(_TYPING[key], *modifiers) or None) if key in _TYPING else None

    def labels(self) -> dict[Key, str]:
        """What is printed on each key that types."""
        printed = {key: self._type(code, or_accent=True).strip() for key, code in _TYPING.items()}
        return {key: key_table.key_label(character) for key, character in printed.items() if character}

    def has_alt_gr(self) -> bool:
        """Whether the right Alt key chooses characters instead."""
        return self._has_alt_gr

    def has_no_release(self, key: Key) -> bool:
        """On a Japanese layout, the keys that switch between scripts go down and never come up."""
        return key in _SCRIPT_KEYS and self._user32.GetKeyboardLayout(0) & 0x3FF == _JAPANESE

    def keys_down(self) -> set[Key]:
        """Ask Windows which keys are down. It counts AltGr as Ctrl too."""
        down = {self.key_of(code) for code in _VIRTUAL_KEYS if self._user32.GetAsyncKeyState(code) < 0}
        down -= {Key.LEFT_CTRL} if self._has_alt_gr and Key.RIGHT_ALT in down else set()
        return {key for key in down if key and not self.has_no_release(key)}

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
