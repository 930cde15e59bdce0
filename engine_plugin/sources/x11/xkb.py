"""The server's keymap and the user's Compose sequences, through libxkbcommon."""

import os
from ctypes import CDLL, c_char_p, c_int, c_size_t, c_uint, c_uint16, c_void_p, create_string_buffer
from functools import cache
from threading import Thread
from types import SimpleNamespace
from typing import Any

_P = c_void_p
_FUNCTIONS: dict[str, dict[str, tuple[Any, ...]]] = {  # the result's type, then the arguments'
    "libxcb.so.1": {
        "xcb_connect": (_P, c_char_p, _P),
        "xcb_connection_has_error": (c_int, _P),
        "xcb_disconnect": (None, _P),
    },
    "libxkbcommon-x11.so.0": {
        "xkb_x11_setup_xkb_extension": (c_int, _P, c_uint16, c_uint16, c_int, _P, _P, _P, _P),
        "xkb_x11_get_core_keyboard_device_id": (c_int, _P),
        "xkb_x11_keymap_new_from_device": (_P, _P, _P, c_int, c_int),
    },
    "libxkbcommon.so.0": {
        "xkb_context_new": (_P, c_int),
        "xkb_context_unref": (None, _P),
        "xkb_context_set_log_level": (None, _P, c_int),
        "xkb_keymap_unref": (None, _P),
        "xkb_state_new": (_P, _P),
        "xkb_state_unref": (None, _P),
        "xkb_state_update_mask": (c_int, _P, *[c_uint] * 6),
        "xkb_state_key_get_one_sym": (c_uint, _P, c_uint),
        "xkb_keysym_to_utf32": (c_uint, c_uint),
        "xkb_compose_table_new_from_locale": (_P, _P, c_char_p, c_int),
        "xkb_compose_state_new": (_P, _P, c_int),
        "xkb_compose_state_unref": (None, _P),
        "xkb_compose_state_feed": (c_int, _P, c_uint),
        "xkb_compose_state_reset": (None, _P),
        "xkb_compose_state_get_status": (c_int, _P),
        "xkb_compose_state_get_utf8": (c_int, _P, c_char_p, c_size_t),
    },
}
_NO_DEFAULT_INCLUDES, _LOG_CRITICAL_ONLY = 1, 10
_NOTHING, _COMPOSING, _COMPOSED = 0, 1, 2


@cache
def _library() -> Any:
    functions = SimpleNamespace()
    for file, signatures in _FUNCTIONS.items():
        library = CDLL(file)
        for name, (result, *arguments) in signatures.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
            setattr(functions, name, function)
    return functions


def _context() -> Any:
    context = _library().xkb_context_new(_NO_DEFAULT_INCLUDES)
    _library().xkb_context_set_log_level(context, _LOG_CRITICAL_ONLY)
    return context


class Keymap:
    """Says which symbol a key gives. libxkbcommon fetches it over an XCB connection of its own."""

    def __init__(self, display_name: str | None) -> None:
        self._lib = lib = _library()
        self._context = _context()
        self._xcb = lib.xcb_connect(display_name.encode() if display_name else None, None)
        self._state = None
        try:
            if lib.xcb_connection_has_error(self._xcb):
                raise ConnectionError("XCB cannot connect to the display")
            lib.xkb_x11_setup_xkb_extension(self._xcb, 1, 0, 0, None, None, None, None)
            self.reload()
        except Exception:
            self.close()
            raise

    def reload(self) -> None:
        """Fetch the keymap again."""
        lib = self._lib
        device = lib.xkb_x11_get_core_keyboard_device_id(self._xcb)
        keymap = lib.xkb_x11_keymap_new_from_device(self._context, self._xcb, device, 0) if device >= 0 else None
        if not keymap:
            raise ConnectionError("the X server gave no keymap")
        lib.xkb_state_unref(self._state)
        self._state = lib.xkb_state_new(keymap)
        lib.xkb_keymap_unref(keymap)

    def look_up(self, keycode: int, state: int) -> tuple[int, str]:
        """The keysym and the character, or "", that a key gives under an event's modifiers and group."""
        self._lib.xkb_state_update_mask(self._state, state & 0xFF, 0, 0, 0, 0, state >> 13 & 3)
        keysym = self._lib.xkb_state_key_get_one_sym(self._state, keycode)
        point = self._lib.xkb_keysym_to_utf32(keysym)
        return keysym, chr(point) if point else ""

    def close(self) -> None:
        """Free it all."""
        if self._xcb:
            self._lib.xkb_state_unref(self._state)
            self._lib.xkb_context_unref(self._context)
            self._lib.xcb_disconnect(self._xcb)
            self._xcb = self._state = None


@cache
def compose_table() -> Any:
    """The locale's Compose table, or None. It takes a while to load, so it is kept for the life of the process."""
    context = _context()
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or "C"
    load = _library().xkb_compose_table_new_from_locale
    table = None if locale.partition(".")[0] in ("C", "POSIX") else load(context, os.fsencode(locale), 0)
    table = table or load(context, b"en_US.UTF-8", 0)
    _library().xkb_context_unref(context)
    return table


class Composer:
    """Follows dead keys and Compose sequences."""

    def __init__(self) -> None:
        self._lib = _library()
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
