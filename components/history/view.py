"""What one frame or one step sees: a range of the log, less the gaps that it skips."""

from collections.abc import Iterator
from copy import copy
from itertools import pairwise
from math import inf, nextafter
from operator import attrgetter
from typing import Any, NamedTuple

from engine_plugin.components.history.edges import CANCELLED, CHANGED, PRESSED, RELEASED, TAKEN, Edge, Holder, T, Track

by_position = attrgetter("position")
_DAWN = -1e300  # before any edge, and after NOTHING


class Gap(NamedTuple):
    """A range that a view skips. A hold can outlast a pause, but an absence cancels them all."""

    start: float
    end: float
    is_absence: bool


class View:
    """The edges from `start` up to but not including `end`.

    `now` is the time at `end`, `since` the time at `start`, and `earlier` the time at the start of the view before.
    """

    __slots__ = ("earlier", "end", "gaps", "has_skipped", "joined", "now", "paused_until", "since", "start")

    def __init__(self) -> None:
        self.start = self.end = self.joined = self.paused_until = _DAWN
        self.earlier = self.since = self.now = 0.0
        self.gaps: list[Gap] = []  # those in this range, and those still ahead
        self.has_skipped = False

    def advance(self, end: float, now: float) -> None:
        """Become the next frame or step."""
        self.start = self.end
        self.earlier, self.since, self.now = self.since, self.now, now
        if self.gaps:
            self.gaps = [gap for gap in self.gaps if gap.start >= self.start]
            for gap in self.gaps:
                if gap.start < end:  # a view never ends inside a gap, where the state is not the present one
                    end = max(end, gap.end)
                    self.joined = gap.end if gap.is_absence else self.joined
        if end > self.end:
            self.end = end

    def pause(self, start: float, end: float, edges: list[Edge[Any]]) -> None:
        """Skip a range, in which the devices made these edges. What came before it still waits its turn."""
        self.has_skipped, self.paused_until = True, end
        for edge in edges:
            edge.missed_by += (self,)
        last = self.gaps[-1] if self.gaps else None
        if last and last.end >= start and not last.is_absence:
            start = self.gaps.pop().start
        start = max(start, self.end, last.end if last and last.is_absence else start)
        if start < end:
            self.gaps.append(Gap(start, end, is_absence=False))

    def has_resumed_since(self, edge: Edge[Any], position: float) -> bool:
        """Whether an edge was made during a pause that has ended before a position."""
        return self in edge.missed_by and not (self.gaps and self.gaps[-1].end >= position)

    def skip_to(self, position: float) -> None:
        """Skip everything that has not been shown yet, up to a position."""
        self.has_skipped = True
        self.gaps = [*(gap for gap in self.gaps if gap.start < self.end), Gap(self.end, position, is_absence=True)]

    def last(self, track: Track[T]) -> Edge[T]:
        """The edge that gives a track's state at the end of this view."""
        edge = track.last
        while edge.position >= self.end:
            edge = edge.previous
        return edge

    def edges(self, track: Track[T]) -> list[Edge[T]]:
        """The edges of a track that this view shows, in order."""
        shown, edge = [], track.last
        while edge.position >= self.start:
            if edge.position < self.end and (not self.has_skipped or self._shows(edge)):
                shown.append(self._as_shown(edge) if self.has_skipped else edge)
            edge = edge.previous
        shown.reverse()
        for gap in self.gaps:
            if gap.start < self.end:
                shown = sorted([*self._cancelled_by(gap, track, shown), *shown], key=by_position)
        return shown

    def saw(self, press: Edge[Any]) -> bool:
        """Whether the player's part in a press came while this view was looking. A repeat stands for its whole hold."""
        if press.kind is PRESSED and press.began:
            return self._saw_a_press_of(press)
        return self.saw_all(press.holder.causes if press.holder else (press,))

    def holds(self, edge: Edge[Any]) -> bool:
        """Whether an edge leaves its control held in this view. A timer that began during a pause holds nothing."""
        first = (edge.began or edge).holder
        if not edge.down or first is None:
            return edge.down
        return any(map(self._counts, (first, *(edge.value or ())))) or any(map(self._counts, _pressers_of(edge)))

    def ranges(self) -> list[tuple[float, float]]:
        """The ranges that it shows now or has yet to show."""
        gaps = [Gap(-inf, self.start, False), *self.gaps, Gap(inf, inf, False)]
        return [(before.end, after.start) for before, after in pairwise(gaps)]

    def saw_all(self, causes: tuple[Edge[Any], ...]) -> bool:
        """Whether it was looking when each of these edges of a device came."""
        return all(cause.position >= self.joined and self not in cause.missed_by for cause in causes)

    def _saw_a_press_of(self, edge: Edge[Any]) -> bool:
        """Whether this view saw the press of any binding that has been part of an action's hold so far."""
        first = edge.began or edge
        if first.kind is PRESSED and self.saw(first):
            return True
        return any(self.saw_all(holder.causes) for holder in _pressers_of(edge))

    def _as_shown(self, edge: Edge[T]) -> Edge[T]:
        """A binding that was pressed during a pause swallows no later press of another, nor that one's release."""
        if edge.kind is CHANGED and edge.holder and edge.holder.causes and not self._saw_a_press_of(edge.previous):
            edge = copy(edge)
            edge.kind = PRESSED
        began = edge.began if edge.kind is CHANGED and not edge.down else None
        if began and began.kind is TAKEN and not self.saw(began) and self._saw_a_press_of(edge.previous):
            edge = copy(edge)
            edge.kind = RELEASED
        return edge

    def _counts(self, holder: Holder) -> bool:
        return not holder.timed or not any(self in cause.missed_by for cause in holder.causes)

    def _shows(self, edge: Edge[Any]) -> bool:
        if (edge.kind is PRESSED or edge.holder) and not self.saw(edge):
            return False
        for gap in self.gaps:
            if gap.start <= edge.position < gap.end:
                # Only a timer from before the gap gets this far. Of its repeats, one is enough.
                return edge.kind is PRESSED and (edge.began is None or edge is _before(gap.end, edge.track))
        if edge.kind is RELEASED:
            return self._saw_a_press_of(edge.previous)
        return edge.kind is not CANCELLED or self.holds(edge.previous)

    def _cancelled_by(self, gap: Gap, track: Track[T], shown: list[Edge[T]]) -> list[Edge[T]]:
        """The end of a hold that this view knew of and that did not outlast the gap, as an edge of its own."""
        known = [_before(gap.start, track), *(edge for edge in shown if gap.start <= edge.position < gap.end)]
        before, after = known[-1], _before(gap.end, track)
        outlasts = after.down and (after.began or after) is (before.began or before) and not gap.is_absence
        if outlasts or not self.holds(before):
            return []
        cancel = copy(before)
        cancel.kind, cancel.down, cancel.holder = CANCELLED, False, None
        cancel.time = cancel.position = gap.end
        return [cancel]


def _pressers_of(edge: Edge[Any]) -> Iterator[Holder]:
    """The bindings that the player has pressed in an action's hold so far."""
    first = edge.began or edge
    while first.holder and edge.down and (edge.began or edge) is first:
        yield from (holder for holder in edge.value or () if holder.causes)
        edge = edge.previous


def _before(position: float, track: Track[T]) -> Edge[T]:
    return track.at(nextafter(position, -inf))


class Views:
    """One world's two views. Queries answer for `current`, which is the step's only while a step is running."""

    __slots__ = ("current", "frame", "step")

    def __init__(self) -> None:
        self.frame, self.step = View(), View()
        self.current = self.frame

    def skip_to(self, position: float) -> None:
        """Have both skip everything that they have not shown yet, up to a position."""
        self.frame.skip_to(position)
        self.step.skip_to(position)
