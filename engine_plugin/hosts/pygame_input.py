"""Keys, the pointer and the window from pygame's events."""

from operator import attrgetter
from typing import Any

import pygame

from engine_plugin.components.names.controls import Fact, MouseButton
from engine_plugin.components.records.device import POINTER, WINDOW
from engine_plugin.components.records.observation import CLOSE, SCROLL
from engine_plugin.hosts.sdl.input import SdlInput

# 4 and 5 are the wheel, which pygame also reports as MOUSEWHEEL.
_BUTTONS = dict(zip((1, 2, 3, 6, 7), MouseButton, strict=True))
_LETTERS = (*range(33, 0x600), *range(0xE00, 0xE80))  # Latin, Greek, Cyrillic, Hebrew and Thai


class PygameInput(SdlInput):
    """A source for pygame's display surface or a `pygame.Window`."""

    def __init__(self, window: Any) -> None:
        super().__init__()
        self._window = None if isinstance(window, pygame.Surface) else window
        self.kind_of, self.motion_kind = attrgetter("type"), pygame.MOUSEMOTION
        self.position_of, self.delta_of = attrgetter("pos"), attrgetter("rel")
        self.handlers = {
            pygame.KEYDOWN: lambda event: self.sdl_key_down(_scancode(event), event.key),
            pygame.KEYUP: lambda event: self.key_up(_scancode(event)),
            pygame.TEXTINPUT: lambda event: self.typed(event.text),
            pygame.KEYMAPCHANGED: lambda event: self._read_layout(),
            pygame.MOUSEBUTTONDOWN: lambda event: self.button(_BUTTONS.get(event.button), True, *event.pos),
            pygame.MOUSEBUTTONUP: lambda event: self.button(_BUTTONS.get(event.button), False, *event.pos),
            pygame.MOUSEWHEEL: self._on_wheel,
            pygame.WINDOWENTER: lambda event: self.crossed(True),
            pygame.WINDOWLEAVE: lambda event: self.crossed(False),
            pygame.WINDOWFOCUSGAINED: lambda event: self.sdl_focus(True),
            pygame.WINDOWFOCUSLOST: lambda event: self.sdl_focus(False),
            pygame.WINDOWMINIMIZED: lambda event: self.tell(Fact.MINIMISED, True),
            pygame.WINDOWRESTORED: lambda event: self.tell(Fact.MINIMISED, False),
            pygame.WINDOWMAXIMIZED: lambda event: self.tell(Fact.MINIMISED, False),
            pygame.WINDOWSIZECHANGED: lambda event: self.tell(Fact.SIZE, self._size()),
            pygame.WINDOWCLOSE: lambda event: self.emit(WINDOW, CLOSE),
            pygame.QUIT: lambda event: self.emit(WINDOW, CLOSE),
        }
        self.open_window(self._size(), y_down=True)
        self._read_layout()
        if pygame.mouse.get_focused():
            self.crossed(True)
            self.moved(*pygame.mouse.get_pos())

    def is_ours(self, event: Any) -> bool:
        """The display surface's events name no window, unless the game has wrapped it in one."""
        window = getattr(event, "window", None)
        if window is None or window is self._window:
            return True
        return not self._window and bool(window.title == pygame.display.get_caption()[0])

    def lock_pointer(self, locked: bool) -> None:
        """Hide and grab the pointer, which is pygame's way into SDL's relative mode."""
        super().lock_pointer(locked)
        if not pygame.display.get_init():
            return
        if self._window:
            pygame.mouse.set_relative_mode(locked)
        else:
            pygame.mouse.set_visible(not locked)
            pygame.event.set_grab(locked)

    def _size(self) -> tuple[int, int]:
        surface = pygame.display.get_surface()
        width, height = self._window.size if self._window else surface.get_size() if surface else (0, 0)
        return width, height

    def _on_wheel(self, event: Any) -> None:
        self.emit(POINTER, SCROLL, None, (getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)))

    def _read_layout(self) -> None:
        scancodes = _scancodes()
        self.report_layout({scancodes[symbol]: symbol for symbol in _LETTERS})


def _scancodes() -> Any:
    """A table from symbol to scancode. pygame has no call for that, but its key state is indexed through one."""
    return pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def _scancode(event: Any) -> int:
    scancode: int = getattr(event, "scancode", 0) or _scancodes()[event.key]  # an event that a game posts may have none
    return scancode
