"""What pygame and tcod have in common: both are SDL."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any

from engine_plugin.components.names.controls import Fact, MouseButton
from engine_plugin.components.names.key_table import BY_USB_USAGE, US_CHARACTERS, key_label
from engine_plugin.components.names.keys import MODIFIER_KEYS, Key
from engine_plugin.components.records.device import KEYBOARD
from engine_plugin.components.records.observation import RELEASE, STATE
from engine_plugin.components.records.vectors import total
from engine_plugin.hosts.host_input import HostInput
from engine_plugin.systems.logger import log

MOUSE_BUTTONS = dict(enumerate(MouseButton, start=1))

_FRAMES_BEFORE_A_HINT = 30
_NO_CHARACTER = 1 << 30  # such a key's symbol is this plus a scancode
_REMAPPABLE = {27: Key.ESCAPE} | {
    _NO_CHARACTER + usage: key for usage, key in BY_USB_USAGE.items() if key in MODIFIER_KEYS or key is Key.CAPS_LOCK
}


class SdlInput(HostInput):
    """The game calls `plugin.feed`. A subclass says how to read an event, and fills `handlers` by its kind."""

    kind_of: Callable[[Any], Any]
    motion_kind: Any
    position_of: Callable[[Any], tuple[float, float]]
    delta_of: Callable[[Any], tuple[float, float]]

    def __init__(self) -> None:
        super().__init__()
        self.handlers: dict[Any, Callable[[Any], None]] = {}
        self.needs_poll = True
        self._just_focused = False
        self._frames_unfed: int | None = 0  # None once the game has fed it

    def feed(self, events: list[Any]) -> None:
        """Take the host's events, and leave them as they are."""
        self._frames_unfed = None
        for kind, run in groupby(events, self.kind_of):
            if kind == self.motion_kind:
                self._move([*run])
            elif kind in self.handlers:
                for event in run:
                    if self.is_ours(event):
                        self.handlers[kind](event)

    def poll(self) -> bool:
        """End the frame's events."""
        self._just_focused = False
        super().poll()
        if self._frames_unfed is not None:
            self._frames_unfed += 1
            self.needs_poll = True
            if self._frames_unfed == _FRAMES_BEFORE_A_HINT:
                log.warning("no keys can arrive until the game calls plugin.feed(events) in each frame")
        return bool(self.queue)

    def is_ours(self, event: Any) -> bool:
        """Whether an event is not for some other window of the game's."""
        raise NotImplementedError

    def sdl_key_down(self, scancode: int, symbol: int) -> None:
        """Take a press. After gaining the focus SDL makes one up for each key that is down."""
        key, character = _meaning(scancode, symbol)
        self.key_down(scancode, key, character, self._just_focused)

    def sdl_focus(self, focused: bool) -> None:
        """Take a change of focus. Before losing it SDL makes up a release for each key that is down."""
        while not focused and self._queue and self._queue[-1].kind is RELEASE:
            self._queue.pop()
        self._just_focused, self.needs_poll = focused, True
        self.focus(focused)

    def report_layout(self, symbols: dict[int, int]) -> None:
        """Report the labels, from each scancode's symbol."""
        keys = ((BY_USB_USAGE.get(scancode), _character(symbol).strip()) for scancode, symbol in symbols.items())
        labels = {key: key_label(character) for key, character in keys if key in US_CHARACTERS and character}
        self.emit(KEYBOARD, STATE, Fact.LAYOUT, labels)

    def _move(self, motions: list[Any]) -> None:
        """Merge a run of motions. The pointer crosses to another window between runs, so the last speaks for all."""
        if self.is_ours(motions[-1]):
            if self._position is None:
                self.moved(*self.position_of(motions[0]))
            x, y = self.position_of(motions[-1])
            dx, dy = total(map(self.delta_of, motions)) if self.locked else (0.0, 0.0)
            self.moved(x, y, dx, dy)


@lru_cache(maxsize=1024)
def _meaning(scancode: int, symbol: int) -> tuple[Key | None, str]:
    return _REMAPPABLE.get(symbol) or BY_USB_USAGE.get(scancode), _character(symbol)


def _character(symbol: int) -> str:
    return chr(symbol) if 0 < symbol < 0x110000 and chr(symbol).isprintable() else ""
