"""Keys, the pointer and the window from tcod's events."""

from operator import attrgetter
from typing import Any

import tcod.event
from tcod.cffi import ffi, lib
from tcod.sdl.video import WindowFlags

from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.devices.device import POINTER, WINDOW
from engine_plugin.components.devices.observation import CLOSE, SCROLL
from engine_plugin.components.keyboard.key_table import BY_USB_USAGE, NUMPAD_CHARACTERS
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.sdl.input import SdlInput, character_of
from engine_plugin.hosts.sdl.library import descriptor_of
from engine_plugin.hosts.sdl.state import HostState
from engine_plugin.hosts.sdl.tcod_text import TcodText
from .host_input import toggle_caps
from .mouse import HostMouse

_BUTTONS = dict(enumerate(MouseButton, start=1))
_BUTTONS_DOWN = [tuple(mask >> bit & 1 for bit in range(5)) for mask in range(32)]
_EVENT_TYPES = {"keys": (0x300, 0x301), "buttons": (0x401, 0x402), "motion": (0x400, 0x400)}  # the first and the last
_CAPS_LOCK, _NUM_LOCK, _ALT_GR = 0x2000, 0x1000, 0x4000  # among SDL's modifier bits
_FOCUS, _POINTER_FOCUS, _MINIMISED = map(int, (WindowFlags.INPUT_FOCUS, WindowFlags.MOUSE_FOCUS, WindowFlags.MINIMIZED))
_CLICK_THROUGH = b"SDL_MOUSE_FOCUS_CLICKTHROUGH"
_TYPING_SCANCODES = [usage for usage in BY_USB_USAGE if usage < 57]


class TcodInput(SdlInput):
    """A source for a tcod context or root console. Positions are in pixels, so feed events before converting them."""

    def __init__(self, context: Any) -> None:
        window = context.sdl_window.p if hasattr(context, "sdl_window") else lib.TCOD_sys_get_sdl_window()
        self._id = lib.SDL_GetWindowID(window)
        self._key_state = ffi.buffer(lib.SDL_GetKeyboardState(ffi.NULL), 512)
        self._x, self._y = ffi.new("float*"), ffi.new("float*")
        self._width, self._height = ffi.new("int*"), ffi.new("int*")
        self._flags, self._was_relative = 0, False
        self._text = TcodText()
        self._symbols: dict[int, int] = {}
        self._has_read_layout = False
        super().__init__(self.read_state()[3] or (0, 0), ffi.string(lib.SDL_GetCurrentVideoDriver()).decode())
        self._has_set_hint = not lib.SDL_GetHint(_CLICK_THROUGH) and lib.SDL_SetHint(_CLICK_THROUGH, b"1")
        self.key_states, self.kind_of, self.motion_kind = iter, type, tcod.event.MouseMotion
        self.position_of, self.delta_of = attrgetter("position"), attrgetter("motion")
        events = tcod.event
        self.handlers = {
            events.KeyDown: self._on_key_down,
            events.KeyUp: lambda event: self.sdl_key_up(int(event.scancode)),
            events.TextInput: lambda event: None if self.is_shortcut else self.typed(event.text),
            events.MouseButtonDown: lambda event: self.sdl_button(_BUTTONS.get(event.button), True, *event.position),
            events.MouseButtonUp: lambda event: self.sdl_button(_BUTTONS.get(event.button), False, *event.position),
            events.MouseWheel: lambda event: self.emit(POINTER, SCROLL, None, (float(event.x), float(event.y))),
            events.WindowEvent: self._on_window,
            events.Undefined: self._on_undefined,
            events.Quit: lambda event: self.emit(WINDOW, CLOSE),
        }
        self._read_layout()

    def feed(self, events: list[Any]) -> None:
        """Take the host's events. SDL's keymap changes only while it pumps, so one reading serves them all."""
        self._has_read_layout = False
        super().feed(events)

    def is_ours(self, event: Any) -> bool:
        return getattr(event, "window_id", 0) in (0, self._id) or not lib.SDL_GetWindowFromID(self._id)

    def open_mouse(self) -> HostMouse:
        from engine_plugin.hosts.sdl.tcod_mouse import TcodMouse

        return TcodMouse(lambda: self._id, self.expect_pointer)

    def read_state(self) -> HostState:
        """The host's present state. When the game has closed our window, its next one takes that one's place."""
        window = lib.SDL_GetWindowFromID(self._id)
        if not window:
            if not (window := lib.SDL_GetKeyboardFocus()):
                return b"", (), None, None, False
            self._id = lib.SDL_GetWindowID(window)
            lib.SDL_SetWindowRelativeMouseMode(window, self.locked)
            self._text.set_typing(window, self.is_typing)
        self._flags, buttons = lib.SDL_GetWindowFlags(window), lib.SDL_GetMouseState(self._x, self._y)
        lib.SDL_GetWindowSize(window, self._width, self._height)
        position, size = (self._x[0], self._y[0]), (self._width[0], self._height[0])
        return self._key_state[:], _BUTTONS_DOWN[buttons & 31], position, size, bool(self._flags & _FOCUS)

    def has_pointer(self) -> bool:
        return bool(self._flags & _POINTER_FOCUS)

    def is_minimised(self) -> bool:
        return bool(self._flags & _MINIMISED)

    def has_waiting(self, what: str) -> bool:
        return bool(lib.SDL_HasEvents(*_EVENT_TYPES[what]))

    def is_blocked(self, what: str) -> bool:
        return not lib.SDL_EventEnabled(_EVENT_TYPES[what][0])

    def take_host_events(self) -> list[Any]:
        lib.SDL_PumpEvents()
        return list(tcod.event.get()) if lib.SDL_HasEvents(0, 0xFFFF) else []

    def connection(self) -> int | None:
        window = lib.SDL_GetWindowFromID(self._id)
        properties = lib.SDL_GetWindowProperties(window) if window else 0
        display = properties and lib.SDL_GetPointerProperty(properties, b"SDL.window.x11.display", ffi.NULL)
        return descriptor_of(int(ffi.cast("uintptr_t", display))) if display else None

    def lock_pointer(self, locked: bool) -> None:
        window = lib.SDL_GetWindowFromID(self._id)
        if window and locked != self.locked:
            self._was_relative = lib.SDL_GetWindowRelativeMouseMode(window) if locked else self._was_relative
            lib.SDL_SetWindowRelativeMouseMode(window, locked or self._was_relative)
        super().lock_pointer(locked)

    def set_typing(self, typing: bool) -> None:
        super().set_typing(typing)
        self._text.set_typing(lib.SDL_GetWindowFromID(self._id), typing)

    def read_clipboard(self) -> str:
        return self._text.read_clipboard()

    def close(self) -> None:
        self.set_typing(False)
        if self._has_set_hint:
            self._has_set_hint = not lib.SDL_ResetHint(_CLICK_THROUGH)
        super().close()

    def _on_key_down(self, event: Any) -> None:
        """SDL sends text only if asked, and asking would raise Steam's keyboard. So we work the text out."""
        scancode, modifiers = int(event.scancode), int(event.mod)
        if modifiers & _ALT_GR:
            self.set_alt_gr(True)
        character = character_of(lib.SDL_GetKeyFromScancode(scancode, modifiers & ~_CAPS_LOCK, False))
        self.sdl_key_down(scancode, int(event.sym), character, event.repeat)
        window = lib.SDL_GetWindowFromID(self._id)
        if not (self.is_shortcut or (window and lib.SDL_TextInputActive(window))):
            numpad = NUMPAD_CHARACTERS.get(BY_USB_USAGE.get(scancode, Key.A))
            if numpad is None:
                self.typed(toggle_caps(character, modifiers & _CAPS_LOCK))
            elif modifiers & _NUM_LOCK or numpad in "/*-+=":
                self.typed(numpad)

    def _on_undefined(self, event: Any) -> None:
        """tcod has no class for a change of keymap, or for an input method's unfinished text."""
        for text in self._text.compositions_up_to(event):
            self.compose(text)
        if not self._has_read_layout:
            self._has_read_layout = True
            self._read_layout()

    def _on_window(self, event: Any) -> None:
        name = event.type.lower().removeprefix("window")
        if name in ("focusgained", "focuslost"):
            self.sdl_focus(name == "focusgained")
        elif name in ("enter", "leave"):
            self.crossed(name == "enter")
        elif name in ("minimized", "restored", "maximized"):
            self.minimise(name == "minimized")
        elif name == "close":
            self.emit(WINDOW, CLOSE)

    def _read_layout(self) -> None:
        symbols = {usage: lib.SDL_GetKeyFromScancode(usage, 0, False) for usage in _TYPING_SCANCODES}
        if symbols != self._symbols:
            self._symbols = symbols
            self.change_layout(symbols)
