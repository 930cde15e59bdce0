"""Keys, the pointer and the window from pyglet's public events, for where there is no X11."""

from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.window import key as symbols
from pyglet.window import mouse

from engine_plugin.components.names.controls import Fact, MouseButton
from engine_plugin.components.names.key_table import US_CHARACTERS
from engine_plugin.components.names.keys import Key
from engine_plugin.components.records.device import KEYBOARD, POINTER
from engine_plugin.components.records.observation import PRESS, RELEASE, SCROLL, Kind
from engine_plugin.hosts.host_input import HostInput, toggle_caps
from engine_plugin.hosts.pyglet_private.patches import Patches
from engine_plugin.hosts.pyglet_private.window import PygletWindow

_BUTTONS = dict(zip((mouse.LEFT, mouse.MIDDLE, mouse.RIGHT, mouse.MOUSE4, mouse.MOUSE5), MouseButton, strict=True))
_OTHER_NAMES = {
    Key.LEFT_SUPER: "LWINDOWS LCOMMAND",
    Key.RIGHT_SUPER: "RWINDOWS RCOMMAND",
    Key.LEFT_ALT: "LALT LOPTION LMETA",
    Key.RIGHT_ALT: "RALT ROPTION RMETA",
    Key.PRINT_SCREEN: "PRINT",
    Key.NUMPAD_MINUS: "NUM_SUBTRACT",
    Key.NUMPAD_PLUS: "NUM_ADD",
    Key.NUMPAD_PERIOD: "NUM_DECIMAL NUM_DELETE",
    **{
        Key[f"NUMPAD_{digit}"]: f"NUM_{digit} NUM_{unlocked}"
        for digit, unlocked in enumerate("INSERT END DOWN PAGE_DOWN LEFT BEGIN RIGHT HOME UP PAGE_UP".split())
    },
}


def _keys_by_symbol() -> dict[int, Key]:
    keys = {ord(character): key for key, characters in US_CHARACTERS.items() for character in characters}
    for key in Key:
        usual = key.name.replace("LEFT_", "L").replace("RIGHT_", "R").replace("_", "").replace("NUMPAD", "NUM_")
        keys |= {getattr(symbols, name): key for name in _OTHER_NAMES.get(key, usual).split() if hasattr(symbols, name)}
    return keys


class PygletInput(HostInput):
    """A source for a pyglet or arcade window on any platform.

    pyglet's key events have no position, so here a `Key` is the key that bears that symbol in the active layout.
    """

    def __init__(self, window: Any) -> None:
        super().__init__()
        self._window, self._has_caps_lock = window, False
        self._keys = _keys_by_symbol()
        self._codes = {key: code for code, key in enumerate(Key)}
        listeners: dict[str, Callable[..., None]] = {
            "on_key_press": self._on_key_press,
            "on_key_release": self._on_key_release,
            "on_text": self._on_text,
            "on_mouse_motion": self._on_motion,
            "on_mouse_drag": self._on_motion,
            "on_mouse_press": lambda x, y, button, _: self._on_button(x, y, button, PRESS),
            "on_mouse_release": lambda x, y, button, _: self._on_button(x, y, button, RELEASE),
            "on_mouse_scroll": lambda x, y, right, up: self.emit(POINTER, SCROLL, None, (right, up)),
            "on_mouse_enter": self._on_enter,
            "on_mouse_leave": lambda x, y: self.crossed(False),
            "on_activate": lambda: self.focus(True),
            "on_deactivate": lambda: self.focus(False),
            "on_hide": lambda: self.tell(Fact.MINIMISED, True),
            "on_show": lambda: self.tell(Fact.MINIMISED, False),
        }
        self._watched = PygletWindow(window, self, listeners, lambda: self.claims_escape())
        self._patches = Patches()
        self._patches.wrap(window, "dispatch_events", self._pump)
        self._patches.wrap(pyglet.app.platform_event_loop, "step", self._pump)

    def lock_pointer(self, locked: bool) -> None:
        """Use pyglet's exclusive mouse."""
        super().lock_pointer(locked)
        if self._window.context:
            self._window.set_exclusive_mouse(locked)

    def take_host_events(self) -> list[Any]:
        """Dispatch the window's events."""
        if self._window.context:
            self._window.dispatch_events()
        return []

    def close(self) -> None:
        """Leave the window as it was found."""
        super().close()
        self._patches.undo()
        self._watched.undo()

    def _pump(self, pump: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        result = pump(*arguments, **options)
        self.pumped()
        return result

    def _on_key_press(self, symbol: int, modifiers: int) -> None:
        if key := self._keys.get(symbol):  # by key, since a release can bear another symbol once Shift has changed
            self._has_caps_lock = bool(modifiers & symbols.MOD_CAPSLOCK)
            # A shortcut types nothing, so no text will follow to say which character it stands for.
            self.key_down(self._codes[key], key, US_CHARACTERS.get(key, "")[:1] if self.is_shortcut else None)

    def _on_text(self, text: str) -> None:
        last = self.queue[-1] if self.queue else None
        if last and last.kind is PRESS and last.device is KEYBOARD and len(text) == 1 and text.isprintable():
            self.queue[-1] = last._replace(value=toggle_caps(text, self._has_caps_lock))
        self.typed(text)

    def _on_button(self, x: float, y: float, button: int, kind: Kind) -> None:
        self.moved(x, y)
        self.button(_BUTTONS.get(button), kind)

    def _on_key_release(self, symbol: int, modifiers: int) -> None:
        if key := self._keys.get(symbol):
            self.key_up(self._codes[key])

    def _on_motion(self, x: float, y: float, dx: float, dy: float, *buttons: int) -> None:
        self.moved(x, y, (dx, dy) if self.locked else None)

    def _on_enter(self, x: float, y: float) -> None:
        self.crossed(True)
        self.moved(x, y)
