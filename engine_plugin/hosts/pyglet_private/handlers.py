"""Finding out whether a game has handlers of its own. pyglet's handling costs more than all of ours."""

from collections.abc import Callable
from typing import Any
from weakref import WeakMethod

import pyglet
from pyglet.window.key import KeyStateHandler
from pyglet.window.mouse import MouseStateHandler

from .window import Patches

_PATCHED = ("dispatch_event", "on_key_press")
_KEY_EVENTS = ("on_key_release", "on_text", "on_text_motion", "on_text_motion_select")
_MOTION_EVENTS = ("on_mouse_motion", "on_mouse_drag")
_STATE_EVENTS = ("on_key_press", "on_mouse_motion")


class Handlers:
    """What a game's own handlers hear. Make it before the window is patched, and set `stale` now and then.

    Those that only keep a state, as arcade's `window.keyboard` does, are in `key_states` and `mouse_states`.
    """

    def __init__(self, window: Any) -> None:
        self.hears_keys = self.hears_motion = self.stale = True
        self.key_states: list[KeyStateHandler] = []
        self.mouse_states: list[MouseStateHandler] = []
        self._window, self._attributes = window, vars(window)
        self._was_patched = any(name in self._attributes for name in _PATCHED)
        self._count = 0

    def start(self, patches: Patches) -> None:
        """Note our own patches, so that a game's later ones can be told from them."""
        self._ours = self._seen = self._window.dispatch_event, self._window.on_key_press
        patches.wrap(self._window, "set_handler", self._set_handler)

    def look_for_handlers(self, pointer_at: tuple[float, float] | None) -> None:
        """Look again if anything has been pushed on the window or assigned to it."""
        count, seen = len(self._attributes), (self._window.dispatch_event, self._window.on_key_press)
        if self.stale or count != self._count or seen != self._seen:
            self.stale, self._count, self._seen = False, count, seen
            self._look(pointer_at)

    def _look(self, pointer_at: tuple[float, float] | None) -> None:
        window, kind, base = self._window, type(self._window), pyglet.window.BaseWindow
        stack = [(name, _called(handler)) for handlers in window._event_stack for name, handler in handlers.items()]
        owners = {name: [_owner(handler) for its_name, handler in stack if its_name == name] for name in _STATE_EVENTS}
        self.key_states = [owner for owner in owners["on_key_press"] if type(owner) is KeyStateHandler]
        self.mouse_states = [owner for owner in owners["on_mouse_motion"] if type(owner) is MouseStateHandler]
        pushed = {name for name, handler in stack if not _is_idle(handler)}
        is_patched = self._was_patched or self._seen[0] is not self._ours[0]
        hears_all = is_patched or kind.dispatch_event is not base.dispatch_event
        has_its_own = kind.on_key_press is not base.on_key_press and not _is_idle(kind.on_key_press)
        hears_presses = self._seen[1] is not self._ours[1] or has_its_own
        hears_presses = hears_presses or "on_key_press" in pushed or bool(window.pressed_keys)  # it is owed a release

        def hears(names: tuple[str, ...]) -> bool:
            return hears_all or any(name in pushed or not _is_idle(getattr(window, name, None)) for name in names)

        had_motion = self.hears_motion
        self.hears_keys = hears_presses or hears(_KEY_EVENTS)
        self.hears_motion = hears(_MOTION_EVENTS) or "_mouse_cursor" in self._attributes  # which pyglet may draw
        if self.hears_motion and not had_motion and pointer_at:  # pyglet measures each motion from the one before
            x, y = pointer_at
            window._mouse_x, window._mouse_y = x / window._scale, window.height - 1 - y / window._scale

    def _set_handler(self, set_handler: Callable[..., None], *arguments: Any, **options: Any) -> None:
        self.stale = True
        set_handler(*arguments, **options)


def _called(handler: Any) -> Any:
    return handler() if isinstance(handler, WeakMethod) else handler


def _owner(handler: Any) -> Any:
    return getattr(handler, "__self__", None)


def _is_idle(handler: Any) -> bool:
    """Whether it is none, one of arcade's own, which do nothing, or one that only keeps a state."""
    is_arcades = getattr(handler, "__module__", None) == "arcade.application"
    return handler is None or is_arcades or type(_owner(handler)) in (KeyStateHandler, MouseStateHandler)
