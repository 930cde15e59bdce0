"""The second system of a frame: it writes the device components."""

from collections.abc import Callable
from math import inf
from typing import Any

import esper

from engine_plugin.components.devices.observation import Observation
from engine_plugin.components.history.edges import Edge
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.entities import Entities
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Loop, Pace


class InputSystem(esper.Processor):
    """Logs the frame's observations, moves the frame view on, keeps the entities, and dispatches the events.

    The later systems take the devices' `edges` from here. `is_routine` is false if the loop has done anything else
    meanwhile or the entities have changed, and `began` is then the position in the log from which those edges count.
    """

    def __init__(
        self,
        platform: PlatformSystem,
        devices: Devices,
        loop: Loop,
        entities: Entities,
        triggers: dict[str, Callable[[], Any]],
    ) -> None:
        self.entities, self.views, self._world = entities, entities.views, entities.world
        self.pace = Pace(self._world.name, self.views, platform.now, devices.log)
        self.observations: list[Observation] = []
        self.edges: list[Edge[Any]] = []
        self.began = 0.0
        self.is_routine = False
        self.later_systems: tuple[esper.Processor, ...] = ()
        self._platform, self._devices, self._loop, self._triggers = platform, devices, loop, triggers
        self._log, self._frame = devices.log, self.views.frame
        self._had_news = False  # whether the last frame left anything for the next to clear
        self._has_chores = True
        self.entities.restore()

    @property
    def is_closed(self) -> bool:
        """Whether its plugin has closed."""
        return self._platform.closed

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Make the components read as this frame."""
        platform = self._platform
        if self._loop.alone is not self.pace:
            if platform.closed:
                return self.show_the_end()
            self._take_turn()
        elif platform.observations or self._had_news:
            self.observations = platform.observations
            self.is_routine, self._had_news = True, bool(self.observations)
            self.edges = self._devices.apply(self.observations) if self._had_news else []
            self._has_chores |= self._devices.last_notice > self._frame.end
        self._frame.advance(self._log.mark(platform.now), platform.now)
        if self._has_chores or self._world.has_changed():
            self._keep_entities()
        if self._triggers or self._has_chores:
            self._dispatch_events()

    def show_the_end(self) -> None:
        """Move both views on after the plugin has closed, and clear up if this is the current world."""
        self.edges = []
        for view in (self.views.frame, self.views.step):
            view.advance(self._devices.log.position, view.now)
        if self._world.is_current:
            self.entities.announce()
            self.entities.delete_all()

    def _take_turn(self) -> None:
        devices, frame, before = self._devices, self._frame, self._log.position
        devices.apply(self._platform.observations)
        self._loop.take_turn(self.pace, self._platform.now, before, self._platform.observations)
        self.is_routine, self._had_news, self.began = False, True, self.pace.next_position
        self.observations = self._loop.observations_since(self.began)
        self.edges = self._log.between(self.began, inf)
        self._has_chores |= self.began != frame.end or devices.last_notice > frame.end or devices.text_fields.is_on
        if self.began != frame.end:
            self.entities.catch_up(self.began)

    def _keep_entities(self) -> None:
        frame, entities = self._frame, self.entities
        self._break_routine()
        has_retired = entities.retire()
        entities.hear(self._log.between(max(self.began, frame.start), frame.end))
        if has_retired or entities.unsent or self._world.has_changed():
            entities.restore()
        has_a_field = self._devices.text_fields.take_frame(self.pace, self._world.found, self.edges, self.began)
        self._has_chores = bool(entities.leaving or entities.unsent or has_a_field)

    def _break_routine(self) -> None:
        if self.is_routine:
            self.is_routine, self._had_news, self.began = False, True, self._frame.start

    def _dispatch_events(self) -> None:
        try:
            self.entities.announce()
            if self._loop.leader is self.pace:
                for name, check in list(self._triggers.items()):
                    if self._triggers.get(name) is check and (result := check()) is not None:
                        self._world.dispatch_event(name, result)
        except Exception:  # the game's own, which must not cost the frame its actions and its steps
            for system in self.later_systems:
                system.process()
            raise
        if self._world.is_current and self._world.has_changed():
            self._break_routine()
            self.entities.restore()
