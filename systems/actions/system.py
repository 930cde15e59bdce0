"""The third system of a frame: it writes the `Actions` components."""

from math import inf, nextafter
from typing import Any

import esper

from engine_plugin.components.actions import Actions, routing_of
from engine_plugin.components.base.component import connect, state_of
from engine_plugin.components.history.edges import Moment, Track
from engine_plugin.components.history.state import DeviceState
from engine_plugin.components.names.keys import Key
from engine_plugin.components.seat import DeviceComponent, Seat
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.resolver import Listener
from engine_plugin.systems.actions.timers import Timers
from engine_plugin.systems.esper_world import Found
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem


class ActionSystem(esper.Processor):
    """Hands each device edge to the players that use it. A frame costs what changed, not what is bound.

    `players` are by the `id` of their `Actions`, and `stale` is set when the game edits a map, a stack or a seat.
    """

    def __init__(self, frame: InputSystem, devices: Devices) -> None:
        self.players: dict[int, Player] = {}
        self.stale = True
        self._frame, self._devices = frame, devices
        self._timers = Timers()
        self._listeners: dict[Track[Any], list[Listener]] = {}
        self._found: list[Found] = []
        self._closed = False

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Resolve the frame's edges."""
        frame, timers = self._frame, self._timers
        if self._closed:
            return
        if self.stale or not frame.is_routine:
            self._update_players()
        position = frame.began
        for edge in frame.edges:
            if timers.running:
                self._fire_timers(edge.time, position, edge.position)
            position = edge.position
            listeners = self._listeners.get(edge.track)
            for hear in self._find_listeners(edge.track) if listeners is None else listeners:
                hear(edge)
        if timers.running:
            view = frame.views.frame
            self._fire_timers(view.now, position, nextafter(view.end, -inf))

    def claims_escape(self) -> bool:
        """Whether a live layer binds Escape, or a capture is waiting for a key."""
        for _, _, actions in self._frame.world.find():
            if isinstance(actions, Actions):
                routes, capture = routing_of(actions, self)
                if capture or any(Key.ESCAPE in each.controls for route in routes for each in route.leg.chord):
                    return True
        return False

    def close(self) -> None:
        """Cancel every action, for good."""
        self._closed = True
        view = self._frame.views.frame
        for player in self.players.values():
            player.let_go(Moment(view.now, view.end))

    def _update_players(self) -> None:
        frame, view = self._frame, self._frame.views.frame
        when = Moment(min(frame.since, frame.edges[0].time) if frame.edges else frame.since, frame.began)
        has_skipped = frame.began > view.start
        if has_skipped:
            for player in self.players.values():
                player.let_go(Moment(when.time, view.start))
        if self.stale or has_skipped or frame.world.found is not self._found:
            self._seat_players(when)
        for player in self.players.values():  # an Actions may be in several worlds
            connect(player.actions, player.state)

    def _seat_players(self, when: Moment) -> None:
        frame = self._frame
        self._found = frame.world.found
        seats = {entity: seat for entity, _, seat in self._found if isinstance(seat, Seat)}
        self._devices.adopt(device for seat in seats.values() for device in seat.devices)
        everything = _states(*(each for each in frame.entities.shown if isinstance(each, DeviceComponent)))
        gone, self.players = self.players, {}
        for entity, _, actions in self._found:
            if isinstance(actions, Actions) and id(actions) not in self.players:
                player = gone.pop(id(actions), None) or Player(actions, frame.views, self._timers)
                self.players[id(actions)] = player
                player.update(self._seated(seats[entity]) if entity in seats else everything, when, self)
        for player in gone.values():
            player.leave(when)
        self._listeners.clear()
        self.stale = False

    def _seated(self, seat: Seat) -> tuple[DeviceState, ...]:
        state_of(seat).add(self)
        own = tuple(state_of(device).component for device in seat.devices)  # in place of a saved game's copies
        if own != seat.devices:
            seat.devices = own
        return _states(*own)

    def _find_listeners(self, track: Track[Any]) -> list[Listener]:
        listeners = (player.listener(track) for player in self.players.values())
        return self._listeners.setdefault(track, [each for each in listeners if each])

    def _fire_timers(self, until: float, earliest: float, latest: float) -> None:
        while fired := self._timers.fire_next(until, earliest, latest):
            activation, when = fired
            for player in self.players.values():
                if player.state is activation.route.track.owner:
                    player.resolver.update_flows(player.resolver.chords.table.gated, when)


def _states(*devices: DeviceComponent) -> tuple[DeviceState, ...]:
    return tuple(dict.fromkeys(state_of(device) for device in devices))
