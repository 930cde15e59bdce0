"""What the sources that take keys and the pointer from a host's own events have in common."""

from engine_plugin.components.names.controls import Fact
from engine_plugin.components.names.keys import MODIFIERS, Key
from engine_plugin.components.records.device import KEYBOARD, POINTER
from engine_plugin.components.records.observation import HOLD, MOTION, PRESS, RELEASE, STATE, TEXT
from engine_plugin.sources.window import WindowSource

_CONTROL_TEXT = {Key.BACKSPACE: "\b", Key.ENTER: "\n", Key.NUMPAD_ENTER: "\n"}
_SHORTCUT_KEYS = frozenset((*MODIFIERS["key.ctrl"], *MODIFIERS["key.super"], Key.LEFT_ALT))
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.5, 0.04


class HostInput(WindowSource):
    """Hosts give a key and its text as two events, type nothing for Backspace or Enter, and stamp nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.locked = False
        self._down: dict[int, Key] = {}
        self._last_key: Key | None = None
        self._repeat_at: float | None = None
        self._position: tuple[float, float] | None = None
        self._inside = False

    def poll(self) -> bool:
        """Repeat a held Backspace or Enter."""
        if self._repeat_at is not None and self._last_key and self.clock() >= self._repeat_at:
            self._repeat_at = max(self._repeat_at + _REPEAT_INTERVAL, self.clock())
            self.emit(KEYBOARD, TEXT, self._last_key, _CONTROL_TEXT[self._last_key])
        self.needs_poll = self._repeat_at is not None
        return bool(self._queue)

    def lock_pointer(self, locked: bool) -> None:
        """Note the lock. A subclass also has its host apply it. Wherever the pointer comes back is no motion."""
        self.locked = locked
        if not locked:
            self._position = None

    def key_down(self, code: int, key: Key | None, character: str = "", found: bool = False) -> None:
        """Take a press of the host's key `code`, whose unshifted character is given. Repeats are ignored."""
        if key is None or code in self._down:
            return
        is_shortcut = bool(self._down) and not _SHORTCUT_KEYS.isdisjoint(self._down.values())
        self._down[code], self._last_key, self._repeat_at = key, key, None
        # A shortcut types nothing, so no text will follow to say which character it stands for.
        self.emit(KEYBOARD, HOLD if found else PRESS, key, (character or None) if is_shortcut else None)
        if key in _CONTROL_TEXT and not (found or is_shortcut):
            self.emit(KEYBOARD, TEXT, key, _CONTROL_TEXT[key])
            self._repeat_at, self.needs_poll = self.clock() + _REPEAT_DELAY, True

    def key_up(self, code: int) -> None:
        """Take a release."""
        key = self._down.pop(code, None)
        if key and key not in self._down.values():
            self.emit(KEYBOARD, RELEASE, key)
            if key is self._last_key:
                self._last_key = self._repeat_at = None

    def typed(self, text: str) -> None:
        """Take typed text, and tie it to the press that it follows."""
        if not text.isprintable():
            return
        last = self._queue[-1] if self._queue else None
        if last and last.kind is PRESS and last.device is KEYBOARD and len(text) == 1:
            del self._queue[-1]
            self.emit(KEYBOARD, PRESS, last.control, text, last.time)
        self.emit(KEYBOARD, TEXT, self._last_key, text)

    def focus(self, focused: bool) -> None:
        """Take a change of focus."""
        self._down.clear()
        self._last_key = self._repeat_at = None
        self.tell(Fact.FOCUSED, focused)

    def moved(self, x: float, y: float, dx: float = 0.0, dy: float = 0.0) -> None:
        """Take the pointer's position. The host's own delta counts only while locked; otherwise positions give it."""
        if self.locked:
            x, y = self._position or (x, y)
        else:
            old_x, old_y = self._position or (x, y)
            dx, dy = x - old_x, y - old_y
        if dx or dy or self._position is None:
            self._position = (x, y)
            self.emit(POINTER, MOTION, None, (x, y, dx, dy))

    def crossed(self, inside: bool) -> None:
        """Take the pointer's entering or leaving the window."""
        if inside and not self._inside and not self.locked:
            self._position = None
        self._inside = inside
        self.emit(POINTER, STATE, Fact.INSIDE, inside)

    def button(self, button: str | None, down: bool, x: float, y: float) -> None:
        """Take a press or a release of a pointer's button."""
        if button:
            self.moved(x, y)
            self.emit(POINTER, PRESS if down else RELEASE, button)
