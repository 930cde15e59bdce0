"""The state behind a driven `Actions`. Each tick makes a new one and changes no old one, so a copy costs nothing."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import zip_longest
from math import inf
from typing import NamedTuple, Self

from engine_plugin.components.action_map.layers import Layers
from engine_plugin.components.action_map.routes import Stack
from engine_plugin.components.actions.consuming import Consumed
from engine_plugin.components.actions.matcher import STAMPS_A_SECOND, Matcher
from engine_plugin.components.actions.state import ConsumedBy, PlayerHandle
from engine_plugin.components.actions.track import ActionEdge, Point
from engine_plugin.components.common.names import Names
from engine_plugin.components.common.vectors import Pair, Way
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED, TAKEN, EdgeKind, by_position
from engine_plugin.components.history.view import View
from engine_plugin.components.pointer.gestures import EndedBy
from engine_plugin.components.pointer.path import Path
from engine_plugin.components.pointer.viewport import AS_IT_IS, Fit
from .driven_track import AT_REST, DrivenTrack, Tick
from .reading import STAMP_BITS, Reading
from .snapshot import Snapshot

_TICK = 1 << 20  # the positions that one tick has, which is more than it can have edges
_MOST_WAITED = 2 * STAMPS_A_SECOND  # by which a press that has waited for a chord can be earlier than the one before
_MOST_BEHIND = 1.25  # seconds, which covers that and a hitch
_MOST_WAYPOINTS = 64  # after which only those that still matter are kept, besides four for each action


class TickPoint(NamedTuple):
    """Where the pointer was in one tick, at a position just before that tick's edges."""

    position: float
    value: Point
    pixels: Pair


class Heard(NamedTuple):
    """The latest stamp that a matcher was given, the time that it was taken for, and that of its tick."""

    stamp: int | None = None
    time: float = 0.0
    tick_time: float = 0.0

    def then(self, stamp: int | None, now: float) -> "Heard":
        """The next input's. It goes by the sender's stamps, unless there are none or the ticks have outrun them."""
        by_ticks = self.time + now - self.tick_time
        if stamp is None or self.stamp is None:
            return Heard(stamp, by_ticks, now)
        since = (stamp - self.stamp + _MOST_WAITED) % (1 << STAMP_BITS) - _MOST_WAITED
        time = self.time + since / STAMPS_A_SECOND
        return Heard(stamp, time if time > by_ticks - _MOST_BEHIND else by_ticks, now)


class DrivenState(Tick):
    """A driven player's latest tick, which is its own view for the frame and for the step."""

    __slots__ = ("buttons", "consumed", "ended", "heard", "matcher", "points", "snapshot", "stack")

    devices: Sequence[DeviceState] = ()
    last_device: DeviceState | None = None
    handle: PlayerHandle | None = None

    def __init__(self, controls: Layers, stack: Stack) -> None:
        super().__init__()
        self.start = self.end = 0
        self.buttons = Names("action", {action: DrivenTrack(action) for action in controls.actions()})
        self.snapshot, self.readings = Snapshot(controls._outline), {}
        self.consumed: ConsumedBy = {}
        self.ended: EndedBy = {}
        self.heard = Heard()
        self.points: tuple[TickPoint, ...] = ()
        self.stack, self.matcher = stack, Matcher(controls._outline.live_sequences(stack))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def views(self) -> Self:
        """Itself."""
        return self

    current = frame = step = views

    def with_consumed(self, key: tuple[bool, str], consumed: Consumed) -> Self:
        """The same tick, with a press used up."""
        other = copy(self)
        other.consumed = self.consumed | {key: consumed}
        return other

    def with_ended(self, ended: EndedBy) -> Self:
        """The same tick, with what some releases came to noted."""
        other = copy(self)
        other.ended = ended
        return other

    def path(self) -> Path[TickPoint] | None:
        """The pointer's, for as long as its snapshots have carried that."""
        return Path(self.points, self.points[-1].pixels) if self.points else None

    def fit(self, view: View) -> Fit:
        """The sender has applied its own."""
        return AS_IT_IS

    def button_edges(self) -> list[ActionEdge]:
        """Every press, release and cancel of this tick, in order."""
        changed = (track for track in self.buttons.values() if track.last.position >= self.start)
        edges = (edge for track in changed for edge in self.edges(track))
        return sorted((edge for edge in edges if edge.kind in (PRESSED, RELEASED, CANCELLED)), key=by_position)

    def after(self, snapshot: Snapshot, dt: float, stack: Stack, facing: int) -> "DrivenState":
        """The next tick."""
        tick, digest, before = object.__new__(DrivenState), snapshot._digest, self.snapshot._digest
        tick.start, tick.end, tick.now = self.end, self.end + _TICK, self.now + dt
        tick.missed, tick.has_missed, tick.freezes, tick.heard = self.missed, False, (), self.heard
        tick.snapshot, tick.readings, tick.stack = snapshot, digest.by_action, stack
        tick.buttons, tick.consumed, tick.matcher = self.buttons, self.consumed, self.matcher
        tick.ended, tick.points = self.ended, self._points_with(digest.pointing) if digest.pointing else ()
        is_restacked = stack is not self.stack and stack != self.stack
        has_moves = digest.moves != before.moves or snapshot._moves or snapshot._stamps
        if is_restacked or has_moves or digest.edged or digest.held != before.held:
            _TickBuilder(self, tick, facing).build(is_restacked)
        return tick

    def _points_with(self, reading: Reading) -> tuple[TickPoint, ...]:
        points = self.points
        if reading.point is None or (points and points[-1].value == reading.point):
            return points
        if len(points) > _MOST_WAYPOINTS + 4 * len(self.buttons) and (path := self.path()):
            points = tuple(sorted({*path.needed_for(self.buttons.values(), [self.end]), points[-1]}))
        return (*points, TickPoint(self.end - 0.5 if points else -inf, reading.point, reading.pixels))


class _TickBuilder:
    """What gives a new tick the edges of its snapshot, and those of the sequences that they complete."""

    __slots__ = ("_before", "_changed", "_facing", "_position", "_tick")

    def __init__(self, before: DrivenState, tick: DrivenState, facing: int) -> None:
        self._before, self._tick, self._facing = before, tick, facing
        self._changed: dict[str, Iterator[Way]] = {}  # each with the ways of its presses that are still to come
        self._position = tick.start

    def build(self, is_restacked: bool) -> None:
        tick, digest = self._tick, self._tick.snapshot._digest
        if is_restacked:
            self._take_up_layers()
        letters = {action: iter(tick.readings[action].edges) for action in digest.edged}
        if tick.matcher.sequences:
            self._match(letters)
        for action in sorted(digest.edged | (digest.held ^ self._before.snapshot._digest.held)):
            for letter in letters.get(action, ()):
                self._write_edge(action, letter)
            if (action in digest.held) != self._is_down(action):
                self._add(action, EdgeKind.FOUND if action in digest.held else EdgeKind.CHANGED, action in digest.held)
            if (
                tick.matcher.sequences
                and action in tick.snapshot._outline.pressed_steps
                and (action in digest.held) != (action in tick.matcher.down)
            ):
                tick.matcher.find(action, action in digest.held, self._time())

    def _take_up_layers(self) -> None:
        tick, outline = self._tick, self._tick.snapshot._outline
        tick.matcher = tick.matcher.copy().matching(outline.live_sequences(tick.stack), self._time())
        for action in sorted(outline.live_actions(self._before.stack) - outline.live_actions(tick.stack)):
            if tick.buttons[action].length:
                self._add(action, EdgeKind.COVERED, self._is_down(action))

    def _time(self, stamp: int | None = None) -> float:
        """An input's time for the matcher."""
        heard = self._tick.heard.then(stamp, self._tick.now)
        self._tick.heard = self._tick.heard if stamp is None else heard
        return heard.time

    def _match(self, letters: dict[str, Iterator[str]]) -> None:
        tick = self._tick
        matcher = tick.matcher = tick.matcher.copy()
        if any("C" in tick.readings[action].edges for action in letters if action in tick.snapshot._outline.steps):
            matcher.forget(self._time())
        for (action, way), stamp in zip_longest(tick.snapshot._digest.moves, tick.snapshot._stamps):
            if way is not None and way == matcher.ways.get(action, (0, 0)):
                continue
            matcher.face(self._facing, time := self._time(stamp))
            edges = tick.readings.get(action, AT_REST).edges
            if way is None:
                self._match_edge(action, next(letters.get(action, iter("")), ""), time)
            elif "P" in edges.rpartition("C")[2] or ("C" not in edges and (edges or self._is_down(action))):
                self._write_sequence(matcher.steer(action, way, time))
            else:
                matcher.find(action, way, time)

    def _match_edge(self, action: str, letter: str, time: float) -> None:
        matcher, tick = self._tick.matcher, self._tick
        waited = max(0.0, tick.readings.get(action, AT_REST).waited - (tick.now - self._before.now))
        if letter == "P" and not self._is_pressed(action) and (sequence := matcher.press(action, time - waited)):
            self._add(action, TAKEN, True)
            self._write_sequence(sequence)
        elif letter:
            self._write_edge(action, letter)
            if letter == "R":
                matcher.release(action, time)

    def _write_sequence(self, action: str | None) -> None:
        if action:
            self._write_edge(action, "P")
            self._write_edge(action, "R")

    def _write_edge(self, action: str, letter: str) -> None:
        if letter == "P":
            self._add(action, PRESSED, True, is_new=not self._is_pressed(action))
        elif letter == "C":
            self._add(action, CANCELLED, False)
        else:
            first = self._went_down_at(action)
            self._add(action, EdgeKind.CHANGED if first and first.kind is TAKEN else RELEASED, False)

    def _add(self, action: str, kind: EdgeKind, down: bool, is_new: bool = False) -> None:
        tick = self._tick
        if action not in self._changed:
            tick.buttons = tick.buttons if self._changed else Names("action", tick.buttons)
            track = tick.buttons[action] = tick.buttons[action].continued()
            was, now = self._before.readings.get(action, AT_REST), tick.readings.get(action, AT_REST)
            track.parting = (
                now.parting if any(now.parting) else was.rate if was.held else now.rate if now.edges else track.parting
            )
            self._changed[action] = iter(now.ways)
        began = None if is_new or kind is TAKEN else self._went_down_at(action)
        way = next(self._changed[action], None) if kind is PRESSED else None
        tick.buttons[action].add(self._position, tick.now, kind, down, began, way)
        self._position += 1

    def _went_down_at(self, action: str) -> ActionEdge | None:
        last = self._tick.buttons[action].last
        return (last.began or last) if last.down else None

    def _is_down(self, action: str) -> bool:
        return self._tick.buttons[action].last.down

    def _is_pressed(self, action: str) -> bool:
        """Whether a press keeps it down, so that a further one is a repeat."""
        first = self._went_down_at(action)
        return first is not None and first.kind is not EdgeKind.FOUND
