"""One `Actions` in one world: keeping its resolver in step with its layers, bindings, seat and capture."""

from collections import ChainMap, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from engine_plugin.components.action_map.routes import Stack
from engine_plugin.components.actions.actions import Actions, routes_under, routing_of
from engine_plugin.components.actions.capture import Capture
from engine_plugin.components.actions.claimant import Rank
from engine_plugin.components.actions.state import READ_UNPLACED, LiveState, UnplacedViews
from engine_plugin.components.common.component import connect, state_of
from engine_plugin.components.devices.controls import GYRO, Fact
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import Moment
from engine_plugin.components.history.view import Views
from engine_plugin.components.pads.gamepad import GamepadState
from engine_plugin.components.pointer.pointer import PointerState
from engine_plugin.components.prompts.prompts import StandIns
from engine_plugin.systems.actions.conditions.sequence import Sequences
from .activation import Timers
from .capture import CaptureListener
from .chords import Chords
from .claims import Claim, Claims, Listener
from .device_use import WORDING_FACTS, DeviceUse
from .rerouting import reroute
from .resolver import Resolver
from .table import RouteTable

_KEPT_TABLES = 8  # so that opening and closing a menu compiles nothing
_MOST_CHANGES = 64  # that are kept apart between two frames


class Surroundings(NamedTuple):
    """What all of a world's players share. `end_of_pump` gives the end of any input that is on its way to a frame.

    `reworded` has the players whose prompts may have changed in this frame.
    """

    views: Views
    timers: Timers
    clock: ClockState
    pointer: PointerState
    end_of_pump: Callable[[], Moment | None]
    expects_a_pad: bool
    reworded: "dict[Player, None]"


class Earlier(NamedTuple):
    """The layers and the capture that a player had before a change, which get the input `until` that."""

    until: Moment
    stack: Stack
    capture: Capture | None


class Player:
    """One `Actions` in one world. `state` is what it reads while that world is the running one."""

    def __init__(self, actions: Actions, world: Surroundings) -> None:
        with suppress(ValueError):  # it may have been read before this, its first frame
            READ_UNPLACED.remove(state_of(actions).views)
        self.actions, self.pointer, self._end_of_pump = actions, world.pointer, world.end_of_pump
        self.state = LiveState(actions.map.actions(), world.views, self)
        self.pointer.players.add(self.state)
        sequences = Sequences(self.state, lambda: actions.facing)
        self.use = DeviceUse(self.state, actions.map, partial(world.reworded.__setitem__, self, None))
        self.resolver = Resolver(self.state, world.timers, actions.map._outline, sequences, self.use, world.clock)
        self.prompts, self.expects_a_pad = actions._shown, world.expects_a_pad
        self.stack: Stack = ()
        self.others_family: str | None = None
        self.claims, self.stand_ins = Claims(), StandIns()
        self.capture: CaptureListener | None = None
        self.earlier: deque[Earlier] = deque(maxlen=_MOST_CHANGES)
        self._tables: list[RouteTable] = []
        self._heard: object = None

    def before_a_change(self) -> None:
        """Have what the host has pumped already go to the layers that were live then, and none to those between."""
        until = self._end_of_pump()
        if until and not (self.earlier and self.pointer.log.edges[-1].position < self.earlier[-1].until.position):
            self.earlier.append(Earlier(until, *routing_of(self.actions)))

    @property
    def is_capturing(self) -> bool:
        """Whether the next input that it hears goes to a capture."""
        return bool(self.earlier[0].capture if self.earlier else routing_of(self.actions)[1])

    def take_up_layers(self, when: Moment) -> None:
        """Take its layers and its capture as they stood at a moment."""
        while self.earlier and self.earlier[0].until.position <= when.position:
            self.earlier.popleft()
        self.stack, capture = self.earlier[0][1:] if self.earlier else routing_of(self.actions)
        if capture is not (self.capture and self.capture.capture):
            self._listen_for(capture, when)

    def update(
        self, devices: tuple[DeviceState, ...], claims: Sequence[Claim], when: Moment, is_the_games: bool = True
    ) -> None:
        """Take up the routes of those layers, these devices, and the claims that come before it but after a capture."""
        routes = routes_under(self.actions, self.stack)
        self.state.devices = devices
        self.use.take_devices(devices)
        self.use_sequences_of(self.stack, when)
        before = (Claim(Rank.CAPTURE, devices), *claims) if self.capture else tuple(claims)
        self.claims = Claims(before, devices, is_after_a_ui=is_the_games)
        cursors = [claim for claim in claims if claim.works and not set(claim.devices).isdisjoint(devices)]
        taken = frozenset(control for claim in cursors for control in claim.controls or ())
        self.stand_ins = StandIns(taken, ChainMap(*(dict(claim.works) for claim in cursors)))
        devices += (self.pointer,) if cursors and self.pointer not in devices else ()
        # A pad can come back as another `Device`, with other dead zones.
        heard = [state.device for state in devices], self.claims
        if routes is not self.resolver.chords.table.source or heard != self._heard:
            kept = next((table for table in self._tables if table.source is routes), None)
            table, self._heard = kept or self.resolver.compile_all(routes), heard
            self._tables = [table, *(other for other in self._tables if other is not table)][:_KEPT_TABLES]
            chords = Chords(table, devices, self.claims)
            self.resolver.repeat.takes_found = is_the_games
            for device in devices:
                chords.renamed |= {device.tracks[own]: name for own, name in self.actions._renamed_on([device]).items()}
            reroute(self.resolver, chords, when)
            if self.resolver.toggle.covered:
                self.resolver.toggle.covered &= self._toggled_actions()
            if GYRO in self.actions.map._bound().controls:  # in whatever layer, as it takes time to learn its drift
                for pad in (pad for pad in devices if isinstance(pad, GamepadState)):
                    pad.want(Fact.HAS_MOTION)
        if self.capture:
            self.capture.renamed = self.resolver.chords.renamed

    def let_go(self, when: Moment) -> None:
        """Cancel everything. The next `update` finds what is then down."""
        self.use_sequences_of((), when)
        self._listen_for(None, when)
        self.claims = Claims()
        reroute(self.resolver, Chords(self.resolver.compile_all([]), (), self.claims), when)

    def use_sequences_of(self, stack: Stack, when: Moment) -> None:
        """Match those that a stack leaves live."""
        self.resolver.sequences.use(self.actions.map._outline.live_sequences(stack), when)

    @property
    def follows_a_stick(self) -> bool:
        """Whether a grid or a sequence needs each sample of a stick."""
        table = self.resolver.chords.table
        return any(track in table.analog for track in table.steered)

    def leave(self, when: Moment, by_a_clear: bool) -> None:
        """Its entity has gone, so it reads as at rest. After `clear_database()`, reading it is likely a mistake."""
        self.let_go(when)
        if state_of(self.actions) is self.state:
            connect(self.actions, LiveState(self.actions.map.actions(), UnplacedViews() if by_a_clear else Views()))

    def listener(self, track: DeviceTrack, taken_by_ui: bool) -> Listener | None:
        """What is to hear a track's edges for this player, if anything."""
        is_own = track.owner in self.state.devices
        if is_own and track.control in WORDING_FACTS:
            return lambda edge: self.use.reword()
        if is_own and self.capture:
            return self._hear_captured
        if (claim := self.claims.on(track)) and is_own:
            hear_claimed = partial(
                self.use.hear_claimed, is_wanted=claim.controls is not None or self.claims.is_after_a_ui
            )
            return self.use.hear_typing if claim.rank is Rank.TEXT_FIELD else hear_claimed
        if (taken_by_ui and self.claims.is_after_a_ui) or not self.resolver.chords.hears(track):
            return self.use.hear_claimed if is_own else None
        hear = self.resolver.listener(track)
        return partial(self._hear_own, hear) if hear and self.claims.before and track.owner is self.pointer else hear

    def _toggled_actions(self) -> set[str]:
        layers = (routes_under(self.actions, ((layer, False),)) for layer in self.actions.map.layers)
        return {route.action for routes in layers for route in routes if route.options.toggle}

    def _hear_captured(self, edge: DeviceEdge) -> None:
        if self.capture:
            self.use.hear_claimed(edge, is_wanted=self.capture.capture.open)
            self.capture.hear(edge)

    def _hear_own(self, hear: Listener, edge: DeviceEdge) -> None:
        if edge.began or not self.claims.takes(edge):  # anyone's release ends a press
            hear(edge)
        elif (edge.maker or edge.track.owner) in self.state.devices:
            self.use.hear_claimed(edge)

    def _listen_for(self, capture: Capture | None, when: Moment) -> None:
        timers, frame = self.resolver.timers, self.state.views.frame
        if self.capture:
            self.capture.stop()
        self.capture = CaptureListener(capture, timers, when.time, frame) if capture else None
