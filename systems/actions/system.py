"""The third system of a frame: it writes the `Actions` components."""

from collections.abc import Callable, Collection
from itertools import chain
from math import inf, nextafter
from typing import Any, cast

import esper

from engine_plugin.components.actions.actions import Actions, routes_under, routing_of
from engine_plugin.components.common.component import connect, state_of
from engine_plugin.components.devices.state import DeviceState, DeviceTrack
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import Moment
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.seat import DeviceComponent, Seat
from engine_plugin.systems.esper_world import Found
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem
from .activation import Timers
from .claims import Listener
from .player import Player

_FRAMES_BETWEEN_TRIMS = 16


class _Listeners(dict[DeviceTrack, list[Listener]]):
    """What hears each of the devices' tracks. That is worked out at a track's first edge."""

    def __init__(self, players: Collection[Player], taken_by_ui: bool) -> None:
        super().__init__()
        self._players, self._taken_by_ui = players, taken_by_ui

    def __missing__(self, track: DeviceTrack) -> list[Listener]:
        listeners = (player.listener(track, self._taken_by_ui) for player in self._players)
        return self.setdefault(track, list(filter(None, listeners)))


class ActionSystem(esper.Processor):
    """The system that hands each device edge to the players that use it. It costs what changed, not what is bound.

    `players` are by the `id` of their `Actions`, and `stale` is set when the game edits a map, a stack or a seat.
    A replay sets `restore` to what sets up the players of the first frame.
    """

    def __init__(self, inputs: InputSystem, devices: Devices, clock: ClockState) -> None:
        self.players: dict[int, Player] = {}
        self.stale = True
        self._inputs, self._devices, self._clock, self._frame = inputs, devices, clock, inputs.views.frame
        self._timers = Timers()
        self._listeners = self._ui_listeners = _Listeners((), False)
        self.restore: Callable[[list[Player]], None] | None = None
        self._busy_frames = self._clears = 0
        self._resolved_until = -inf
        self._found: list[Found] = []
        devices.text_fields.subscribers.add(self)

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Resolve the frame's edges, unless a handler that waited for input has had that done."""
        inputs = self._inputs
        has_changed = self.stale or not inputs.is_routine
        if (has_changed or inputs.edges or self._timers.running) and self._frame.end > self._resolved_until:
            self._resolved_until = self._frame.end
            if has_changed:
                self._update_players()
            if inputs.edges or self._timers.running:
                self._resolve()

    def has_a_use_for(self, key: Key, down: Collection[Key]) -> bool:
        """Whether a capture is open, or a live layer binds a key, alone or in a chord with others that are down."""
        pressed = {key, *down}
        for _, _, actions in self._inputs.entities.world.find():
            if isinstance(actions, Actions) and not actions.driven:
                stack, capture = routing_of(actions, self)
                chords = ([part.controls for part in route.leg.chord] for route in routes_under(actions, stack))
                if capture or any(key in chain(*chord) and all(map(pressed.intersection, chord)) for chord in chords):
                    return True
        return False

    @property
    def next_timer(self) -> float:
        """When a `hold` or a repeat is next due."""
        return self._timers.running[0].due if self._timers.running else inf

    def close(self) -> None:
        """Cancel every action, for good."""
        self._resolved_until = inf
        for player in self.players.values():
            player.let_go(Moment(self._frame.now, self._frame.end))

    def _resolve(self) -> None:
        inputs, timers, frame = self._inputs, self._timers, self._frame
        earliest = frame.start if inputs.is_routine else inputs.began
        for edge in inputs.edges:
            if timers.running:
                timers.fire(edge.time, earliest, edge.position)
            earliest = edge.position
            for hear in (self._ui_listeners if edge.taken_by_ui else self._listeners)[edge.track]:
                hear(edge)
        if timers.running:
            timers.fire(frame.now, earliest, nextafter(frame.end, -inf))
        self._busy_frames += 1
        if self._busy_frames > _FRAMES_BETWEEN_TRIMS:
            self._trim()

    def _trim(self) -> None:
        self._busy_frames = 0
        for player in self.players.values():
            if len(player.state.log.edges) > player.state.log.trim_at:
                player.state.trim()

    def _update_players(self) -> None:
        inputs, view = self._inputs, self._frame
        since = view.now if inputs.presence.just_returned else view.since
        since = min(since, inputs.edges[0].time) if inputs.edges else since
        when = Moment(since, view.start if inputs.is_routine else inputs.began)
        has_skipped = when.position > view.start
        if has_skipped:
            before = Moment(when.time, view.start)
            if self.restore:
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
        everything = _states(*(device for device in inputs.entities.shown if isinstance(device, DeviceComponent)))
        gone, self.players, heard, pointer = self.players, {}, {}, state_of(self._devices.pointer)
        for entity, _, actions in self._found:
            if isinstance(actions, Actions) and not actions.driven and id(actions) not in self.players:
                player = gone.pop(id(actions), None) or Player(
                    actions, inputs.views, self._timers, self._clock, pointer
                )
                self.players[id(actions)] = player
                heard[player] = self._seated(seats[entity]) if entity in seats else everything
        if self.restore:
            self.restore(list(heard))
        for player, devices in heard.items():
            player.update(devices, when, self, self._devices.text_fields.is_on)
        for player in gone.values():
            player.leave(when, by_a_clear=inputs.entities.clears != self._clears)
        self._devices.want_every_sample(self, any(player.follows_a_stick for player in heard))
        self._listeners, self._ui_listeners = _Listeners(heard, False), _Listeners(heard, True)
        self.stale, self.restore, self._clears = False, None, inputs.entities.clears
        self._trim()

    def _seated(self, seat: Seat) -> tuple[DeviceState, ...]:
        state_of(seat).add(self)
        own = tuple(state_of(device).component for device in seat.devices)  # in place of a saved game's copies
        if own != seat.devices:
            seat.devices = cast(tuple[DeviceComponent, ...], own)
        return _states(*seat.devices)


def _states(*devices: DeviceComponent) -> tuple[DeviceState, ...]:
    return tuple(dict.fromkeys(state_of(device) for device in devices))
