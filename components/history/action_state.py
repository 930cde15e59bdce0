"""The state behind `Actions`, and the amounts that are worked out from it when a game asks."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol
from weakref import WeakSet

from engine_plugin.components.bindings.options import Options
from engine_plugin.components.bindings.vocabulary import Input
from engine_plugin.components.history.edges import CANCELLED, COVERED, NOTHING, PRESSED, Edge, Holder, Track
from engine_plugin.components.history.state import State
from engine_plugin.components.history.view import View, Views
from engine_plugin.components.names.lookup import Names

Holders = tuple[Holder, ...]


class Flow(NamedTuple):
    """An axis whose amount goes to an action. Its samples stay raw, on the device's own track."""

    axis: Track[Any]
    input: Input
    dead_zone: float
    direction: tuple[float, float] | None
    options: Options | None  # None if they change nothing
    limit: float


class ActionTrack(Track[Holders]):
    """One action. Each edge's value is the bindings that then hold it."""

    __slots__ = ("distances", "flows", "is_analog")

    def __init__(self, owner: "ActionState", action: str) -> None:
        super().__init__(owner, action)
        self.is_analog = False  # whether an axis or the mouse has ever been bound to it
        self.flows: Track[tuple[Flow, ...]] = Track(owner, action)
        self.distances: Track[tuple[float, float]] = Track(owner, action)

    def push(self, view: View) -> tuple[float, float, float]:
        """Its x and y, and the length that its bindings allow. Each way, the strongest binding counts."""
        pushes: list[tuple[float, float, float]] = []
        last = view.last(self)
        for holder in last.value or ():
            if holder.push and (not holder.timed or view.holds(last)):
                pushes.append(holder.push)
        for axis, each, dead_zone, direction, options, limit in view.last(self.flows).value or ():
            x, y = each.read(view.last(axis).value, dead_zone)
            if x or y:
                pushes.append((*options.aim(direction, x, y), limit) if options else (x, y, limit))
        x, y, limit = pushes[0] if len(pushes) == 1 else _strongest(pushes)
        if self.last.position >= view.start and (taps := self._taps(view)):
            tap_x, tap_y, tap_limit = _strongest(taps)
            if tap_x and not any(push[0] for push in pushes):
                x, limit = tap_x, max(limit, tap_limit)
            if tap_y and not any(push[1] for push in pushes):
                y, limit = tap_y, max(limit, tap_limit)
        return x, y, limit

    def _taps(self, view: View) -> list[tuple[float, float, float]]:
        taps: list[tuple[float, float, float]] = []
        for edge in view.edges(self):
            if edge.kind is CANCELLED:
                taps.clear()
            elif edge.holder and edge.holder.causes and edge.holder.tap:
                taps.append(edge.holder.tap)
        return taps


def _strongest(pushes: Iterable[tuple[float, float, float]]) -> tuple[float, float, float]:
    right = left = up = down = longest = 0.0
    for x, y, limit in pushes:
        right, left = (x if x > right else right), (x if x < left else left)
        up, down = (y if y > up else up), (y if y < down else down)
        longest = limit if limit > longest else longest
    return right + left, up + down, longest


def presses_up_to(edge: Edge[Holders]) -> Iterable[Edge[Holders]]:
    """An action's presses, newest first, back to where it was cancelled or covered."""
    while edge is not NOTHING and edge.kind is not CANCELLED and edge.kind is not COVERED:
        if edge.kind is PRESSED:
            yield edge
        elif edge.previous is NOTHING and edge.began and edge.began.kind is PRESSED:
            yield edge.began  # it has been trimmed from the track
        edge = edge.previous


class ActionState(State):
    """One player's actions in one world. `devices` are the components that it hears."""

    buttons: Names[ActionTrack]

    def __init__(self, actions: Iterable[str]) -> None:
        super().__init__()
        self.buttons = Names("action", {action: ActionTrack(self, action) for action in actions})
        self.devices: Sequence[Any] = ()
        self.last_device: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return UnplacedState, (tuple(self.buttons),)  # a copy is at rest until it is on an entity


class UnplacedState(ActionState):
    """That of an `Actions` which no plugin has found on an entity. `READERS` are told when it is first read."""

    READERS: ClassVar[WeakSet["UnplacedReader"]] = WeakSet()
    is_placed = False

    def __getattr__(self, name: str) -> Views:
        if name != "views":
            raise AttributeError(name)
        self.views = Views()
        for reader in self.READERS:
            reader.unplaced_was_read(self)
        return self.views

    def __init__(self, actions: Iterable[str]) -> None:
        super().__init__(actions)
        del self.views


class UnplacedReader(Protocol):
    """What wants to hear of that."""

    def unplaced_was_read(self, state: UnplacedState) -> None:
        """A game has asked it something."""
