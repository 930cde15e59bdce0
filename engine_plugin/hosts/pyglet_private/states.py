"""Keeping pyglet's state handlers right, such as arcade's `window.keyboard`, while nothing else hears the events."""

from functools import cache
from typing import Any

from pyglet.window import key

from .handlers import Handlers

_LAST_CHARACTER = 0x10FFFF


class States:
    """What tells them, in pyglet's symbols and coordinates."""

    def __init__(self, window: Any, handlers: Handlers) -> None:
        self._window, self._handlers = window, handlers
        self._down: dict[int, int] = {}  # each keycode's symbol at its press

    def press(self, keycode: int, keysym: int) -> None:
        """Take a press, or a repeat."""
        symbol = self._down.setdefault(keycode, _symbol_of(keycode, keysym))
        for state in self._handlers.key_states:
            state.on_key_press(symbol, 0)

    def release(self, keycode: int, keysym: int) -> None:
        """Take a release."""
        symbol = self._down.pop(keycode, None) or _symbol_of(keycode, keysym)
        for state in self._handlers.key_states:
            state.on_key_release(symbol, 0)

    def forget(self) -> None:
        """The focus has changed, at which the handlers clear themselves."""
        self._down.clear()

    def move(self, x: float, y: float) -> None:
        """Take the pointer's place, in X's coordinates."""
        window = self._window
        x, y = window._mouse_x, window._mouse_y = int(x) / window._scale, window.height - 1 - int(y) / window._scale
        for state in self._handlers.mouse_states:
            state.on_mouse_motion(x, y, 0, 0)


@cache
def _symbol_of(keycode: int, keysym: int) -> int:
    """pyglet's are X's, with small letters for capitals, and one of its own for a key that it has no name for."""
    small = ord(chr(keysym).lower()[0]) if keysym <= _LAST_CHARACTER else keysym
    named = (symbol for symbol in (keysym, small) if key.symbol_string(symbol) != str(symbol))
    return int(next(named, None) or key.user_key(keycode))
