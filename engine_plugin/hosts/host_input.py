"""What the sources that take keys and the pointer from a host's own events have in common."""

from collections.abc import Callable
from math import inf

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER
from engine_plugin.components.devices.observation import CANCEL, MOTION, PRESS, RELEASE, STATE, TEXT, Kind, Observation
from engine_plugin.components.keyboard.characters import without_controls
from engine_plugin.components.keyboard.key_table import NUMPAD_CHARACTERS
from engine_plugin.components.keyboard.keys import REPEAT_DELAY, REPEAT_INTERVAL, Key
from engine_plugin.sources.window import WindowSource
from .stamps import Stamper

_CONTROL_TEXT = {Key.BACKSPACE: "\b", Key.ENTER: "\n", Key.NUMPAD_ENTER: "\n"}
_CTRL_KEYS = frozenset((Key.LEFT_CTRL, Key.RIGHT_CTRL))
_COMMAND_KEYS = _CTRL_KEYS | {Key.LEFT_SUPER, Key.RIGHT_SUPER}


class HostInput(WindowSource):
    """A source on a host's own events, which give a key and its text apart, and type nothing for Backspace or Enter.

    `keys`, `buttons`, `position`, `inside` and `focused` are what it has reported so far. Keys are by the host's codes.
    The real pointer `is_left_behind` when a cursor has moved on and could not take it along.
    """

    is_on_windows = is_on_a_mac = False

    def __init__(self) -> None:
        super().__init__()
        self.stamper = Stamper(self.queue, self.emit, self.clock())
        self.keys: dict[int, Key] = {}
        self.buttons: set[str] = set()
        self.position: tuple[float, float] | None = None
        self.inside = self.has_alt_gr = self.is_left_behind = False
        self.focused, self.is_typing, self._composing = True, False, ""
        self.last_key: Key | None = None
        self.repeat_at = inf
        self.needs_poll = True

    @property
    def is_alt_gr_down(self) -> bool:
        """Whether it is, or what stands for it."""
        return self.has_alt_gr and (Key.RIGHT_ALT in self.keys.values() or self.has_alt_gr_by_ctrl_alt)

    @property
    def is_shortcut(self) -> bool:
        """Whether Ctrl, Alt or Super is down, other than to choose a character. That is what a Mac's Option is for."""
        down = self.keys.values()
        has_alt = Key.LEFT_ALT in down or (Key.RIGHT_ALT in down and not self.has_alt_gr)
        has_command = (has_alt and not self.is_on_a_mac) or not _COMMAND_KEYS.isdisjoint(down)
        return has_command and not self.has_alt_gr_by_ctrl_alt

    @property
    def has_alt_gr_by_ctrl_alt(self) -> bool:
        """Whether Ctrl and Alt are down, on a Windows that takes them for AltGr."""
        down = self.keys.values()
        return self.is_on_windows and self.has_alt_gr and Key.LEFT_ALT in down and not _CTRL_KEYS.isdisjoint(down)

    def look_up(self, ask: Callable[[Key | None, bool, bool], str | None], key: Key | None, shift: bool) -> str | None:
        """The character that a keymap gives. Where AltGr has none, Ctrl and Alt still make a shortcut."""
        return ask(key, shift, self.is_alt_gr_down) or (ask(key, shift, False) if self.has_alt_gr_by_ctrl_alt else None)

    def time_of(self, key: Key | None, is_down: bool) -> float | None:
        """When the player pressed or let go of this key, or with None a button, whose event is being handled."""
        return None

    def poll(self) -> bool:
        now = self.stamper.looked_at = self.clock()
        if self.last_key and now >= self.repeat_at:
            self.repeat_at = max(self.repeat_at + REPEAT_INTERVAL, now)
            self.emit(KEYBOARD, TEXT, self.last_key, _CONTROL_TEXT[self.last_key])
        return bool(self.queue)

    def lock_pointer(self, locked: bool) -> None:
        """Note the lock. A subclass also has its host apply it. Wherever the pointer comes back is no motion."""
        self.locked = locked
        if not locked:
            self.position = None

    def key_down(self, code: int, key: Key | None, character: str | None = None, kind: Kind = PRESS) -> None:
        """Take a press, or a key that was found down, and the character that it stands for. Repeats are ignored."""
        if key is None or code in self.keys:
            return
        types = key in _CONTROL_TEXT and kind is PRESS and not self.is_shortcut
        self.keys[code], self.last_key, self.repeat_at = key, key, inf
        time = self.time_of(key, True) if kind is PRESS else None
        self.stamper.emit(KEYBOARD, kind, key, NUMPAD_CHARACTERS.get(key, character or None), time)
        if types:
            self.emit(KEYBOARD, TEXT, key, _CONTROL_TEXT[key], time)
            self.repeat_at = self.clock() + REPEAT_DELAY

    def key_up(self, code: int, kind: Kind = RELEASE) -> None:
        """Take a release, or a cancel."""
        key = self.keys.pop(code, None)
        if key and key not in self.keys.values():
            self.stamper.emit(KEYBOARD, kind, key, None, self.time_of(key, False) if kind is RELEASE else None)
            if key is self.last_key:
                self.last_key, self.repeat_at = None, inf

    def typed(self, text: str) -> None:
        """Take typed text, which ends any composing."""
        self.compose("")
        if text := without_controls(text):
            follows_its_press = self.queue and self.queue[-1].kind is PRESS
            self.emit(KEYBOARD, TEXT, self.last_key, text, self.queue[-1].time if follows_its_press else None)

    def compose(self, text: str) -> None:
        """Take an input method's unfinished text, if a text field is there to show it."""
        if text != self._composing and (self.is_typing or not text):
            self._composing = text
            self.emit(KEYBOARD, STATE, Fact.COMPOSING, without_controls(text))

    def set_typing(self, typing: bool) -> None:
        """Note it. A subclass also tells its host."""
        self.is_typing = typing
        self.compose("")

    def take_back(self, kind: Kind, key: Key | None = None) -> Observation | None:
        """Remove the latest observation and give it, if it is the keyboard's, of this kind, and of any key given."""
        last = self.queue[-1] if self.queue else None
        if not (last and last.device is KEYBOARD and last.kind is kind and key in (None, last.control)):
            return None
        return self.queue.pop()

    def set_alt_gr(self, has_alt_gr: bool) -> None:
        """Take a sign of whether the right Alt key is AltGr."""
        if has_alt_gr != self.has_alt_gr:
            self.has_alt_gr = has_alt_gr
            self.emit(KEYBOARD, STATE, Fact.ALT_GR, has_alt_gr)

    def focus(self, focused: bool) -> None:
        """Take a change of focus."""
        if focused != self.focused:
            self.keys.clear()
            self.compose("")
            self.last_key, self.repeat_at = None, inf
        if not focused:
            for button in sorted(self.buttons):
                self.button(button, CANCEL)
        self.focused = focused
        self.tell(Fact.FOCUSED, focused)

    def moved(self, x: float, y: float, delta: tuple[float, float] | None = None) -> None:
        """Take the pointer's position, which stands still while it is locked. With no `delta`, positions give it."""
        old_x, old_y = self.position or (x, y)
        if self.locked:
            x, y = old_x, old_y
        elif self.warps and self.is_an_echo(x, y):
            self.position = (x, y)
            return
        dx, dy = delta or (x - old_x, y - old_y)
        if dx or dy or self.position != (x, y) or self.is_left_behind:
            self.position, self.is_left_behind = (x + 0, y + 0), False  # which raises if the event has no numbers
            self.emit(POINTER, MOTION, None, (x, y, dx, dy))

    def expect_pointer(self, place: Pair | None) -> None:
        """Take it that a cursor has moved the real pointer to a place, or with None, that it could not."""
        self.is_left_behind = place is None
        if place:
            self.position = place
            self.warps.append(place)

    def crossed(self, inside: bool) -> None:
        """Take the pointer's entering or leaving the window."""
        if inside and not self.inside and not self.locked:
            self.position = None
        self.inside = inside
        self.emit(POINTER, STATE, Fact.INSIDE, inside)

    def button(self, button: str | None, kind: Kind) -> None:
        """Take a change of one of the pointer's buttons."""
        if button:
            if kind is RELEASE or kind is CANCEL:
                self.buttons.discard(button)
            else:
                if button in self.buttons:  # its release went missing
                    self.stamper.emit(POINTER, CANCEL, button)
                self.buttons.add(button)
            time = self.time_of(None, kind is PRESS) if kind is PRESS or kind is RELEASE else None
            self.stamper.emit(POINTER, kind, button, None, time)


def toggle_caps(character: str, caps_lock: object) -> str:
    """Apply Caps Lock to a character, or undo it."""
    return character.swapcase() if caps_lock and len(character.swapcase()) == 1 else character
