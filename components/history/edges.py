"""An edge is one change of one control, and a track is that control's chain of edges.

A track's last edge is the control's present state. Nothing else stores it.
"""

from enum import StrEnum
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

ROUNDING = 1e-9  # seconds by which two stamps can differ and still be the same time


class EdgeKind(StrEnum):
    """What an edge says. The first three are the edges that a game can ask about."""

    PRESSED = "pressed"
    RELEASED = "released"
    CANCELLED = "cancelled"
    FOUND = "found"  # it was already down or already there, so the player did nothing
    CHANGED = "changed"  # a new value, or the end of a hold that had no press
    COVERED = "covered"  # the binding that last pressed this action is no longer live
    TAKEN = "taken"  # a press that a sequence has taken, which leaves its action only held


# Reading an enum's attribute is slow on Python 3.11, and these are compared for every edge.
PRESSED, RELEASED, CANCELLED, FOUND, CHANGED, COVERED, TAKEN = EdgeKind


class Push(NamedTuple):
    """How hard one binding pushes its action, and the length that its `scale` allows."""

    x: float
    y: float
    limit: float


class Holder:
    """One binding that is holding its action down."""

    __slots__ = ("causes", "parting", "push", "tap", "timed", "waited")

    causes: "tuple[Edge[Any], ...]"  # the device's presses that began it; none if it was found down
    push: Push | None  # None for an axis, whose amount is read when it is asked for
    tap: Push | None  # what it counts for in a view that it begins and ends inside
    timed: bool  # whether it had to wait for a hold, a tap or taps
    parting: Push  # for an axis, once it has come up: its last push before that
    waited: float  # for a part of a chord that has `together`, once it has pressed: the seconds that it was held back

    @property
    def opposite(self) -> str:
        """What its action does with opposite directions."""
        return "cancel"


class Moment:
    """A place in the log. `position` is `time`, raised by the least that makes it unique, so it also gives order."""

    __slots__ = ("position", "time")

    def __init__(self, time: float, position: float) -> None:
        self.time, self.position = time, position


class Edge(Generic[T]):
    """One change of one control. `Log.add` makes them."""

    __slots__ = ("began", "down", "holder", "kind", "missed_by", "position", "previous", "time", "track", "value")

    time: float
    position: float  # as a Moment's
    track: "Track[T]"
    previous: "Edge[T]"
    kind: EdgeKind
    down: bool
    value: T | None  # None is at rest
    began: "Edge[T] | None"  # the first edge of the hold that this one continues or ends
    holder: Holder | None  # for an action: the binding that has just joined or repeated
    missed_by: tuple[object, ...]  # the views that were paused at the time, and `ACTIONS` if a UI took it


ACTIONS = object()
When = Moment | Edge[Any]

# Every chain ends here.
NOTHING: Edge[Any] = Edge()
NOTHING.time = NOTHING.position = -inf
NOTHING.previous, NOTHING.kind, NOTHING.down, NOTHING.missed_by = NOTHING, CHANGED, False, ()
NOTHING.value = NOTHING.began = NOTHING.holder = None


class Track(Generic[T]):
    """One control of one device, or one action of one player. `owner` is that device's or player's state."""

    __slots__ = ("control", "last", "owner")

    def __init__(self, owner: Any, control: str) -> None:
        self.owner, self.control = owner, control
        self.last: Edge[T] = NOTHING

    def at(self, position: float) -> Edge[T]:
        """The edge that gives its state at a position in the log, that position included."""
        edge = self.last
        while edge.position > position:
            edge = edge.previous
        return edge
