"""The descriptor on which SDL hears from an X server, so that a wait can sleep on it."""

from ctypes import CDLL, c_void_p, create_string_buffer
from functools import cache
from struct import Struct

_WINDOW_INFO, _X11 = Struct("@4xiP"), 2  # its window system, and its display
_INFO_BYTES = 256  # more than SDL writes


def descriptor_of(display: int) -> int:
    """`display` is the address of SDL's own connection."""
    return int(_library("libX11.so.6").XConnectionNumber(c_void_p(display)))


class Sdl2Connection:
    """Asks the SDL 2 that an extension module has loaded. pygame's own `get_wm_info` can crash."""

    def __init__(self, extension_path: str) -> None:
        self._path, self._window_id = extension_path, 0

    def descriptor(self) -> int | None:
        """None until some window has had the focus, as only then is there one to ask about."""
        sdl = _library(self._path)
        sdl.SDL_GetKeyboardFocus.restype = sdl.SDL_GetWindowFromID.restype = c_void_p
        if not (window := c_void_p(sdl.SDL_GetKeyboardFocus() or sdl.SDL_GetWindowFromID(self._window_id))):
            return None
        self._window_id, info = sdl.SDL_GetWindowID(window), create_string_buffer(_INFO_BYTES)
        sdl.SDL_GetVersion(info)
        system, display = _WINDOW_INFO.unpack_from(info) if sdl.SDL_GetWindowWMInfo(window, info) else (0, 0)
        return descriptor_of(display) if system == _X11 else None


_library = cache(CDLL)
