"""Where each `Actions` stood when a recording began: its holds, its timers, and the presses that still matter."""

from collections.abc import Iterable
from math import inf
from typing import Any, cast

from engine_plugin.components.actions import Actions
from engine_plugin.components.history.action_state import ActionTrack, presses_up_to
from engine_plugin.components.history.edges import Edge
from engine_plugin.components.history.log import history_of
from engine_plugin.components.history.view import View, by_position
from engine_plugin.components.records.device import Device
from engine_plugin.formats.opening import (
    SavedBinding,
    SavedCrossing,
    SavedDistance,
    SavedEdge,
    SavedLayer,
    SavedPlayer,
    SavedRoute,
    SavedSwitch,
    Stamp,
)
from engine_plugin.systems.actions.activation import Activation, LiveRoute, Switch, Threshold, track_of
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.esper_world import Found

Numbers = dict[Device, int]

_LONGEST_BUFFER = 2.0  # seconds for which an earlier press is kept for `pressed_within`


def save_players(system: ActionSystem, found: Iterable[Found], numbers: Numbers) -> list[SavedPlayer | None]:
    """Each `Actions` that is on an entity, oldest first."""
    keys = dict.fromkeys(id(each.component) for each in found if isinstance(each.component, Actions))
    return [_save(system.players[key], numbers) if key in system.players else None for key in keys]


def _save(player: Player, numbers: Numbers) -> SavedPlayer:
    state, resolver, step = player.state, player.resolver, player.state.views.step
    needed = {edge: None for track in state.buttons.values() for edge in _needed(track, step, numbers)}
    edges = sorted(dict.fromkeys(edge for edge in (*state.log.edges, *needed) if edge in needed), key=by_position)
    tapped = {run.latest: run.time for run in resolver.taps.runs.values()}
    holders = (holder for edge in edges for holder in (*(edge.value or ()), edge.holder) if holder)
    bindings = cast(list[Activation], list(dict.fromkeys((*resolver.active, *tapped, *holders))))
    places: dict[object, int] = {each: place for group in (bindings, edges) for place, each in enumerate(group)}
    heard = {each.component: numbers[each.device] for each in resolver.chords.devices if each.device in numbers}
    moved = (edge for track in state.buttons.values() for edge in history_of(track.distances))
    return SavedPlayer(
        layers=[SavedLayer(*each) for each in player.stack],
        devices=list(heard.values()),
        last_device=heard.get(state.last_device),
        bindings=[_saved_binding(each, each in resolver.active, tapped.get(each), numbers) for each in bindings],
        edges=[_saved_edge(each, places) for each in edges],
        distances=[
            SavedDistance(edge.track.control, edge.time, edge.position, *edge.value)
            for edge in moved
            if edge.value and edge.position >= step.end
        ],
        pushed=_saved_switches(resolver.chords.past_threshold, numbers),
        crossings=[
            SavedCrossing(switch, position)
            for threshold, position in resolver.crossed_at.items()
            for switch in _saved_switches([threshold], numbers)
        ],
        wheel=resolver.wheel.fractions,
    )


def _needed(track: ActionTrack, step: View, numbers: Numbers) -> list[Edge[Any]]:
    """Its edges from the last press that is still held or buffered, or else from where the steps have got to."""
    shown = step.last(track)
    first = shown.position if shown.down else step.end
    for press in presses_up_to(shown):
        is_heard = all(track_of(each).owner.device in numbers for each in cast(Activation, press.holder).switches)
        first = press.position if is_heard and step.now - press.time < _LONGEST_BUFFER else first
        if step.saw(press):
            break
    edges = [edge for edge in history_of(track) if edge.position >= first]
    return [edge.began for edge in edges if edge.began] + edges


def _saved_binding(binding: Activation, is_down: bool, tapped_at: float | None, numbers: Numbers) -> SavedBinding:
    step = binding.route.track.owner.views.step
    causes = [Stamp(cause.time, cause.position, step in cause.missed_by) for cause in binding.causes]
    switches, due = _saved_switches(binding.switches, numbers), binding.due if binding.due < inf else None
    return SavedBinding(saved_route(binding.route), switches, causes, is_down, due, tapped_at)


def _saved_edge(edge: Edge[Any], places: dict[object, int]) -> SavedEdge:
    holders, holder, began = (
        [places[each] for each in edge.value or ()],
        places.get(edge.holder),
        places.get(edge.began),
    )
    return SavedEdge(edge.track.control, edge.time, edge.position, edge.kind, holders, holder, began)


def saved_route(route: LiveRoute) -> SavedRoute:
    """What a recording knows a route by."""
    chord, options = tuple(each.name for each in route.chord), route.options
    return SavedRoute(route.track.control, chord, route.direction or (), options.hold, options.taps)


def _saved_switches(switches: Iterable[Switch], numbers: Numbers) -> list[SavedSwitch]:
    saved = []
    for switch in switches:
        track = track_of(switch)
        reading = (switch.input.name, switch.dead_zone) if isinstance(switch, Threshold) else (None, None)
        if track.owner.device in numbers:
            saved.append(SavedSwitch(numbers[track.owner.device], track.control, *reading))
    return saved
