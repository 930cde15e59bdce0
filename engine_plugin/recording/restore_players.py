"""Giving a replay's `Actions` the bindings down, the timers and the presses that the recorded ones had."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine_plugin.components.action_map.bindings.vocabulary import Input, look_up
from engine_plugin.components.actions.actions import routes_under
from engine_plugin.components.actions.consuming import Consumed
from engine_plugin.components.actions.matcher import Progress
from engine_plugin.components.actions.state import LiveState
from engine_plugin.components.actions.track import ActionEdge, Charge
from engine_plugin.components.common import logger
from engine_plugin.components.devices.controls import TYPED
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.components.history.edges import CHANGED, ActiveBinding, Moment, Track, by_position, made_up_press
from engine_plugin.components.history.view import View
from engine_plugin.formats import opening
from engine_plugin.systems.actions.activation import Activation, LiveRoute, Switch, Threshold, track_of
from engine_plugin.systems.actions.axes import axis_buttons_of
from engine_plugin.systems.actions.chords import Chords
from engine_plugin.systems.actions.claims import Claims
from engine_plugin.systems.actions.conditions.sequence import Completion
from engine_plugin.systems.actions.conditions.taps import Run
from engine_plugin.systems.actions.mouse import Travel
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.rerouting import mark_tracks
from .save_players import saved_route


class PlayerRestorer:
    """What gives the saved players, in order, to the `Actions` of a replay's first frame, if there are as many."""

    def __init__(self, saved: Sequence[opening.SavedPlayer | None], devices: Sequence[DeviceState | None]) -> None:
        self._saved = saved
        self._devices = {number: device for number, device in enumerate(devices) if device}

    def restore(self, players: list[Player]) -> None:
        """One whose map lacks a binding that the saved one was using starts as any new `Actions` does."""
        if len(players) != len(self._saved):
            return
        for player, saved in zip(players, self._saved, strict=True):
            try:
                if saved:
                    self._restore(player, saved)
            except (LookupError, ValueError) as error:
                logger.info("an Actions starts afresh, as it is not the one that was recorded: %r", error)

    def _restore(self, player: Player, saved: opening.SavedPlayer) -> None:
        state, resolver = player.state, player.resolver
        table = resolver.compile_all(routes_under(player.actions, tuple(saved.layers)))
        layers = (routes_under(player.actions, ((layer, False),)) for layer in player.actions.map.layers)
        every_route = (resolver.compile(route) for routes in layers for route in routes)
        routes = {saved_route(route): route for route in (*every_route, *reversed(table.routes))}
        bindings = [self._binding(routes, binding, state.views.step) for binding in saved.bindings]
        chords = Chords(table, tuple(self._devices[number] for number in saved.devices), Claims())
        chords.past_threshold = {switch for switch in map(self._switch, saved.pushed) if isinstance(switch, Threshold)}
        crossings = [(self._switch(switch), position) for switch, position in saved.crossings]
        wheel_x, wheel_y = saved.wheel
        values = [tuple(bindings[number] for number in edge.bindings) for edge in saved.edges]
        joining = [None if edge.binding is None else bindings[edge.binding] for edge in saved.edges]
        tracks = [state.buttons[action] for action, *_ in saved.edges]
        amounts = list(_amounts(state, saved, bindings))

        edges: dict[int | None, ActionEdge] = {}
        for number, record in enumerate(saved.edges):
            value, began = values[number] or None, edges.get(record.began)
            _, time, position, kind, *_ = record
            edge = state.log.add(tracks[number], time, kind, value, bool(value), began, None, position)
            edge.binding, edges[number] = joining[number], edge
        for track, time, position, amount in amounts:
            state.log.add(track, time, CHANGED, amount, position=position)
        state.log.edges.sort(key=by_position)
        state.last_device = None if saved.last_device is None else self._devices.get(saved.last_device)
        resolver.use.is_behind = False
        if state.last_device:
            state.last_device.followed_at = state.views.frame.start
        resolver.chords, resolver.axis_buttons = chords, axis_buttons_of(chords)
        resolver.toggle.covered = set(saved.covered_toggles)
        resolver.wheel.fractions = [wheel_x, wheel_y]
        resolver.use.travel = Travel(*saved.travel[:3])
        mark_tracks(table, chords)
        state.consumed = {(by_steps, action): Consumed(at, presses) for by_steps, action, at, presses in saved.consumed}
        _restore_sequences(player, saved)
        chords.crossed_at = {switch: position for switch, position in crossings if isinstance(switch, Threshold)}
        for activation, binding in zip(bindings, saved.bindings, strict=True):
            if not isinstance(activation, Activation):
                continue
            if binding.is_down:
                resolver.resume(activation, binding.due, binding.is_waiting)
            if binding.tapped_at is not None and binding.causes:
                resolver.taps.runs[activation.route.identity] = Run(activation, binding.tapped_at)

    def _binding(
        self, routes: dict[opening.SavedRoute, LiveRoute], saved: opening.SavedBinding, step: View
    ) -> ActiveBinding:
        switches = tuple(map(self._switch, saved.switches))
        track = track_of(switches[0]) if switches else self._devices[0].tracks[TYPED]
        causes = tuple(_cause(cause, track, step) for cause in saved.causes)
        if not saved.route.chord:
            return Completion(causes)
        activation = Activation(routes[saved.route], switches, causes)
        if saved.is_waiting and not (activation.route.wait or activation.route.options.together):
            raise ValueError("it has no chord to wait for")
        return activation

    def _switch(self, saved: opening.SavedSwitch) -> Switch:
        track = self._devices[saved.device].tracks[saved.control]
        part = saved.input and look_up(saved.input)
        return Threshold(track, part, saved.dead_zone) if isinstance(part, Input) else track


def _cause(stamp: opening.Stamp, track: DeviceTrack, step: View) -> DeviceEdge:
    return made_up_press(track, Moment(stamp.time, stamp.position), (step.missed,) if stamp.paused else ())


def _amounts(
    state: LiveState, saved: opening.SavedPlayer, bindings: list[ActiveBinding]
) -> Iterator[tuple[Track[None, Any], float, float, object]]:
    for action, time, position, x, y in saved.distances:
        state.buttons[action].has_distances = True
        yield state.buttons[action].distances, time, position, (x, y)
    for action, time, position, x, y in saved.notches:
        state.buttons[action].has_notches = True
        yield state.buttons[action].notches, time, position, (x, y)
    for action, time, position, (across, up) in saved.ways:
        yield state.buttons[action].ways, time, position, (across, up)
    for action, time, position, numbers, since in saved.charges:
        charging = zip((bindings[number] for number in numbers), since, strict=True)
        holds = [(one, start) for one, start in charging if isinstance(one, Activation) and one.route.options.hold]
        charges = tuple(Charge(binding, start, binding.route.options.hold) for binding, start in holds)
        yield state.buttons[action].charges, time, position, charges


def _restore_sequences(player: Player, saved: opening.SavedPlayer) -> None:
    frame = player.state.views.frame
    player.use_sequences_of(tuple(saved.layers), Moment(frame.since, frame.start))
    matcher = player.resolver.sequences.matcher
    matcher.down = {action for action, track in player.state.buttons.items() if track.last.down}
    matcher.ways = {action: (way[0], way[1]) for action, _, _, way in saved.ways}
    if saved.matcher:
        matcher.count, progress, matcher.facing, _ = saved.matcher
        for number, step, is_charging, since, at, inputs in progress:
            if number in range(len(matcher.sequences)) and step in range(len(matcher.sequences[number].steps)):
                steps = matcher.charging if is_charging else matcher.reached
                steps[number, step] = Progress(since, at, tuple(inputs))
