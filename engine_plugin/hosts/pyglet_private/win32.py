"""A pyglet window on Windows. Its public key events have no position, so we overhear the messages behind them."""

from collections.abc import Callable
from ctypes import c_int16
from functools import partial
from typing import Any

from pyglet.libs.win32 import _user32
from pyglet.window import key as symbols

from engine_plugin.components.devices.observation import CANCEL, FOUND_DOWN, PRESS
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.pyglet_input import CODES, PygletInput
from engine_plugin.sources.win32.keymap import Keymap
from engine_plugin.sources.win32.messages import BUTTON_UP, KEY_DOWN, KEY_UP, WAS_DOWN, Messages, key_in

Handler = Callable[[int, int, int], int | None]

_LAYOUT_CHANGED, _DEAD_CHARACTER, _SIDEWAYS_WHEEL = 0x51, 0x103, 0x20E  # messages
_ANY_BUTTON, _NOTCH = 0x73, 120
_SHIFT, _FOR_THE_INPUT_METHOD, _INJECTED_TEXT = 0x10, 0xE5, 0xE7  # virtual keys
_SHIFTS = {symbols.LSHIFT: (Key.LEFT_SHIFT, 0x2A), symbols.RSHIFT: (Key.RIGHT_SHIFT, 0x36)}
_NEEDED = ("_event_handlers", "_view_event_handlers", "_view_hwnd", "_keyboard_state", "_has_focus")


class Win32Input(PygletInput):
    """A source for a pyglet window on Windows. Making one raises if this pyglet lacks a part that we need."""

    is_on_windows = True

    def __init__(self, window: Any) -> None:
        if missing := [name for name in _NEEDED if not hasattr(window, name)]:
            raise AttributeError(f"this pyglet has no {', '.join(missing)}")
        self._keymap, self._messages, self._ctrl_at = Keymap(), Messages(), None
        super().__init__(window)
        for message in (*KEY_DOWN, *KEY_UP):
            self._overhear(window._event_handlers, message, partial(self._on_key, message in KEY_DOWN))
        self._overhear(window._event_handlers, _LAYOUT_CHANGED, lambda *_: self._read_layout())
        self._overhear(window._event_handlers, _DEAD_CHARACTER, lambda *_: self._on_dead_key())
        for handlers in (window._event_handlers, window._view_event_handlers):  # it goes to either
            self.patches.set(handlers, _SIDEWAYS_WHEEL, partial(self._on_sideways_wheel, handlers.get(_SIDEWAYS_WHEEL)))
        for message in BUTTON_UP:
            self.patches.wrap(window._view_event_handlers, message, self._keep_capture)
        self._read_layout()
        self.focus(window._has_focus)  # if it is about to come, `on_activate` will say so

    def poll(self) -> bool:
        """A drag of the window swallows releases, and so do the shell's own shortcuts, such as Win+V."""
        if self.keys:
            for key in self._messages.end_lost_keys():
                self.key_up(CODES[key], CANCEL)
        return super().poll()

    def time_of(self, key: Key | None, is_down: bool) -> float:
        return self._messages.time()

    def focus(self, focused: bool) -> None:
        """Take a change of focus, and the keys that are down as it comes."""
        super().focus(focused)
        if focused:
            self.find_down(self._keymap.keys_down())

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Take Shift, which pyglet has from raw input. Messages lose a second Shift, and invent one for the numpad."""
        if symbol in _SHIFTS:
            self.key_down(CODES[_SHIFTS[symbol][0]], _SHIFTS[symbol][0])

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol in _SHIFTS:
            self.key_up(CODES[_SHIFTS[symbol][0]])

    def on_text(self, text: str) -> None:
        """Take text, unless it comes of a shortcut."""
        if not self.is_shortcut:
            super().on_text(text)

    def _overhear(self, handlers: dict[int, Handler], message: int, listen: Callable[[int, int], None]) -> None:
        def overhear(handle: Handler, message: int, first: int, second: int) -> int | None:
            listen(first, second)
            return handle(message, first, second)

        if message not in handlers:
            self.patches.set(handlers, message, lambda *_: None)  # which leaves it to Windows
        self.patches.wrap(handlers, message, overhear)

    def _on_key(self, down: bool, virtual_key: int, details: int) -> None:
        has_a_scan_code = details >> 16 & 0xFF  # which some on-screen keyboards leave out
        key = key_in(details) if has_a_scan_code else self._keymap.key_of(virtual_key)
        if key:
            self._messages.note(key, down, virtual_key, details)
        is_composing = virtual_key == _FOR_THE_INPUT_METHOD and down and self.is_typing
        if virtual_key == _SHIFT:
            if not down:
                self._end_found_shifts()
        elif key is None or virtual_key == _INJECTED_TEXT or is_composing:
            return
        elif not down:
            if key is Key.PRINT_SCREEN:  # it has no press
                self.key_down(CODES[key], key)
            self.key_up(CODES[key])
        elif self._keymap.has_no_release(key):
            self._press(key)
            self.key_up(CODES[key])
        elif not details & WAS_DOWN:
            self._press(key)
        elif key is not Key.LEFT_CTRL:  # which AltGr repeats along with itself
            self.key_down(CODES[key], key, None, FOUND_DOWN)

    def _press(self, key: Key) -> None:
        now, keys = _user32.GetMessageTime(), self.keys
        if key is Key.RIGHT_ALT:  # AltGr comes as Ctrl and then Alt, at one time
            has_false_ctrl = now == self._ctrl_at and self.take_back(PRESS, Key.LEFT_CTRL)
            if has_false_ctrl:
                del keys[CODES[Key.LEFT_CTRL]]
            self.set_alt_gr(bool(has_false_ctrl) or self._keymap.has_alt_gr())
        self._ctrl_at = now if key is Key.LEFT_CTRL else None
        shift = any(CODES[side] in keys for side, _ in _SHIFTS.values())
        self.key_up(CODES[key], CANCEL)  # in case it was found down ahead of this message, or its release went missing
        self.key_down(CODES[key], key, self.look_up(self._keymap.character_at, key, shift))

    def _end_found_shifts(self) -> None:
        """pyglet tells of no release for a Shift that went down in another window."""
        for key, scan_code in _SHIFTS.values():
            if not self.window._keyboard_state[scan_code]:
                self.key_up(CODES[key])

    def _on_dead_key(self) -> None:
        if self.last_key and self.game.fires_an_action(self.last_key, self.keys.values()):
            self._keymap.drop_accent()

    def _on_sideways_wheel(self, handle: Handler | None, message: int, scroll: int, position: int) -> int:
        if handle:  # a later pyglet may have one, and then tells of it itself
            handle(message, scroll, position)
        else:
            self.on_scroll(0, 0, c_int16(scroll >> 16).value / _NOTCH, 0.0)
        return 0

    def _keep_capture(self, handle: Handler, message: int, buttons: int, position: int) -> int | None:
        """pyglet lets the pointer go at any release, and so would miss another button's outside the window."""
        result = handle(message, buttons, position)
        if buttons & _ANY_BUTTON and self.window._view_hwnd:
            _user32.SetCapture(self.window._view_hwnd)
        return result

    def _read_layout(self) -> None:
        self._keymap.reload()
        self.has_alt_gr = self._keymap.has_alt_gr()
        self.report_layout(self._keymap.labels(), self.has_alt_gr)
