"""The third system of a frame: it writes the `Actions` components."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from functools import cache
from itertools import chain
from math import inf, nextafter
from typing import Any, Protocol

import esper

from engine_plugin.components.actions.actions import Actions, routes_under, routing_of, subscribe
from engine_plugin.components.actions.claimant import Claimant, Rank
from engine_plugin.components.common.component import connect, state_of
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.components.history.edges import Moment, by_position
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.seat import Seat
from engine_plugin.systems.esper_world import Found
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem
from .claims import Claim, ClaimsByWorld, Listener
from .player import Earlier, Player, Surroundings
from .seating import seated, states_of, update_in_order

_FRAMES_BETWEEN_TRIMS = 16
_PROMPTS_CHANGED = "prompts_changed"


class ClaimantSystem(Protocol):
    """The system that works a world's menus, or its cursors, once their actions are written."""

    @property
    def next_timer(self) -> float:
        """When it next needs a frame. While that is infinite, it runs only in frames that have input or a change."""

    def process(self, claimants: Mapping[Player, Claimant]) -> None:
        """Do what this frame's edges say."""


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

    def __init__(
        self,
        inputs: InputSystem,
        devices: Devices,
        world: Surroundings,
        claims: ClaimsByWorld,
        start_system: Callable[[Rank], ClaimantSystem],
    ) -> None:
        self.players: dict[int, Player] = {}
        self.restore: Callable[[list[Player]], None] | None = None
        self.stale = True
        self._inputs, self._devices, self._world, self._frame = inputs, devices, world, inputs.views.frame
        self._timers, self._claims, self._start_system = world.timers, claims, start_system
        self._listeners = self._ui_listeners = _Listeners((), False)
        self._claimants: dict[Player, Claimant] = {}  # the newest last
        self._systems: dict[Rank, tuple[ClaimantSystem, dict[Player, Claimant]]] = {}
        self._is_awake = False  # whether one of those needs the next frame
        self._busy_frames = self._clears = 0
        self._resolved_until = -inf
        self._found: list[Found] = []
        self._elsewhere: list[tuple[bool, Claim]] = []
        devices.text_fields.subscribers.add(self)
        claims.subscribers.add(self)

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Resolve the frame's edges, unless a handler that waited for input has had that done."""
        inputs, frame = self._inputs, self._frame
        has_changed = self.stale or not inputs.is_routine
        if (has_changed or inputs.edges or self._timers.running or self._is_awake) and frame.end > self._resolved_until:
            self._resolved_until = frame.end
            edges, start = self._update_players() if has_changed else (inputs.edges, frame.start)
            if edges or self._timers.running:
                self._resolve(edges, start, frame.now, frame.end)
            if self._systems:
                self._is_awake = False
                for system, claimants in self._systems.values():
                    system.process(claimants)
                    self._is_awake |= system.next_timer < inf
            if self._world.reworded:
                self._announce_prompts()

    def has_a_use_for(self, key: Key, down: Collection[Key]) -> bool:
        """Whether a capture is open, or a live layer binds a key, alone or in a chord with others that are down."""
        pressed = {key, *down}
        for _, _, component in self._inputs.entities.world.find():
            if actions := _live_actions(component):
                stack, capture = routing_of(actions)
                chords = ([part.controls for part in route.leg.chord] for route in routes_under(actions, stack))
                if capture or any(key in chain(*chord) and all(map(pressed.intersection, chord)) for chord in chords):
                    return True
        return False

    @property
    def next_timer(self) -> float:
        """When a `hold`, a repeat, or a cursor's or a menu's next move is due."""
        due = self._timers.running[0].due if self._timers.running else inf
        return min((due, *(system.next_timer for system, _ in self._systems.values())))

    def close(self) -> None:
        """Cancel every action, for good."""
        self._resolved_until = inf
        for player in self.players.values():
            player.let_go(Moment(self._frame.now, self._frame.end))

    def _resolve(self, edges: list[DeviceEdge], earliest: float, now: float, end: float) -> None:
        timers = self._timers
        for edge in edges:
            if timers.running:
                timers.fire(edge.time, earliest, edge.position)
            earliest = edge.position
            for hear in (self._ui_listeners if edge.taken_by_ui else self._listeners)[edge.track]:
                hear(edge)
        if timers.running:
            timers.fire(now, earliest, nextafter(end, -inf))
        self._busy_frames += 1
        if self._busy_frames > _FRAMES_BETWEEN_TRIMS:
            self._trim()

    def _announce_prompts(self) -> None:
        players, world = list(self._world.reworded), self._inputs.entities.world
        self._world.reworded.clear()
        for player in players:
            actions, claimant = player.actions, self._claimants.get(player)
            before, player.prompts = player.prompts, actions._prompts()
            is_the_games = not claimant or claimant._rank is Rank.MENU
            is_heard = is_the_games and world.is_current and world.has_handlers(_PROMPTS_CHANGED)
            if is_heard and before and player.prompts.differ_from(before, actions.map.actions()):
                try:
                    world.dispatch_event(_PROMPTS_CHANGED, actions)
                except Exception as error:  # the game's own, which must not cost the frame its steps
                    self._inputs.errors.append(error)

    def _trim(self) -> None:
        self._busy_frames = 0
        for player in self.players.values():
            if len(player.state.log.edges) > player.state.log.trim_at:
                player.state.trim()

    def _update_players(self) -> tuple[list[DeviceEdge], float]:
        """Take up what the game has changed, and give the edges that come after all that, and where they start."""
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
                player.use.is_behind |= inputs.presence.just_returned
        elsewhere, self._elsewhere = self._elsewhere, self._claims.of_others(inputs.presence)
        if self.stale or has_skipped or inputs.entities.world.found is not self._found or elsewhere != self._elsewhere:
            self._seat_players(when)
        changes: list[Moment] = []
        for player in self.players.values():
            connect(player.actions, player.state)  # an Actions may be in several worlds
            if player.earlier:
                changes += (change.until for change in player.earlier)
        edges, start = inputs.edges, when.position
        changes.sort(key=by_position)
        for when in changes[: bisect_left(changes, view.end, key=by_position)]:
            count = bisect_left(edges, when.position, key=by_position)
            self._resolve(edges[:count], start, when.time, when.position)
            self._seat_players(when)
            edges, start = edges[count:], when.position
        return edges, start

    def _seat_players(self, when: Moment) -> None:
        inputs, devices = self._inputs, self._devices
        self._found = inputs.entities.world.found
        seats = {entity: seat for entity, _, seat in self._found if isinstance(seat, Seat)}
        devices.adopt([device for seat in seats.values() for device in seat.devices])
        everything = states_of(inputs.entities.shown)
        gone, self.players, claimants = self.players, {}, dict[Player, Claimant]()
        heard: dict[Player, tuple[DeviceState, ...]] = {}
        bound_by_anyone = cache(lambda: {control for one in heard for control in one.actions.map._bound().controls})
        for entity, _, component in self._found:
            if (actions := _live_actions(component)) and id(actions) not in self.players:
                player = gone.pop(id(actions), None) or Player(actions, self._world)
                self.players[id(actions)] = player
                heard[player] = seated(seats[entity], self) if entity in seats else everything
                player.use.bound_by_anyone = tuple if entity in seats else bound_by_anyone
                claimants |= {player: component} if isinstance(component, Claimant) else {}
                subscribe(actions, self)
        if claimants or self._claimants:
            self._take_claimants(claimants)
        if self.restore:
            self.restore([player for player in heard if player not in self._claimants])
        typing = [Claim(Rank.TEXT_FIELD, (state_of(devices.keyboard),))] if devices.text_fields.is_on else []
        claims = update_in_order(heard, self._claimants, typing, self._elsewhere, when)
        self._claims.put(inputs.presence, claims)
        for player in gone.values():
            player.leave(when, by_a_clear=inputs.entities.clears != self._clears)
        devices.want_every_sample(self, any(player.follows_a_stick for player in heard))
        self._listeners, self._ui_listeners = _Listeners(heard, False), _Listeners(heard, True)
        self.stale, self.restore, self._clears = False, None, inputs.entities.clears
        self._trim()

    def _take_claimants(self, claimants: dict[Player, Claimant]) -> None:
        for player, claimant in claimants.items():
            if player not in self._claimants and claimant._made_after:
                player.earlier.append(Earlier(claimant._made_after, (), None))
        staying = {player: claimants[player] for player in self._claimants if player in claimants}
        self._claimants = staying | dict(sorted(claimants.items(), key=lambda item: item[1]._number))
        for rank in sorted({claimant._rank for claimant in claimants.values()} | self._systems.keys()):
            system = self._systems[rank][0] if rank in self._systems else self._start_system(rank)
            self._systems[rank] = system, {player: one for player, one in self._claimants.items() if one._rank is rank}


def _live_actions(component: object) -> Actions | None:
    if isinstance(component, Claimant):
        return state_of(component)
    return component if isinstance(component, Actions) and not component.driven else None
