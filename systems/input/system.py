"""The second system of a frame: it writes the device components."""

from collections.abc import Callable
from typing import Any

import esper

from engine_plugin.components.app_state import AppState
from engine_plugin.components.base.pad import Pad
from engine_plugin.components.history.edges import Change
from engine_plugin.components.names.controls import Fact
from engine_plugin.components.records.observation import STATE, Observation
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.entities import Entities
from engine_plugin.systems.tracker import endings
from engine_plugin.systems.turns import Turns
from engine_plugin.systems.world import World


class InputSystem(esper.Processor):
    """Folds the frame's observations into the frame view, keeps the entities, and dispatches the events."""

    def __init__(self, world: World, devices: Devices, turns: Turns, triggers: dict[str, Callable[[], Any]]) -> None:
        self._world = world
        self._devices = devices
        self._turns = turns
        self._triggers = triggers
        self._contexts, self._context = turns.absence.contexts, None
        turns.absence.attached.add(world.name)
        self._query: object = None
        self.entities = Entities(world, [devices.keyboard, devices.pointer, devices.app, world.clock])
        for component in (devices.keyboard, devices.pointer, devices.app):
            world.states_of(component)
        self.entities.restore()
        self._join(0.0)

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Make the components read as this frame."""
        world, entities, turns = self._world, self.entities, self._turns
        if world.frame.touched:
            world.frame.forget_edges()
        if world.closed:
            world.step.forget_edges()
            entities.delete_all()
            entities.announce()
            return
        # esper makes a new list whenever an entity comes or goes, so the same list means that ours still stand.
        query = esper.get_component(AppState)
        if query is not self._query:
            self._query = query
            entities.restore()
        if entities.leaving:
            entities.retire()

        world.changes = changes = []
        if turns.current is not world or self._contexts.get(world.name) is not self._context:
            self._take_turn()
        elif world.observations or len(turns.running) > 1:
            changes += self._translate(world.observations)
        if changes:
            world.frame.fold(changes)

        try:
            if entities.unsent:
                entities.announce()
            if self._triggers and turns.running and turns.running[0] is world:
                self._run_triggers()
        except Exception as error:  # the game's own, raised once the other systems have had the frame's changes
            world.error = error

    def shut(self) -> None:
        """End every hold in both views, for good."""
        world = self._world
        world.closed = True
        self.entities.say_goodbye()
        for view in (world.frame, world.step):
            view.forget_edges()
            for owner, state in view.states.items():
                view.fold(endings(view.now, owner, state.held, ()))
                state.values.clear()
                state.pressed_at.clear()

    def _translate(self, observations: list[Observation]) -> list[Change]:
        devices = self._devices
        changes, notices = devices.translate(observations), devices.notices
        if notices:
            devices.notices = []
            self.entities.hear(notices)
        if len(self._turns.running) > 1:
            self._turns.share(self._world, observations, changes, list(notices))
        return changes

    def _take_turn(self) -> None:
        world, turns = self._world, self._turns
        fresh, now = world.observations, world.frame.now
        self._context = self._contexts.get(world.name)
        back_at = turns.absence.ended_at(world.last_read, now, max(world.last_interval, world.clock.dt))
        if back_at is not None:
            for each in list(turns.running):
                turns.stop(each)
            self._translate([observation for observation in fresh if observation.time < back_at])
            fresh = [observation for observation in fresh if observation.time >= back_at]
        if world not in turns.running:
            self._join(fresh[0].time if fresh else now)
            world.start, world.missed_frames = now, True
        turns.current = world
        for component in world.components():
            world.admit(component)

        world.observations = []
        for observations, changes, notices in world.mail:
            world.observations += observations
            world.changes += changes
            self.entities.hear(notices)
        world.mail.clear()
        world.overtaken_by.clear()
        world.observations += fresh
        world.changes += self._translate(fresh)

    def _join(self, time: float) -> None:
        """Start from the present: what this world last saw held is cancelled, and what is down now is held."""
        world = self._world
        changes: list[Change] = []
        for component in world.components():
            state = world.frame.states[component]
            changes += endings(time, component, state.held, state.values)
            if isinstance(component, Pad) and component.device not in self._devices.trackers:
                changes.append((time, component, STATE, Fact.CONNECTED, False))
        changes += self._devices.snapshot(time)
        world.mail.append(([], changes, [change for change in changes if change[2] is STATE]))
        self._turns.running.append(world)

    def _run_triggers(self) -> None:
        for name, check in list(self._triggers.items()):
            if self._triggers.get(name) is check and (result := check()) is not None:
                esper.dispatch_event(name, result)
