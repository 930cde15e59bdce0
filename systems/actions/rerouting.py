"""Changing a player's routes or devices while controls are down. What has gone is cancelled; what is new is held."""

from collections.abc import Iterable
from math import inf

from engine_plugin.components.actions.track import presses_up_to
from engine_plugin.components.devices.controls import MOUSE_MOTION, MOUSE_POSITION
from engine_plugin.components.devices.device import POINTER
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import ACTIONS, Moment
from engine_plugin.components.history.view import by_position
from engine_plugin.systems.actions.activation import Activation, Switch, Threshold, track_of
from engine_plugin.systems.actions.axes import axis_buttons_of
from engine_plugin.systems.actions.chords import Chords
from engine_plugin.systems.actions.resolver import Resolver
from engine_plugin.systems.actions.table import Candidate, RouteTable


def reroute(resolver: Resolver, table: RouteTable, devices: tuple[DeviceState, ...], when: Moment) -> None:
    """Have a resolver use these routes and devices from a moment on."""
    old = resolver.chords
    chords = resolver.chords = Chords(table, devices)
    chords.position = when.position
    resolver.axis_buttons = axis_buttons_of(chords)
    mark_tracks(old.table, chords)
    resolver.taps.runs = {key: run for key, run in resolver.taps.runs.items() if _is_live(run.latest, chords)}

    were_down = {*old.past_threshold, *(switch for each in resolver.active for switch in _switches_in(table, each))}
    for axis, axis_buttons in resolver.axis_buttons.items():
        sample = axis.at(when.position).value
        chords.past_threshold |= {
            each.threshold for each in axis_buttons if each.is_down(sample, each.threshold in were_down)
        }
    chords.crossed_at = {
        threshold: position
        for threshold, position in old.crossed_at.items()
        if threshold.axis.owner in devices
        and (threshold in chords.past_threshold or threshold.axis not in resolver.axis_buttons)
    }
    for activation in list(resolver.active):
        _carry_over(resolver, activation, when)
    sequences = {each.action for each in resolver.sequences.matcher.sequences}
    for action in resolver.state.buttons.values():
        press = next(iter(presses_up_to(action.last)), None)
        if press and not (
            _is_live(press.holder, chords) if isinstance(press.holder, Activation) else action.control in sequences
        ):
            resolver.writer.cover(action, when)
    _find_held(resolver, old, were_down, when)
    resolver.update_flows(old.table.analog | table.analog, when)
    resolver.steering.follow(dict.fromkeys((*old.table.steered, *table.steered)), when, (), pushed=False)


def mark_tracks(old: RouteTable, chords: Chords) -> None:
    """Say which actions are now grids, and which aim with the pointer."""
    for route in old.routes:
        route.track.is_grid, route.track.pointer = False, None
    for route in chords.table.routes:
        route.track.is_grid |= route.options.grid
    for route, _ in chords.table.by_button.get(MOUSE_POSITION, ()):
        route.track.pointer = next(
            (each.tracks[MOUSE_MOTION] for each in chords.devices if each.device is POINTER), None
        )


def _is_live(activation: Activation, chords: Chords) -> bool:
    owners = (track_of(switch).owner for switch in activation.switches)
    return activation.route.identity in chords.table.by_identity and all(each in chords.devices for each in owners)


def _switches_in(table: RouteTable, activation: Activation) -> tuple[Switch, ...]:
    """An activation's switches in a new table, where its binding may have another dead zone."""
    dead_zone = table.by_identity.get(activation.route.identity, activation.route).options.dead_zone
    return tuple(
        each._replace(dead_zone=dead_zone) if isinstance(each, Threshold) else each for each in activation.switches
    )


def _carry_over(resolver: Resolver, activation: Activation, when: Moment) -> None:
    chords = resolver.chords
    switches = _switches_in(chords.table, activation)
    is_still_down = all(each in chords.past_threshold for each in switches if isinstance(each, Threshold))
    if not (is_still_down and _is_live(activation, chords)):
        resolver.end(activation, when, cancelled=True)
        return
    route = chords.table.by_identity[activation.route.identity]
    if not route.options.repeat and activation in (route.track.last.value or ()):
        resolver.timers.stop(activation)
    if resolver.together not in route.after and activation.due < inf and activation.timer is resolver.together:
        resolver.together.fire(activation, when)  # there is no longer a chord to wait for
    activation.route, activation.switches, activation.push, activation.tap = route, switches, route.push, route.tap


def _find_held(resolver: Resolver, old: Chords, were_down: set[Switch], when: Moment) -> None:
    """Give what is already down to the routes that it would have gone to, had they been live when it went down."""
    chords = resolver.chords
    lasts = [track.at(when.position) for device in chords.devices for track in device.tracks.values()]
    for edge in sorted((edge for edge in lasts if edge.down and ACTIONS not in edge.missed_by), key=by_position):
        chords.pressed_by = edge.position
        now, before = (each.table.candidates(edge.track.control, edge.value) for each in (chords, old))
        _hold(resolver, edge.track, now, before if edge.track.owner in old.devices else (), when)
    for axis, axis_buttons in resolver.axis_buttons.items():
        for threshold, _, candidates in axis_buttons:
            if threshold in chords.past_threshold:
                chords.pressed_by = chords.crossed_at.get(threshold, axis.at(when.position).position)
                before = old.table.by_axis.get(axis.control, ()) if threshold in were_down else ()
                _hold(resolver, threshold, candidates, before, when)
    chords.pressed_by = inf


def _hold(
    resolver: Resolver, switch: Switch, now: Iterable[Candidate], before: Iterable[Candidate], when: Moment
) -> None:
    """A switch that was spent, as S is after Ctrl+S, stays so unless a rival for it has gone or its route is new."""
    known = {route.identity for route, _ in before}
    lost_a_rival = not known <= resolver.chords.table.by_identity.keys()
    for route, switches in resolver.chords.winners(switch, now):
        is_active = any(each.route is route and set(each.switches) == set(switches) for each in resolver.active)
        if not is_active and (lost_a_rival or route.identity not in known):
            resolver.down([(route, switches)], when, ())
