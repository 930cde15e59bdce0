"""Keys, the pointer and the window from pyglet's public events, for where there is no X11."""

from collections.abc import Callable, Iterable
from typing import Any

from pyglet.window import key as symbols
from pyglet.window import mouse

from engine_plugin.components.devices.controls import Fact, MouseButton
from engine_plugin.components.devices.device import POINTER
from engine_plugin.components.devices.observation import FOUND_DOWN, PRESS, RELEASE, SCROLL, TEXT, Kind
from engine_plugin.components.keyboard.key_table import US_CHARACTERS
from engine_plugin.components.keyboard.keys import MODIFIER_KEYS, Key, modifiers_first
from engine_plugin.hosts.pyglet_private.window import Patches, PygletWindow, wrap_pumps
from .host_input import HostInput, toggle_caps
from .mouse import HostMouse

_BUTTONS = dict(zip((mouse.LEFT, mouse.MIDDLE, mouse.RIGHT, mouse.MOUSE4, mouse.MOUSE5), MouseButton, strict=True))
CODES = {key: code for code, key in enumerate(Key)}  # pyglet has none of its own that go by position
_SUPERS = frozenset((Key.LEFT_SUPER, Key.RIGHT_SUPER))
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
    """A source for a pyglet or arcade window on any platform. Those for Windows and macOS build on it.

    pyglet's key events have no position, so here a `Key` is the key that bears that symbol in the active layout.
    """

    def __init__(self, window: Any) -> None:
        super().__init__()
        self.window, self.is_cmd_down = window, False
        self._keys, self._has_caps_lock, self._half_a_character = _keys_by_symbol(), False, ""
        listeners: dict[str, Callable[..., None]] = {
            "on_key_press": self.on_key_press,
            "on_key_release": self.on_key_release,
            "on_text": self.on_text,
            "on_mouse_motion": self.on_motion,
            "on_mouse_drag": self.on_motion,
            "on_mouse_press": lambda x, y, button, _: self.on_button(x, y, _BUTTONS.get(button), PRESS),
            "on_mouse_release": lambda x, y, button, _: self.on_button(x, y, _BUTTONS.get(button), RELEASE),
            "on_mouse_scroll": self.on_scroll,
            "on_mouse_enter": self._on_enter,
            "on_mouse_leave": lambda x, y: self.crossed(False),
            "on_activate": lambda: self.focus(True),
            "on_deactivate": lambda: self.focus(False),
            "on_hide": lambda: self.tell(Fact.MINIMISED, True),
            "on_show": lambda: self.tell(Fact.MINIMISED, False),
        }
        self._watched = PygletWindow(window, self, listeners, lambda: self.game.uses_escape())
        self.patches = Patches()
        wrap_pumps(self.patches, window, self._pump)

    def open_mouse(self) -> HostMouse:
        from engine_plugin.hosts.pyglet_private.mouse import PygletMouse, warp_by_pyglet

        return PygletMouse(self.window, self.patches, lambda at: self.expect_pointer(warp_by_pyglet(self.window, at)))

    def lock_pointer(self, locked: bool) -> None:
        super().lock_pointer(locked)
        if self.window.context:
            self.window.set_exclusive_mouse(locked)

    def take_host_events(self) -> list[Any]:
        if self.window.context:
            self.window.dispatch_events()
        return []

    def read_clipboard(self) -> str:
        return str(self.window.get_clipboard_text()) if self.window.context else ""

    def close(self) -> None:
        self.patches.undo()
        self._watched.undo()
        super().close()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Take a press. On a Mac and on Wayland its text has come already."""
        if key := self._keys.get(symbol):  # by key, since a release can bear another symbol once Shift has changed
            self._has_caps_lock, characters = bool(modifiers & symbols.MOD_CAPSLOCK), US_CHARACTERS.get(key, "")
            self.is_cmd_down = bool(modifiers & symbols.MOD_COMMAND)
            last = self.queue[-1] if self.queue else None
            text = self.take_back(TEXT) if last and last.kind is TEXT and last.value in characters else None
            # A shortcut types nothing, so no text will say which character it stands for.
            self.press(key, characters[:1] if self.is_shortcut and not text else None)
            if text:
                self.on_text(text.value)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """Take a release."""
        if key := self._keys.get(symbol):
            self.release(key)

    def on_text(self, text: str) -> None:
        """Take text, which also says what character the latest press stands for."""
        last, text = self.queue[-1] if self.queue else None, self._whole(text)
        lacks_character = last and last.kind is PRESS and last.control in US_CHARACTERS and last.value is None
        if last and lacks_character and len(text) == 1 and text.isprintable():
            self.queue[-1] = last._replace(value=toggle_caps(text, self._has_caps_lock))
        self.typed(text)

    def on_motion(self, x: float, y: float, dx: float, dy: float, *buttons: int) -> None:
        """Take a motion or a drag."""
        self.moved(x, y, (dx, dy) if self.locked else None)

    def on_scroll(self, x: float, y: float, right: float, up: float) -> None:
        """Take a scroll."""
        self.emit(POINTER, SCROLL, None, (right, up))

    def on_button(self, x: float, y: float, button: str | None, kind: Kind) -> None:
        """Take a change of one of the pointer's buttons."""
        self.moved(x, y)
        self.button(button, kind)

    def press(self, key: Key, character: str | None) -> None:
        """Take a press. A Mac sends no release for a key that comes up while Cmd is down."""
        if self.is_cmd_down:
            self.key_up(CODES[key])
        self.key_down(CODES[key], key, character)

    def release(self, key: Key) -> None:
        """Take a release."""
        if self.is_cmd_down and key in _SUPERS:
            self.let_go_under_cmd()
        self.key_up(CODES[key])
        self.is_cmd_down &= not _SUPERS.isdisjoint(self.keys.values())

    def find_down(self, keys: Iterable[Key]) -> None:
        """Take the keys that are down as the focus comes."""
        for key in sorted(keys, key=modifiers_first):
            self.key_down(CODES[key], key, None, FOUND_DOWN)

    def let_go_under_cmd(self) -> None:
        """Release the keys that are not known to be down still."""
        for key in [key for key in self.keys.values() if key not in MODIFIER_KEYS and not self.is_still_down(key)]:
            self.key_up(CODES[key])

    def is_still_down(self, key: Key) -> bool:
        """Whether the system says that a key is down. pyglet cannot ask it."""
        return False

    def _whole(self, text: str) -> str:
        """Windows sends an emoji in two halves. This gives "" for the first, and all of it for the second."""
        text, self._half_a_character = self._half_a_character + text, ""
        if "\ud800" <= text[-1:] < "\udc00":
            text, self._half_a_character = text[:-1], text[-1]
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def _pump(self, pump: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        result = pump(*arguments, **options)
        self.game.host_pumped()
        return result

    def _on_enter(self, x: float, y: float) -> None:
        self.crossed(True)
        self.moved(x, y)
