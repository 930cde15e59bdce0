"""Dead keys and Compose sequences."""

import os
from ctypes import create_string_buffer
from functools import cache
from threading import Thread
from typing import Any

from .library import library, new_context

_NOTHING, _COMPOSING, _COMPOSED = 0, 1, 2


@cache
def compose_table() -> Any:
    """The locale's Compose table, or None. It takes a while to load, so it is kept for the life of the process."""
    context = new_context()
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or "C"
    load = library().xkb_compose_table_new_from_locale
    table = None if locale.partition(".")[0] in ("C", "POSIX") else load(context, os.fsencode(locale), 0)
    table = table or load(context, b"en_US.UTF-8", 0)
    library().xkb_context_unref(context)
    return table


class Composer:
    """The state of any dead key or Compose sequence."""

    def __init__(self) -> None:
        self._lib = library()
        self._state = None
        self._composing = False
        self._loading = Thread(target=compose_table, name="Compose table", daemon=True)
        self._loading.start()

    def feed(self, keysym: int) -> str | None:
        """Take a pressed key's symbol. None if it is no part of a sequence, else the text so far, which may be ""."""
        if not self._composing and not (0xFE50 <= keysym <= 0xFE93 or keysym == 0xFF20):  # dead keys and Compose
            return None
        if self._state is None:
            self._loading.join()
            if not compose_table():
                return None
            self._state = self._lib.xkb_compose_state_new(compose_table(), 0)
        self._lib.xkb_compose_state_feed(self._state, keysym)
        status = self._lib.xkb_compose_state_get_status(self._state)
        self._composing = status == _COMPOSING
        text = create_string_buffer(256)
        if status == _COMPOSED:
            self._lib.xkb_compose_state_get_utf8(self._state, text, len(text))
        return None if status == _NOTHING else text.value.decode(errors="replace")

    def reset(self) -> None:
        """Abandon any sequence."""
        self._composing = False
        if self._state:
            self._lib.xkb_compose_state_reset(self._state)

    def close(self) -> None:
        """Free the state."""
        self._loading.join()
        self._lib.xkb_compose_state_unref(self._state)
        self._state = None
