"""Which text field has the keyboard, over all worlds, and what the sources do meanwhile."""

from math import inf
from weakref import WeakKeyDictionary

from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.claimant import Claimant
from engine_plugin.components.common.component import Subscribers, state_of
from engine_plugin.components.devices.state import DeviceEdge
from engine_plugin.components.keyboard.keyboard import Keyboard
from engine_plugin.components.keyboard.text_field import TextField
from engine_plugin.systems.esper_world import Found
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Presence
from .typist import Typist


class TextFields:
    """All worlds' fields. It `is_on` while a running world has one, and `subscribers` hear when that changes."""

    def __init__(self, platform: PlatformSystem, keyboard: Keyboard) -> None:
        self.is_on = False
        self.subscribers = Subscribers()
        self._platform, self._keyboard = platform, state_of(keyboard)
        self._fields: WeakKeyDictionary[Presence, list[TextField]] = WeakKeyDictionary()  # the newest last
        self._typists: WeakKeyDictionary[Presence, Typist] = WeakKeyDictionary()

    @property
    def next_edit(self) -> float:
        """When a key is next due to repeat."""
        running = (typist for presence, typist in self._typists.items() if not presence.is_away)
        return min((typist.next_edit for typist in running), default=inf)

    def take_frame(self, presence: Presence, found: list[Found], edges: list[DeviceEdge], began: float) -> bool:
        """Give a world's newest field that world's frame, and say whether it has one."""
        present = [component for _, _, component in found if isinstance(component, TextField)]
        if present or presence in self._fields:
            older = [field for field in self._fields.pop(presence, ()) if field in present]
            self._choose(presence, list(dict.fromkeys(older + present)))
        self.update()
        if present and any(self._is_captured_by(component) for _, _, component in found):
            self._typists[presence].start_afresh()
        elif present:
            self._typists[presence].take(edges, began)
        return bool(present)

    def update(self, again: bool = False) -> None:
        """Tell the sources whether the player is typing, if that has changed or `again` is set."""
        is_on = not self._platform.closed and any(not presence.is_away for presence in self._typists)
        if is_on != self.is_on or (again and is_on):
            self.is_on = is_on
            self.subscribers.notify()
            for source in self._platform.sources:
                self._platform.guard(source, source.set_typing, is_on)

    def _is_captured_by(self, component: object) -> bool:
        actions = state_of(component) if isinstance(component, Claimant) else component
        state = state_of(actions) if isinstance(actions, Actions) else None
        return bool(state and state.handle and state.handle.is_capturing and self._keyboard in state.devices)

    def _choose(self, presence: Presence, fields: list[TextField]) -> None:
        typist = self._typists.get(presence)
        if typist and [typist.field] != fields[-1:]:
            self._typists.pop(presence).leave()
        if fields:
            self._fields[presence] = fields
            if presence not in self._typists:
                typist = Typist(fields[-1], presence.views, self._keyboard, self._platform.read_clipboard)
                self._typists[presence] = typist
