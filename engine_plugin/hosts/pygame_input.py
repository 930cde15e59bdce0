"""Keys, the pointer and the window from pygame's events."""

from operator import attrgetter
from typing import Any

import pygame

from engine_plugin.components.devices.controls import Fact, MouseButton
from engine_plugin.components.devices.device import POINTER, WINDOW
from engine_plugin.components.devices.observation import CLOSE, SCROLL, STATE
from engine_plugin.components.keyboard.key_table import BY_USB_USAGE, US_CHARACTERS
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.sdl.input import SdlInput, character_of
from engine_plugin.hosts.sdl.library import Sdl2Connection
from engine_plugin.hosts.sdl.pygame_window import PygameLock, PygameText, deliver_focus_clicks, display_scale
from engine_plugin.hosts.sdl.state import HostState
from .host_input import COMMAND_KEYS, toggle_caps
from .mouse import HostMouse

# 4 and 5 are the wheel, which pygame also reports as MOUSEWHEEL.
_BUTTONS = dict(zip((1, 2, 3, 6, 7), MouseButton, strict=True))
_LETTERS = (*range(33, 0x600), *range(0xE00, 0xE80))  # Latin, Greek, Cyrillic, Hebrew and Thai
_EVENT_TYPES = {
    "keys": (pygame.KEYDOWN, pygame.KEYUP),
    "buttons": (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP),
    "motion": (pygame.MOUSEMOTION,),
}
_NO_WINDOW: HostState = ((), (), None, None, False)


class PygameInput(SdlInput):
    """A source for pygame's display surface or a `pygame.Window`."""

    first_own_kind = pygame.USEREVENT

    def __init__(self, window: Any) -> None:
        self._window = None if isinstance(window, pygame.Surface) else window
        super().__init__(self.read_state()[3] or (0, 0), pygame.display.get_driver())
        self._lock, self._text = PygameLock(self._window), PygameText()
        self._connection = Sdl2Connection(pygame.base.__file__)
        self._undo_hint = deliver_focus_clicks()
        self._plain_character, self._repeat_is_on, self._scale = "", False, 1.0
        self.key_states = tuple.__iter__  # it is a tuple by scancode, which a game can index by symbol only
        self.kind_of, self.motion_kind = attrgetter("type"), pygame.MOUSEMOTION
        self.position_of, self.delta_of = attrgetter("pos"), attrgetter("rel")
        self.handlers = {
            pygame.KEYDOWN: self._on_key_down,
            pygame.KEYUP: lambda event: self.sdl_key_up(_scancode(event)),
            pygame.TEXTINPUT: lambda event: self._on_text(event.text),
            pygame.TEXTEDITING: lambda event: self.compose(event.text),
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
            pygame.WINDOWSIZECHANGED: lambda event: self._read_scale(),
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

    def take_host_events(self) -> list[Any]:
        return pygame.event.get() if pygame.display.get_init() else []

    def connection(self) -> int | None:
        is_on_x11 = pygame.display.get_init() and pygame.display.get_driver() == "x11"
        return self._connection.descriptor() if is_on_x11 and pygame.get_sdl_version()[0] == 2 else None

    def keep_lock(self) -> None:
        """Lock a new window, and take the motion that the lock counts."""
        if (counts := self._lock.keep()) and any(counts):
            x, y = self.position or (0, 0)
            super().moved(x, y, counts)

    def moved(self, x: float, y: float, delta: tuple[float, float] | None = None) -> None:
        """Take motion, unless the lock counts it."""
        if not self._lock.counts_motion:
            super().moved(x, y, delta)

    def lock_pointer(self, locked: bool) -> None:
        super().lock_pointer(locked)
        self._lock.set(locked)

    def set_typing(self, typing: bool) -> None:
        super().set_typing(typing)
        self._text.set_typing(typing)

    def read_clipboard(self) -> str:
        return self._text.read_clipboard()

    def close(self) -> None:
        self._text.set_typing(False)
        self._lock.set(False)
        self._undo_hint()
        super().close()

    def _on_key_down(self, event: Any) -> None:
        scancode, text = _scancode(event), getattr(event, "unicode", "")
        key, modifiers = BY_USB_USAGE.get(scancode), getattr(event, "mod", 0)
        self._plain_character = character_of(event.key)
        if Key.RIGHT_ALT in self.keys.values():
            self._look_for_alt_gr(text)
        is_shortcut = bool(self.keys) and self.is_shortcut
        if is_shortcut or not (text and text.isprintable()):
            character = self._character_of_shortcut(key, modifiers) if is_shortcut else None
        else:
            character = toggle_caps(text, modifiers & pygame.KMOD_CAPS)
        self.sdl_key_down(scancode, event.key, character, self._is_repeat(scancode, event.key))
        if pygame.event.get_blocked(pygame.TEXTINPUT):
            self._on_text(text)
        elif (
            not text and key in US_CHARACTERS and not is_shortcut and self.game.fires_an_action(key, self.keys.values())
        ):
            self._text.start_afresh()  # it is a dead key, and this drops its accent

    def _look_for_alt_gr(self, text: str) -> None:
        """Where the system cannot be asked, the right Alt key shows itself to be AltGr by changing a character."""
        if not (self.has_alt_gr or self.system.knows_keys) and text.isprintable() and self._is_changed(text):
            self.set_alt_gr(True)

    def _is_changed(self, text: str) -> bool:
        plain = self._plain_character
        usual = next((pair for pair in US_CHARACTERS.values() if pair[0] == plain), plain)
        return bool(text and plain) and text.lower() not in usual

    def _character_of_shortcut(self, key: Key | None, modifiers: int) -> str | None:
        """A shortcut types nothing, so its event does not say which character it stands for."""
        plain, shift = self._plain_character, bool(modifiers & pygame.KMOD_SHIFT)
        if self.system.knows_keys:
            return self.system.character(key, shift, self.has_alt_gr and Key.RIGHT_ALT in self.keys.values())
        usual = US_CHARACTERS.get(key or Key.ESCAPE, "")
        return plain if not shift else usual[1] if usual[:1] == plain != "" else plain.upper()

    def _is_repeat(self, scancode: int, symbol: int) -> bool:
        """`key.set_repeat` makes events that look like presses, also for a key whose press some menu has taken."""
        delay = pygame.key.get_repeat()[0] / 1000
        was_on, self._repeat_is_on = self._repeat_is_on, bool(delay)  # one more comes after it is turned off
        if not delay or scancode in self.keys:
            return scancode in self.keys and (was_on or bool(delay))
        if self.clock() - self.polled_at < delay or not pygame.key.get_pressed()[symbol]:
            return False
        return not (hasattr(pygame.key, "get_just_pressed") and pygame.key.get_just_pressed()[symbol])

    def _on_text(self, text: str) -> None:
        """SDL 2 types for some shortcuts. On a Mac, Alt is a way to type other characters."""
        if not self.is_shortcut or (COMMAND_KEYS.isdisjoint(self.keys.values()) and self._is_option(text)):
            self.typed(text)

    def _is_option(self, text: str) -> bool:
        return not self.system.knows_keys and self._is_changed(text)

    def _on_wheel(self, event: Any) -> None:
        x, y = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        self.emit(POINTER, SCROLL, None, (float(x), float(y)))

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
