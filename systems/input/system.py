"""The second system of a frame, which writes the device components, and the reads that come between frames."""

from collections.abc import Callable
from math import inf
from typing import Any

import esper

from engine_plugin.components.actions.state import READ_UNPLACED
from engine_plugin.components.devices.observation import Observation
from engine_plugin.components.devices.state import DeviceEdge
from engine_plugin.systems.platform.source import DRAIN_LIMIT
from engine_plugin.systems.platform.system import PlatformSystem, Reason
from engine_plugin.systems.worlds import Loop
from .devices import Devices
from .entities import Entities

_MOST_FLUSH_READS = 64


class InputSystem(esper.Processor):
    """The system that logs the frame's observations, moves the frame view on, and keeps the entities and events.

    The later systems take the devices' `edges` from here. `is_routine` is false if the loop has done anything else
    meanwhile or the entities have changed, and `began` is then the position in the log from which those edges count.
    `errors` has what the game's own handlers have raised, which must not cost the frame its actions and its steps.
    """

    def __init__(
        self,
        platform: PlatformSystem,
        devices: Devices,
        loop: Loop,
        entities: Entities,
        warn_of_unplaced: Callable[[], None],
    ) -> None:
        self.entities, self.views, self._world = entities, entities.views, entities.world
        self.presence = loop.add(self._world.name, self.views, platform.now)
        self.observations: list[Observation] = []
        self.edges: list[DeviceEdge] = []
        self.errors: list[Exception] = []
        self.began, self.is_routine = 0.0, False
        self._platform, self._devices, self._loop, self._triggers = platform, devices, loop, devices.triggers
        self.log, self._frame, self._warn_of_unplaced = devices.log, self.views.frame, warn_of_unplaced
        self._had_news = False  # whether the last frame left anything for the next to clear
        self._needs_upkeep = True
        self.entities.restore()

    @property
    def is_closed(self) -> bool:
        """Whether its plugin has closed."""
        return self._platform.closed

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Make the components read as this frame."""
        platform = self._platform
        if self._loop.alone is not self.presence:
            if platform.closed:
                return self.show_the_end()
            self._catch_up()
        elif platform.observations or self._had_news:
            self.observations = platform.observations
            self.is_routine, self._had_news = True, bool(self.observations)
            self.edges = self._devices.apply(self.observations) if self._had_news else []
            self._needs_upkeep |= self._devices.last_event > self._frame.end
        self._frame.advance(self.log.mark(platform.now), platform.now)
        if self._needs_upkeep or self._world.has_changed():
            self._keep_entities()
        if self._triggers or self._needs_upkeep or READ_UNPLACED:
            self._dispatch_events()

    def show_the_end(self) -> None:
        """Move both views on after the plugin has closed, and clear up if this is the current world."""
        self.edges = []
        for view in (self.views.frame, self.views.step):
            view.advance(self._devices.log.position, view.now)
        if self._world.is_current:
            self.entities.announce()
            self.entities.delete_all()

    def _catch_up(self) -> None:
        devices, frame, before = self._devices, self._frame, self.log.position
        devices.apply(self._platform.observations)
        self._loop.note_read(self.presence, self._platform.now, before, self._platform.observations)
        self.is_routine, self._had_news, self.began = False, True, self.presence.next_position
        self.observations = self._loop.observations_since(self.began)
        self.edges = self.log.between(self.began, inf)
        self._needs_upkeep |= self.began != frame.end or devices.last_event > frame.end or devices.text_fields.is_on
        if self.began != frame.end:
            self.entities.catch_up(self.began)

    def _keep_entities(self) -> None:
        frame, entities = self._frame, self.entities
        self._break_routine()
        has_retired = entities.retire()
        entities.hear(self.log.between(max(self.began, frame.start), frame.end))
        if has_retired or entities.unsent or self._world.has_changed():
            entities.restore()
        has_a_field = self._devices.text_fields.take_frame(self.presence, self._world.found, self.edges, self.began)
        self._needs_upkeep = bool(entities.leaving or entities.unsent or has_a_field)

    def _break_routine(self) -> None:
        if self.is_routine:
            self.is_routine, self._had_news, self.began = False, True, self._frame.start

    def _dispatch_events(self) -> None:
        if READ_UNPLACED:
            self._warn_of_unplaced()
        try:
            self.entities.announce()
            if self._loop.leader is self.presence:
                for name, check in list(self._triggers.items()):
                    if self._triggers.get(name) is check and (result := check()) is not None:
                        self._world.dispatch_event(name, result)
        except Exception as error:
            self.errors.append(error)
        if self._world.is_current and self._world.has_changed():
            self._break_routine()
            self.entities.restore()


class BetweenFrames:
    """The reads that belong to no frame."""

    def __init__(self, platform: PlatformSystem, devices: Devices, loop: Loop) -> None:
        self._platform, self._devices, self._loop = platform, devices, loop

    def flush(self) -> None:
        """Read all that is waiting, and have every view skip it."""
        platform = self._platform
        for _ in range(_MOST_FLUSH_READS):
            had_news = platform.poller.readers and platform.poller.check()
            self.read(Reason.FLUSH)
            if len(platform.observations) < (1 if had_news else DRAIN_LIMIT):
                break

    def read(self, reason: Reason) -> None:
        """Read the sources once, and log what they say."""
        platform, log = self._platform, self._devices.log
        before = log.position
        platform.read(reason)
        self._devices.apply(platform.observations)
        after = log.mark(platform.now)
        if reason is Reason.FLUSH:
            self._loop.skip_to(after)
        elif reason is Reason.CHANGE:
            self._loop.note_early_read(before, platform.observations)
        else:
            self._loop.note_read(None, platform.now, before, platform.observations)
            for handle in self._devices.rumbling():
                handle.mix(has_paused=self._loop.leader is None)
