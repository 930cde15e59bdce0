"""Changing a player's routes or devices while controls are down. What has gone is cancelled; what is new is held."""

from collections.abc import Iterable
from math import inf

from engine_plugin.components.actions.consuming import since_cancelled
from engine_plugin.components.devices.controls import MOUSE_POSITION
from engine_plugin.components.history.edges import PRESSED, Moment, by_position
from engine_plugin.components.pointer.pointer import PointerState
from .activation import Activation, Switch, Threshold, track_of
from .axes import axis_buttons_of
from .chords import Chords
from .resolver import Resolver
from .table import Candidate, RouteTable


def reroute(resolver: Resolver, chords: Chords, when: Moment) -> None:
    """Have a resolver use other routes, devices or claims from a moment on."""
    old, resolver.chords, table = resolver.chords, chords, chords.table
    chords.position = when.position
    resolver.axis_buttons = axis_buttons_of(chords)
    mark_tracks(old.table, chords)
    resolver.taps.runs = {key: run for key, run in resolver.taps.runs.items() if _is_live(run.latest, chords)}

    were_down = {switch for activation in resolver.active for switch in _switches_in(table, activation)}
    were_down |= old.past_threshold
    for axis, axis_buttons in resolver.axis_buttons.items():
        sample = axis.at(when.position).value
        down = (button for button in axis_buttons if button.is_down(sample, button.threshold in were_down))
        chords.past_threshold.update(button.threshold for button in down)
    chords.crossed_at = {
        threshold: position
        for threshold, position in old.crossed_at.items()
        if threshold.axis.owner in chords.devices
        and (threshold in chords.past_threshold or threshold.axis not in resolver.axis_buttons)
    }
    for activation in list(resolver.active):
        _carry_over(resolver, activation, when)
    sequences = {sequence.action for sequence in resolver.sequences.matcher.sequences}
    for action in resolver.state.buttons.values():
        press = next((edge for edge in since_cancelled(action.last) if edge.kind is PRESSED), None)
        binding = press and press.binding
        if press and not (
            _is_live(binding, chords) if isinstance(binding, Activation) else action.control in sequences
        ):
            resolver.writer.cover(action, when)
    _find_held(resolver, old, were_down, when)
    if resolver.toggle.covered:
        resolver.toggle.uncover(table.routes, when)
    resolver.update_flows(old.table.analog | table.analog, when)
    resolver.steering.follow(dict.fromkeys((*old.table.steered, *table.steered)), when, (), pushed=False)


def mark_tracks(old: RouteTable, chords: Chords) -> None:
    """Say which actions are now grids, and which aim with the pointer."""
    for route in old.routes:
        route.track.grid, route.track.pointer = False, None
    for route in chords.table.routes:
        route.track.grid = max(route.track.grid, route.options.grid)
    for route, _ in chords.table.by_button.get(MOUSE_POSITION, ()):
        route.track.pointer = next((state for state in chords.devices if isinstance(state, PointerState)), None)


def _is_live(activation: Activation, chords: Chords) -> bool:
    tracks = map(track_of, activation.switches)
    return activation.route.identity in chords.table.by_identity and all(map(chords.hears, tracks))


def _switches_in(table: RouteTable, activation: Activation) -> tuple[Switch, ...]:
    """An activation's switches in a new table, where its binding may have another dead zone."""
    dead_zone = table.by_identity.get(activation.route.identity, activation.route).options.dead_zone
    return tuple(
        switch._replace(dead_zone=dead_zone) if isinstance(switch, Threshold) else switch
        for switch in activation.switches
    )


def _carry_over(resolver: Resolver, activation: Activation, when: Moment) -> None:
    chords = resolver.chords
    switches = _switches_in(chords.table, activation)
    is_still_down = all(switch in chords.past_threshold for switch in switches if isinstance(switch, Threshold))
    if not (is_still_down and _is_live(activation, chords)):
        resolver.end(activation, when, cancelled=True)
        return
    route = chords.table.by_identity[activation.route.identity]
    if not route.options.repeat and activation in (route.track.last.value or ()):
        resolver.timers.stop(activation)
    if not (route.wait or route.options.together) and activation.due < inf and activation.timer is resolver.together:
        resolver.together.fire(activation, when)  # there is no longer a chord to wait for
    activation.route, activation.switches, activation.push, activation.tap = route, switches, route.push, route.tap


def _find_held(resolver: Resolver, old: Chords, were_down: set[Switch], when: Moment) -> None:
    """Give what is already down to the routes that it would have gone to, had they been live when it went down."""
    chords = resolver.chords
    lasts = [track.at(when.position) for device in chords.devices for track in device.tracks.values()]
    for edge in sorted((edge for edge in lasts if edge.down and not chords.claims.takes(edge)), key=by_position):
        chords.pressed_by = edge.position
        name = chords.renamed.get(edge.track, edge.track.control)
        now, before = (version.table.candidates(name, edge.value) for version in (chords, old))
        _give_to_new_bindings(resolver, edge.track, now, before if old.hears(edge.track) else (), when)
    for axis, axis_buttons in resolver.axis_buttons.items():
        for threshold, _, candidates in axis_buttons:
            if threshold in chords.past_threshold:
                chords.pressed_by = chords.crossed_at.get(threshold, axis.at(when.position).position)
                before = old.table.by_axis.get(axis.control, ()) if threshold in were_down else ()
                _give_to_new_bindings(resolver, threshold, candidates, before, when)
    chords.pressed_by = inf


def _give_to_new_bindings(
    resolver: Resolver, switch: Switch, now: Iterable[Candidate], before: Iterable[Candidate], when: Moment
) -> None:
    """Give a control that is still down to its new binding.

    If it had lost to a longer chord that is still bound, leave it, so that S does not start walking after Ctrl+S.
    """
    known = {route.identity for route, _ in before}
    lost_a_rival = not known <= resolver.chords.table.by_identity.keys()
    for route, switches in resolver.chords.winners(switch, now):
        is_active = any(other.route is route and set(other.switches) == set(switches) for other in resolver.active)
        if not is_active and (lost_a_rival or route.identity not in known):
            resolver.down([(route, switches)], when, ())
