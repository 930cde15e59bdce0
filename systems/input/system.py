"""The second system of a frame: it writes the device components."""

from collections.abc import Callable
from math import inf
from typing import Any

import esper

from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.components.history.edges import Edge
from engine_plugin.components.history.view import Views
from engine_plugin.components.records.observation import Observation
from engine_plugin.systems.esper_world import CONTEXTS, EsperWorld
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.entities import Entities
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Loop, Pace


class InputSystem(esper.Processor):
    """Logs the frame's observations, moves the frame view on, keeps the entities, and dispatches the events.

    The later systems read the frame from here. Its devices' `edges` count from the position `began`, and its steps
    from the time `since`. `is_routine` is false if the loop did anything else meanwhile, or the entities changed.
    """

    def __init__(
        self,
        platform: PlatformSystem,
        devices: Devices,
        loop: Loop,
        clock: FixedClock,
        triggers: dict[str, Callable[[], Any]],
    ) -> None:
        self.world, self.views = EsperWorld(), Views()
        self.pace = Pace(self.world.name, self.views, platform.now, devices.log.mark(platform.now))
        self.entities = Entities(self.world, devices, clock, self.views)
        self.observations: list[Observation] = []
        self.edges: list[Edge[Any]] = []
        self.since = self.began = 0.0
        self.is_routine = False
        self.later_systems: tuple[esper.Processor, ...] = ()
        self._platform, self._devices, self._loop, self._triggers = platform, devices, loop, triggers
        self._context: object = None
        self._lead_in: tuple[float, list[Edge[Any]]] | None = None
        self.entities.restore()

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Make the components read as this frame."""
        platform, devices, entities, pace = self._platform, self._devices, self.entities, self.pace
        frame, log, now = self.views.frame, devices.log, platform.now
        if platform.closed:
            return self.show_the_end()
        before, self.observations = log.position, platform.observations
        if self.observations:
            devices.apply(self.observations)
        self.began, self.since = frame.end, frame.now
        self.is_routine = self._loop.alone is pace and CONTEXTS.get(pace.name) is self._context
        if self.is_routine:
            pace.interval_before, pace.interval = pace.interval, now - frame.now
            self.edges = log.between(self.began, inf) if self.observations else []
        else:
            self._take_turn(before)
        frame.advance(log.mark(now), now)

        has_retired = entities.leaving and entities.retire()
        if has_retired or devices.last_notice > self.began or self.world.has_changed():
            self.is_routine = False
            entities.hear(log.between(max(self.began, frame.start), frame.end))
            entities.restore()
        if entities.unsent or self._triggers:
            self._dispatch_events()

    def lead_in(self, began: float, edges: list[Edge[Any]]) -> None:
        """Have the first frame pass on some edges from before it, as a replay that begins mid-game needs."""
        self._lead_in = (began, edges)

    def show_the_end(self) -> None:
        """Move both views on after the plugin has closed, and clear up if this is the current world."""
        for view in (self.views.frame, self.views.step):
            view.advance(self._devices.log.position, view.now)
        if self.world.is_current:
            self.entities.announce()
            self.entities.delete_all()

    def _take_turn(self, before: float) -> None:
        devices, frame, now = self._devices, self.views.frame, self._platform.now
        self._context = CONTEXTS.get(self.world.name)
        self._loop.take_turn(self.pace, now, before, self.observations)
        devices.show_to(self.views)
        self.began = self.pace.next_position
        if self.pace.is_new:
            self.since = now  # no catch-up
        self.observations = self._loop.observations_since(self.began)
        self.edges = devices.log.between(self.began, inf)
        if self.began != frame.end or self._lead_in:
            self.entities.catch_up(self.began)
            self.entities.restore()
        if self._lead_in:
            (self.began, earlier), self._lead_in = self._lead_in, None
            self.edges = earlier + self.edges

    def _dispatch_events(self) -> None:
        try:
            self.entities.announce()
            if self._loop.leader is self.pace:
                for name, check in list(self._triggers.items()):
                    if self._triggers.get(name) is check and (result := check()) is not None:
                        esper.dispatch_event(name, result)
        except Exception:  # the game's own, which must not cost the frame its actions and its steps
            for system in self.later_systems:
                system.process()
            raise
        if self.world.is_current and self.world.has_changed():
            self.is_routine = False
            self.entities.restore()
