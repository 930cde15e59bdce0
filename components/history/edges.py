"""An edge is one change of one control, and a track is that control's chain of edges.

A track's last edge is the control's present state. Nothing else stores it.
"""

from enum import StrEnum
from math import inf, nextafter
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

Owner = TypeVar("Owner")
T = TypeVar("T")

ROUNDING = 1e-9  # seconds by which two stamps can differ and still be the same time
by_position = attrgetter("position")


class EdgeKind(StrEnum):
    """What an edge says. The first three are the edges that a game can ask about."""

    PRESSED = "pressed"
    RELEASED = "released"
    CANCELLED = "cancelled"
    FOUND = "found"  # it was already down or already there, so the player did nothing
    CHANGED = "changed"  # a new value, or the coming up of a control that had no press
    COVERED = "covered"  # the binding that last pressed this action is no longer live
    TAKEN = "taken"  # a press that a sequence has taken, which leaves its action only held


# Reading an enum's attribute is slow on Python 3.11, and these are compared for every edge.
PRESSED, RELEASED, CANCELLED, FOUND, CHANGED, COVERED, TAKEN = EdgeKind


class Push(NamedTuple):
    """How hard one binding pushes its action, and the length that its `scale` allows."""

    x: float
    y: float
    limit: float


class ActiveBinding:
    """One binding that is keeping its action down."""

    __slots__ = ("causes", "opposite", "parting", "push", "tap", "waited")

    causes: "tuple[AnyEdge, ...]"  # the device's presses that began it; none if it was found down
    push: Push | None  # None for an axis, whose amount is read when it is asked for
    tap: Push | None  # what it counts for in a view that it begins and ends inside
    opposite: str  # what its action does with opposite directions
    parting: Push | None  # for an axis, once it has come up: its last push before that
    waited: float  # the seconds for which `together` kept its press back


class Moment:
    """A place in the log. `position` is `time`, raised by the least that makes it unique, so it also gives order."""

    __slots__ = ("position", "time")

    def __init__(self, time: float, position: float) -> None:
        self.time, self.position = time, position


class Edge(Generic[Owner, T]):
    """One change of one control. `Log.add` makes them."""

    __slots__ = "began binding down kind maker missed_by position previous taken_by_ui time track value".split()

    time: float
    position: float  # as a Moment's
    track: "Track[Owner, T]"
    previous: "Edge[Owner, T]"
    kind: EdgeKind
    down: bool
    value: T | None  # None is at rest
    began: "Edge[Owner, T] | None"  # the edge at which the control went down, if this one keeps it so or lets it up
    binding: ActiveBinding | None  # for an action: the one that has just joined or repeated
    maker: "Owner | None"  # for the pointer: the device whose cursor made this edge
    missed_by: tuple[object, ...]  # for a device: the `Missed` of each view that was paused at the time
    taken_by_ui: bool  # for a device: whether a game's UI wanted this press, notch or text for itself


AnyEdge = Edge[Any, Any]
When = Moment | AnyEdge

# Every chain ends here.
NOTHING: AnyEdge = Edge()
NOTHING.time = NOTHING.position = -inf
NOTHING.previous, NOTHING.kind, NOTHING.missed_by = NOTHING, CHANGED, ()
NOTHING.down = NOTHING.taken_by_ui = False
NOTHING.value = NOTHING.began = NOTHING.binding = NOTHING.maker = None


class Track(Generic[Owner, T]):
    """One control of one device, whose state is the `owner`, or one action of one player, which needs none."""

    __slots__ = ("control", "last", "owner")

    def __init__(self, owner: Owner, control: str) -> None:
        self.owner, self.control = owner, control
        self.last: Edge[Owner, T] = NOTHING

    def at(self, position: float) -> Edge[Owner, T]:
        """The edge that gives its state at a position in the log, that position included."""
        edge = self.last
        while edge.position > position:
            edge = edge.previous
        return edge

    def before(self, position: float) -> Edge[Owner, T]:
        """The same, with that position left out."""
        return self.at(nextafter(position, -inf))

    def history(self) -> list[Edge[Owner, T]]:
        """The edges that it still has, oldest first."""
        chain, edge = [], self.last
        while edge is not NOTHING:
            chain.append(edge)
            edge = edge.previous
        return chain[::-1]


def made_up_press(track: Track[Owner, T], when: When, missed_by: tuple[object, ...]) -> Edge[Owner, T]:
    """A press that is in no log, to stand as the cause of an action's. Only its stamp and its track are ever read."""
    press: Edge[Owner, T] = Edge()
    press.track, press.kind, press.missed_by = track, PRESSED, missed_by
    press.time, press.position = when.time, when.position
    return press
