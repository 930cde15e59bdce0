"""When the player really pressed and let go. SDL 2, and SDL 3 on X11, stamp an event only as they read it."""

from collections import defaultdict, deque
from collections.abc import Callable
from ctypes import CDLL, CFUNCTYPE, c_int64, c_uint, c_uint64, c_void_p
from functools import partial

from engine_plugin.components.keyboard.keys import Key

_MOST_KEPT = 256  # for each key
_MessageHook = CFUNCTYPE(None, c_void_p, c_void_p, c_uint, c_uint64, c_int64)


class TrueTimes:
    """The presses and releases that the window system has told of, and SDL has yet to. A button's key is None.

    This base class hears of none.
    """

    is_known = False

    def __init__(self) -> None:
        self.heard: dict[Key | None, deque[tuple[bool, float]]] = defaultdict(partial(deque, maxlen=_MOST_KEPT))

    def take(self, key: Key | None, is_down: bool, since: float) -> float | None:
        """The time of the first such edge from `since` on. Any before it, which SDL never gave, are dropped."""
        heard = self.heard[key]
        if not heard or heard[-1][1] < since or heard[-1][0] != is_down:
            self.catch_up()
        while heard:
            was_down, time = heard.popleft()
            if was_down == is_down and time >= since:
                return time
        return None

    def catch_up(self) -> None:
        """Hear what is waiting."""

    def follow(self, window: int) -> None:
        """Take the window system's number for the game's window, or 0."""

    def end_lost_keys(self) -> list[Key]:
        """Give the keys whose releases will never come."""
        return []

    def close(self) -> None:
        """Stop listening."""


class X11Times(TrueTimes):
    """The X server's times. `key_at` gives a keycode's key. If the connection fails, no more are heard."""

    is_known = True

    def __init__(self, key_at: Callable[[int], Key | None]) -> None:
        from engine_plugin.sources.x11.witness import XWitness

        super().__init__()
        self._key_at, self._witness = key_at, XWitness(self._note)

    def catch_up(self) -> None:
        try:
            self._witness.read()
        except OSError:
            self.is_known = False

    def follow(self, window: int) -> None:
        if self.is_known:
            self._witness.follow(window)

    def close(self) -> None:
        self._witness.close()

    def _note(self, keycode: int, is_down: bool, time: float) -> None:
        if not keycode:
            self.heard[None].append((is_down, time))
        elif key := self._key_at(keycode):
            self.heard[key].append((is_down, time))


class WindowsTimes(TrueTimes):
    """The times of the messages that an SDL 2 takes."""

    is_known = True

    def __init__(self, sdl: CDLL) -> None:
        from engine_plugin.sources.win32 import messages

        super().__init__()
        self._sdl, self._messages, self._key_in = sdl, messages.Messages(), messages.key_in
        self._keys = dict.fromkeys(messages.KEY_DOWN, True) | dict.fromkeys(messages.KEY_UP, False)
        self._buttons = dict.fromkeys(messages.BUTTON_DOWN, True) | dict.fromkeys(messages.BUTTON_UP, False)
        self._hook = _MessageHook(self._overhear)
        sdl.SDL_SetWindowsMessageHook(self._hook, None)

    def end_lost_keys(self) -> list[Key]:
        return self._messages.end_lost_keys()

    def close(self) -> None:
        self._sdl.SDL_SetWindowsMessageHook(None, None)

    def _overhear(self, _: object, window: object, message: int, virtual_key: int, details: int) -> None:
        if message in self._buttons:
            self.heard[None].append((self._buttons[message], self._messages.time()))
        elif message in self._keys and (key := self._key_in(details)):
            self._messages.note(key, self._keys[message], virtual_key, details)
            self.heard[key].append((self._keys[message], self._messages.time()))
