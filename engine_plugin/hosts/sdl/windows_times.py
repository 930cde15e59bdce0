"""The true times of keys and buttons on Windows, from the messages that an SDL 2 takes."""

from ctypes import CDLL, CFUNCTYPE, c_int64, c_uint, c_uint64, c_void_p

from engine_plugin.components.keyboard.keys import Key
from engine_plugin.sources.win32.messages import BUTTON_DOWN, BUTTON_UP, KEY_DOWN, KEY_UP, Messages, key_in
from .true_times import TrueTimes

_MessageHook = CFUNCTYPE(None, c_void_p, c_void_p, c_uint, c_uint64, c_int64)
_OF_BUTTONS, _OF_KEYS = frozenset(BUTTON_DOWN + BUTTON_UP), frozenset(KEY_DOWN + KEY_UP)


class WindowsTimes(TrueTimes):
    """What overhears those messages."""

    is_known = True

    def __init__(self, sdl: CDLL) -> None:
        super().__init__()
        self._sdl, self._messages, self._hook = sdl, Messages(), _MessageHook(self._overhear)
        sdl.SDL_SetWindowsMessageHook(self._hook, None)

    def end_lost_keys(self) -> list[Key]:
        return self._messages.end_lost_keys()

    def close(self) -> None:
        self._sdl.SDL_SetWindowsMessageHook(None, None)

    def _overhear(self, _: object, window: object, message: int, virtual_key: int, details: int) -> None:
        if message in _OF_BUTTONS:
            self.heard[None].append((message in BUTTON_DOWN, self._messages.time()))
        elif message in _OF_KEYS and (key := key_in(details)):
            self._messages.note(key, message in KEY_DOWN, virtual_key, details)
            self.heard[key].append((message in KEY_DOWN, self._messages.time()))
