"""What pygame and tcod have in common: both are SDL."""

from abc import abstractmethod
from collections.abc import Callable
from ctypes import CDLL
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import Any

from engine_plugin.components.common import logger
from engine_plugin.components.common.vectors import total
from engine_plugin.components.devices.observation import CANCEL, FOUND_DOWN, PRESS, RELEASE
from engine_plugin.components.keyboard.key_table import BY_USB_USAGE, NUMPAD_CHARACTERS, US_CHARACTERS, key_label
from engine_plugin.components.keyboard.keys import MODIFIER_KEYS, Key, modifiers_first
from engine_plugin.hosts.host_input import toggle_caps
from .library import descriptor_of
from .state import CorrectedInput

SHIFT, CAPS_LOCK, ALT_GR, _NUM_LOCK = 0x3, 0x2000, 0x4000, 0x1000  # among SDL's modifier bits
_FRAMES_BEFORE_A_HINT = 30
_NO_CHARACTER = 1 << 30  # such a key's symbol is this plus a scancode
_SCANCODES = {key: scancode for scancode, key in reversed(BY_USB_USAGE.items())}
_SHIFTS = frozenset((Key.LEFT_SHIFT, Key.RIGHT_SHIFT))
_REMAPPABLE = {27: Key.ESCAPE} | {
    _NO_CHARACTER + usage: key for usage, key in BY_USB_USAGE.items() if key in MODIFIER_KEYS or key is Key.CAPS_LOCK
}


class SdlInput(CorrectedInput):
    """A source that the game feeds. A subclass says how to read its host, and fills `handlers` by an event's kind."""

    takes_host_events = True
    lock_counts_motion = False  # whether motion events are of no use, as `keep_lock` gives the motion
    kind_of: Callable[[Any], Any]
    motion_kind: Any
    first_own_kind: float = inf  # of the events that are the game's own
    position_of: Callable[[Any], tuple[float, float]]
    delta_of: Callable[[Any], tuple[float, float]]

    def __init__(self, size: tuple[int, int], video_driver: str, sdl_2: CDLL | None) -> None:
        super().__init__(size, video_driver, sdl_2)
        self.handlers: dict[Any, Callable[[Any], None]] = {}
        self._just_focused = False
        self._frames_unfed: int | None = 0  # None once the game has fed it
        self._has_warned = self.has_timers = False
        self._poll_before_last = self.clock()
        self.system.times.follow(self.x_handles()[1])
        self.open_window(size, y_down=True)
        self._find_keys_down()

    @abstractmethod
    def is_ours(self, event: Any) -> bool:
        """Whether an event is not for some other window of the game's."""

    @abstractmethod
    def x_handles(self) -> tuple[int, int]:
        """The address of SDL's connection to an X server, and that server's number for the window. Otherwise zeros."""

    def time_of(self, key: Key | None, is_down: bool) -> float | None:
        """An edge that the system knows nothing of may have been posted, so the state is looked at in this frame."""
        time = self.system.times.take(key, is_down, self._poll_before_last)
        if time is None:
            self.look_soon()
            if self.system.times.is_known:
                self.system.times.follow(self.x_handles()[1])
        return time

    def feed(self, events: list[Any]) -> None:
        self._frames_unfed, self.is_settled = None, False
        if not self.focused and self.read_state()[4]:  # the event that says so may have been filtered out
            self._just_focused = True
            self.focus(True)
        if self.mouse:
            events = [event for event in events if self.mouse.adapt(event)]
        runs = []
        try:
            for kind, group in groupby(events, self.kind_of):
                runs.append((kind, [*group]))
        except AttributeError:  # the game has mixed things of its own in
            return self.feed([event for event in events if hasattr(event, "type")])
        for kind, run in runs:
            if kind == self.motion_kind:
                self._move(run)
            elif handle := self.handlers.get(kind):
                for event in run:
                    try:
                        if self.is_ours(event):
                            handle(event)
                    except Exception as error:
                        self._pass_over(error)
            elif isinstance(kind, int) and kind >= self.first_own_kind:
                self.has_timers = True

    def poll(self) -> bool:
        if self.locked:
            self.keep_lock()
        if self.is_on_windows and self.keys:
            self._cancel_lost_keys()
        now, self._poll_before_last = self.clock(), self.stamper.looked_at
        if now >= self.compare_at or (not self.heard_of and self.blocks_any()):
            self._just_focused = False
            self.compare(now, now - self._poll_before_last)
        self.stamper.looked_at = now
        if self.heard_of:
            self.heard_of.clear()
        if self._frames_unfed is not None:
            self._frames_unfed += 1
            if self._frames_unfed == _FRAMES_BEFORE_A_HINT:
                logger.warning("no presses can arrive until the game calls plugin.feed(events) in each frame")
        return super().poll() if now >= self.repeat_at else True

    def hosts_descriptor(self) -> int | None:
        """None while Backspace repeats, or if the game has timers of its own, as a wait must then look often."""
        return None if self.repeat_at < inf or self.has_timers else descriptor_of(self.x_handles()[0])

    def keep_lock(self) -> None:
        """Do what the host needs in each frame of a lock."""

    def close(self) -> None:
        super().close()
        self.system.close()

    def sdl_key_down(self, scancode: int, symbol: int, character: str | None, is_repeat: bool) -> None:
        """Take a press. After gaining the focus SDL makes one up for each key that it finds down."""
        key = _REMAPPABLE.get(symbol) or BY_USB_USAGE.get(scancode)
        self.heard_of.add(scancode)
        if key is None:
            return
        self._keys_by_scancode[scancode] = key
        if scancode in self.keys and not is_repeat and scancode not in self._unknown_to_sdl:
            self.note_event(scancode)
            self.key_up(scancode, CANCEL)  # it was found down ahead of this event, or its release went missing
        self._unknown_to_sdl.discard(scancode)
        is_made_up = self._just_focused and (key in MODIFIER_KEYS or not self.system.knows_keys)
        self.key_down(scancode, key, character, FOUND_DOWN if is_repeat or is_made_up else PRESS)

    def sdl_key_up(self, scancode: int) -> None:
        """Take a release."""
        self.heard_of.add(scancode)
        if scancode not in self.keys:
            self.note_event(scancode)
        self.key_up(scancode)

    def on_text(self, event: Any) -> None:
        """Take an event with text. SDL 2 types for some shortcuts."""
        if len(self.keys) < 2 or not self.is_shortcut:
            self.typed(event.text)

    def sdl_button(self, button: str | None, down: bool, x: float, y: float) -> None:
        """Take a press or a release of a pointer's button."""
        self.heard_of.add(button)
        self.note_event(button)
        if (self.position != (x, y) or self.is_left_behind) and not self.lock_counts_motion:
            self.moved(x, y, None if self.is_blocked("motion") else (0.0, 0.0))
        self.button(button, PRESS if down else RELEASE)

    def sdl_focus(self, focused: bool) -> None:
        """Take an event's word for the focus."""
        self._just_focused = focused
        self.focus(focused)

    def look_soon(self) -> None:
        """Compare with the host's state in this frame."""
        self.compare_at = -inf

    def focus(self, focused: bool) -> None:
        """Take a change of focus. Before losing it SDL makes up a release for each key that is down."""
        while not focused and self.queue and self.queue[-1].kind is RELEASE:
            self.queue.pop()
        has_changed = focused != self.focused
        self.look_soon()
        super().focus(focused)
        if has_changed:
            self._unknown_to_sdl.clear()
            self.system.times.forget_earlier_clicks()
        if focused:
            self.system.times.follow(self.x_handles()[1])
            self._find_keys_down()

    def change_layout(self, symbols: dict[int, int]) -> None:
        """Take each scancode's symbol. The system knows better, where it can be asked."""
        keys = ((BY_USB_USAGE.get(scancode), character_of(symbol).strip()) for scancode, symbol in symbols.items())
        labels = {key: key_label(character) for key, character in keys if key in US_CHARACTERS and character}
        labels, self.has_alt_gr = self.system.layout() or (labels, False)
        self.report_layout(labels, self.has_alt_gr)

    def character_at(self, key: Key | None, symbol: int, shift: bool) -> str | None:
        """The character that a key stands for, where its event does not say."""
        if self.system.knows_keys:
            return self.look_up(self.system.character, key, shift)
        plain, usual = character_of(symbol), US_CHARACTERS.get(key or Key.ESCAPE, "")
        return plain if not shift else usual[1] if usual[:1] == plain != "" else plain.upper()

    def text_of(self, key: Key | None, character: str | None, modifiers: int) -> str:
        """What a key types, for while SDL's text input is off."""
        if self.is_shortcut:
            return ""
        if self.has_alt_gr_by_ctrl_alt:
            return self.system.character(key, bool(modifiers & SHIFT), True) or ""
        if (numpad := NUMPAD_CHARACTERS.get(key or Key.A)) is None:
            return toggle_caps(character or "", modifiers & CAPS_LOCK)
        return numpad if modifiers & _NUM_LOCK or numpad in "/*-+=" else ""

    def is_a_bound_dead_key(self, key: Key | None) -> bool:
        """For a key that has no character: whether it has fired an action, and so is to leave no accent."""
        return key in US_CHARACTERS and not self.is_shortcut and self.game.fires_an_action(key, self.keys.values())

    def take_swallowed_keys(self) -> bool:
        """Press the keys that an input method has kept from SDL, and say whether the game has a use for any."""
        times, is_wanted = self.system.times, False
        times.catch_up()
        for key, heard in list(times.heard.items()):
            is_new = any(is_down and time >= self._poll_before_last for is_down, time in heard)
            if key in US_CHARACTERS and is_new and key not in self.keys.values():
                self._unknown_to_sdl.add(scancode := _SCANCODES[key])
                self.key_down(scancode, key, self.character_at(key, 0, not _SHIFTS.isdisjoint(self.keys.values())))
                self.look_soon()
                is_wanted |= self.game.fires_an_action(key, self.keys.values())
        return is_wanted

    def _cancel_lost_keys(self) -> None:
        lost = self.system.times.end_lost_keys()
        for scancode in [code for code, key in self.keys.items() if key in lost]:
            self.heard_of.add(scancode)  # SDL hears of it at its next pump
            self.key_up(scancode, CANCEL)

    def _find_keys_down(self) -> None:
        for key in sorted(self.system.keys_down(), key=modifiers_first):
            if key not in self.keys.values():
                self._unknown_to_sdl.add(scancode := _SCANCODES[key])
                self.key_down(scancode, key, None, FOUND_DOWN)

    def _move(self, motions: list[Any]) -> None:
        """Merge a run of motions. The pointer crosses to another window between runs, so the last speaks for all."""
        if not self.is_ours(motions[-1]):
            return
        self.heard_of.add("motion")
        is_entering = self.position is None and not self.locked
        try:
            x, y = self.position_of(motions[-1])
            delta = total(map(self.delta_of, motions[1:] if is_entering else motions))
            if not self.lock_counts_motion:
                self.moved(x, y, delta)
        except Exception as error:
            if len(motions) == 1:
                return self._pass_over(error)
            for motion in motions:
                self._move([motion])

    def _pass_over(self, error: Exception) -> None:
        if not self._has_warned:
            self._has_warned = True
            logger.info("an event that lacks its usual fields was passed over: %r", error)


@lru_cache(maxsize=1024)
def character_of(symbol: int) -> str:
    """The character that one of SDL's symbols stands for, or ""."""
    return chr(symbol) if 0 < symbol < 0x110000 and chr(symbol).isprintable() else ""
