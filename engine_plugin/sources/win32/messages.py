"""Windows' messages about keys and buttons: when they happened, and the releases that never come."""

import ctypes
from ctypes import c_int16, c_size_t, c_void_p
from typing import Any

from engine_plugin.components.keyboard.keys import Key
from engine_plugin.systems.platform.poller import fine_clock
from .keymap import BY_SCAN_CODE, EXTENDED

KEY_DOWN, KEY_UP = (0x100, 0x104), (0x101, 0x105)
BUTTON_DOWN = (0x201, 0x203, 0x204, 0x206, 0x207, 0x209, 0x20B, 0x20D)  # a double click has a message of its own
BUTTON_UP = (0x202, 0x205, 0x208, 0x20C)
IS_EXTENDED, WAS_DOWN = 1 << 24, 1 << 30
_IS_UP, _WRAP = 1 << 31, 1 << 32
_NOT_ASKED = (0x10, 0xE5, 0xE7)  # Shift, which Windows lifts for the numpad, and an input method's or injected text


def key_in(details: int) -> Key | None:
    """The place of a message's key."""
    return BY_SCAN_CODE.get((details >> 16 & 0xFF) + EXTENDED * bool(details & IS_EXTENDED))


class Messages:
    """What a source asks about this thread's messages. `down` has each key's press, as its two parameters."""

    def __init__(self) -> None:
        self.down: dict[Key, tuple[int, int]] = {}
        self._user32: Any = vars(ctypes)["WinDLL"]("user32")
        self._ticks = vars(ctypes)["WinDLL"]("kernel32").GetTickCount
        self._user32.GetAsyncKeyState.restype = self._user32.GetKeyState.restype = c_int16
        self._user32.GetFocus.restype = c_void_p

    def time(self) -> float:
        """When the message that is being handled was made."""
        age: int = (self._ticks() - self._user32.GetMessageTime()) % _WRAP
        return fine_clock() - (age / 1000 if age < _WRAP // 2 else 0)

    def note(self, key: Key, is_down: bool, virtual_key: int, details: int) -> None:
        """Take a key's message."""
        if not is_down:
            # Windows has one state for the two Enters, and for an arrow and its twin on the numpad.
            self.down = {other: press for other, press in self.down.items() if other != key and press[0] != virtual_key}
        elif virtual_key not in _NOT_ASKED and self._user32.GetKeyState(virtual_key) < 0:  # or it was only posted
            self.down[key] = virtual_key, details

    def end_lost_keys(self) -> list[Key]:
        """Give those whose releases were swallowed, as in a drag of the window, and post these for the host's sake."""
        user32, lost = self._user32, []
        for key, (virtual_key, details) in list(self.down.items()):
            if user32.GetKeyState(virtual_key) >= 0 and user32.GetAsyncKeyState(virtual_key) >= 0:
                del self.down[key]
                lost.append(key)
                if window := c_void_p(user32.GetFocus()):
                    user32.PostMessageW(window, KEY_UP[0], c_size_t(virtual_key), c_size_t(details | WAS_DOWN | _IS_UP))
        return lost
