"""Where a game's devices and views stood when its recording began, so that a replay can start from just there.

An opening has only what can still show: what is down, and what the steps have yet to see. Nothing else that was typed
before the recording gets into it.
"""

from math import inf, nextafter
from typing import Any

from engine_plugin.components.base.component import state_of
from engine_plugin.components.base.device import DeviceQueries
from engine_plugin.components.history.edges import CANCELLED, CHANGED, FOUND, NOTHING, PRESSED, Edge, Track
from engine_plugin.components.history.log import history_of
from engine_plugin.components.history.state import DeviceState
from engine_plugin.components.history.view import Gap, View, by_position
from engine_plugin.components.names.controls import BATTERY, MESSAGES, MOUSE_MOTION, MOUSE_WHEEL, STICKS, TYPED, Fact
from engine_plugin.components.records.device import LID, SHARED_DEVICES
from engine_plugin.components.records.observation import Kind, Observation
from engine_plugin.formats.opening import SavedGap, SavedView, SavedWorld, Stamp
from engine_plugin.formats.recording import Opening
from engine_plugin.recording.restore_players import PlayerRestorer
from engine_plugin.recording.save_players import save_players
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.input.controls import switch
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem

_PASSING = {MESSAGES: Kind.MESSAGE, MOUSE_WHEEL: Kind.SCROLL, BATTERY: Kind.POWER, TYPED: Kind.TEXT}
_TRACKS = {Kind.MOTION: MOUSE_MOTION, Kind.SCROLL: MOUSE_WHEEL, Kind.TEXT: TYPED}
_SWITCHES = (Kind.PRESS, Kind.HOLD, Kind.RELEASE, Kind.CANCEL)
_CONTROLS = (*_SWITCHES, *_TRACKS, Kind.AXIS, Kind.LEVEL)


def take_opening(devices: Devices, frame: InputSystem, actions: ActionSystem) -> Opening:
    """The present state of one world's input."""
    views, entities = frame.views, frame.entities
    shown = (state_of(each) for each in entities.shown if isinstance(each, DeviceQueries))
    states = {*devices.states.values(), *shown} - set(map(state_of, entities.retiring()))
    needed = (edge for state in states for track in state.tracks.values() for edge in _needed(track, views.step))
    edges = sorted(needed, key=_place_in_file)
    observations = list(map(_observation, edges))
    numbered = [*SHARED_DEVICES, *(each.device for each in observations if each.kind is Kind.ATTACH)]
    world = SavedWorld(
        [Stamp(edge.time, edge.position, views.step in edge.missed_by) for edge in edges],
        _saved(views.frame),
        _saved(views.step),
        save_players(actions, frame.world.find(), numbered),
    )
    unseen = [Observation(0.0, LID, Kind.STATE, Fact.SHUT, True)] * devices.lid_shut + devices.hidden_controls()
    return Opening(observations + unseen, world)


def play_opening(
    opening: Opening, start: float | None, devices: Devices, frame: InputSystem, actions: ActionSystem
) -> None:
    """Bring a world that has not run yet to where the recorded one stood. It had not run either if `start` is None."""
    log, views, world = devices.log, frame.views, opening.world
    stamped = list(zip(opening.observations, world.stamps, strict=False))
    numbered = [devices.states.get(device) for device in SHARED_DEVICES]
    states = dict(devices.states)
    # The controls come last, since their edges already show what each loss of focus or unplugging did to them.
    for observation, stamp in sorted(stamped, key=lambda each: each[0].kind in _CONTROLS):
        known, log.position = len(log.edges), nextafter(stamp.position, -inf)
        if observation.kind not in _CONTROLS:
            devices.apply([observation])
        elif observation.device in states:
            _write(states[observation.device], observation)
        if observation.kind is Kind.ATTACH:
            states |= devices.states
            numbered.append(states.get(observation.device))
        for edge in log.edges[known:] if stamp.paused else ():
            edge.missed_by = (views.step,)
        log.trim_at += len(log.edges) - known
    log.edges.sort(key=by_position)
    log.position = log.edges[-1].position if log.edges else log.position
    devices.apply(opening.observations[len(stamped) :])
    if start is not None:
        for view, saved in ((views.frame, world.frame), (views.step, world.step)):
            _restore(view, saved or SavedView(start, log.mark(start)))
        log.mark(max(views.frame.end, min(frame.pace.next_position, start)))
        frame.pace.carry_on()
        frame.entities.hear(log.between(-inf, views.frame.end))
        actions.prepare = PlayerRestorer(world.players, numbered).restore


def _needed(track: Track[Any], step: View) -> set[Edge[Any]]:
    if track.last is NOTHING or track.control == Fact.SUSPENDED:  # the other facts bring that about again
        return set()
    if track.control == Fact.CONNECTED:
        return {track.last} if track.last.value else {track.last.previous, track.last}
    history, ranges = history_of(track), [(max(start, step.end), end) for start, end in step.ranges()]
    needed = {edge for edge in history if any(start <= edge.position < end for start, end in ranges)}
    if track.control in _PASSING:
        return needed
    needed |= {track.last, *(track.at(nextafter(start, -inf)) for start, _ in ranges)}
    return {edge for edge in history if (edge.began or edge) in needed}


def _place_in_file(edge: Edge[Any]) -> tuple[int, float]:
    """A recording knows a pad only from its plugging to its unplugging, so all its edges go between those."""
    return (0 if edge.track.control != Fact.CONNECTED else -1 if edge.value else 1), edge.position


def _observation(edge: Edge[Any]) -> Observation:
    state, control = edge.track.owner, edge.track.control
    value: Any = edge.value
    if edge.down:
        kind = Kind.PRESS if edge.kind is PRESSED else Kind.HOLD
    elif edge.began:
        kind = Kind.CANCEL if edge.kind is CANCELLED else Kind.RELEASE
    elif control == TYPED:
        kind, control, value = Kind.TEXT, value.control, value.value
    elif control in _PASSING or control == MOUSE_MOTION:
        kind, control = _PASSING.get(control, Kind.MOTION), ""
    elif control == Fact.CONNECTED:
        kind, control, value = Kind.ATTACH if value else Kind.DETACH, "", state.component.battery
    elif state.device.can_report(control):
        kind, value = Kind.LEVEL if edge.kind is FOUND else Kind.AXIS, value or ((0, 0) if control in STICKS else 0)
    else:
        kind = Kind.STATE
    return Observation(edge.time, state.device, kind, control or None, value)


def _write(state: DeviceState, observation: Observation) -> None:
    time, _, kind, control, value = observation
    if kind in _SWITCHES:
        switch(state, time, kind, control, value)
    else:
        track = state.tracks[_TRACKS.get(kind, control)]
        state.log.add(
            track, time, FOUND if kind is Kind.LEVEL else CHANGED, observation if kind is Kind.TEXT else value
        )


def _saved(view: View) -> SavedView:
    ahead = (gap for gap in view.gaps if gap.start >= view.end)
    gaps = [SavedGap(_finite(start), end if end < inf else None, is_absence) for start, end, is_absence in ahead]
    return SavedView(view.now, _finite(view.end), _finite(view.joined), gaps)


def _finite(position: float) -> float:
    return max(position, -1e15)


def _restore(view: View, saved: SavedView) -> None:
    view.since = view.now = saved.now
    view.start = view.end = saved.end
    view.joined, view.has_skipped = view.joined if saved.joined is None else saved.joined, True
    view.gaps = [Gap(start, inf if end is None else end, is_absence) for start, end, is_absence in saved.gaps]
