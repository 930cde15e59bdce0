"""Turning the keyboard's edges into the edits of one text field, in the order typed."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from engine_plugin.components.common.component import state_of
from engine_plugin.components.devices.controls import TYPED, Fact
from engine_plugin.components.devices.state import DeviceEdge, DeviceState
from engine_plugin.components.history.edges import PRESSED, ROUNDING
from engine_plugin.components.history.view import View, Views
from engine_plugin.components.keyboard.keys import EITHER_SIDE, REPEAT_DELAY, REPEAT_INTERVAL, Key
from engine_plugin.components.keyboard.text_field import TextField
from .editing_keys import KEYS_THAT_TYPE_AN_EDIT, TYPED_EDITS, WITHOUT_NUM_LOCK, Command, Edit, Move, edit_for

_MOST_WAITING = 10_000  # edits that came after an Enter, and wait for a later frame
_PIECES = re.compile("[\b\n]|[^\b\n]+")


class Typist:
    """The editor of one field. Not every host repeats the keys that type nothing, so that is done here, at `due`."""

    def __init__(self, field: TextField, views: Views, keyboard: DeviceState, clipboard: Callable[[], str]) -> None:
        self.field, self._state, self._frame = field, state_of(field), views.frame
        self._state.views = views
        self._keyboard, self._clipboard = keyboard, clipboard
        self._waiting: deque[tuple[float, Edit]] = deque(maxlen=_MOST_WAITING)
        self._repeating: DeviceEdge | None = None
        self._began, self.due = inf, inf

    def take(self, edges: Iterable[DeviceEdge], began: float) -> None:
        """Take a frame's edges, which count from a position in the log."""
        frame: View = self._frame
        if self._began == inf or began > frame.start:  # it is new, or input has been skipped
            self.start_afresh()
            self._began = began
        while self._state.asked:
            self._waiting.append((began, Command.SUBMIT if self._state.asked.popleft() else Command.CANCEL))
        own = [edge for edge in edges if edge.track.owner is self._keyboard]
        typed = {edge.value.control for edge in own if edge.track.control == TYPED and edge.value}
        for edge in own:
            self._repeat(edge.time, edge.position)
            if edge.kind is PRESSED and edge.track.control in typed.intersection(WITHOUT_NUM_LOCK):
                self._stop_repeating()  # Num Lock is on
            else:
                self._hear(edge)
        self._repeat(frame.now, inf)
        self._state.composing = frame.last(self._keyboard.tracks[Fact.COMPOSING]).value or ""
        self._apply()

    def start_afresh(self) -> None:
        """Drop what is waiting. Keys that are down by its next frame type nothing."""
        self._began = inf
        self._waiting.clear()
        self._stop_repeating()

    def leave(self) -> None:
        """The field no longer gets the keys."""
        self._state.composing = ""

    def _hear(self, edge: DeviceEdge) -> None:
        if edge.track.control == TYPED and edge.value:
            key, text = edge.value.control, edge.value.value
            if key not in KEYS_THAT_TYPE_AN_EDIT and not self._was_down_before(key, edge.position):
                self._waiting += ((edge.position, TYPED_EDITS.get(piece, piece)) for piece in _PIECES.findall(text))
        elif edge.kind is PRESSED and edge.track.control not in EITHER_SIDE:
            self._stop_repeating()
            if isinstance(self._queue(edge, edge.position), Move):
                self._repeating, self.due = edge, edge.time + REPEAT_DELAY
        elif self._repeating and edge.track is self._repeating.track:
            self._stop_repeating()

    def _was_down_before(self, key: str | None, position: float) -> bool:
        """The key that opened a chat line may still be down, and repeating."""
        last = self._keyboard.tracks[key].at(position) if key else None
        return bool(last and last.down and last.position < self._began)

    def _queue(self, press: DeviceEdge, position: float) -> Edit | None:
        tracks = self._keyboard.tracks
        if tracks[Fact.COMPOSING].at(position).value:  # the keys are the input method's
            return None
        down = {key for key in EITHER_SIDE if tracks[key].at(position).down}
        down -= {Key.RIGHT_ALT} if tracks[Fact.ALT_GR].last.value else set()
        if edit := edit_for(Key(press.track.control), press.value, {EITHER_SIDE[key] for key in down}):
            self._waiting.append((position, edit))
        return edit

    def _repeat(self, time: float, position: float) -> None:
        """At most once a frame, since after a hitch nobody knows for how long the key was really down."""
        if self._repeating and self.due <= time + ROUNDING:
            self._queue(self._repeating, position)
            self.due = max(self.due + REPEAT_INTERVAL, self._frame.now + 2 * ROUNDING)

    def _stop_repeating(self) -> None:
        self._repeating, self.due = None, inf

    def _apply(self) -> None:
        """What follows an Enter or an Escape waits for the next frame, so the game sees the line as it then was."""
        while self._waiting:
            position, edit = self._waiting.popleft()
            if isinstance(edit, Move):
                edit.apply(self.field)
            elif isinstance(edit, str) or edit is Command.PASTE:
                self.field.insert(edit if isinstance(edit, str) else self._clipboard())
            else:
                self._state.endings.append((max(position, self._frame.start), edit is Command.SUBMIT))
                return

    @property
    def next_edit(self) -> float:
        """When it next has something to do without further input."""
        return -inf if self._waiting or self._state.asked else self.due
