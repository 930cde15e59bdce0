"""Where a game's devices and views stood when its recording began, so that a replay can start from just there.

An opening has only what can still show: what is down, and what the steps have yet to see. Nothing else that was typed
before the recording gets into it.
"""

from math import inf
from typing import Any, cast

from engine_plugin.attachments import Attachment, Attachments
from engine_plugin.components.common.component import state_of
from engine_plugin.components.devices.controls import BATTERY, MESSAGES, MOUSE_WHEEL, STICKS, TYPED, Fact, PadAxis
from engine_plugin.components.devices.device import LID, SHARED_DEVICES
from engine_plugin.components.devices.observation import TRACKS, Kind, Observation
from engine_plugin.components.devices.state import DeviceEdge, DeviceQueries, DeviceTrack
from engine_plugin.components.history.edges import CANCELLED, FOUND, NOTHING, PRESSED, by_position
from engine_plugin.components.history.view import View
from engine_plugin.components.pads.pad import Pad
from engine_plugin.formats.opening import SavedSkip, SavedView, SavedWorld
from engine_plugin.formats.recording import Opening
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.worlds import Habit
from .save_players import Numbers, save_players

_PASSING = (MESSAGES, MOUSE_WHEEL, BATTERY, TYPED)
_KINDS = {MESSAGES: Kind.MESSAGE, BATTERY: Kind.POWER} | {track: kind for kind, track in TRACKS.items()}


def take_opening(devices: Devices, attachments: Attachments) -> Opening:
    """The present state of the devices and the worlds. Of one that is away it has only the name and the clock."""
    worlds = attachments.running()
    away = [attached for attached in attachments if attached.world.name and attached not in worlds]
    components = (component for attached in worlds for component in attached.input.entities.staying())
    staying = (component for component in components if isinstance(component, DeviceQueries))
    states = dict.fromkeys((*map(state_of, staying), *devices.states.values()))
    tracks = [track for state in states for track in state.tracks.values()]
    needed = {edge for attached in worlds for track in tracks for edge in _needed(track, attached.input.views.step)}
    # A recording knows a pad only from its plugging to its unplugging, so all its other edges go between those.
    plugs = [edge for track in tracks if track.control == Fact.CONNECTED for edge in track.history() if edge in needed]
    others = sorted(needed.difference(plugs), key=by_position)
    edges = [*(edge for edge in plugs if edge.value), *others, *(edge for edge in plugs if not edge.value)]
    observations = list(map(_observation, edges))
    numbered = (*SHARED_DEVICES, *(device for _, device, kind, _, _ in observations if kind is Kind.ATTACH))
    numbers = {device: number for number, device in enumerate(numbered)}
    unseen = [Observation(0.0, LID, Kind.STATE, Fact.SHUT, True)] * devices.lid_shut + devices.hidden_controls()
    saved = [_saved_world(attached, edges, numbers) for attached in worlds if attached.input.presence.has_run]
    saved += [_saved_world(attached, [], None) for attached in away if attached.input.presence.next_position == inf]
    for_ui = [number for number, edge in enumerate(edges) if edge.taken_by_ui]
    return Opening(observations + unseen, [edge.position for edge in edges], saved, for_ui)


def _saved_world(attached: Attachment, edges: list[DeviceEdge], numbers: Numbers | None) -> SavedWorld:
    clock, views, presence = attached.clock, attached.input.views, attached.input.presence
    return SavedWorld(
        str(attached.world.name),
        clock.tick,
        clock.alpha,
        clock.scale,
        _saved_view(views.frame),
        _saved_view(views.step),
        paused=[number for number, edge in enumerate(edges) if views.step.missed in edge.missed_by],
        players=save_players(attached.actions, attached.world.find(), numbers) if numbers else (),
        waited=attached.fixed_step.waited,
        habit=Habit(presence.has_run, presence.gaps_to_keep_up, presence.last_gap, presence.was_away),
        freezes=views.frame.freezes,
    )


def _needed(track: DeviceTrack, step: View) -> set[DeviceEdge]:
    if track.last is NOTHING or track.control == Fact.SUSPENDED:  # the other facts bring that about again
        return set()
    if track.control == Fact.CONNECTED:
        return {track.last} if track.last.value else {track.last.previous, track.last}
    history, ranges = track.history(), [(max(start, step.end), end) for start, end in step.ranges()]
    needed = {edge for edge in history if any(start <= edge.position < end for start, end in ranges)}
    if track.control in _PASSING:
        return needed
    needed |= {track.last, *(track.before(start) for start, _ in ranges)}
    return {edge for edge in history if (edge.began or edge) in needed}


def _observation(edge: DeviceEdge) -> Observation:
    state, control = edge.track.owner, edge.track.control
    value: Any = edge.value
    if edge.down:
        kind = Kind.PRESS if edge.kind is PRESSED else Kind.HOLD
    elif edge.began:
        kind = Kind.CANCEL if edge.kind is CANCELLED else Kind.RELEASE
    elif control == TYPED:
        kind, control, value = Kind.TEXT, value.control, value.value
    elif control in _KINDS:
        kind, control = _KINDS[control], ""
    elif control == Fact.CONNECTED:
        kind, control, value = Kind.ATTACH if value else Kind.DETACH, "", cast(Pad, state.component).battery
    elif state.device.can_report(control):
        kind = Kind.LEVEL if edge.kind is FOUND else Kind.AXIS
        if value is None and isinstance(control, PadAxis):
            value = (0, 0) if control in STICKS else 0
    else:
        kind = Kind.STATE
    return Observation(edge.time, state.device, kind, control or None, value)


def _saved_view(view: View) -> SavedView:
    pauses = (skip for skip in view.missed.earlier if not skip.is_absence)  # which `held_for` leaves out
    ahead = (*pauses, *(skip for skip in view.missed.skips if skip.start >= view.end or not skip.is_absence))
    skips = [SavedSkip(_finite(start), end if end < inf else None, is_absence) for start, end, is_absence in ahead]
    return SavedView(view.now, _finite(view.end), _finite(view.missed.joined), skips)


def _finite(position: float) -> float:
    return max(position, -1e15)
