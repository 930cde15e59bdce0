"""A pyglet window on macOS. While pyglet dispatches an event, we look at the AppKit event behind it."""

from ctypes import CDLL, c_bool, c_int32, c_uint8, c_uint16
from typing import Any

from pyglet.libs.darwin import cocoapy

from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.devices.device import POINTER
from engine_plugin.components.devices.observation import SCROLL, Kind
from engine_plugin.components.keyboard.key_table import US_CHARACTERS, key_label
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.pyglet_input import PygletInput

# By key code, from 0. A dash is a code that no key has.
_PLACES = """
a s d f h g z x c v iso_backslash b q w e r y t digit_1 digit_2 digit_3 digit_4 digit_6 digit_5 equal digit_9 digit_7
minus digit_8 digit_0 right_bracket o u left_bracket i p enter l j apostrophe k semicolon backslash comma slash n m
period tab space grave backspace - escape right_super left_super left_shift caps_lock left_alt left_ctrl right_shift
right_alt right_ctrl - f17 numpad_period - numpad_multiply - numpad_plus - num_lock volume_up volume_down mute
numpad_divide numpad_enter - numpad_minus f18 f19 numpad_equal numpad_0 numpad_1 numpad_2 numpad_3 numpad_4 numpad_5
numpad_6 numpad_7 f20 numpad_8 numpad_9 yen ro numpad_comma f5 f6 f7 f3 f8 f9 non_convert f11 kana f13 f16 f14 - f10
menu f12 - f15 insert home page_up delete f4 end f2 page_down f1 left right down up
"""
_KEYS = {code: Key[name.upper()] for code, name in enumerate(_PLACES.split()) if name != "-"}
_ON_AN_ISO_BOARD = {10: Key.GRAVE, 50: Key.ISO_BACKSLASH}
_ISO = int.from_bytes(b"ISO ")
_KEY_DOWN, _KEY_EVENTS = 10, (10, 11, 12)  # AppKit's kinds of event
_POINTER_MOVES, _WHEEL, _OTHER_BUTTONS = (5, 6, 7, 27), 22, (25, 26)
_BUTTON_EVENTS = (1, 2, 3, 4, *_OTHER_BUTTONS)
_BUTTONS = {2: MouseButton.MIDDLE, 3: MouseButton.BACK, 4: MouseButton.FORWARD}
_SHIFT_OR_CAPS_LOCK, _CMD = 0x30000, 0x100000
_WHOLE_SESSION = 0


class CocoaInput(PygletInput):
    """A source for a pyglet window on macOS. Making one raises if this pyglet lacks a part that we need."""

    is_on_a_mac = True

    def __init__(self, window: Any) -> None:
        self._application = cocoapy.ObjCClass("NSApplication").sharedApplication()
        self._is_down = cocoapy.quartz.CGEventSourceKeyState
        self._is_down.restype, self._is_down.argtypes = c_bool, (c_int32, c_uint16)
        self._places = _KEYS | _ON_AN_ISO_BOARD if _has_an_iso_board() else _KEYS
        self._key_codes = {key: code for code, key in self._places.items()}
        self._labels: dict[Key, str] = {}
        self._pressed_at: float | None = None
        super().__init__(window)

    def poll(self) -> bool:
        if self.is_cmd_down:
            self.let_go_under_cmd()
        return super().poll()

    def time_of(self, key: Key | None, is_down: bool) -> float | None:
        """AppKit stamps on the monotonic clock. A release under Cmd has no event of its own."""
        event = self._event(_KEY_EVENTS if key else _BUTTON_EVENTS)
        is_its_own = event and (key is None or self._places.get(event.keyCode()) is key)
        is_stale = is_its_own and key and not is_down and event.type() == _KEY_DOWN
        return min(float(event.timestamp()), self.clock()) if is_its_own and not is_stale else None

    def focus(self, focused: bool) -> None:
        """Take a change of focus, and the keys that are down as it comes."""
        super().focus(focused)
        if focused:
            self.find_down(filter(self.is_still_down, self._key_codes.keys() - {Key.CAPS_LOCK}))

    def is_still_down(self, key: Key) -> bool:
        return key in self._key_codes and bool(self._is_down(_WHOLE_SESSION, self._key_codes[key]))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Take a press by its key code, unless its text has brought it already."""
        if (event := self._event(_KEY_EVENTS)) is None:
            super().on_key_press(symbol, modifiers)
        elif event.timestamp() != self._pressed_at:
            self._press(event, None)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if (event := self._event(_KEY_EVENTS)) is None:
            super().on_key_release(symbol, modifiers)
        elif self._places.get(event.keyCode()) is Key.CAPS_LOCK:
            self._press(event, None)
        elif key := self._places.get(event.keyCode()):
            self.release(key)

    def on_text(self, text: str) -> None:
        """Take text, which comes before its key."""
        if (event := self._event((_KEY_DOWN,))) and not event.isARepeat() and event.timestamp() != self._pressed_at:
            self._pressed_at = event.timestamp()
            self._press(event, text)
        self.typed(text)

    def on_motion(self, x: float, y: float, dx: float, dy: float, *buttons: int) -> None:
        """On a Retina screen pyglet scales the deltas of a motion, and not those of a drag."""
        event = self._event(_POINTER_MOVES)
        super().on_motion(x, y, *((event.deltaX(), -event.deltaY()) if event else (dx, dy)))

    def on_scroll(self, x: float, y: float, right: float, up: float) -> None:
        """pyglet turns both directions round."""
        event = self._event((_WHEEL,))
        self.emit(POINTER, SCROLL, None, (-event.deltaX(), event.deltaY()) if event else (right, up))

    def on_button(self, x: float, y: float, button: str | None, kind: Kind) -> None:
        """pyglet takes every further button for the middle one."""
        event = self._event(_OTHER_BUTTONS)
        super().on_button(x, y, _BUTTONS.get(event.buttonNumber()) if event else button, kind)

    def _event(self, kinds: tuple[int, ...]) -> Any:
        event = self._application.currentEvent()
        return event if event and event.type() in kinds else None

    def _press(self, event: Any, text: str | None) -> None:
        if (key := self._places.get(event.keyCode())) is None:
            return
        plain = cocoapy.cfstring_to_string(event.charactersIgnoringModifiers()) if key in US_CHARACTERS else ""
        if len(plain) == 1 and plain.strip() and not event.modifierFlags() & _SHIFT_OR_CAPS_LOCK:
            self._learn_label(key, key_label(plain))
        self.is_cmd_down = bool(event.modifierFlags() & _CMD)
        has_option = not {Key.LEFT_ALT, Key.RIGHT_ALT}.isdisjoint(self.keys.values())
        self.press(key, text if text and len(text) == 1 and has_option else plain)
        if key is Key.CAPS_LOCK:  # it is down for as long as its light is on
            self.release(key)

    def _learn_label(self, key: Key, label: str) -> None:
        if self._labels.get(key) != label:
            self._labels = self._labels | {key: label}
            self.report_layout(self._labels, has_alt_gr=False)


def _has_an_iso_board() -> bool:
    try:
        carbon = CDLL("/System/Library/Frameworks/Carbon.framework/Carbon")
        carbon.LMGetKbdType.restype = c_uint8
        return bool(carbon.KBGetLayoutType(carbon.LMGetKbdType()) == _ISO)
    except (OSError, AttributeError):
        return False
