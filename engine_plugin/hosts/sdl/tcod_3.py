"""The calls that differ between tcod's two SDLs, for tcod 19 and later, which has SDL 3."""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import Any

from tcod._libtcod import ffi, lib

from .input import ALT_GR, CAPS_LOCK, SHIFT

_MOST_WAITING = 256
_LONGEST_PIECE = 7  # characters; tcod cuts a text event at 32 bytes, and raises if that splits one


class Tcod3:
    """Those calls. An input method's unfinished text is gone by the time its event is fed, so it is copied early."""

    library, coordinate, rightwards = None, "float*", 1

    def __init__(self) -> None:
        self._game_had_it_on: bool | None = None  # None unless a field has text input on
        self._compositions: deque[tuple[int, str]] = deque(maxlen=_MOST_WAITING)
        self._texts: deque[list[Any]] = deque(maxlen=_MOST_WAITING)  # which SDL's queue points to
        self._watch: Any = None

    def is_enabled(self, event_type: int) -> bool:
        """Whether SDL queues such events."""
        return bool(lib.SDL_EventEnabled(event_type))

    def x_handles(self, window: Any) -> tuple[int, int]:
        """The address of the X display and the window's number, or zeros."""
        if not (properties := lib.SDL_GetWindowProperties(window) if window else 0):
            return 0, 0
        display = lib.SDL_GetPointerProperty(properties, b"SDL.window.x11.display", ffi.NULL)
        return int(ffi.cast("uintptr_t", display)), lib.SDL_GetNumberProperty(properties, b"SDL.window.x11.window", 0)

    def set_relative(self, window: Any, is_relative: bool) -> bool:
        """Lock the pointer or free it, and say whether it was locked."""
        was_relative = bool(lib.SDL_GetWindowRelativeMouseMode(window))
        lib.SDL_SetWindowRelativeMouseMode(window, is_relative)
        return was_relative

    def symbol(self, scancode: int, modifiers: int = 0, alt_gr: bool = False) -> int:
        """What a key gives. On Windows, AltGr is reported as Alt, but its characters are filed as on X11."""
        modifiers = modifiers & SHIFT | ALT_GR if alt_gr else modifiers & ~CAPS_LOCK
        return int(lib.SDL_GetKeyFromScancode(scancode, modifiers, False))

    def age_of(self, event: Any) -> float | None:
        """The seconds since an event's stamp. Before tcod 21 it has none."""
        stamp = getattr(event, "timestamp_ns", 0)
        return max(0.0, (lib.SDL_GetTicksNS() - stamp) / 1e9) if stamp else None

    def has_text_input(self, window: Any) -> bool:
        """Whether SDL makes text events."""
        return bool(window and lib.SDL_TextInputActive(window))

    def set_typing(self, window: Any, typing: bool) -> None:
        """Start text input, which raises any on-screen keyboard, or leave it as the game had it."""
        if typing and self._game_had_it_on is None:
            self._game_had_it_on = self.has_text_input(window)
            self._watch = self._watch or ffi.callback("SDL_EventFilter", self._see)
            lib.SDL_AddEventWatch(self._watch, ffi.NULL)
        if typing:
            lib.SDL_StartTextInput(window)
        elif self._game_had_it_on is not None:
            lib.SDL_ClearComposition(window) if self._game_had_it_on else lib.SDL_StopTextInput(window)
            lib.SDL_RemoveEventWatch(self._watch, ffi.NULL)
            self._game_had_it_on = None
            self._compositions.clear()

    def compositions_up_to(self, event: Any) -> Iterator[str]:
        """Those that SDL queued no later than an event."""
        until = getattr(event, "timestamp_ns", inf)
        while self._compositions and self._compositions[0][0] <= until:
            yield self._compositions.popleft()[1]

    def drop_accent(self) -> None:
        """Nothing, since text input is on only if the game has asked for it."""

    def close(self) -> None:
        """There is nothing more to undo."""

    def _see(self, _: Any, event: Any) -> bool:
        if event.type == lib.SDL_EVENT_TEXT_EDITING:
            self._compositions.append((event.edit.timestamp, ffi.string(event.edit.text).decode(errors="ignore")))
        elif event.type == lib.SDL_EVENT_TEXT_INPUT:
            self._split(event)
        return True

    def _split(self, event: Any) -> None:
        """Queue a long text's first pieces ahead of its event, which keeps the last."""
        text = ffi.string(event.text.text).decode(errors="ignore")
        if len(text) <= _LONGEST_PIECE:
            return
        starts = range(0, len(text), _LONGEST_PIECE)
        pieces = [ffi.new("char[]", text[start : start + _LONGEST_PIECE].encode()) for start in starts]
        self._texts.append(pieces)
        for piece in pieces[:-1]:
            earlier = ffi.new("SDL_Event*", event[0])
            earlier.text.text = piece
            lib.SDL_PushEvent(earlier)
        event.text.text = pieces[-1]
