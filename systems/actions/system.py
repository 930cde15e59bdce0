"""The third system of a frame: it writes the `Actions` components."""

from typing import Any

import esper

from engine_plugin.components.actions import Actions
from engine_plugin.components.edits import EDITS
from engine_plugin.components.history.edges import Change, State
from engine_plugin.components.names.keys import Key
from engine_plugin.components.records.observation import AXIS, CANCEL, HOLD, LEVEL, PRESS, RELEASE, STATE
from engine_plugin.components.seat import DeviceComponent, Seat
from engine_plugin.systems.actions.resolver import Levels, Resolver
from engine_plugin.systems.world import World


class ActionSystem(esper.Processor):
    """Hands each device change to the resolvers that hear it. A frame costs what changed, not what is bound."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._resolvers: dict[Actions, Resolver] = {}
        self._seats: dict[Actions, Seat | None] = {}
        self._listeners: dict[object, list[Resolver]] = {}
        self._timed: dict[Resolver, None] = {}
        self._levels: Levels = {}
        self._changes: list[Change] = []
        self._query: list[tuple[int, Actions]] = []
        self._edits = -1

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Resolve the frame's changes."""
        world = self._world
        if world.closed:
            return
        # An event's handler may have switched worlds, and the new world's entities are not ours to look at.
        query = esper.get_component(Actions) if esper.current_world == world.name else self._query
        if query is not self._query or EDITS.count != self._edits or world.recast:
            self._find(query)
        if world.changes:
            self._resolve(world.changes)
        if self._timed:
            for resolver in self._timed:
                resolver.run_timers(world.frame.now, world.frame.now)
                resolver.edges.end_frame()
            self._timed = {resolver: None for resolver in self._timed if resolver.edges.timed}
        if self._changes:
            world.frame.fold(self._changes)
            world.changes += self._changes
            self._changes.clear()

    def claims_escape(self) -> bool:
        """Whether a live layer binds Escape, or a capture is waiting for a key."""
        here = esper.current_world == self._world.name
        for _, actions in esper.get_component(Actions) if here else self._query:
            chords = (route.leg.chord for route in actions._live_routes())
            if actions._open_capture() or any(Key.ESCAPE in each.controls for chord in chords for each in chord):
                return True
        return False

    def _find(self, query: list[tuple[int, Actions]]) -> None:
        world, seats = self._world, self._seats
        if query is not self._query:
            seats = {actions: esper.try_component(entity, Seat) for entity, actions in query}
        self._query = query
        if seats == self._seats and EDITS.count == self._edits and not world.recast:
            return
        self._seats, self._edits, world.recast = seats, EDITS.count, False
        for actions in [actions for actions in self._resolvers if actions not in seats]:
            resolver = self._resolvers.pop(actions)
            self._timed.pop(resolver, None)
            if actions._phase is world.phase:
                actions._show(world.phase, State(), State())
            world.dismiss(resolver)
        for actions in seats:
            if actions not in self._resolvers:
                self._resolvers[actions] = Resolver(actions, self._levels, self._changes)
        self._configure(world.earliest)

    def _configure(self, time: float) -> None:
        everything = [each for each in self._world.components() if isinstance(each, DeviceComponent)]
        for gone in [device for device in self._levels if device not in everything and not self._seated(device)]:
            del self._levels[gone]
        for actions, resolver in self._resolvers.items():
            seat = self._seats[actions]
            resolver.configure(time, everything if seat is None else seat.devices)
            self._world.admit(actions, resolver)
            actions._views = (self._world.frame, self._world.step)
        self._listeners = {
            device: [resolver for resolver in self._resolvers.values() if resolver.hears(device)]
            for device in self._world.components()
        }
        for device in self._listeners:
            self._levels.setdefault(device, {})

    def _seated(self, device: object) -> bool:
        return any(seat and device in seat.devices for seat in self._seats.values())

    def _resolve(self, changes: list[Change]) -> None:
        frame_end = self._world.frame.now
        for time, device, kind, control, value in changes:
            listeners = self._listeners[device]
            if self._timed and not self._world.missed_frames:
                for resolver in listeners:
                    if resolver.edges.timed:
                        resolver.run_timers(time, frame_end)
            levels = self._levels[device]
            previous = levels.get(control)
            if kind is RELEASE or kind is CANCEL:
                levels.pop(control, None)
            elif kind is AXIS or kind is PRESS or kind is HOLD or kind is LEVEL or kind is STATE:
                levels[control] = value
            for resolver in listeners:
                if resolver.capture is None:
                    resolver.hear(time, device, kind, control, value)
                    if resolver.edges.timed:
                        self._timed[resolver] = None
                elif resolver.capture.open:
                    resolver.capture._hear(device, kind, control, value, previous)
