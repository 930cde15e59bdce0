"""The third system of a frame: it writes the `Actions` components."""

from collections.abc import Callable, Collection
from math import inf, nextafter
from typing import Any

import esper

from engine_plugin.components.actions.actions import Actions, routes_under, routing_of
from engine_plugin.components.common.component import connect, state_of
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import Edge, Moment, Track
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.keyboard.text_field import TextField
from engine_plugin.components.seat import DeviceComponent, Seat
from engine_plugin.systems.actions.activation import Activation
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.resolver import Listener
from engine_plugin.systems.actions.timers import Timers
from engine_plugin.systems.esper_world import Found
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem

_FRAMES_BETWEEN_TRIMS = 16


class _Listeners(dict[Track[Any], list[Listener]]):
    """What hears each of the devices' tracks. That is worked out at a track's first edge."""

    def __init__(self, system: "ActionSystem") -> None:
        super().__init__()
        self._system = system

    def __missing__(self, track: Track[Any]) -> list[Listener]:
        listeners = (player.listener(track) for player in self._system.players.values())
        return self.setdefault(track, [each for each in listeners if each])


class ActionSystem(esper.Processor):
    """Hands each device edge to the players that use it. A frame costs what changed, not what is bound.

    `players` are by the `id` of their `Actions`, and `stale` is set when the game edits a map, a stack or a seat.
    A replay sets `prepare`, which is given the players of the first frame.
    """

    def __init__(self, inputs: InputSystem, devices: Devices, clock: ClockState) -> None:
        self.players: dict[int, Player] = {}
        self.stale = True
        self.prepare: Callable[[list[Player]], None] | None = None
        self._inputs, self._devices, self._clock = inputs, devices, clock
        self._timers = Timers()
        self._listeners = _Listeners(self)
        self._busy_frames = 0
        self._found: list[Found] = []
        self._closed = False
        devices.text_fields.watchers.add(self)

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Resolve the frame's edges."""
        inputs = self._inputs
        if self.stale or not inputs.is_routine:
            self._update_players()
        if inputs.edges or self._timers.running:
            self._resolve()

    def has_a_use_for(self, key: Key, down: Collection[Key]) -> bool:
        """Whether a capture is open, or a live layer binds a key, alone or in a chord with others that are down."""
        for _, _, actions in self._inputs.entities.world.find():
            if isinstance(actions, Actions) and not actions.driven:
                stack, capture = routing_of(actions, self)
                chords = (route.leg.chord for route in routes_under(actions, stack))
                with_key = (chord for chord in chords if any(key in each.controls for each in chord))
                if capture or any(
                    all({key, *down}.intersection(each.controls) for each in chord) for chord in with_key
                ):
                    return True
        return False

    @property
    def has_a_text_field(self) -> bool:
        """Whether one is on an entity, even if no frame has seen it yet."""
        return any(isinstance(each.component, TextField) for each in self._inputs.entities.world.find())

    @property
    def next_timer(self) -> float:
        """When a hold or a repeat is next due."""
        return min((each.due for each in self._timers.running), default=inf)

    def close(self) -> None:
        """Cancel every action, for good."""
        self._closed = True
        view = self._inputs.views.frame
        for player in self.players.values():
            player.let_go(Moment(view.now, view.end))

    def _resolve(self) -> None:
        inputs, timers, previous = self._inputs, self._timers, None
        for edge in inputs.edges:
            if timers.running:
                self._fire_timers(edge.time, previous, edge.position)
            previous = edge
            for hear in self._listeners[edge.track]:
                hear(edge)
        if timers.running:
            self._fire_timers(inputs.views.frame.now, previous, nextafter(inputs.views.frame.end, -inf))
        self._busy_frames += 1
        if self._busy_frames > _FRAMES_BETWEEN_TRIMS:
            self._trim()

    def _trim(self) -> None:
        self._busy_frames = 0
        for log in (player.state.log for player in self.players.values()):
            if len(log.edges) > log.trim_at:
                log.trim()

    def _update_players(self) -> None:
        inputs, view = self._inputs, self._inputs.views.frame
        if self._closed:
            return
        since = view.now if inputs.pace.just_returned else view.since
        when = Moment(min(since, inputs.edges[0].time) if inputs.edges else since, self._began)
        has_skipped = when.position > view.start
        if has_skipped:
            before = Moment(when.time, view.start)
            if self.prepare:
                self._seat_players(before)
            for player in self.players.values():
                player.let_go(before)
        if self.stale or has_skipped or inputs.entities.world.found is not self._found:
            self._seat_players(when)
        for player in self.players.values():  # an Actions may be in several worlds
            connect(player.actions, player.state)

    def _seat_players(self, when: Moment) -> None:
        inputs = self._inputs
        self._found = inputs.entities.world.found
        seats = {entity: seat for entity, _, seat in self._found if isinstance(seat, Seat)}
        self._devices.adopt([device for seat in seats.values() for device in seat.devices])
        everything = _states(*(each for each in inputs.entities.shown if isinstance(each, DeviceComponent)))
        gone, self.players, heard = self.players, {}, {}
        for entity, _, actions in self._found:
            if isinstance(actions, Actions) and not actions.driven and id(actions) not in self.players:
                player = gone.pop(id(actions), None) or Player(actions, inputs.views, self._timers, self._clock)
                self.players[id(actions)] = player
                heard[player] = self._seated(seats[entity]) if entity in seats else everything
        if self.prepare:
            self.prepare(list(heard))
        for player, devices in heard.items():
            player.update(devices, when, self, self._devices.text_fields.is_on)
        for player in gone.values():
            player.leave(when)
        self._devices.want_every_sample(self, any(player.follows_a_stick for player in heard))
        self._listeners.clear()
        self.stale, self.prepare = False, None
        self._trim()

    def _seated(self, seat: Seat) -> tuple[DeviceState, ...]:
        state_of(seat).add(self)
        own = tuple(state_of(device).component for device in seat.devices)  # in place of a saved game's copies
        if own != seat.devices:
            seat.devices = own
        return _states(*own)

    @property
    def _began(self) -> float:
        return self._inputs.views.frame.start if self._inputs.is_routine else self._inputs.began

    def _fire_timers(self, until: float, previous: Edge[Any] | None, latest: float) -> None:
        earliest = previous.position if previous else self._began
        while fired := self._timers.fire_next(until, earliest, latest):
            activation, when = fired
            for player in self.players.values():
                if isinstance(activation, Activation) and player.state is activation.route.track.owner:
                    player.resolver.keep_up(when, activation.causes, pushed=True)


def _states(*devices: DeviceComponent) -> tuple[DeviceState, ...]:
    return tuple(dict.fromkeys(state_of(device) for device in devices))
