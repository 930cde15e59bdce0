"""One `Actions` in one world: keeping its resolver in step with its layers, bindings, seat and capture."""

from contextlib import suppress

from engine_plugin.components.action_map.routes import Stack
from engine_plugin.components.actions.actions import Actions, routes_under, routing_of
from engine_plugin.components.actions.capture import Capture
from engine_plugin.components.actions.state import READ_UNPLACED, LiveState, UnplacedViews
from engine_plugin.components.common.component import Subscriber, connect, state_of
from engine_plugin.components.devices.controls import GYRO, Fact
from engine_plugin.components.devices.device import KEYBOARD
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import PRESSED, Moment
from engine_plugin.components.history.view import Views
from engine_plugin.components.pads.gamepad import GamepadState
from engine_plugin.components.pointer.pointer import PointerState
from engine_plugin.systems.actions.conditions.sequence import Sequences
from .activation import Timers
from .capture import CaptureListener
from .chords import Chords
from .claims import Claim, Claims, Listener
from .rerouting import reroute
from .resolver import Resolver
from .table import RouteTable

_KEPT_TABLES = 8  # so that opening and closing a menu compiles nothing


class Player:
    """One `Actions` in one world. `state` is what it reads while that world is the running one."""

    def __init__(
        self, actions: Actions, views: Views, timers: Timers, clock: ClockState, pointer: PointerState
    ) -> None:
        with suppress(ValueError):  # it may have been read before this, its first frame
            READ_UNPLACED.remove(state_of(actions).views)
        self.actions, self.state = actions, LiveState(actions.map.actions(), views, pointer)
        sequences = Sequences(self.state, lambda: actions.facing, lambda: not clock.scale)
        self.resolver = Resolver(self.state, timers, actions.map._outline, sequences)
        self.stack: Stack = ()
        self.claims = Claims()
        self._tables: list[RouteTable] = []
        self._heard: object = None
        self._capture: CaptureListener | None = None

    def update(self, devices: tuple[DeviceState, ...], when: Moment, subscriber: Subscriber, is_typing: bool) -> None:
        """Take up its present routes, these devices, and the claims on them."""
        self.stack, capture = routing_of(self.actions, subscriber)
        routes = routes_under(self.actions, self.stack)
        if capture is not (self._capture and self._capture.capture):
            self._listen_for(capture, when)
        self.state.devices = devices
        if self.state.last_device not in devices:
            self.state.last_device = None
        self.use_sequences_of(self.stack)
        keyboards = tuple(state for state in devices if state.device is KEYBOARD)
        claims = [Claim(keyboards, self._note_use)] if is_typing and keyboards else []
        self.claims = Claims(claims + ([Claim(devices, self._capture.hear)] if self._capture else []))
        # A pad can come back as another `Device`, with other dead zones.
        heard = [state.device for state in devices], [claim.devices for claim in self.claims]
        if routes is not self.resolver.chords.table.source or heard != self._heard:
            kept = next((table for table in self._tables if table.source is routes), None)
            table, self._heard = kept or self.resolver.compile_all(routes), heard
            self._tables = [table, *(other for other in self._tables if other is not table)][:_KEPT_TABLES]
            reroute(self.resolver, Chords(table, devices, self.claims), when)
            for pad in devices:
                if isinstance(pad, GamepadState) and GYRO in table.by_axis:
                    pad.want(Fact.HAS_MOTION)

    def let_go(self, when: Moment) -> None:
        """Cancel everything. The next `update` finds what is then down."""
        self.use_sequences_of(())
        self._listen_for(None, when)
        self.claims = Claims()
        reroute(self.resolver, Chords(self.resolver.compile_all([]), (), self.claims), when)

    def use_sequences_of(self, stack: Stack) -> None:
        """Match those that a stack leaves live."""
        sequences = self.resolver.sequences
        sequences.matcher = sequences.matcher.matching(self.actions.map._outline.live_sequences(stack))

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
        if claim := self.claims.on(track):
            return claim.hear
        return self.resolver.listener(track) if not taken_by_ui and self.resolver.chords.hears(track) else None

    def _note_use(self, edge: DeviceEdge) -> None:
        if edge.kind is PRESSED:
            self.state.last_device = edge.track.owner

    def _listen_for(self, capture: Capture | None, when: Moment) -> None:
        timers, frame = self.resolver.timers, self.state.views.frame
        if self._capture:
            self._capture.stop()
        self._capture = CaptureListener(capture, timers, when.time, frame) if capture else None
