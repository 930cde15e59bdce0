"""What one frame or one step sees: a range of the log, less what it has missed."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import NamedTuple, Protocol

from .edges import AnyEdge, Edge, Owner, T, Track
from .missed import DAWN, Missed, Skip


class Freeze(NamedTuple):
    """A time in which the steps wait, and the seconds that all `earlier` ones have lasted."""

    start: float
    end: float
    earlier: float


class View:
    """The edges from `start` up to but not including `end`. `since` is the time at `start`, and `now` that at `end`.

    Until it `has_missed` something, it shows them just as they are.
    """

    __slots__ = ("end", "freezes", "has_missed", "missed", "now", "since", "start")

    def __init__(self) -> None:
        self.start = self.end = DAWN
        self.since = self.now = 0.0
        self.missed, self.has_missed = Missed(), False
        self.freezes: tuple[Freeze, ...] = ()

    def advance(self, end: float, now: float) -> None:
        """Become the next frame or step."""
        self.start, self.since, self.now = self.end, self.now, now
        if self.missed.skips:
            end = self.missed.advance(self.start, end)
        if end > self.end:
            self.end = end

    def pause(self, start: float, end: float, edges: Iterable[AnyEdge]) -> None:
        """Skip a range, in which the devices made these edges. What came before it still waits for its step."""
        missed, skips = self.missed, self.missed.skips
        self.has_missed = True
        for edge in edges:
            edge.missed_by += (missed,)
        if skips and skips[-1].is_absence:
            start = max(start, skips[-1].end)
        elif skips and skips[-1].end >= start:
            start = skips.pop().start
        if (start := max(start, self.end)) < end:
            skips.append(Skip(start, end, is_absence=False))

    def skip_to(self, position: float) -> None:
        """Skip everything that has not been shown yet, up to a position."""
        showing = [skip for skip in self.missed.skips if skip.start < self.end]
        self.has_missed, self.missed.skips = True, [*showing, Skip(self.end, position, is_absence=True)]

    def last(self, track: Track[Owner, T]) -> Edge[Owner, T]:
        """The edge that gives a track's state at the end of this view."""
        edge = track.last
        while edge.position >= self.end:
            edge = edge.previous
        return edge

    def edges(self, track: Track[Owner, T]) -> list[Edge[Owner, T]]:
        """The edges of a track that this view shows, in order."""
        edges, edge = [], track.last
        while edge.position >= self.start:
            if edge.position < self.end:
                edges.append(edge)
            edge = edge.previous
        edges.reverse()
        if self.has_missed and (edges or self.missed.skips):
            return self.missed.shown(track, edges, self.end)
        return edges

    def shows(self, position: float) -> bool:
        """Whether it has a position, and has not skipped that."""
        is_skipped = (skip.start <= position < skip.end for skip in self.missed.skips)
        return self.start <= position < self.end and not any(is_skipped)

    def unfrozen(self, time: float) -> float:
        """A time on a clock that stands still in its world's freezes."""
        for start, end, earlier in reversed(self.freezes):
            if time >= start:
                return time - earlier - (min(time, end) - start)
        return time - self.freezes[0].earlier if self.freezes else time

    def ranges(self) -> list[tuple[float, float]]:
        """The ranges that it shows now or has yet to show."""
        skips = [Skip(-inf, self.start, False), *self.missed.skips, Skip(inf, inf, False)]
        return [(before.end, after.start) for before, after in pairwise(skips)]


class HasViews(Protocol):
    """What tells a component which view to answer for."""

    @property
    def current(self) -> View:
        """The step's while a step is running, and otherwise the frame's."""

    @property
    def frame(self) -> View:
        """The latest frame's."""

    @property
    def step(self) -> View:
        """The running or latest step's."""


class Views:
    """One world's two views."""

    __slots__ = ("current", "frame", "step")

    def __init__(self, frame: View | None = None, step: View | None = None) -> None:
        self.frame, self.step = frame or View(), step or View()
        self.current = self.frame

    def skip_to(self, position: float) -> None:
        """Have both skip everything that they have not shown yet, up to a position."""
        self.frame.skip_to(position)
        self.step.skip_to(position)
