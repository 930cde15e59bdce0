"""From X's key records to keys by position, labels and text."""

from engine_plugin.components.devices.device import KEYBOARD
from engine_plugin.components.devices.observation import CANCEL, FOUND_DOWN, PRESS, RELEASE, TEXT
from engine_plugin.components.keyboard.characters import without_controls
from engine_plugin.components.keyboard.keys import Key, modifiers_first
from engine_plugin.sources.window import WindowSource
from engine_plugin.sources.xkb.compose import Composer
from engine_plugin.sources.xkb.keymap import Keymap

_SHORTCUT_MODIFIERS = 0x04 | 0x08 | 0x40  # Ctrl, Alt and Super, which type nothing
_ESCAPE, _ESCAPE_KEY = 0xFF1B, Key.ESCAPE
_CONTROL_TEXT = {"\b": "\b", "\r": "\n"}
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
        self._stale = False
        self._report_layout()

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
                self.escape_was_claimed = source.game.uses_escape()
        if composed == "" and key and source.game.fires_an_action(key, self._down.values()):
            self._composer.reset()
        if composed:
            source.emit(KEYBOARD, TEXT, None, composed, time)
        elif text and composed is None:
            source.emit(KEYBOARD, TEXT, key, text, time)
        return keysym == _ESCAPE

    def keysym(self, keycode: int, state: int) -> int:
        """X's symbol for a key under these modifiers."""
        return (self._meanings.get((keycode, state)) or self._mean(keycode, state))[1]

    def found_down(self, keycodes: int) -> None:
        """Take the keys, a bit each, that are down as the focus or the pointer comes in."""
        for code in [code for code in self._down if not keycodes >> code & 1]:
            self._source.emit(KEYBOARD, CANCEL, self._down.pop(code), None, self._source.latest)
        found = {code: self._keymap.key(code) for code in range(256) if keycodes >> code & 1}
        for code, key in sorted(found.items(), key=lambda item: modifiers_first(item[1])):
            if key and code not in self._down:
                self._down[code] = key
                self._source.emit(KEYBOARD, FOUND_DOWN, key, None, self._source.latest)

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
            self._keymap.group = group
            self._report_layout()

    def refresh(self) -> None:
        """Fetch the keymap if it has changed."""
        if self._stale:
            self._stale = False
            self._keymap.reload()
            self._report_layout()

    def close(self) -> None:
        """Free the keymap."""
        self._keymap.close()
        self._composer.close()

    def _mean(self, keycode: int, state: int) -> _Meaning:
        self.refresh()
        keymap, group = self._keymap, state >> 13 & 3
        keysym, typed = keymap.look_up(keycode, state, group)
        text = None if state & _SHORTCUT_MODIFIERS else without_controls(typed) or _CONTROL_TEXT.get(typed)
        meaning = keymap.key(keycode), keysym, keymap.character(keycode, state, group), text
        return self._meanings.setdefault((keycode, state), meaning)

    def _report_layout(self) -> None:
        self._source.report_layout(self._keymap.labels(), self._keymap.has_alt_gr())
