"""Giving a replay's `Actions` the holds, timers and presses that the recorded ones had."""

from collections.abc import Sequence
from typing import Any

from engine_plugin.components.actions import routes_under
from engine_plugin.components.bindings.vocabulary import Input, look_up
from engine_plugin.components.history.edges import CHANGED, PRESSED, Edge
from engine_plugin.components.history.state import DeviceState
from engine_plugin.components.history.view import View, by_position
from engine_plugin.formats.opening import (
    SavedBinding,
    SavedPlayer,
    SavedSwitch,
)
from engine_plugin.recording.save_players import saved_route
from engine_plugin.systems.actions.activation import Activation, LiveRoute, Switch, Threshold
from engine_plugin.systems.actions.axes import sensors_of
from engine_plugin.systems.actions.chords import Chords
from engine_plugin.systems.actions.conditions.taps import Run
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.table import RouteTable
from engine_plugin.systems.logger import log


class PlayerRestorer:
    """Gives the saved players, in order, to the `Actions` of a replay's first frame, if there are as many."""

    def __init__(self, saved: Sequence[SavedPlayer | None], devices: Sequence[DeviceState | None]) -> None:
        self._saved = saved
        self._devices = {number: device for number, device in enumerate(devices) if device}

    def restore(self, players: list[Player]) -> None:
        """One whose map lacks a binding that the saved one was using starts as any new `Actions` does."""
        for player, saved in zip(players, self._saved, strict=True) if len(players) == len(self._saved) else ():
            try:
                if saved:
                    self._restore(player, saved)
            except (LookupError, ValueError) as error:
                log.info("an Actions starts afresh, as it is not the one that was recorded: %r", error)

    def _restore(self, player: Player, saved: SavedPlayer) -> None:
        state, resolver = player.state, player.resolver
        table = RouteTable(routes_under(player.actions, tuple(saved.layers)), resolver.compile)
        layers = (routes_under(player.actions, ((layer, False),)) for layer in player.actions.map.layers)
        every_route = (resolver.compile(route) for routes in layers for route in routes)
        routes = {saved_route(route): route for route in (*every_route, *reversed(table.routes))}
        bindings = [self._binding(routes[each.route], each, state.views.step) for each in saved.bindings]
        chords = Chords(table, tuple(self._devices[number] for number in saved.devices))
        chords.past_threshold = {each for each in map(self._switch, saved.pushed) if isinstance(each, Threshold)}
        crossings = [(self._switch(switch), position) for switch, position in saved.crossings]
        wheel_x, wheel_y = saved.wheel
        holders = [tuple(bindings[number] for number in each.holders) for each in saved.edges]
        joining = [None if each.holder is None else bindings[each.holder] for each in saved.edges]
        tracks = [state.buttons[action] for action, *_ in (*saved.edges, *saved.distances)]
        if any(each.kind is PRESSED and each.holder is None for each in saved.edges):
            raise ValueError("a press has no binding")

        edges: dict[int | None, Edge[Any]] = {}
        for number, each in enumerate(saved.edges):
            value, began = holders[number] or None, edges.get(each.began)
            edge = state.log.add(tracks[number], each.time, each.kind, value, bool(value), began, None, each.position)
            edge.holder, edges[number] = joining[number], edge
        for track, (_, time, position, x, y) in zip(tracks[len(edges) :], saved.distances, strict=True):
            state.log.add(track.distances, time, CHANGED, (x, y), position=position)
        state.log.edges.sort(key=by_position)
        last_device = None if saved.last_device is None else self._devices.get(saved.last_device)
        state.last_device = last_device and last_device.component
        resolver.chords, resolver.sensors, resolver.wheel.fractions = chords, sensors_of(chords), [wheel_x, wheel_y]
        resolver.crossed_at = {switch: position for switch, position in crossings if isinstance(switch, Threshold)}
        for activation, binding in zip(bindings, saved.bindings, strict=True):
            if binding.is_down:
                resolver.resume(activation, binding.due)
            if binding.tapped_at is not None and binding.causes:
                resolver.taps.runs[activation.route.identity] = Run(activation, binding.tapped_at)

    def _binding(self, route: LiveRoute, saved: SavedBinding, step: View) -> Activation:
        causes = []
        for time, position, paused in saved.causes:
            cause: Edge[Any] = Edge()  # only its stamp is ever read
            cause.time, cause.position, cause.missed_by = time, position, (step,) if paused else ()
            causes.append(cause)
        return Activation(route, tuple(map(self._switch, saved.switches)), tuple(causes))

    def _switch(self, saved: SavedSwitch) -> Switch:
        track = self._devices[saved.device].tracks[saved.control]
        each = saved.input and look_up(saved.input)
        return Threshold(track, each, saved.dead_zone) if isinstance(each, Input) else track
