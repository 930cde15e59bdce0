"""Which SDL the installed tcod has."""

import tcod

_OLDEST, _FIRST_WITH_SDL_3 = 16, 19


def sdl_version() -> int:
    """2 or 3. It raises for a tcod that is too old."""
    major = int(tcod.__version__.partition(".")[0])
    if major < _OLDEST:
        raise RuntimeError(f"esper-input needs tcod {_OLDEST} or later, and this is tcod {tcod.__version__}")
    return 3 if major >= _FIRST_WITH_SDL_3 else 2
