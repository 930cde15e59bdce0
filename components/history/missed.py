"""What a view shows after it has skipped part of the log, in a pause or while its world was away.

One idea decides it all: a press belongs to the moment at which the player made it. So a `hold` that began before a
pause still reaches the steps, although it fired during the pause, and one that began during the pause never does.
"""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from .edges import (
    CANCELLED,
    CHANGED,
    PRESSED,
    RELEASED,
    TAKEN,
    ActiveBinding,
    AnyEdge,
    Edge,
    EdgeKind,
    Owner,
    T,
    Track,
    by_position,
)

DAWN = -1e300  # before any edge, and after NOTHING
_PAUSES_KEPT = 32  # for `consume`, which looks back across them; any older ones count as one


class Skip(NamedTuple):
    """A range of the log that a view leaves out. A control stays held across a pause, but an absence cancels it."""

    start: float
    end: float
    is_absence: bool


class Missed:
    """One view's skips. `skips` are those in its present range or still ahead, and `earlier` those before it.

    `joined` is where it last came back.
    """

    __slots__ = ("earlier", "joined", "skips")

    def __init__(self) -> None:
        self.skips: list[Skip] = []
        self.joined = DAWN
        self.earlier: list[Skip] = []

    def advance(self, start: float, end: float) -> float:
        """Move on to a new range, and give its end. That is never inside a skip, where the state is out of date."""
        self.earlier += [skip for skip in self.skips if skip.start < start]
        if older := self.earlier[:-_PAUSES_KEPT]:
            self.earlier[:-_PAUSES_KEPT] = [older[-1]._replace(start=older[0].start)]
        self.skips = [skip for skip in self.skips if skip.start >= start]
        for skip in self.skips:
            if skip.start < end:
                end = max(end, skip.end)
                self.joined = skip.end if skip.is_absence else self.joined
        return end

    def saw(self, causes: tuple[AnyEdge, ...]) -> bool:
        """Whether the view was looking when each of these edges of a device came."""
        return all(cause.position >= self.joined and self not in cause.missed_by for cause in causes)

    def saw_press(self, press: AnyEdge) -> bool:
        """Whether it was looking when the player did what led to a press. For a repeat, that was the first press."""
        if press.kind is PRESSED and press.began:
            return self._saw_go_down(press)
        return self.saw(press.binding.causes if press.binding else (press,))

    def paused_between(self, start: float, end: float) -> float:
        """For how many seconds it was paused between two times."""
        pauses = (skip for skip in (*self.earlier, *self.skips) if not skip.is_absence)
        return sum(max(0.0, min(end, skip.end) - max(start, skip.start)) for skip in pauses)

    def kind_shown(self, edge: AnyEdge) -> EdgeKind | None:
        """What the view makes of an edge, or None if it leaves it out."""
        kind = edge.kind
        if (kind is PRESSED or edge.binding) and not self.saw_press(edge):
            return None
        for skip in self.skips + self.earlier:
            if skip.start <= edge.position < skip.end:
                # Only a timer from before the skip still shows. Of its repeats, the last stands for them all.
                is_shown = kind is PRESSED and (edge.began is None or edge is edge.track.before(skip.end))
                return PRESSED if is_shown else None
        if kind is RELEASED:
            return kind if self._saw_go_down(edge.previous) else None
        if kind is CANCELLED:
            return kind if edge.previous.down else None
        # Say Space went down in a pause, and a pad's button joins it afterwards. For this view that is the press...
        if kind is CHANGED and edge.binding and edge.binding.causes and not self._saw_go_down(edge.previous):
            return PRESSED
        # ...and it has its release, even if a sequence had taken Space's press, which would leave none.
        if kind is CHANGED and not edge.down and edge.began and edge.began.kind is TAKEN:
            return RELEASED if not self.saw_press(edge.began) and self._saw_go_down(edge.previous) else kind
        return kind

    def shown(self, track: Track[Owner, T], edges: list[Edge[Owner, T]], end: float) -> list[Edge[Owner, T]]:
        """What it makes of a track's edges up to `end`, with a cancel for what was held and did not outlast a skip."""
        kinds = ((edge, self.kind_shown(edge)) for edge in edges)
        shown = [edge if kind is edge.kind else _changed_to(kind, edge) for edge, kind in kinds if kind]
        for skip in (skip for skip in self.skips if skip.start < end):
            timers = [edge for edge in shown if skip.start <= edge.position < skip.end]
            before, after = timers[-1] if timers else track.before(skip.start), track.before(skip.end)
            outlasts = after.down and (after.began or after) is (before.began or before) and not skip.is_absence
            if before.down and not outlasts:
                cancel = _changed_to(CANCELLED, before)
                cancel.down, cancel.binding, cancel.time, cancel.position = False, None, skip.end, skip.end
                shown = sorted([cancel, *shown], key=by_position)
        return shown

    def _saw_go_down(self, edge: AnyEdge) -> bool:
        """Whether it saw a press of any binding that has kept a control down, up to this edge."""
        first = edge.began or edge
        if first.kind is PRESSED and self.saw_press(first):
            return True
        return any(self.saw(binding.causes) for binding in _pressed_bindings(edge))


def _pressed_bindings(edge: AnyEdge) -> Iterator[ActiveBinding]:
    """Those that the player has pressed since an action went down, up to this edge."""
    first = edge.began or edge
    while first.binding and edge.down and (edge.began or edge) is first:
        yield from (binding for binding in edge.value or () if binding.causes)
        edge = edge.previous


def _changed_to(kind: EdgeKind, edge: Edge[Owner, T]) -> Edge[Owner, T]:
    edge = copy(edge)
    edge.kind = kind
    return edge
