"""What the four systems of one esper world share."""

from collections.abc import Iterable
from typing import Any

from engine_plugin.components.base.buttons import Viewed
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.components.history.edges import FRAME, Change, Phase, State, View
from engine_plugin.components.records.observation import Observation


class World:
    """One attached world: its two views, its step clock, and the frame that its systems are passing along."""

    def __init__(self, name: str, dt: float, registry: object) -> None:
        self.name = name
        self.registry = registry  # tells this world from a later one of the same name
        self.clock = FixedClock(dt)
        self.phase = Phase(FRAME)
        self.frame = View()
        self.step = View()
        self.closed = False

        # This frame, from `start` to `frame.now`. Each system fills in its part.
        self.start: float | None = None
        self.observations: list[Observation] = []
        self.changes: list[Change] = []
        self.last_read = 0.0  # when any world last read the sources before this frame
        self.last_interval = 0.0
        self.error: Exception | None = None
        self.missed_frames = False
        self.recast = True  # a device has come or gone, or another world has had a turn

        # What other worlds read from the devices since this world's last frame, and which worlds those were.
        self.mail: list[tuple[list[Observation], list[Change], list[Change]]] = []
        self.overtaken_by: set[World] = set()

    @property
    def earliest(self) -> float:
        """A time that none of this frame's changes comes before."""
        start = self.start or 0.0
        return min(start, self.changes[0][0]) if self.changes else start

    def states_of(self, owner: object) -> list[State]:
        """An owner's states in the frame view and the step view. They are made if need be."""
        return [view.states.get(owner) or view.states.setdefault(owner, State()) for view in (self.frame, self.step)]

    def admit(self, component: Viewed, owner: Any = None) -> None:
        """Make a component read this world's views from now on. Changes find it under `owner`."""
        component._show(self.phase, *self.states_of(owner or component))
        self.recast |= owner is None

    def dismiss(self, owner: object) -> None:
        """Drop an owner's states."""
        self.frame.states.pop(owner, None)
        self.step.states.pop(owner, None)
        self.recast |= isinstance(owner, Viewed)

    def components(self) -> Iterable[Viewed]:
        """The device components that this world shows."""
        return [owner for owner in self.frame.states if isinstance(owner, Viewed)]
