"""Where each `Actions` stood when a recording began: what is down, its timers, and the presses that still matter."""

from collections.abc import Iterable
from math import inf

from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.consuming import since_cancelled
from engine_plugin.components.actions.matcher import Matcher
from engine_plugin.components.actions.track import ActionEdge, Charge, LiveTrack
from engine_plugin.components.common.vectors import ZERO, Pair
from engine_plugin.components.devices.device import Device
from engine_plugin.components.history.edges import PRESSED, ActiveBinding, Edge, T, Track, by_position
from engine_plugin.components.history.view import View
from engine_plugin.formats import opening
from engine_plugin.systems.actions.activation import Activation, LiveRoute, Switch, Threshold, track_of
from engine_plugin.systems.actions.player import Player
from engine_plugin.systems.actions.resolver import Resolver
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.esper_world import Found

Numbers = dict[Device, int]

_LONGEST_BUFFER = 2.0  # seconds for which an earlier press is kept for `pressed_within`


def save_players(system: ActionSystem, found: Iterable[Found], numbers: Numbers) -> list[opening.SavedPlayer | None]:
    """Each `Actions` that is on an entity, oldest first."""
    keys = dict.fromkeys(id(actions) for _, _, actions in found if isinstance(actions, Actions) and not actions.driven)
    return [_save(system.players[key], numbers) if key in system.players else None for key in keys]


def _save(player: Player, numbers: Numbers) -> opening.SavedPlayer:
    state, resolver, step = player.state, player.resolver, player.state.views.step
    needed = {edge: None for track in state.buttons.values() for edge in _needed(track, step, numbers)}
    edges = sorted(dict.fromkeys(edge for edge in (*state.log.edges, *needed) if edge in needed), key=by_position)
    tapped: dict[ActiveBinding, float] = {run.latest: run.time for run in resolver.taps.runs.values()}
    pressing = (binding for edge in edges for binding in (*(edge.value or ()), edge.binding) if binding)
    charges = [edge for track in state.buttons.values() for edge in _unshown(track.charges, step)]
    charging = (charge.binding for edge in charges for charge in edge.value or ())
    bindings = list(dict.fromkeys((*resolver.active, *tapped, *pressing, *charging)))
    places: dict[object, int] = {item: place for group in (bindings, edges) for place, item in enumerate(group)}
    claimed = {taken.device for claim in player.claims.before if claim.controls is None for taken in claim.devices}
    return opening.SavedPlayer(
        layers=[opening.SavedLayer(*layer) for layer in player.stack],
        devices=[
            numbers[heard.device] for heard in resolver.chords.devices if heard.device in numbers.keys() - claimed
        ],
        last_device=numbers.get(state.last_device.device) if state.last_device else None,
        bindings=[_saved_binding(binding, resolver, tapped.get(binding), numbers) for binding in bindings],
        edges=[_saved_edge(edge, places) for edge in edges],
        distances=_saved_distances((track.distances for track in state.buttons.values()), step),
        notches=_saved_distances((track.notches for track in state.buttons.values()), step),
        pushed=_saved_switches(resolver.chords.past_threshold, numbers),
        crossings=[
            opening.SavedCrossing(switch, position)
            for threshold, position in resolver.chords.crossed_at.items()
            for switch in _saved_switches([threshold], numbers)
        ],
        wheel=resolver.wheel.fractions,
        ways=[
            opening.SavedWay(edge.track.control, edge.time, edge.position, edge.value or ())
            for track in state.buttons.values()
            for edge in track.ways.history()
            if edge.position >= track.ways.at(step.now - _LONGEST_BUFFER).position
        ],
        charges=[_saved_charge(edge, places) for edge in charges],
        consumed=[opening.SavedConsumed(*key, *value[:2]) for key, value in state.consumed.items()],
        travel=(travel.since, travel.x, travel.y) if (travel := resolver.use.travel).since > -inf else (),
        matcher=_saved_matcher(resolver.sequences.matcher),
        covered_toggles=sorted(resolver.toggle.covered),
    )


def _saved_distances(tracks: Iterable[Track[None, Pair]], step: View) -> list[opening.SavedDistance]:
    edges = (edge for track in tracks for edge in track.history() if edge.position >= step.end)
    return [opening.SavedDistance(edge.track.control, edge.time, edge.position, *edge.value or ZERO) for edge in edges]


def _unshown(track: Track[None, T], step: View) -> list[Edge[None, T]]:
    """A track's edges from the one that gives its state in the latest step."""
    return [edge for edge in track.history() if edge.position >= step.last(track).position]


def _saved_charge(edge: Edge[None, tuple[Charge, ...]], places: dict[object, int]) -> opening.SavedCharge:
    charges = edge.value or ()
    bindings, since = [places[charge.binding] for charge in charges], [charge.since for charge in charges]
    return opening.SavedCharge(edge.track.control, edge.time, edge.position, bindings, since)


def _saved_matcher(matcher: Matcher) -> opening.SavedMatcher | None:
    progress = [
        opening.SavedProgress(place[0], place[1], steps is matcher.charging, step.since, step.at, step.inputs)
        for steps in (matcher.reached, matcher.charging)
        for place, step in steps.items()
    ]
    return opening.SavedMatcher(matcher.count, progress, matcher.facing, False) if matcher.sequences else None


def _needed(track: LiveTrack, step: View, numbers: Numbers) -> list[ActionEdge]:
    """Its edges from the last press that is still held or buffered, or else from where the steps have got to."""
    shown = step.last(track)
    first = shown.position if shown.down else step.end
    for press in (edge for edge in since_cancelled(shown) if edge.kind is PRESSED):
        switches = press.binding.switches if isinstance(press.binding, Activation) else ()
        is_heard = all(track_of(switch).owner.device in numbers for switch in switches)
        first = press.position if is_heard and step.now - press.time < _LONGEST_BUFFER else first
        if step.missed.saw_press(press):
            break
    edges = [edge for edge in track.history() if edge.position >= first]
    return [edge.began for edge in edges if edge.began] + edges


def _saved_binding(
    binding: ActiveBinding, resolver: Resolver, tapped_at: float | None, numbers: Numbers
) -> opening.SavedBinding:
    missed = resolver.state.views.step.missed
    causes = [opening.Stamp(cause.time, cause.position, missed in cause.missed_by) for cause in binding.causes]
    if not isinstance(binding, Activation):
        return opening.SavedBinding(opening.SavedRoute("", (), (), 0, 1), (), causes, False, None, None)
    switches, due = _saved_switches(binding.switches, numbers), binding.due if binding.due < inf else None
    is_down, is_waiting = binding in resolver.active, due is not None and binding.timer is resolver.together
    return opening.SavedBinding(saved_route(binding.route), switches, causes, is_down, due, tapped_at, is_waiting)


def _saved_edge(edge: ActionEdge, places: dict[object, int]) -> opening.SavedEdge:
    bindings = [places[binding] for binding in edge.value or ()]
    binding, began = places.get(edge.binding), places.get(edge.began)
    return opening.SavedEdge(edge.track.control, edge.time, edge.position, edge.kind, bindings, binding, began)


def saved_route(route: LiveRoute) -> opening.SavedRoute:
    """What a recording knows a route by."""
    chord, options = tuple(part.name for part in route.chord), route.options
    timing = options.hold, options.taps, options.tap, options.toggle
    return opening.SavedRoute(route.track.control, chord, route.direction or (), *timing)


def _saved_switches(switches: Iterable[Switch], numbers: Numbers) -> list[opening.SavedSwitch]:
    saved = []
    for switch in switches:
        track = track_of(switch)
        reading = (switch.input.name, switch.dead_zone) if isinstance(switch, Threshold) else (None, None)
        if track.owner.device in numbers:
            saved.append(opening.SavedSwitch(numbers[track.owner.device], track.control, *reading))
    return saved
