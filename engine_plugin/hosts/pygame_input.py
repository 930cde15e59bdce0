"""Keys, the pointer and the window from pygame's events."""

from operator import attrgetter
from typing import Any

import pygame

from engine_plugin.components.devices.controls import Fact, MouseButton
from engine_plugin.components.devices.device import POINTER, WINDOW
from engine_plugin.components.devices.observation import CLOSE, SCROLL, STATE, UiObservation
from engine_plugin.components.keyboard.key_table import BY_USB_USAGE, US_CHARACTERS
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.sdl.input import CAPS_LOCK, SHIFT, SdlInput, character_of
from engine_plugin.hosts.sdl.library import Sdl2Connection, library_of
from engine_plugin.hosts.sdl.pygame_window import PygameLock, deliver_focus_clicks, display_scale
from engine_plugin.hosts.sdl.state import HostState
from engine_plugin.hosts.sdl.text_2 import Sdl2Text
from .host_input import toggle_caps
from .mouse import HostMouse

# 4 and 5 are the wheel, which pygame also reports as MOUSEWHEEL.
_BUTTONS = dict(zip((1, 2, 3, 6, 7), MouseButton, strict=True))
_LETTERS = (*range(33, 0x600), *range(0xE00, 0xE80))  # Latin, Greek, Cyrillic, Hebrew and Thai
_EVENT_TYPES = {
    "keys": (pygame.KEYDOWN, pygame.KEYUP),
    "buttons": (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP),
    "motion": (pygame.MOUSEMOTION,),
}
_FIRST_TYPES = tuple(types[0] for types in _EVENT_TYPES.values())
_NO_WINDOW: HostState = ((), (), None, None, False)


class PygameInput(SdlInput):
    """A source for pygame's display surface or a `pygame.Window`."""

    first_own_kind = pygame.USEREVENT

    def __init__(self, window: Any) -> None:
        self._window = None if isinstance(window, pygame.Surface) else window
        sdl = library_of(pygame.base, pygame.get_sdl_version()[0])
        self._lock, self._text, self._connection = PygameLock(self._window), Sdl2Text(sdl), Sdl2Connection(sdl)
        super().__init__(self.read_state()[3] or (0, 0), pygame.display.get_driver(), sdl)
        self._undo_hint = deliver_focus_clicks()
        self._repeat_is_on, self._scale = False, 1.0
        self.key_states = tuple.__iter__  # it is a tuple by scancode, which a game can index by symbol only
        self.kind_of, self.motion_kind = attrgetter("type"), pygame.MOUSEMOTION
        self.position_of, self.delta_of = attrgetter("pos"), attrgetter("rel")
        self.handlers = {
            pygame.KEYDOWN: self._on_key_down,
            pygame.KEYUP: lambda event: self.sdl_key_up(_scancode(event)),
            pygame.TEXTINPUT: self.on_text,
            pygame.TEXTEDITING: self._on_composing,
            pygame.KEYMAPCHANGED: lambda event: self._read_layout(),
            pygame.MOUSEBUTTONDOWN: lambda event: self.sdl_button(_BUTTONS.get(event.button), True, *event.pos),
            pygame.MOUSEBUTTONUP: lambda event: self.sdl_button(_BUTTONS.get(event.button), False, *event.pos),
            pygame.MOUSEWHEEL: self._on_wheel,
            pygame.WINDOWENTER: lambda event: self.crossed(True),
            pygame.WINDOWLEAVE: lambda event: self.crossed(False),
            pygame.WINDOWFOCUSGAINED: lambda event: self.sdl_focus(True),
            pygame.WINDOWFOCUSLOST: lambda event: self.sdl_focus(False),
            pygame.WINDOWMINIMIZED: lambda event: self.minimise(True),
            pygame.WINDOWRESTORED: lambda event: self.minimise(False),
            pygame.WINDOWMAXIMIZED: lambda event: self.minimise(False),
            pygame.WINDOWSIZECHANGED: lambda event: self._on_resize(),
            pygame.WINDOWCLOSE: lambda event: self.emit(WINDOW, CLOSE),
            pygame.QUIT: lambda event: self.emit(WINDOW, CLOSE),
        }
        self._read_layout()
        self._read_scale()

    def is_ours(self, event: Any) -> bool:
        """The display surface's events name no window, unless the game has wrapped it in one."""
        window = getattr(event, "window", None)
        if window is None or window is self._window:
            return True
        return not self._window and getattr(window, "title", None) in pygame.display.get_caption()[:1]

    def open_mouse(self) -> HostMouse:
        from engine_plugin.hosts.sdl.pygame_mouse import PygameMouse

        return PygameMouse(self._window, self.expect_pointer)

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        self._read_scale()

    def read_state(self) -> HostState:
        try:
            window, surface = self._window, pygame.display.get_surface()
            size = window.size if window else surface.get_size() if surface else None
            focused = window.focused if window else pygame.key.get_focused()
            return pygame.key.get_pressed(), pygame.mouse.get_pressed(5), pygame.mouse.get_pos(), size, bool(focused)
        except pygame.error:  # the game has quit the display, and may open it again
            return _NO_WINDOW

    def has_pointer(self) -> bool:
        return self.inside if self._window else bool(pygame.mouse.get_focused())

    def is_minimised(self) -> bool:
        display = pygame.display
        return self.minimised if self._window else bool(display.get_surface()) and not display.get_active()

    def has_waiting(self, what: str) -> bool:
        return pygame.display.get_init() and bool(pygame.event.peek(_EVENT_TYPES[what], pump=False))

    def is_blocked(self, what: str) -> bool:
        return pygame.display.get_init() and pygame.event.get_blocked(_EVENT_TYPES[what][0])

    def blocks_any(self) -> bool:
        return not pygame.display.get_init() or pygame.event.get_blocked(_FIRST_TYPES)

    def take_host_events(self) -> list[Any]:
        return pygame.event.get() if pygame.display.get_init() else []

    def x_handles(self) -> tuple[int, int]:
        is_on_x11 = pygame.display.get_init() and pygame.display.get_driver() == "x11"
        return self._connection.handles() if is_on_x11 and pygame.get_sdl_version()[0] == 2 else (0, 0)

    def keep_lock(self) -> None:
        """Lock a new window, and take the motion that the lock counts."""
        counts, self.lock_counts_motion = self._lock.keep(), self._lock.counts_motion
        if counts and any(counts):
            x, y = self.position or (0, 0)
            self.moved(x, y, counts)

    def lock_pointer(self, locked: bool) -> None:
        super().lock_pointer(locked)
        self._lock.set(locked)
        self.lock_counts_motion = False

    def set_typing(self, typing: bool) -> None:
        super().set_typing(typing)
        self._text.set_typing(typing)

    def read_clipboard(self) -> str:
        return self._text.read_clipboard()

    def close(self) -> None:
        self._text.close()
        self._lock.set(False)
        self._undo_hint()
        super().close()

    def _on_key_down(self, event: Any) -> None:
        """With text input off, the event's text is that of the key alone, whatever is down with it."""
        scancode = _scancode(event)
        modifiers, has_text_input = getattr(event, "mod", 0), self._text.is_on()
        key, text = BY_USB_USAGE.get(scancode), getattr(event, "unicode", "") if has_text_input else ""
        if Key.RIGHT_ALT in self.keys.values():
            self._look_for_alt_gr(text, character_of(event.key))
        is_shortcut = bool(self.keys) and self.is_shortcut
        if is_shortcut or not has_text_input or (self.is_on_windows and key in US_CHARACTERS):
            character = self.character_at(key, event.key, bool(modifiers & SHIFT))
        else:
            character = toggle_caps(text, modifiers & CAPS_LOCK) if text.isprintable() else None
        delay = pygame.key.get_repeat()[0] / 1000
        is_repeat = bool(delay or self._repeat_is_on) and self._is_repeat(scancode, event.key, delay)
        self.sdl_key_down(scancode, event.key, character, is_repeat)
        if self.game.has_ui and self.queue:
            self._text.allow_input_method(type(self.queue[-1]) is UiObservation)
        if has_text_input and not self.is_typing:
            self._text.has_stopped = False  # the game has taken it over again
        if not has_text_input:
            self._type_without_text_input(self.text_of(key, character, modifiers))
        elif pygame.event.get_blocked(pygame.TEXTINPUT):
            self.typed("" if is_shortcut else text)
        elif not character and self.is_a_bound_dead_key(key):
            self._text.start_afresh()

    def _type_without_text_input(self, text: str) -> None:
        """If it is the plugin that has ended the game's text events, it posts one, and will then hear that."""
        if text and self._text.has_stopped:
            pygame.event.post(pygame.event.Event(pygame.TEXTINPUT, text=text, window=self._window))
        else:
            self.typed(text)

    def _on_composing(self, event: Any) -> None:
        self.compose(event.text)
        if event.text and not self.is_typing and self.take_swallowed_keys():
            self._text.end_input_method()

    def _look_for_alt_gr(self, text: str, plain: str) -> None:
        """Where the system cannot be asked, the right Alt key shows itself to be AltGr by changing a character."""
        usual = next((pair for pair in US_CHARACTERS.values() if pair[0] == plain), plain)
        is_changed = bool(text and plain) and text.isprintable() and text.lower() not in usual
        if is_changed and not (self.system.knows_keys or self.is_on_a_mac):
            self.set_alt_gr(True)

    def _is_repeat(self, scancode: int, symbol: int, delay: float) -> bool:
        """`key.set_repeat` makes events that look like presses, also for a key whose press some menu has taken."""
        if scancode in self.keys:  # and some may still come after it is turned off
            self._repeat_is_on = True
            return True
        self._repeat_is_on = bool(delay)
        if not delay:
            return False
        if self.clock() - self.stamper.looked_at < delay or not pygame.key.get_pressed()[symbol]:
            return False
        return not (hasattr(pygame.key, "get_just_pressed") and pygame.key.get_just_pressed()[symbol])

    def _on_wheel(self, event: Any) -> None:
        x, y = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        self.emit(POINTER, SCROLL, None, (float(x), float(y)))

    def _on_resize(self) -> None:
        self._read_scale()
        self.look_soon()

    def _read_scale(self) -> None:
        if (scale := 1.0 if self._window else display_scale()) != self._scale:
            self._scale = scale
            self.emit(POINTER, STATE, Fact.SCALE, scale)

    def _read_layout(self) -> None:
        scancodes = _scancodes()
        self.change_layout({scancodes[symbol]: symbol for symbol in _LETTERS})


def _scancodes() -> Any:
    """A table from symbol to scancode. pygame has no call for that, but its key state is indexed through one."""
    return pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def _scancode(event: Any) -> int:
    scancode: int = getattr(event, "scancode", 0) or _scancodes()[event.key]  # an event that a game posts may have none
    return scancode
