"""tcod's text input and clipboard."""

from collections import deque
from collections.abc import Iterator
from math import inf
from typing import Any

import tcod.event
from tcod.cffi import ffi, lib

_MOST_WAITING = 256


class TcodText:
    """tcod's text input and clipboard. An input method's unfinished text is gone by the time that its event is fed.

    So it is copied as SDL queues it.
    """

    def __init__(self) -> None:
        self._game_had_it_on: bool | None = None  # None unless a field has it on
        self._compositions: deque[tuple[int, str]] = deque(maxlen=_MOST_WAITING)

    def set_typing(self, window: Any, typing: bool) -> None:
        """Start text input, which raises any on-screen keyboard, or leave it as the game had it."""
        if typing and self._game_had_it_on is None:
            self._game_had_it_on = bool(window and lib.SDL_TextInputActive(window))
            tcod.event.add_watch(self._watch)
        if typing:
            lib.SDL_StartTextInput(window)
        elif self._game_had_it_on is not None:
            lib.SDL_ClearComposition(window) if self._game_had_it_on else lib.SDL_StopTextInput(window)
            tcod.event.remove_watch(self._watch)
            self._game_had_it_on = None
            self._compositions.clear()

    def compositions_up_to(self, event: Any) -> Iterator[str]:
        """Those that SDL queued no later than an event."""
        until = getattr(event, "timestamp_ns", inf)
        while self._compositions and self._compositions[0][0] <= until:
            yield self._compositions.popleft()[1]

    def read_clipboard(self) -> str:
        """Its text, or ""."""
        address = lib.SDL_GetClipboardText()
        text = ffi.string(address).decode(errors="ignore") if address else ""
        lib.SDL_free(address)
        return text

    def _watch(self, event: Any) -> None:
        if event.sdl_event.type == lib.SDL_EVENT_TEXT_EDITING:
            editing = event.sdl_event.edit
            self._compositions.append((editing.timestamp, ffi.string(editing.text).decode(errors="ignore")))
