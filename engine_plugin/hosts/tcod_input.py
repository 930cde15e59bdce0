"""Keys, the pointer and the window from tcod's events."""

from operator import attrgetter
from typing import Any

import tcod.event
from tcod._libtcod import ffi, lib

from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.devices.device import POINTER, WINDOW
from engine_plugin.components.devices.observation import CLOSE, SCROLL
from engine_plugin.components.keyboard.key_table import BY_USB_USAGE
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.hosts.sdl.input import ALT_GR, SHIFT, SdlInput, character_of
from engine_plugin.hosts.sdl.state import HostState
from engine_plugin.hosts.sdl.tcod_2 import Tcod2
from engine_plugin.hosts.sdl.tcod_3 import Tcod3
from engine_plugin.hosts.sdl.tcod_version import sdl_version
from .mouse import HostMouse

_BUTTONS = dict(enumerate(MouseButton, start=1))
_BUTTONS_DOWN = [tuple(mask >> bit & 1 for bit in range(5)) for mask in range(32)]
_EVENT_TYPES = {"keys": (0x300, 0x301), "buttons": (0x401, 0x402), "motion": (0x400, 0x400)}  # the first and the last
_FOCUS, _POINTER_FOCUS, _MINIMISED = 0x200, 0x400, 0x40  # among a window's flags
_CLICK_THROUGH = b"SDL_MOUSE_FOCUS_CLICKTHROUGH"
_TYPING_SCANCODES = [usage for usage in BY_USB_USAGE if usage < 57]


class TcodInput(SdlInput):
    """A source for a tcod context or root console. Positions are in pixels, so feed events before converting them."""

    def __init__(self, context: Any) -> None:
        self._calls = calls = Tcod3() if sdl_version() == 3 else Tcod2()
        window = context.sdl_window.p if hasattr(context, "sdl_window") else lib.TCOD_sys_get_sdl_window()
        self._id = lib.SDL_GetWindowID(window)
        self._key_state = ffi.buffer(lib.SDL_GetKeyboardState(ffi.NULL), 512)
        self._x, self._y = ffi.new(calls.coordinate), ffi.new(calls.coordinate)
        self._width, self._height = ffi.new("int*"), ffi.new("int*")
        self._flags, self._was_relative = 0, False
        self._event: Any = None  # the key's or button's that is being handled
        self._symbols: dict[int, int] = {}
        self._has_read_layout = False
        self._driver = ffi.string(lib.SDL_GetCurrentVideoDriver()).decode()
        super().__init__(self.read_state()[3] or (0, 0), self._driver, calls.library)
        self._has_set_hint = not lib.SDL_GetHint(_CLICK_THROUGH) and lib.SDL_SetHint(_CLICK_THROUGH, b"1")
        self.key_states, self.kind_of, self.motion_kind = iter, type, tcod.event.MouseMotion
        self.position_of, self.delta_of = attrgetter("position"), attrgetter("motion")
        events = tcod.event
        self.handlers = {
            events.KeyDown: self._on_key_down,
            events.KeyUp: self._on_key_up,
            events.TextInput: self.on_text,
            events.MouseButtonDown: lambda event: self._on_button(event, True),
            events.MouseButtonUp: lambda event: self._on_button(event, False),
            events.MouseWheel: self._on_wheel,
            events.WindowEvent: self._on_window,
            events.WindowResized: lambda event: self.look_soon(),
            events.Undefined: self._on_undefined,
            events.Quit: lambda event: self.emit(WINDOW, CLOSE),
        }
        self._read_layout()

    def feed(self, events: list[Any]) -> None:
        """Take the host's events. SDL's keymap changes only while it pumps, so one reading serves them all."""
        self._has_read_layout = False
        super().feed(events)
        self._event = None

    def time_of(self, key: Key | None, is_down: bool) -> float | None:
        """Where SDL's own stamp is used, nothing tells a posted event from a real one."""
        is_true = self._driver != "x11" and (key or self._driver != "wayland")  # else it is the pump's time
        if (age := self._calls.age_of(self._event) if is_true else None) is None:
            return super().time_of(key, is_down)
        self.look_soon()
        return self.clock() - age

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
            self._calls.set_relative(window, self.locked)
            self._calls.set_typing(window, self.is_typing)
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
        return not self._calls.is_enabled(_EVENT_TYPES[what][0])

    def take_host_events(self) -> list[Any]:
        lib.SDL_PumpEvents()
        return list(tcod.event.get()) if lib.SDL_HasEvents(0, 0xFFFF) else []

    def x_handles(self) -> tuple[int, int]:
        return self._calls.x_handles(lib.SDL_GetWindowFromID(self._id))

    def lock_pointer(self, locked: bool) -> None:
        window = lib.SDL_GetWindowFromID(self._id)
        if window and locked != self.locked:
            self._was_relative = self._calls.set_relative(window, locked or self._was_relative)
        super().lock_pointer(locked)

    def set_typing(self, typing: bool) -> None:
        super().set_typing(typing)
        self._calls.set_typing(lib.SDL_GetWindowFromID(self._id), typing)

    def read_clipboard(self) -> str:
        address = lib.SDL_GetClipboardText()
        text = ffi.string(address).decode(errors="ignore") if address else ""
        lib.SDL_free(address)
        return text

    def close(self) -> None:
        self.set_typing(False)
        if self._has_set_hint:
            self._has_set_hint = not lib.SDL_SetHint(_CLICK_THROUGH, ffi.NULL)
        self._calls.close()
        super().close()

    def _on_key_down(self, event: Any) -> None:
        """SDL 3 sends text only if asked, and asking would raise Steam's keyboard. So we work the text out."""
        self._event, scancode, modifiers = event, int(event.scancode), int(event.mod)
        key = BY_USB_USAGE.get(scancode)
        if modifiers & ALT_GR:
            self.set_alt_gr(True)
        character: str | None
        if self._calls.library or self.is_on_windows:  # SDL 2 knows only each key's plain symbol
            character = self.character_at(key, int(event.sym), bool(modifiers & SHIFT))
        else:
            character = character_of(self._calls.symbol(scancode, modifiers, bool(self.keys) and self.is_alt_gr_down))
        self.sdl_key_down(scancode, int(event.sym), character, event.repeat)
        if not self._calls.has_text_input(lib.SDL_GetWindowFromID(self._id)):
            self.typed(self.text_of(key, character, modifiers))
        elif not character and self.is_a_bound_dead_key(key):
            self._calls.drop_accent()

    def _on_key_up(self, event: Any) -> None:
        self._event = event
        self.sdl_key_up(int(event.scancode))

    def _on_button(self, event: Any, is_down: bool) -> None:
        self._event = event
        self.sdl_button(_BUTTONS.get(event.button), is_down, *event.position)

    def _on_wheel(self, event: Any) -> None:
        self.emit(POINTER, SCROLL, None, (event.x * self._calls.rightwards + 0.0, float(event.y)))

    def _on_undefined(self, event: Any) -> None:
        """tcod has no class for a change of keymap, or for an input method's unfinished text."""
        for text in self._calls.compositions_up_to(event):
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
        self.look_soon()

    def _read_layout(self) -> None:
        symbols = {usage: self._calls.symbol(usage) for usage in _TYPING_SCANCODES}
        if symbols != self._symbols:
            self._symbols = symbols
            self.change_layout(symbols)
