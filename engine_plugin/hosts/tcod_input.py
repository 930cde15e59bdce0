"""Keys, the pointer and the window from tcod's events."""

from operator import attrgetter
from typing import Any

import tcod.event
from tcod.cffi import lib
from tcod.sdl.video import WindowFlags

from engine_plugin.components.names.controls import Fact
from engine_plugin.components.names.key_table import BY_USB_USAGE
from engine_plugin.components.records.device import POINTER, WINDOW
from engine_plugin.components.records.observation import CLOSE, SCROLL
from engine_plugin.hosts.sdl.input import MOUSE_BUTTONS, SdlInput

_KEYMAP_CHANGED = 0x304  # SDL 3 has this event, and tcod has no class for it


class TcodInput(SdlInput):
    """A source for a tcod context. Positions are in pixels, so feed events before converting them to tiles."""

    def __init__(self, context: Any) -> None:
        super().__init__()
        self._window = context.sdl_window
        self._id = lib.SDL_GetWindowID(self._window.p)
        self.kind_of, self.motion_kind = type, tcod.event.MouseMotion
        self.position_of, self.delta_of = attrgetter("position"), attrgetter("motion")
        events = tcod.event
        self.handlers = {
            events.KeyDown: lambda event: self.sdl_key_down(int(event.scancode), int(event.sym)),
            events.KeyUp: lambda event: self.key_up(int(event.scancode)),
            events.TextInput: lambda event: self.typed(event.text),
            events.MouseButtonDown: lambda event: self.button(MOUSE_BUTTONS.get(event.button), True, *event.position),
            events.MouseButtonUp: lambda event: self.button(MOUSE_BUTTONS.get(event.button), False, *event.position),
            events.MouseWheel: lambda event: self.emit(POINTER, SCROLL, None, (event.x, event.y)),
            events.WindowEvent: self._on_window,
            events.WindowResized: self._on_window,
            events.Undefined: self._on_other,
            events.Quit: lambda event: self.emit(WINDOW, CLOSE),
        }
        self._window.start_text_input()  # SDL 3 sends no text until it is asked to
        self.open_window(self._window.size, y_down=True)
        self._read_layout()
        if self._window.flags & WindowFlags.MOUSE_FOCUS:
            self.crossed(True)

    def is_ours(self, event: Any) -> bool:
        """An event with no window's id is everyone's."""
        return getattr(event, "window_id", 0) in (0, self._id)

    def lock_pointer(self, locked: bool) -> None:
        """Switch SDL's relative mode."""
        super().lock_pointer(locked)
        self._window.relative_mouse_mode = locked

    def _on_window(self, event: Any) -> None:
        name = event.type.lower().removeprefix("window")
        if name in ("focusgained", "focuslost"):
            self.sdl_focus(name == "focusgained")
        elif name in ("enter", "leave"):
            self.crossed(name == "enter")
        elif name in ("minimized", "restored", "maximized"):
            self.tell(Fact.MINIMISED, name == "minimized")
        elif name == "resized":
            self.tell(Fact.SIZE, tuple(self._window.size))
        elif name == "close":
            self.emit(WINDOW, CLOSE)

    def _on_other(self, event: Any) -> None:
        if event.sdl_event is not None and event.sdl_event.type == _KEYMAP_CHANGED:
            self._read_layout()

    def _read_layout(self) -> None:
        self.report_layout({usage: int(tcod.event.Scancode(usage).keysym) for usage in BY_USB_USAGE if usage < 57})
