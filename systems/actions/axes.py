"""Axes as buttons, and which axes' amounts go to which actions."""

from math import hypot
from typing import Any, NamedTuple, cast

from engine_plugin.components.action_map.bindings.options import Options
from engine_plugin.components.action_map.bindings.vocabulary import Input
from engine_plugin.components.actions.track import Flow, LiveTrack
from engine_plugin.components.common.vectors import is_down
from engine_plugin.components.devices.state import DeviceTrack
from .activation import Activation, LiveRoute, Threshold
from .chords import Chords
from .table import Candidate


class AxisButton(NamedTuple):
    """A threshold that some live binding uses, its dead zone on this device, and those bindings."""

    threshold: Threshold
    dead_zone: float
    candidates: list[Candidate]

    def is_down(self, sample: Any, was_down: bool) -> bool:
        """Whether a sample is past it."""
        x, y = self.threshold.input.read(sample, self.dead_zone)
        return is_down(hypot(x, y), was_down)


def axis_buttons_of(chords: Chords) -> dict[DeviceTrack, list[AxisButton]]:
    """The thresholds to test at each sample of each axis."""
    axis_buttons: dict[DeviceTrack, dict[Threshold, AxisButton]] = {}
    for candidates in chords.table.by_axis.values():
        for route, part in candidates:
            for axis in _axes_of(part, chords):
                threshold = Threshold(axis, part, route.options.dead_zone)
                axis_button = AxisButton(threshold, _dead_zone(axis, route), [])
                axis_button = axis_buttons.setdefault(axis, {}).setdefault(threshold, axis_button)
                axis_button.candidates.append(Candidate(route, part))
    return {axis: list(found.values()) for axis, found in axis_buttons.items()}


def flows_of(action: LiveTrack, chords: Chords) -> tuple[Flow, ...]:
    """The axes that give an action its amount at present."""
    return tuple(
        Flow(axis, route.chord[-1], _dead_zone(axis, route), route.direction, _shaping(route), abs(route.options.scale))
        for route in chords.table.analog.get(action, ())
        for axis in _axes_of(route.chord[-1], chords)
        if _flows(route, axis, chords)
    )


def _flows(route: LiveRoute, axis: DeviceTrack, chords: Chords) -> bool:
    """An axis gives its amount as was decided at its press, and before that as it would be decided now."""
    if not route.timed and route.track not in chords.table.contested:
        return True
    last = route.chord[-1]
    threshold = Threshold(axis, last, route.options.dead_zone)
    if route.timed or threshold in chords.past_threshold:
        bindings = cast(tuple[Activation, ...], route.track.last.value or ())
        return any(binding.route is route and threshold in binding.switches for binding in bindings)
    return chords.rest_of(route, last) is not None and not chords.is_beaten_on(axis, route, last)


def _axes_of(part: Input, chords: Chords) -> list[DeviceTrack]:
    name, states = part.controls[0], (state for state in chords.devices if part.is_on(state.device))
    return list(filter(chords.hears, (state.tracks[name] for state in states if state.device.can_report(name))))


def _dead_zone(axis: DeviceTrack, route: LiveRoute) -> float:
    return axis.owner.device.dead_zone(axis.control) if route.options.dead_zone is None else route.options.dead_zone


def _shaping(route: LiveRoute) -> Options | None:
    return route.options if route.direction or route.options.is_shaping else None
