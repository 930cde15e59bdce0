"""From the devices' edges to one player's actions. It is pure: no esper, no clock."""

from collections.abc import Iterable

from engine_plugin.components.action_map.routes import Outline, Route
from engine_plugin.components.actions.state import LiveState
from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.devices.controls import GYRO, MOUSE_MOTION, MOUSE_WHEEL, TYPED, Fact
from engine_plugin.components.devices.state import DeviceEdge, DeviceTrack
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import CANCELLED, CHANGED, FOUND, PRESSED, Edge, Push, When
from engine_plugin.systems.actions.conditions.hold import Hold
from engine_plugin.systems.actions.conditions.repeat import Repeat
from engine_plugin.systems.actions.conditions.sequence import Sequences
from engine_plugin.systems.actions.conditions.taps import Tap, Taps
from engine_plugin.systems.actions.conditions.together import Together
from engine_plugin.systems.actions.conditions.toggle import Toggle
from .activation import Activation, Causes, LiveRoute, Stage, Switch, Threshold, Timers
from .axes import AxisButton, flows_of
from .chords import Chords, Win
from .claims import Claims, Listener
from .device_use import DeviceUse
from .mouse import Speed, Wheel, ways_of_scroll
from .steering import Grid, Steering
from .table import Candidate, RouteTable
from .writer import Writer


class Resolver:
    """What decides which routes each edge starts and ends. `active` has those whose chords are down."""

    def __init__(
        self,
        state: LiveState,
        timers: Timers,
        outline: Outline,
        sequences: Sequences,
        use: DeviceUse,
        clock: ClockState,
    ) -> None:
        self.state, self.timers, self.use, self._outline = state, timers, use, outline
        self.active: list[Activation] = []
        self.writer, self.taps, self.sequences = Writer(state.log), Taps(state.views), sequences
        self.chords = Chords(self.compile_all([]), (), Claims())
        self.axis_buttons: dict[DeviceTrack, list[AxisButton]] = {}
        self._hold, self.repeat = Hold(timers, state.log), Repeat(timers, self.writer, self.active, state.views, clock)
        self.together, self._tap_stage, self.toggle = Together(timers, self.active), Tap(), Toggle(self.active)
        self.steering = Steering(state.log, Grid(self.writer, self.repeat), self.sequences)
        self.wheel, self._speed = Wheel(), Speed(state.views.frame)

    def compile_all(self, routes: list[Route]) -> RouteTable:
        """Make the table for these routes."""
        return RouteTable(routes, self.compile, self._outline.steered_steps)

    def compile(self, route: Route) -> LiveRoute:
        """Line up the conditions that a route's options ask for. A plain one goes straight to the writer."""
        options = route.options
        conditions: dict[Stage, object] = {
            self.together: route.wait or options.together or options.grid is True,
            self.taps: options.taps > 1,
            self._hold: options.hold,
            self._tap_stage: options.tap,
            self.toggle: options.toggle,
            self.repeat: options.repeat,
            self.sequences: route.action in self._outline.steps,
            self.writer: True,
        }
        stages = [stage for stage, is_wanted in conditions.items() if is_wanted]
        return LiveRoute(route, self.state.buttons[route.action], stages, self.keep_up)

    def listener(self, track: DeviceTrack) -> Listener | None:
        """What is to hear the edges of one of its devices' tracks, if anything."""
        table = self.chords.table
        if track in self.axis_buttons:
            return self._hear_axis
        if track.control == MOUSE_MOTION:
            return self._hear_motion if MOUSE_MOTION in table.by_axis else self.use.hear_motion
        if track.control == GYRO:
            return self._hear_gyro if GYRO in table.by_axis else None
        if track.control == TYPED:
            return self._hear_text if table.by_character else None
        if track.control == MOUSE_WHEEL:
            return self._hear_wheel
        return None if track.owner.device.can_report(track.control) else self._hear_button

    def down(self, winners: list[Win], when: When, causes: Causes) -> None:
        """Begin the routes that a switch has won."""
        for route, switches in winners:
            activation = Activation(route, switches, causes)
            self.active.append(activation)
            route.first.down(activation, when)
        if self.chords.table.needs_upkeep:
            self.keep_up(when, causes, pushed=True)

    def up(self, switch: Switch, when: When, cancelled: bool) -> None:
        """End the routes that a switch is part of."""
        for activation in self.active[:]:
            if switch in activation.switches:
                self.end(activation, when, cancelled)
        if self.chords.table.needs_upkeep:
            self.keep_up(when, (when,) if isinstance(when, Edge) and not cancelled else (), pushed=False)

    def keep_up(self, when: When, causes: Causes, pushed: bool) -> None:
        """After any change, look again at the amounts and ways that depend on more than their own control."""
        self.update_flows(self.chords.table.gated, when)
        self.steering.follow(self.chords.table.steered, when, causes, pushed)

    def end(self, activation: Activation, when: When, cancelled: bool) -> None:
        """End an activation."""
        self.active.remove(activation)
        activation.route.first.up(activation, when, cancelled)

    def resume(self, activation: Activation, due: float | None, is_waiting: bool) -> None:
        """Take up an activation whose edges are already written, and set its timer."""
        self.active.append(activation)
        if due is None:
            return
        if activation in (activation.route.track.last.value or ()):
            self.timers.start(activation, due, self.repeat)
        else:
            self.timers.start(activation, due, self.together if is_waiting else self._hold)

    def update_flows(self, actions: Iterable[LiveTrack], when: When) -> None:
        """Write which axes give these actions their amounts, where that has changed."""
        self.chords.position = when.position
        for action in actions:
            flows = flows_of(action, self.chords)
            if flows != (action.flows.last.value or ()):
                self.state.log.add(action.flows, when.time, CHANGED, flows, position=when.position)

    def _hear_button(self, edge: DeviceEdge) -> None:
        track, chords = edge.track, self.chords
        if not edge.down:
            return self.up(track, edge, edge.kind is CANCELLED)
        chords.position = edge.position
        winners = chords.cached_winners.get(track)
        winners = chords.button_winners(track, edge.value) if winners is None else winners
        if edge.kind is PRESSED and (edge.maker or track.owner) is not self.state.last_device:
            self.use.note(edge)
        self.down(winners, edge, (edge,) if edge.kind is PRESSED else ())

    def _hear_axis(self, edge: DeviceEdge) -> None:
        past, by_player = self.chords.past_threshold, edge.kind is not FOUND
        for axis_button in self.axis_buttons[edge.track]:
            was_down = axis_button.threshold in past
            if axis_button.is_down(edge.value, was_down) == was_down:
                continue
            if was_down:
                past.remove(axis_button.threshold)
                self._note_parting(axis_button.threshold, edge)
                self.up(axis_button.threshold, edge, not by_player)
            else:
                past.add(axis_button.threshold)
                self.chords.crossed_at[axis_button.threshold] = edge.position
                self.chords.position = edge.position
                winners = self.chords.winners(axis_button.threshold, axis_button.candidates)
                self.down(winners, edge, (edge,) if by_player else ())
                if by_player:
                    self.use.note(edge)
        if self.chords.table.needs_upkeep:
            self.keep_up(edge, (edge,) if by_player else (), pushed=True)

    def _note_parting(self, threshold: Threshold, edge: DeviceEdge) -> None:
        for activation in self.active:
            if threshold in activation.switches:
                pushed = threshold.input.read(edge.previous.value, 0.0)
                activation.parting = Push(*activation.route.options.aim(activation.route.direction, *pushed), 1.0)

    def _hear_motion(self, edge: DeviceEdge) -> None:
        pointer = edge.track.owner
        if self.state.last_device is not pointer:
            self.use.hear_motion(edge)
        _, _, dx, dy = edge.value or (0.0, 0.0, 0.0, 0.0)
        self._move(edge, dx, -dy if pointer.tracks[Fact.Y_DOWN].last.value else dy)

    def _hear_gyro(self, edge: DeviceEdge) -> None:
        if edge.value:
            self._move(edge, *edge.value.aim)

    def _move(self, edge: DeviceEdge, dx: float, dy: float) -> None:
        chords = self.chords
        chords.position = edge.position
        for route, part in chords.table.by_axis.get(edge.track.control, ()):
            if len(route.chord) > 1 and chords.rest_of(route, part) is None:
                continue
            if not chords.is_beaten(route, part, lambda theirs: theirs.pick(dx, dy)):
                distance = self._speed.shaped(route.options, edge, *part.pick(dx, dy))
                self.state.log.add(route.track.distances, edge.time, CHANGED, distance, position=edge.position)

    def _hear_wheel(self, edge: DeviceEdge) -> None:
        chords, scroll = self.chords, edge.value or (0.0, 0.0)
        chords.position = edge.position
        self.use.note(edge)
        for way, amount in ways_of_scroll(scroll):
            for route, _ in chords.winners(edge.track, chords.table.candidates(way, None)):
                if route.tap and not (route.timed or route.options.toggle):
                    route.track.has_notches, notches = True, (route.tap.x * amount, route.tap.y * amount)
                    self.state.log.add(route.track.notches, edge.time, CHANGED, notches, position=edge.position)
        for notch in self.wheel.notches(scroll):
            self._tap(edge, chords.table.candidates(notch, None))

    def _hear_text(self, edge: DeviceEdge) -> None:
        if edge.value and edge.value.control is None:  # it has no key of its own
            for character in edge.value.value:
                self._tap(edge, self.chords.table.candidates("", character))

    def _tap(self, edge: DeviceEdge, candidates: Iterable[Candidate]) -> None:
        self.chords.position = edge.position
        self.down(self.chords.winners(edge.track, candidates), edge, (edge,))
        self.up(edge.track, edge, False)
