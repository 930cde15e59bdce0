"""Bringing a replay's devices and worlds to where the recorded game's stood."""

from collections.abc import Sequence
from copy import copy
from math import inf, nextafter

from engine_plugin.attachments import Attachment
from engine_plugin.components.common.component import state_of
from engine_plugin.components.devices.device import SHARED_DEVICES
from engine_plugin.components.devices.observation import TRACKS, Kind, Observation
from engine_plugin.components.devices.state import DeviceEdge, DeviceState
from engine_plugin.components.history.edges import CHANGED, FOUND, by_position
from engine_plugin.components.history.missed import DAWN, Skip
from engine_plugin.components.history.view import View
from engine_plugin.formats.opening import SavedView, SavedWorld
from engine_plugin.formats.recording import Header, Opening
from engine_plugin.systems.input.controls import switch
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.worlds import Loop
from .restore_players import PlayerRestorer

_SWITCHES = (Kind.PRESS, Kind.HOLD, Kind.RELEASE, Kind.CANCEL)
_CONTROLS = (*_SWITCHES, *TRACKS, Kind.AXIS, Kind.LEVEL)


class OpeningRestorer:
    """What plays an opening. Making it restores the devices, and `restore` does each world before the first frame."""

    def __init__(self, header: Header, opening: Opening, devices: Devices) -> None:
        self._log = log = devices.log
        self._worlds = list(opening.worlds)
        self._numbered = [devices.states.get(device) for device in SHARED_DEVICES]
        self._edges: dict[int, list[DeviceEdge]] = {}  # by the number of the observation that made them
        states, placed = dict(devices.states), enumerate(zip(opening.observations, opening.positions, strict=False))
        log.trim_at += 2 * len(opening.observations)
        # The controls come last, since their edges already show what each loss of focus or unplugging did to them.
        for number, (observation, position) in sorted(placed, key=lambda item: item[1][0].kind in _CONTROLS):
            known, log.position = len(log.edges), nextafter(position, -inf)
            if observation.kind not in _CONTROLS:
                devices.apply([observation])
            elif observation.device in states:
                _write(states[observation.device], observation)
            if observation.kind is Kind.ATTACH:
                states |= devices.states
                self._numbered.append(states.get(observation.device))
            self._edges[number] = log.edges[known:]
        for edge in self._edges_of(opening.for_ui):
            edge.taken_by_ui = True
        for first in state_of(devices.pointer).motion.history()[:1]:  # a drag that is under way starts again from there
            first.previous = copy(first)
            first.previous.position = DAWN
        log.edges.sort(key=by_position)
        log.position = log.edges[-1].position if log.edges else log.position
        devices.apply(opening.observations[len(opening.positions) :])
        if header.version == 1 and header.start is not None:
            at_start = SavedView(header.start, log.mark(header.start))
            self._worlds = [SavedWorld("", 0, header.alpha, 1.0, at_start, at_start)]

    def restore(self, attached: Attachment, loop: Loop) -> None:
        """Give a world the saved one of its name, or else the first that is left."""
        if not self._worlds:
            return
        saved = next((world for world in self._worlds if world.name == attached.world.name), self._worlds[0])
        self._worlds.remove(saved)
        clock, views, presence = state_of(attached.clock), attached.input.views, attached.input.presence
        clock.tick, clock.alpha, clock.scale = saved.tick, saved.alpha, saved.scale
        _restore_view(views.frame, saved.frame)
        _restore_view(views.step, saved.step)
        views.frame.freezes = views.step.freezes = tuple(saved.freezes)
        for edge in self._edges_of(saved.paused):
            edge.missed_by += (views.step.missed,)
        presence.is_away, attached.fixed_step.waited = False, saved.waited
        presence.has_run, presence.gaps_to_keep_up, presence.last_gap, presence.was_away = saved.habit
        if presence.next_position == inf:
            loop.leave(presence)
        self._log.mark(max(views.frame.end, min(presence.next_position, saved.frame.now)))
        edges = (edge for made in self._edges.values() for edge in made)
        attached.input.entities.hear(edge for edge in edges if edge.position < views.frame.end)
        attached.actions.restore = PlayerRestorer(saved.players, self._numbered).restore

    def _edges_of(self, numbers: Sequence[int]) -> list[DeviceEdge]:
        return [edge for number in numbers for edge in self._edges.get(number, ())]


def _write(state: DeviceState, observation: Observation) -> None:
    time, _, kind, control, value = observation
    if kind in _SWITCHES:
        switch(state, time, kind, control, value)
    else:
        track = state.tracks[TRACKS.get(kind, control)]
        value = observation if kind is Kind.TEXT else value
        state.log.add(track, time, FOUND if kind is Kind.LEVEL else CHANGED, value)


def _restore_view(view: View, saved: SavedView) -> None:
    view.since = view.now = saved.now
    view.start = view.end = saved.end
    view.missed.joined, view.has_missed = DAWN if saved.joined is None else saved.joined, True
    view.missed.skips = []
    for start, end, is_absence in saved.skips:
        skips = view.missed.skips if start >= saved.end or is_absence else view.missed.earlier
        skips.append(Skip(start, inf if end is None else end, is_absence))
