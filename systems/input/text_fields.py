"""Which text field has the keyboard, over all worlds, and what the sources do meanwhile."""

from collections.abc import Callable
from math import inf
from typing import Any
from weakref import WeakKeyDictionary

from engine_plugin.components.common.component import Watchers, state_of
from engine_plugin.components.history.edges import Edge
from engine_plugin.components.keyboard.characters import MAX_LENGTH, without_controls
from engine_plugin.components.keyboard.keyboard import Keyboard
from engine_plugin.components.keyboard.text_field import TextField
from engine_plugin.systems.esper_world import Found
from engine_plugin.systems.input.typist import Typist
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Pace


class TextFields:
    """`is_on` while a running world has a field, and `watchers` hear when that changes. A recorder sets `on_paste`."""

    def __init__(self, platform: PlatformSystem, keyboard: Keyboard) -> None:
        self.is_on = False
        self.watchers = Watchers()
        self.on_paste: Callable[[float, str], None] | None = None
        self._platform, self._keyboard = platform, state_of(keyboard)
        self._fields: WeakKeyDictionary[Pace, list[TextField]] = WeakKeyDictionary()  # the newest last
        self._typists: WeakKeyDictionary[Pace, Typist] = WeakKeyDictionary()

    @property
    def next_edit(self) -> float:
        """When a key is next due to repeat."""
        return min((each.next_edit for pace, each in self._typists.items() if not pace.is_away), default=inf)

    def take_frame(self, pace: Pace, found: list[Found], edges: list[Edge[Any]], began: float) -> bool:
        """Give a world's newest field that world's frame, and say whether it has one."""
        present = dict.fromkeys(each.component for each in found if isinstance(each.component, TextField))
        if present or pace in self._fields:
            self._choose(
                pace, list(dict.fromkeys((*(each for each in self._fields.pop(pace, ()) if each in present), *present)))
            )
        self.update()
        if present:
            self._typists[pace].take(edges, began)
        return bool(present)

    def update(self, again: bool = False) -> None:
        """Tell the sources whether the player is typing, if that has changed or `again` is set."""
        is_on = not self._platform.closed and any(not pace.is_away for pace in self._typists)
        if is_on != self.is_on or (again and is_on):
            self.is_on = is_on
            self.watchers.tell()
            for source in self._platform.sources:
                self._platform.guard(source, source.set_typing, is_on)

    def _choose(self, pace: Pace, fields: list[TextField]) -> None:
        typist = self._typists.get(pace)
        if typist and [typist.field] != fields[-1:]:
            self._typists.pop(pace).leave()
        if fields:
            self._fields[pace] = fields
            if pace not in self._typists:
                self._typists[pace] = Typist(fields[-1], pace.views, self._keyboard, self._read_clipboard)

    def _read_clipboard(self) -> str:
        texts = (self._platform.guard(source, source.read_clipboard) for source in self._platform.sources)
        text = without_controls(next(filter(None, texts), "")[: 2 * MAX_LENGTH])
        if self.on_paste:
            self.on_paste(self._platform.now, text)
        return text
