"""Pads from the SDL in the pysdl2-dll wheel, for games whose host is not SDL."""

from ctypes import CDLL, create_string_buffer
from pathlib import Path
from struct import Struct

import sdl2dll

from .library import AXIS_EVENT, BUTTON_EVENT, BUTTON_UP_EVENT, GAMEPADS, JOYSTICKS, Sdl
from .pads import SdlPads

_EVENT = Struct("=I4xiBB2xh38x")  # its kind, the joystick, the input's number, a button's or hat's value, an axis's
_LAST_PAD_EVENT, _TAKE, _BATCH = 0x6FF, 2, 256
_LIBRARIES = ("SDL2.dll", "SDL2.framework/Versions/A/SDL2", "libSDL2-2.0.so")


class BundledPads(SdlPads):
    """A source that starts only SDL's joysticks, so the window and its events stay the host's."""

    def __init__(self) -> None:
        sdl = Sdl(CDLL(str(library_path())))
        sdl.set_hint(b"SDL_NO_SIGNAL_HANDLERS", b"1")  # or it would swallow Ctrl+C
        self._events = create_string_buffer(_EVENT.size * _BATCH)
        super().__init__(sdl)

    def poll(self) -> bool:
        self.sdl.update()
        while (count := self.sdl.peep_events(self._events, _BATCH, _TAKE, AXIS_EVENT, _LAST_PAD_EVENT)) > 0:
            self.hear(
                (identity, min(kind, BUTTON_EVENT), number, axis if kind == AXIS_EVENT else value)
                for kind, identity, number, value, axis in _EVENT.iter_unpack(self._events.raw[: count * _EVENT.size])
                if kind <= BUTTON_UP_EVENT
            )
        return super().poll()

    def close(self) -> None:
        was_open = self.available
        super().close()
        if was_open:
            self.sdl.quit(JOYSTICKS | self.sdl.was_init(GAMEPADS))


def library_path() -> Path:
    """Where SDL is. On a platform that has no wheel, pysdl2-dll installs without it, and this raises `ImportError`."""
    folder = Path(sdl2dll.get_dllpath())
    for name in _LIBRARIES:
        if (folder / name).exists():
            return folder / name
    raise ImportError(f"there is no SDL in {folder}")
