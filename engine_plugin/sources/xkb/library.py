"""The functions of libxkbcommon and XCB that are used here."""

from ctypes import CDLL, c_char_p, c_int, c_size_t, c_uint, c_uint16, c_void_p
from functools import cache
from types import SimpleNamespace
from typing import Any

_P = c_void_p
_FUNCTIONS: dict[str | None, dict[str, tuple[Any, ...]]] = {  # the result's type, then the arguments'
    "libxcb.so.1": {
        "xcb_connect": (_P, c_char_p, _P),
        "xcb_connection_has_error": (c_int, _P),
        "xcb_disconnect": (None, _P),
        "xcb_query_keymap": (c_uint, _P),
        "xcb_query_keymap_reply": (_P, _P, c_uint, _P),
    },
    None: {"free": (None, _P)},  # the process's own, which may be a preloaded allocator's
    "libxkbcommon-x11.so.0": {
        "xkb_x11_setup_xkb_extension": (c_int, _P, c_uint16, c_uint16, c_int, _P, _P, _P, _P),
        "xkb_x11_get_core_keyboard_device_id": (c_int, _P),
        "xkb_x11_keymap_new_from_device": (_P, _P, _P, c_int, c_int),
        "xkb_x11_state_new_from_device": (_P, _P, _P, c_int),
    },
    "libxkbcommon.so.0": {
        "xkb_context_new": (_P, c_int),
        "xkb_context_unref": (None, _P),
        "xkb_context_set_log_level": (None, _P, c_int),
        "xkb_keymap_unref": (None, _P),
        "xkb_keymap_key_get_name": (c_char_p, _P, c_uint),
        "xkb_state_serialize_layout": (c_uint, _P, c_int),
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


@cache
def library() -> Any:
    """All the functions. It raises `OSError` if a library is missing."""
    functions = SimpleNamespace()
    for file, signatures in _FUNCTIONS.items():
        loaded = CDLL(file)
        for name, (result, *arguments) in signatures.items():
            function = getattr(loaded, name)
            function.restype, function.argtypes = result, arguments
            setattr(functions, name, function)
    return functions


def new_context() -> Any:
    """A context that reads no files and prints nothing."""
    context = library().xkb_context_new(_NO_DEFAULT_INCLUDES)
    library().xkb_context_set_log_level(context, _LOG_CRITICAL_ONLY)
    return context
