"""Where each `Actions` stood when a recording began: its holds, its timers, and the presses that still matter."""

from collections.abc import Iterable
from math import inf
from typing import Any

from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.track import ActionTrack, Charge, presses_up_to
from engine_plugin.components.common.component import state_of
from engine_plugin.components.devices.device import Device
from engine_plugin.components.history.edges import Edge, Holder, T, Track
from engine_plugin.components.history.log import history_of
from engine_plugin.components.history.view import View, by_position
from engine_plugin.formats.opening import (
    SavedBinding,
    SavedCharge,
    SavedConsumed,
    SavedCrossing,
    SavedDistance,
    SavedEdge,
    SavedLayer,
    SavedMatcher,
    SavedPlayer,
    SavedProgress,
    SavedRoute,
    SavedSwitch,
    SavedWay,
    Stamp,
)
from engine_plugin.systems.actions.activation import Activation, LiveRoute, Switch, Threshold, track_of
from engine_plugin.systems.actions.conditions.sequence import Sequences
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.resolver import Resolver
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.esper_world import Found

Numbers = dict[Device, int]

_LONGEST_BUFFER = 2.0  # seconds for which an earlier press is kept for `pressed_within`


def save_players(system: ActionSystem, found: Iterable[Found], numbers: Numbers) -> list[SavedPlayer | None]:
    """Each `Actions` that is on an entity, oldest first."""
    keys = dict.fromkeys(
        id(each.component) for each in found if isinstance(each.component, Actions) and not each.component.driven
    )
    return [_save(system.players[key], numbers) if key in system.players else None for key in keys]


def _save(player: Player, numbers: Numbers) -> SavedPlayer:
    state, resolver, step = player.state, player.resolver, player.state.views.step
    needed = {edge: None for track in state.buttons.values() for edge in _needed(track, step, numbers)}
    edges = sorted(dict.fromkeys(edge for edge in (*state.log.edges, *needed) if edge in needed), key=by_position)
    tapped: dict[Holder, float] = {run.latest: run.time for run in resolver.taps.runs.values()}
    holders = (holder for edge in edges for holder in (*(edge.value or ()), edge.holder) if holder)
    charges = [edge for track in state.buttons.values() for edge in _unshown(track.charges, step)]
    charging = (each.holder for edge in charges for each in edge.value or ())
    bindings = list(dict.fromkeys((*resolver.active, *tapped, *holders, *charging)))
    places: dict[object, int] = {each: place for group in (bindings, edges) for place, each in enumerate(group)}
    moved = (edge for track in state.buttons.values() for edge in history_of(track.distances))
    return SavedPlayer(
        layers=[SavedLayer(*each) for each in player.stack],
        devices=[numbers[each.device] for each in resolver.chords.devices if each.device in numbers],
        last_device=numbers.get(state_of(state.last_device).device) if state.last_device else None,
        bindings=[_saved_binding(each, resolver, tapped.get(each), numbers) for each in bindings],
        edges=[_saved_edge(each, places) for each in edges],
        distances=[
            SavedDistance(edge.track.control, edge.time, edge.position, *edge.value)
            for edge in moved
            if edge.value and edge.position >= step.end
        ],
        pushed=_saved_switches(resolver.chords.past_threshold, numbers),
        crossings=[
            SavedCrossing(switch, position)
            for threshold, position in resolver.chords.crossed_at.items()
            for switch in _saved_switches([threshold], numbers)
        ],
        wheel=resolver.wheel.fractions,
        ways=[
            SavedWay(edge.track.control, edge.time, edge.position, edge.value or ())
            for track in state.buttons.values()
            for edge in history_of(track.ways)
            if edge.position >= track.ways.at(step.now - _LONGEST_BUFFER).position
        ],
        charges=[_saved_charge(edge, places) for edge in charges],
        consumed=[SavedConsumed(*key, *value[:2]) for key, value in state.consumed.items()],
        travel=(travel.since, travel.x, travel.y) if (travel := resolver.travel).since > -inf else (),
        matcher=_saved_matcher(resolver.sequences, step),
    )


def _unshown(track: Track[T], step: View) -> list[Edge[T]]:
    """A track's edges from the one that gives its state in the latest step."""
    return [edge for edge in history_of(track) if edge.position >= step.last(track).position]


def _saved_charge(edge: Edge[tuple[Charge, ...]], places: dict[object, int]) -> SavedCharge:
    bindings, since = [places[each.holder] for each in edge.value or ()], [each.since for each in edge.value or ()]
    return SavedCharge(edge.track.control, edge.time, edge.position, bindings, since)


def _saved_matcher(sequences: Sequences, step: View) -> SavedMatcher | None:
    matcher, has_paused = sequences.matcher, step.paused_until > sequences.heard_at
    progress = [
        SavedProgress(place[0], place[1], steps is matcher.holding, each.since, each.at, each.inputs)
        for steps in (matcher.reached, matcher.holding)
        for place, each in steps.items()
    ]
    return SavedMatcher(matcher.count, progress, matcher.facing, has_paused) if progress else None


def _needed(track: ActionTrack, step: View, numbers: Numbers) -> list[Edge[Any]]:
    """Its edges from the last press that is still held or buffered, or else from where the steps have got to."""
    shown = step.last(track)
    first = shown.position if shown.down else step.end
    for press in presses_up_to(shown):
        switches = press.holder.switches if isinstance(press.holder, Activation) else ()
        is_heard = all(track_of(each).owner.device in numbers for each in switches)
        first = press.position if is_heard and step.now - press.time < _LONGEST_BUFFER else first
        if step.saw(press):
            break
    edges = [edge for edge in history_of(track) if edge.position >= first]
    return [edge.began for edge in edges if edge.began] + edges


def _saved_binding(binding: Holder, resolver: Resolver, tapped_at: float | None, numbers: Numbers) -> SavedBinding:
    causes = [Stamp(each.time, each.position, resolver.state.views.step in each.missed_by) for each in binding.causes]
    if not isinstance(binding, Activation):
        return SavedBinding(SavedRoute("", (), (), 0, 1), (), causes, False, None, None)
    switches, due = _saved_switches(binding.switches, numbers), binding.due if binding.due < inf else None
    is_down, is_waiting = binding in resolver.active, due is not None and binding.timer is resolver.together
    return SavedBinding(saved_route(binding.route), switches, causes, is_down, due, tapped_at, is_waiting)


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
    return SavedRoute(
        route.track.control, chord, route.direction or (), options.hold, options.taps, options.tap, options.toggle
    )


def _saved_switches(switches: Iterable[Switch], numbers: Numbers) -> list[SavedSwitch]:
    saved = []
    for switch in switches:
        track = track_of(switch)
        reading = (switch.input.name, switch.dead_zone) if isinstance(switch, Threshold) else (None, None)
        if track.owner.device in numbers:
            saved.append(SavedSwitch(numbers[track.owner.device], track.control, *reading))
    return saved
