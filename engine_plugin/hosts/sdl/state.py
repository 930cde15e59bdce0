"""Putting what an SDL source has reported right, from the host's own present state.

Games run menus with loops of their own, and clear, filter and post events, so the events alone cannot be trusted.
"""

from collections.abc import Callable, Collection, Set
from itertools import compress
from math import inf
from typing import TYPE_CHECKING, Any

from engine_plugin.components.devices.controls import MouseButton
from engine_plugin.components.devices.observation import CANCEL, FOUND_DOWN, PRESS, RELEASE, Kind

if TYPE_CHECKING:
    from engine_plugin.hosts.sdl.input import SdlInput

# The keys in the host's own form, whether each button is down, the pointer's position, the size, and the focus.
HostState = tuple[Any, tuple[Any, ...], tuple[float, float] | None, tuple[int, int] | None, bool]

_BUTTONS = tuple(MouseButton)
_PATIENCE = 0.05  # seconds for which an event that may be on its way is waited for
_LATE = 0.1  # seconds within which an event may still come for what was put right


class Corrector:
    """`heard_of` has the keys and buttons that events have spoken of since the last frame, and "motion"."""

    def __init__(self, source: "SdlInput") -> None:
        self.heard_of: set[object] = set()
        self.is_settled = False
        self.state: HostState | None = None
        self._source = source
        self._was_ever_focused = False  # with no window manager, or no screen, the host never says so
        self._feeds_late = False  # the game takes its events before the frame, and feeds them after it
        self._doubted_since: dict[object, float] = {}
        self._corrected_at: dict[object, float] = {}
        self._polled: set[object] = set()  # pressed, although the game has blocked such events

    def correct(self, state: HostState) -> None:
        """Report whatever differs. Call it when the state has changed or `is_settled` is false."""
        source, (keys, buttons, position, size, focused) = self._source, state
        before, self.state, self.is_settled = self.state, state, True
        doubted, self._doubted_since = self._doubted_since, {}
        self._was_ever_focused |= focused
        if self._was_ever_focused and focused != source.focused:
            source.focus(focused)
        if not (before and before[4] and focused and not source.minimised):
            source.minimise(self._was_ever_focused and not focused and source.is_minimised())
        if size and size != source.size:
            source.resize(size)
        if source.focused and (scancodes := source.keys_down(keys)) != source.keys.keys():
            self._settle(source.keys, scancodes, doubted, "keys", source.change_key)
        if (down := set(compress(_BUTTONS, buttons))) != source.buttons:
            known = source.buttons
            self._settle(known, down if source.focused else down & known, doubted, "buttons", source.button)
        if "motion" in self.heard_of:
            self.is_settled = False
        elif position:
            self._place_pointer(position)
        self.heard_of.clear()

    def note_event(self, control: object) -> None:
        """If an event is one that was taken for missed a moment ago, the game feeds its events late."""
        self._feeds_late |= self._source.clock() - self._corrected_at.pop(control, -inf) < _LATE

    def _settle(
        self,
        ours: Collection[Any],
        hosts: Set[Any],
        doubted: dict[object, float],
        what: str,
        change: Callable[[Any, Kind], None],
    ) -> None:
        source = self._source
        for control in sorted(hosts ^ set(ours), key=source.place_in_order):
            now = source.clock()
            since = doubted.get(control, now)
            if control in self.heard_of or (now - since < _PATIENCE and (self._feeds_late or source.has_waiting(what))):
                self._doubted_since[control], self.is_settled = since, False
            elif control in hosts and source.is_blocked(what):
                self._polled.add(control)
                change(control, PRESS)
            elif control in self._polled:
                self._polled.remove(control)
                change(control, RELEASE)
            else:
                self._corrected_at[control] = now
                change(control, FOUND_DOWN if control in hosts else CANCEL)

    def _place_pointer(self, position: tuple[float, float]) -> None:
        source = self._source
        if (inside := source.has_pointer()) != source.inside and not source.buttons:
            source.crossed(inside)
        (x, y), (old_x, old_y) = position, source.position or (inf, inf)
        if (inside or source.buttons) and not source.locked and (abs(x - old_x) >= 1 or abs(y - old_y) >= 1):
            if source.is_blocked("motion"):
                source.moved(x, y)
            elif not (self._feeds_late or source.has_waiting("motion")):
                source.moved(x, y, (0.0, 0.0))  # the game has put it there, or has kept that motion for itself
