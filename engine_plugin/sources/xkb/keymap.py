"""The X server's keymap."""

from ctypes import string_at

from engine_plugin.components.keyboard.key_table import NUMPAD_CHARACTERS, US_CHARACTERS, key_label
from engine_plugin.components.keyboard.keys import Key
from .library import library, new_context

_SHIFT, _CAPS_LOCK, _ALT_GR = 0x01, 0x02, 0x80  # among X's modifier bits
_EFFECTIVE_LAYOUT = 1 << 7
_REPLY_HEADER = 8  # bytes
_ALT_GR_SYMBOLS = (0xFE03, 0xFE11, 0xFF7E)  # the third and fifth levels' shifts, and the older Mode_switch
_REMAPPABLE = {
    0xFF1B: Key.ESCAPE,
    0xFFE1: Key.LEFT_SHIFT,
    0xFFE2: Key.RIGHT_SHIFT,
    0xFFE3: Key.LEFT_CTRL,
    0xFFE4: Key.RIGHT_CTRL,
    0xFFE5: Key.CAPS_LOCK,
    0xFFE9: Key.LEFT_ALT,
    0xFFEA: Key.RIGHT_ALT,
    0xFFEB: Key.LEFT_SUPER,
    0xFFEC: Key.RIGHT_SUPER,
}
_DEAD_KEY_LABELS = dict(enumerate("`\u00b4^~\u00af\u02d8\u02d9\u00a8\u02da\u02dd\u02c7\u00b8\u02db", start=0xFE50))
_LABELLED = {*US_CHARACTERS, Key.ISO_BACKSLASH, Key.RO, Key.YEN}
_ROWS = {
    "AE": "DIGIT_1 DIGIT_2 DIGIT_3 DIGIT_4 DIGIT_5 DIGIT_6 DIGIT_7 DIGIT_8 DIGIT_9 DIGIT_0 MINUS EQUAL YEN",
    "AD": "Q W E R T Y U I O P LEFT_BRACKET RIGHT_BRACKET",
    "AC": "A S D F G H J K L SEMICOLON APOSTROPHE BACKSLASH",
    "AB": "Z X C V B N M COMMA PERIOD SLASH RO",
    "FK": " ".join(f"F{number}" for number in range(1, 25)),
}
_OTHERS = """
    ESC:ESCAPE TLDE:GRAVE BKSP:BACKSPACE TAB:TAB BKSL:BACKSLASH CAPS:CAPS_LOCK RTRN:ENTER LSGT:ISO_BACKSLASH SPCE:SPACE
    LFSH:LEFT_SHIFT RTSH:RIGHT_SHIFT LCTL:LEFT_CTRL RCTL:RIGHT_CTRL LALT:LEFT_ALT RALT:RIGHT_ALT
    LWIN:LEFT_SUPER RWIN:RIGHT_SUPER MENU:MENU COMP:MENU PRSC:PRINT_SCREEN SCLK:SCROLL_LOCK PAUS:PAUSE
    INS:INSERT HOME:HOME PGUP:PAGE_UP DELE:DELETE END:END PGDN:PAGE_DOWN UP:UP LEFT:LEFT DOWN:DOWN RGHT:RIGHT
    NMLK:NUM_LOCK KPDV:NUMPAD_DIVIDE KPMU:NUMPAD_MULTIPLY KPSU:NUMPAD_MINUS KPAD:NUMPAD_PLUS KPEN:NUMPAD_ENTER
    KPDL:NUMPAD_PERIOD KPEQ:NUMPAD_EQUAL KPPT:NUMPAD_COMMA I129:NUMPAD_COMMA
    MUTE:MUTE VOL+:VOLUME_UP VOL-:VOLUME_DOWN
    HKTG:KANA HENK:CONVERT XFER:CONVERT MUHE:NON_CONVERT NFER:NON_CONVERT HNGL:HANGUL HJCV:HANJA
"""

BY_XKB_NAME = {
    **{f"{row}{place:02}": Key[name] for row, names in _ROWS.items() for place, name in enumerate(names.split(), 1)},
    **{f"KP{digit}": Key[f"NUMPAD_{digit}"] for digit in range(10)},
    **{name: Key[key] for name, _, key in (pair.partition(":") for pair in _OTHERS.split())},
}


class Keymap:
    """The X server's keymap. libxkbcommon fetches it over an XCB connection of its own.

    `places` has the key that is in each keycode's place, and `group` is the active layout.
    """

    def __init__(self, display_name: str | None) -> None:
        self._lib = lib = library()
        self._context = new_context()
        self._xcb = lib.xcb_connect(display_name.encode() if display_name else None, None)
        self._state, self.group = None, 0
        self.places: dict[int, Key] = {}
        try:
            if lib.xcb_connection_has_error(self._xcb):
                raise ConnectionError("XCB cannot connect to the display")
            lib.xkb_x11_setup_xkb_extension(self._xcb, 1, 0, 0, None, None, None, None)
            self.reload()
        except Exception:
            self.close()
            raise

    def reload(self) -> None:
        """Fetch the keymap again, and which of its groups is active."""
        lib = self._lib
        device = lib.xkb_x11_get_core_keyboard_device_id(self._xcb)
        keymap = lib.xkb_x11_keymap_new_from_device(self._context, self._xcb, device, 0) if device >= 0 else None
        state = keymap and lib.xkb_x11_state_new_from_device(keymap, self._xcb, device)
        lib.xkb_keymap_unref(keymap)  # the state keeps it
        if not state:
            raise ConnectionError("the X server gave no keymap")
        lib.xkb_state_unref(self._state)
        self._state, self.group = state, lib.xkb_state_serialize_layout(state, _EFFECTIVE_LAYOUT)
        names = {code: (lib.xkb_keymap_key_get_name(keymap, code) or b"").decode() for code in range(256)}
        self.places = {code: BY_XKB_NAME[name] for code, name in names.items() if name in BY_XKB_NAME}

    def look_up(self, keycode: int, modifiers: int, group: int) -> tuple[int, str]:
        """The keysym that a key gives, and its character or ""."""
        self._lib.xkb_state_update_mask(self._state, modifiers & 0xFF, 0, 0, 0, 0, group)
        keysym = self._lib.xkb_state_key_get_one_sym(self._state, keycode)
        point = self._lib.xkb_keysym_to_utf32(keysym)
        return keysym, chr(point) if point else ""

    def key(self, keycode: int) -> Key | None:
        """The key in a keycode's place, or the one that the player has made it, as with Caps Lock as Ctrl."""
        return _REMAPPABLE.get(self.look_up(keycode, 0, self.group)[0]) or self.places.get(keycode)

    def character(self, keycode: int, modifiers: int, group: int) -> str | None:
        """The character that a key stands for in a binding, which Caps Lock and Num Lock do not change."""
        if numpad := NUMPAD_CHARACTERS.get(self.places.get(keycode, Key.A)):
            return numpad
        _, character = self.look_up(keycode, modifiers & ~_CAPS_LOCK, group)
        return character if character and character.isprintable() else None

    def character_at(self, key: Key | None, shift: bool, alt_gr: bool) -> str | None:
        """The same for the key in a place, in the active layout."""
        keycode = next((code for code, placed in self.places.items() if placed is key), 0)
        return self.character(keycode, shift * _SHIFT | alt_gr * _ALT_GR, self.group)

    def labels(self) -> dict[Key, str]:
        """What is printed on each key that types."""
        labels = {}
        for keycode, key in self.places.items():
            if key in _LABELLED:
                keysym, character = self.look_up(keycode, 0, self.group)
                if label := _DEAD_KEY_LABELS.get(keysym) or (character.strip() if character.isprintable() else ""):
                    labels[key] = key_label(label)
        return labels

    def has_alt_gr(self) -> bool:
        """Whether the right Alt key chooses characters instead."""
        keycodes = (code for code, key in self.places.items() if key is Key.RIGHT_ALT)
        return any(self.look_up(code, 0, self.group)[0] in _ALT_GR_SYMBOLS for code in keycodes)

    def keys_down(self) -> set[Key]:
        """Ask the server which keys are down."""
        reply = self._lib.xcb_query_keymap_reply(self._xcb, self._lib.xcb_query_keymap(self._xcb), None)
        keycodes = int.from_bytes(string_at(reply + _REPLY_HEADER, 32), "little") if reply else 0
        self._lib.free(reply)
        return set(filter(None, (self.key(code) for code in self.places if keycodes >> code & 1)))

    def close(self) -> None:
        """Free it all."""
        if self._xcb:
            self._lib.xkb_state_unref(self._state)
            self._lib.xkb_context_unref(self._context)
            self._lib.xcb_disconnect(self._xcb)
            self._xcb = self._state = None
