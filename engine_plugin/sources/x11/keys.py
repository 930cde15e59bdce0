"""From X's key records to keys by position, labels and text."""

from engine_plugin.components.names.controls import Fact
from engine_plugin.components.names.key_table import BY_KERNEL_CODE, US_CHARACTERS, key_label
from engine_plugin.components.names.keys import MODIFIER_KEYS, Key
from engine_plugin.components.records.device import KEYBOARD
from engine_plugin.components.records.observation import CANCEL, HOLD, PRESS, RELEASE, STATE, TEXT
from engine_plugin.sources.window import WindowSource
from engine_plugin.sources.x11.xkb import Composer, Keymap

_KEYCODE_OFFSET = 8  # from the kernel's codes
_SHORTCUT_MODIFIERS = 0x04 | 0x08 | 0x40  # Ctrl, Alt and Super, which type nothing
_ESCAPE = 0xFF1B
_ESCAPE_KEY = Key.ESCAPE
_REMAPPABLE = {
    _ESCAPE: Key.ESCAPE,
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
_CONTROL_TEXT = {"\b": "\b", "\r": "\n"}
_DEAD_KEY_LABELS = dict(enumerate("`\u00b4^~\u00af\u02d8\u02d9\u00a8\u02da\u02dd\u02c7\u00b8\u02db", start=0xFE50))
_LABELLED = {*US_CHARACTERS, Key.ISO_BACKSLASH, Key.RO, Key.YEN}
_Meaning = tuple[Key | None, int, str | None, str | None]  # the key, its symbol, its character, and what it types


class Keys:
    """The keyboard half of the X11 source."""

    def __init__(self, source: WindowSource, display_name: str) -> None:
        self.escape_was_claimed = False
        self._source = source
        self._keymap = Keymap(display_name)
        self._composer = Composer()
        self._down: dict[int, Key] = {}  # as each was at its press, whatever the layout does meanwhile
        self._meanings: dict[tuple[int, int], _Meaning] = {}  # by keycode and modifiers
        self._group = 0
        self._stale = False

    def key(self, time: float, keycode: int, state: int, down: bool) -> bool:
        """Take a press, a repeat or a release, and say whether the key is Escape."""
        source = self._source
        if not down:
            key = self._down.pop(keycode, None)
            if key and key not in self._down.values():  # Caps Lock may be a second Ctrl
                source.emit(KEYBOARD, RELEASE, key, None, time)
            return key is _ESCAPE_KEY
        key, keysym, character, text = self._meanings.get((keycode, state)) or self._mean(keycode, state)
        composed = self._composer.feed(keysym)
        if keycode in self._down:
            key = self._down[keycode]
        elif key:
            self._down[keycode] = key
            source.emit(KEYBOARD, PRESS, key, character if composed is None else None, time)
            if keysym == _ESCAPE:
                self.escape_was_claimed = source.claims_escape()
        if composed:
            source.emit(KEYBOARD, TEXT, None, composed, time)
        elif text and composed is None:
            source.emit(KEYBOARD, TEXT, key, text, time)
        return keysym == _ESCAPE

    def found_down(self, keycodes: int) -> None:
        """Take the keys, a bit each, that are down as the focus or the pointer comes in."""
        for code in [code for code in self._down if not keycodes >> code & 1]:
            self._source.emit(KEYBOARD, CANCEL, self._down.pop(code), None, self._source.latest)
        found = {code: self._key_at(code, self._group << 13) for code in range(256) if keycodes >> code & 1}
        for code, key in sorted(found.items(), key=lambda each: each[1] not in MODIFIER_KEYS):
            if key and code not in self._down:
                self._down[code] = key
                self._source.emit(KEYBOARD, HOLD, key, None, self._source.latest)

    def forget(self) -> None:
        """The focus has gone, and the releases with it."""
        self._down.clear()
        self._composer.reset()

    def change_layout(self, group: int | None) -> None:
        """Note a switch of group, or with None, a new keymap. A change sends several, so `refresh` fetches it once."""
        if group is None:
            self._stale = True
            self._meanings.clear()
        else:
            self._group = group
            self._report_labels()

    def refresh(self) -> None:
        """Fetch the keymap if it has changed."""
        if self._stale:
            self._stale = False
            self._keymap.reload()
            self._report_labels()

    def close(self) -> None:
        """Free the keymap."""
        self._keymap.close()
        self._composer.close()

    def _mean(self, keycode: int, state: int) -> _Meaning:
        self.refresh()
        keysym, character = self._keymap.look_up(keycode, state)
        printable = character if character and character.isprintable() else None
        text = None if state & _SHORTCUT_MODIFIERS else printable or _CONTROL_TEXT.get(character)
        return self._meanings.setdefault((keycode, state), (self._key_at(keycode, state), keysym, printable, text))

    def _key_at(self, keycode: int, state: int) -> Key | None:
        keysym, _ = self._keymap.look_up(keycode, state & 0x6000)
        return _REMAPPABLE.get(keysym) or BY_KERNEL_CODE.get(keycode - _KEYCODE_OFFSET)

    def _report_labels(self) -> None:
        labels = {}
        for code, key in BY_KERNEL_CODE.items():
            if key in _LABELLED:
                keysym, character = self._keymap.look_up(code + _KEYCODE_OFFSET, self._group << 13)
                if label := _DEAD_KEY_LABELS.get(keysym) or (character.strip() if character.isprintable() else ""):
                    labels[key] = key_label(label)
        self._source.emit(KEYBOARD, STATE, Fact.LAYOUT, labels, self._source.latest)
