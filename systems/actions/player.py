"""One `Actions` in one world: keeping its resolver in step with its layers, bindings, seat and capture."""

from typing import Any

from engine_plugin.components.action_map.routes import Stack
from engine_plugin.components.actions.actions import Actions, routes_under, routing_of
from engine_plugin.components.actions.capture import Capture
from engine_plugin.components.actions.state import ActionState, UnplacedState
from engine_plugin.components.common.component import Watcher, connect, state_of
from engine_plugin.components.devices.controls import GYRO, Fact
from engine_plugin.components.devices.device import KEYBOARD, Device
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import PRESSED, Edge, Moment, Track
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import Views
from engine_plugin.components.pads.gamepad import GamepadState
from engine_plugin.systems.actions.capture import CaptureListener
from engine_plugin.systems.actions.conditions.sequence import Sequences
from engine_plugin.systems.actions.rerouting import reroute
from engine_plugin.systems.actions.resolver import Listener, Resolver
from engine_plugin.systems.actions.table import RouteTable
from engine_plugin.systems.actions.timers import Timers

_KEPT_TABLES = 8  # so that opening and closing a menu compiles nothing


class Player:
    """`state` is what its `Actions` reads while this world is the running one."""

    def __init__(self, actions: Actions, views: Views, timers: Timers, clock: ClockState) -> None:
        self.actions = actions
        if isinstance(before := state_of(actions), UnplacedState):
            before.is_placed = True
        self.state = ActionState(actions.map.actions())
        self.state.views, self.state.log = views, Log(views.frame, views.step)
        sequences = Sequences(self.state, lambda: actions.facing, lambda: not clock.scale)
        self.resolver = Resolver(self.state, timers, actions.map._outline, sequences)
        self.stack: Stack = ()
        self._tables: list[RouteTable] = []
        self._described: list[Device] = []  # a pad can come back with other dead zones
        self._capture: CaptureListener | None = None

    def update(self, devices: tuple[DeviceState, ...], when: Moment, watcher: Watcher, is_typing: bool) -> None:
        """Take up its present routes, and these devices. While the player types, the keyboard is not one of them."""
        self.stack, capture = routing_of(self.actions, watcher)
        routes = routes_under(self.actions, self.stack)
        if capture is not (self._capture and self._capture.capture):
            self._listen_for(capture, when)
        self.state.devices = [device.component for device in devices]
        if self.state.last_device not in self.state.devices:
            self.state.last_device = None
        self.use_sequences_of(self.stack)
        devices = tuple(each for each in devices if not (is_typing and each.device is KEYBOARD))
        described = [device.device for device in devices]
        if routes is not self.resolver.chords.table.source or described != self._described:
            kept = next((table for table in self._tables if table.source is routes), None)
            table = kept or self.resolver.compile_all(routes)
            self._tables = [table, *(each for each in self._tables if each is not table)][:_KEPT_TABLES]
            self._described = described
            reroute(self.resolver, table, devices, when)
            for pad in (each for each in devices if isinstance(each, GamepadState) and GYRO in table.by_axis):
                pad.want(Fact.HAS_MOTION)

    def let_go(self, when: Moment) -> None:
        """Cancel everything. The next `update` finds what is then down."""
        self.use_sequences_of(())
        self._listen_for(None, when)
        reroute(self.resolver, self.resolver.compile_all([]), (), when)

    def use_sequences_of(self, stack: Stack) -> None:
        """Match those that a stack leaves live."""
        sequences = self.resolver.sequences
        sequences.matcher = sequences.matcher.matching(self.actions.map._outline.live_sequences(stack))

    @property
    def follows_a_stick(self) -> bool:
        """Whether a grid or a sequence needs each sample of a stick."""
        table = self.resolver.chords.table
        return any(track in table.analog for track in table.steered)

    def leave(self, when: Moment) -> None:
        """Its entity has gone, so it reads as at rest."""
        self.let_go(when)
        if state_of(self.actions) is self.state:
            connect(self.actions, ActionState(self.actions.map.actions()))

    def listener(self, track: Track[Any]) -> Listener | None:
        """What is to hear a track's edges for this player, if anything."""
        if track.owner not in self.resolver.chords.devices:
            return self._note_typing if track.owner.component in self.state.devices else None
        return self._capture.hear if self._capture else self.resolver.listener(track)

    def _note_typing(self, edge: Edge[Any]) -> None:
        if edge.kind is PRESSED:
            self.state.last_device = edge.track.owner.component

    def _listen_for(self, capture: Capture | None, when: Moment) -> None:
        timers, frame = self.resolver.timers, self.state.views.frame
        if self._capture:
            self._capture.stop()
        self._capture = CaptureListener(capture, timers, when.time, frame) if capture else None
