"""The calls that differ between tcod's two SDLs, for tcod 16 to 18, which have SDL 2. `Tcod3` describes each."""

from collections.abc import Iterator
from ctypes import create_string_buffer
from typing import Any

from tcod import _libtcod

from .library import Sdl2Connection, library_of
from .text_2 import Sdl2Text

_QUERY = -1
_FIRST_WITH_A_TRUE_WHEEL = (2, 0, 18)  # the Linux wheels have an earlier SDL, whose sideways scroll is reversed
lib: Any = _libtcod.lib  # whose annotations are those of SDL 3


class Tcod2:
    """Those calls. These tcods give neither an event's stamp nor an input method's unfinished text."""

    coordinate = "int*"

    def __init__(self) -> None:
        self.library = library_of(_libtcod, 2)
        self._text, self._connection = Sdl2Text(self.library), Sdl2Connection(self.library)
        self.library.SDL_GetVersion(version := create_string_buffer(3))
        is_on_x11 = self.library.SDL_GetCurrentVideoDriver() == b"x11"
        self.rightwards = -1 if is_on_x11 and tuple(version.raw) < _FIRST_WITH_A_TRUE_WHEEL else 1

    def is_enabled(self, event_type: int) -> bool:
        return bool(lib.SDL_EventState(event_type, _QUERY))

    def x_handles(self, window: Any) -> tuple[int, int]:
        return self._connection.handles()

    def set_relative(self, window: Any, is_relative: bool) -> bool:
        was_relative = bool(lib.SDL_GetRelativeMouseMode())
        lib.SDL_SetRelativeMouseMode(is_relative)
        return was_relative

    def symbol(self, scancode: int, modifiers: int = 0, alt_gr: bool = False) -> int:
        return int(lib.SDL_GetKeyFromScancode(scancode))

    def age_of(self, event: Any) -> None:
        return None

    def has_text_input(self, window: Any) -> bool:
        return bool(self._text.is_on())

    def set_typing(self, window: Any, typing: bool) -> None:
        self._text.set_typing(typing)

    def compositions_up_to(self, event: Any) -> Iterator[str]:
        return iter(())

    def drop_accent(self) -> None:
        self._text.start_afresh()

    def close(self) -> None:
        self._text.close()
