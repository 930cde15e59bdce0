"""Where a game stood when its recording began, so that a replay can start from just there.

An opening has only what can still show: what is down, what the steps have yet to see, and the presses that some
action is still timing or buffering. Nothing else that was typed before the recording gets into it.
"""

from collections.abc import Iterator
from copy import copy
from math import inf
from typing import Any

from engine_plugin.components.actions import routing_of
from engine_plugin.components.base.component import state_of
from engine_plugin.components.base.device import DeviceQueries
from engine_plugin.components.history.edges import CANCELLED, FOUND, NOTHING, PRESSED, Edge, Track
from engine_plugin.components.history.log import history_of
from engine_plugin.components.history.view import Views, by_position
from engine_plugin.components.names.controls import (
    BATTERY,
    MESSAGES,
    MOUSE_MOTION,
    MOUSE_WHEEL,
    TRIGGER_AXES,
    TYPED,
    Fact,
)
from engine_plugin.components.records.device import LID
from engine_plugin.components.records.observation import Kind, Observation
from engine_plugin.formats.recording import Opening
from engine_plugin.systems.actions.activation import Activation, identity_of
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem

_LONGEST_BUFFER = 1.0  # seconds for which a press may still matter to `pressed_within`
_PASSING = {MESSAGES: Kind.MESSAGE, MOUSE_WHEEL: Kind.SCROLL, BATTERY: Kind.POWER, TYPED: Kind.TEXT}


def take_opening(devices: Devices, frame: InputSystem, actions: ActionSystem) -> Opening:
    """The present state of one world's input."""
    views, causes = frame.views, set(_causes_in_use(actions, frame.views))
    shown = (state_of(each) for each in frame.entities.shown if isinstance(each, DeviceQueries))
    tracks = [track for state in {*devices.states.values(), *shown} for track in state.tracks.values()]
    edges = sorted({edge for track in tracks for edge in _needed(track, views, causes)}, key=by_position)
    kept = [(edge, observation) for edge in edges if (observation := _observation(edge, views))]
    heard_from = {cause.track: cause.position for cause in sorted(causes, key=by_position, reverse=True)}
    unseen = [Observation(0.0, LID, Kind.STATE, Fact.SHUT, True)] * devices.lid_shut + devices.hidden_controls()
    return Opening(
        [observation for _, observation in kept] + [each._replace(time=views.frame.now) for each in unseen],
        unheard=[n for n, (e, _) in enumerate(kept) if e.position < heard_from.get(e.track, views.frame.end)],
        paused=[n for n, (edge, _) in enumerate(kept) if views.step in edge.missed_by],
        stepped=sum(edge.position < views.step.end for edge, _ in kept),
        framed=sum(edge.position < views.frame.end for edge, _ in kept),
        step_time=views.step.now,
    )


def play_opening(opening: Opening, start: float, devices: Devices, frame: InputSystem) -> None:
    """Bring a world that has not run yet to where the recorded one stood at the time `start`."""
    log, views, count = devices.log, frame.views, len(opening.observations)
    began = log.mark(-inf)
    frame.pace.carry_on(began)
    unheard, paused = set(opening.unheard), set(opening.paused)
    passed_on: list[Edge[Any]] = []
    for number in range(count + 1):
        if number == min(opening.stepped, count):
            views.step.advance(log.mark(opening.step_time), opening.step_time)
        if number == min(opening.framed, count):
            views.frame.advance(log.mark(start), start)
        before = log.mark(-inf)
        edges = devices.apply(opening.observations[number : number + 1])
        if number in paused:
            views.step.pause(before, log.mark(-inf), edges)
        if number < opening.framed:
            passed_on += map(_as_found, edges) if number in unheard else edges
    frame.lead_in(began, passed_on)


def _as_found(edge: Edge[Any]) -> Edge[Any]:
    found = copy(edge)
    found.kind = FOUND if edge.kind is PRESSED or edge.track.owner.can_report(edge.track.control) else edge.kind
    return found


def _causes_in_use(system: ActionSystem, views: Views) -> Iterator[Edge[Any]]:
    """The device edges behind each live binding that is down, is counting taps, or pressed its action just now."""
    for player in system.players.values():
        live = set(map(identity_of, routing_of(player.actions, system)[0]))
        holders: list[object] = [*player.resolver.active, *(run.latest for run in player.resolver.taps.runs.values())]
        for track in player.state.buttons.values():
            since = min(views.frame.now - _LONGEST_BUFFER, views.step.now)
            holders += (edge.holder for edge in history_of(track) if edge.time >= since and views.frame.saw(edge))
        for holder in holders:
            if isinstance(holder, Activation) and holder.route.identity in live:
                yield from holder.causes


def _needed(track: Track[Any], views: Views, causes: set[Edge[Any]]) -> list[Edge[Any]]:
    if track.control in TRIGGER_AXES:  # the sample that pulled it stands for it
        return [track.last.value] if track.last.down and track.last.value else []
    history, ranges = history_of(track), [(max(start, views.step.end), end) for start, end in views.step.ranges()]
    needed = {edge for edge in history if any(start <= edge.position < end for start, end in ranges)}
    needed |= {cause for cause in causes if cause.track is track}
    if track.control not in _PASSING:
        states = (views.step.last(track), views.frame.last(track), track.last)
        needed |= {edge for edge in states if edge is not NOTHING and (edge.down or edge.value is not None)}
        first = min((edge.position for edge in needed), default=inf)
        # What ended them is needed too, and so is the way that an axis went from there.
        needed |= {edge for edge in history if edge.began in needed or (edge.position > first and _is_level(edge))}
    return list(needed)


def _is_level(edge: Edge[Any]) -> bool:
    return not edge.down and edge.began is None


def _observation(edge: Edge[Any], views: Views) -> Observation | None:
    state, control, value = edge.track.owner, edge.track.control, edge.value
    if edge.down:
        is_press = edge.kind is PRESSED and views.frame.saw(edge)
        return Observation(edge.time, state.device, Kind.PRESS if is_press else Kind.HOLD, control, value)
    if edge.began:
        return Observation(edge.time, state.device, Kind.CANCEL if edge.kind is CANCELLED else Kind.RELEASE, control)
    if control == TYPED:
        typed: Observation | None = value
        return typed
    if control in _PASSING:
        return Observation(edge.time, state.device, _PASSING[control], None, value)
    if control == Fact.CONNECTED:
        return Observation(
            edge.time, state.device, Kind.ATTACH if value else Kind.DETACH, None, state.component.battery
        )
    if value is None or control == Fact.SUSPENDED:  # a loss of focus or an unplug brings these about again
        return None
    if control == MOUSE_MOTION:
        return Observation(edge.time, state.device, Kind.MOTION, None, value)
    kind = Kind.STATE if not state.can_report(control) else Kind.LEVEL if edge.kind is FOUND else Kind.AXIS
    return Observation(edge.time, state.device, kind, control, value)
