"""Putting what an SDL source has reported right, from the host's own present state.

Games run menus with loops of their own, and clear, filter and post events, so the events alone cannot be trusted.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Set
from ctypes import CDLL
from itertools import compress
from math import inf
from typing import Any

from engine_plugin.components.devices.controls import Fact, MouseButton
from engine_plugin.components.devices.observation import CANCEL, FOUND_DOWN, PRESS, RELEASE, Kind
from engine_plugin.components.keyboard.key_table import BY_USB_USAGE
from engine_plugin.components.keyboard.keys import modifiers_first
from engine_plugin.hosts.host_input import HostInput
from .system_keyboard import SystemKeyboard

# The keys in the host's own form, whether each button is down, the pointer's position, the size, and the focus.
HostState = tuple[Any, tuple[Any, ...], tuple[float, float] | None, tuple[int, int] | None, bool]

_BUTTONS = tuple(MouseButton)
_SCANCODES = tuple(range(max(BY_USB_USAGE) + 1))
_PATIENCE = 0.05  # seconds for which an event that may be on its way is waited for
_LONGEST_WRONG = 0.1  # seconds
_LATE = 0.1  # seconds within which an event may still come for what was put right


class CorrectedInput(HostInput, ABC):
    """A source that compares what it has reported with its host's state.

    `heard_of` has the keys and buttons that events have spoken of since the last frame, and "motion". The next
    comparison is at `compare_at`. While it `is_settled`, no event has come since the last, and nothing is in doubt.
    """

    key_states: Callable[[Any], Iterable[object]]  # whether each of a state's keys is down, by scancode

    def __init__(self, size: tuple[int, int], video_driver: str, sdl_2: CDLL | None) -> None:
        super().__init__()
        self.is_on_windows, self.is_on_a_mac = video_driver == "windows", video_driver == "cocoa"
        self.size, self.minimised, self.system = size, False, SystemKeyboard(video_driver, sdl_2)
        self._keys_by_scancode = dict(BY_USB_USAGE)  # as the player has remapped them, so far as presses have shown
        self._unknown_to_sdl: set[int] = set()  # down since before the focus came, which SDL learns at their repeat
        self.heard_of: set[object] = set()
        self.is_settled, self.compare_at, self._is_polling = False, -inf, False
        self.state: HostState | None = None
        self._may_be_early = False  # whether a difference is given a frame, in case the game feeds its events late
        self._was_ever_focused = False  # with no window manager, or no screen, the host never says so
        self._feeds_late = False  # the game takes its events before the frame, and feeds them after it
        self._doubted_since: dict[object, float] = {}
        self._corrected_at: dict[object, float] = {}
        self._polled: set[object] = set()  # pressed, although the game has blocked such events

    @abstractmethod
    def read_state(self) -> HostState:
        """The host's present state, which is at rest while it has no window."""

    @abstractmethod
    def has_pointer(self) -> bool:
        """Whether the pointer is over the window."""

    @abstractmethod
    def is_minimised(self) -> bool:
        """Whether the window is."""

    @abstractmethod
    def has_waiting(self, what: str) -> bool:
        """Whether the host's queue has events of "keys", "buttons" or "motion"."""

    @abstractmethod
    def is_blocked(self, what: str) -> bool:
        """Whether the game has told the host not to queue such events."""

    def blocks_any(self) -> bool:
        """Whether it has for any of the three, so that the state must be polled in every frame."""
        return any(map(self.is_blocked, ("keys", "buttons", "motion")))

    def compare(self, now: float, frame: float) -> None:
        """Report whatever differs, and choose when to look again. `frame` is how long the last one took."""
        state, self._is_polling = self.read_state(), self.blocks_any()
        if state != self.state or not self.is_settled:
            self._may_be_early = frame < _LONGEST_WRONG
            self._correct(state)
            self.is_settled &= not self._unknown_to_sdl
        if not self.focused:
            self.system.times.catch_up()  # or the clicks in other windows would pile up
        needs_every_frame = self._is_polling or self._doubted_since or self._unknown_to_sdl or self.warps
        # It may be a frame late, and then give an event one more frame to come.
        self.compare_at = -inf if needs_every_frame else now + _LONGEST_WRONG - 2 * frame

    def _correct(self, state: HostState) -> None:
        keys, buttons, position, size, focused = state
        before, self.state, self.is_settled = self.state, state, True
        doubted, self._doubted_since = self._doubted_since, {}
        self._was_ever_focused |= focused
        if self._was_ever_focused and focused != self.focused:
            self.focus(focused)
        if not (before and before[4] and focused and not self.minimised):
            self.minimise(self._was_ever_focused and not focused and self.is_minimised())
        if size and size != self.size:
            self.resize(size)
        if self.focused and (scancodes := self.keys_down(keys)) != self.keys.keys():
            self._settle(self.keys, scancodes, doubted, "keys", self.change_key)
        if (down := set(compress(_BUTTONS, buttons))) != self.buttons:
            known = self.buttons
            self._settle(known, down if self.focused else down & known, doubted, "buttons", self.button)
        if "motion" in self.heard_of:
            self.is_settled = False
        elif position and not (self.warps and before and position == before[2]):  # or a warp has yet to come back
            self._place_pointer(position)

    def note_event(self, control: object) -> None:
        """If an event is one that was taken for missed a moment ago, the game feeds its events late."""
        self._feeds_late |= self.clock() - self._corrected_at.pop(control, -inf) < _LATE

    def keys_down(self, keys: Any) -> set[int]:
        """The scancodes that are down, by a state's keys and by the system."""
        down = set(compress(_SCANCODES, self.key_states(keys))) & self._keys_by_scancode.keys()
        if self._unknown_to_sdl:
            really = self.system.keys_down()
            for scancode in [code for code in self._unknown_to_sdl if self.keys.get(code) not in really]:
                self._unknown_to_sdl.remove(scancode)
                if scancode not in down:  # the player has let go, and SDL tells of no release without a press
                    self.key_up(scancode)
        return down | self._unknown_to_sdl

    def change_key(self, scancode: int, kind: Kind) -> None:
        """Take a change that no event has reported."""
        if kind is PRESS or kind is FOUND_DOWN:
            self.key_down(scancode, self._keys_by_scancode[scancode], None, kind)
        else:
            self.key_up(scancode, kind)

    def place_in_order(self, control: Any) -> tuple[object, Any]:
        """For sorting the scancodes, or the buttons, that are found down together."""
        return modifiers_first(self._keys_by_scancode.get(control)), control

    def resize(self, size: tuple[int, int]) -> None:
        """Take the window's size."""
        self.size = size
        self.tell(Fact.SIZE, size)

    def minimise(self, minimised: bool) -> None:
        """Take whether the window is minimised."""
        if minimised != self.minimised:
            self.minimised = minimised
            self.tell(Fact.MINIMISED, minimised)

    def _settle(
        self,
        ours: Collection[Any],
        hosts: Set[Any],
        doubted: dict[object, float],
        what: str,
        change: Callable[[Any, Kind], None],
    ) -> None:
        for control in sorted(hosts ^ set(ours), key=self.place_in_order):
            now = self.clock()
            since = doubted.get(control, now)
            is_new = self._may_be_early and control not in doubted and not self._is_polling
            may_come = now - since < _PATIENCE and (is_new or self._feeds_late or self.has_waiting(what))
            if control in self.heard_of or may_come:
                self._doubted_since[control], self.is_settled = since, False
            elif control in hosts and self.is_blocked(what):
                self._polled.add(control)
                change(control, PRESS)
            elif control in self._polled:
                self._polled.remove(control)
                change(control, RELEASE)
            else:
                self._corrected_at[control] = now
                change(control, FOUND_DOWN if control in hosts else CANCEL)

    def _place_pointer(self, position: tuple[float, float]) -> None:
        if (inside := self.has_pointer()) != self.inside and not self.buttons:
            self.crossed(inside)
        (x, y), (old_x, old_y) = position, self.position or (inf, inf)
        # pygame's state stops at the picture's edge, while its events go on into a black bar or out of the window.
        is_past_the_edge = self.position and (x, y) == (_within(old_x, self.size[0]), _within(old_y, self.size[1]))
        has_moved = (abs(x - old_x) >= 1 or abs(y - old_y) >= 1) and not is_past_the_edge
        if has_moved and (inside or self.buttons) and not self.locked:
            if self.is_blocked("motion"):
                self.moved(x, y)
            elif not (self._feeds_late or self.has_waiting("motion")):
                self.moved(x, y, (0.0, 0.0))  # the game has put it there, or has kept that motion for itself


def _within(place: float, length: int) -> float:
    return min(max(place, 0), length - 1)
