"""Having SDL deliver the click that brings the focus, which it otherwise swallows."""

import os
from collections.abc import Callable

_HINT = "SDL_MOUSE_FOCUS_CLICKTHROUGH"


def deliver_focus_clicks() -> Callable[[], object]:
    """Set SDL's hint, unless the game has, and give the function that undoes that."""
    if _HINT in os.environ:
        return lambda: None
    os.environ[_HINT] = "1"
    return lambda: os.environ.pop(_HINT, None)
