"""Writing one device's buttons and axes to the log. Auto-repeat and stray releases make no edge."""

from collections.abc import Iterator
from math import dist, hypot

from engine_plugin.components.common.vectors import PRESS_AT, is_down, past_dead_zone
from engine_plugin.components.devices.controls import FINGERS, GYRO, TRIGGER_AXES, TRIGGER_BUTTONS
from engine_plugin.components.devices.observation import AXIS, CANCEL, FOUND_DOWN, PRESS, RELEASE, Kind, Observation
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.components.history.edges import CANCELLED, CHANGED, FOUND, PRESSED, RELEASED

_NOISE = 0.02


def switch(state: DeviceState, time: float, kind: Kind, button: str, character: object = None) -> None:
    """Take a press, a release, a cancel, or a button that was found down."""
    track = state.tracks[button]
    last = track.last
    if kind is PRESS or kind is FOUND_DOWN:
        if last.maker and last.down and kind is PRESS:  # the mouse takes its button over from a cursor
            last = state.log.add(track, time, CANCELLED, None, False, last)
        if not last.down:
            state.log.add(track, time, PRESSED if kind is PRESS else FOUND, character, True)
    elif last.down:
        began = last.began or last
        ending = CANCELLED if kind is CANCEL else RELEASED if began.kind is PRESSED else CHANGED
        state.log.add(track, time, ending, None, False, began)


def pull_trigger(state: DeviceState, time: float, kind: Kind, axis: str, pull: float) -> None:
    """Take a trigger's sample, which also works its button."""
    button = TRIGGER_BUTTONS[axis]
    state.log.add(state.tracks[axis], time, CHANGED if kind is AXIS else FOUND, pull)
    amount, _ = past_dead_zone(pull, 0.0, state.device.dead_zone(axis))
    down, up = (PRESS, RELEASE) if kind is AXIS else (FOUND_DOWN, CANCEL)
    switch(state, time, down if is_down(amount, state.tracks[button].last.down) else up, button)


def come_to_rest(state: DeviceState, time: float) -> None:
    """Cancel every button and centre every axis, for a device whose releases will not be seen."""
    for track in _in_use(state):
        if track.last.down:
            switch(state, time, CANCEL, track.control)
        else:
            state.log.add(track, time, FOUND)


def is_play(edge: DeviceEdge) -> bool:
    """Whether a pad's edge is a press or a movement, and not just a stick's drift or a resting pedal's noise."""
    if edge.kind is not CHANGED or not edge.track.owner.device.can_report(edge.track.control):
        return edge.kind is PRESSED
    samples = edge.value, edge.previous.value
    now, before = (sample if isinstance(sample, tuple) else (sample or 0.0, 0.0) for sample in samples)
    return dist(now, before) > _NOISE or (isinstance(edge.value, tuple) and hypot(*now) >= PRESS_AT)


def as_found(state: DeviceState) -> Iterator[Observation]:
    """The observations that would bring a device from rest to where it is, with no presses."""
    for track in _in_use(state):
        if track.control == FINGERS:
            yield Observation(0.0, state.device, Kind.TOUCH, None, track.last.value)
        elif track.control not in TRIGGER_AXES and track.control != GYRO:
            kind = FOUND_DOWN if track.last.down else Kind.LEVEL
            yield Observation(0.0, state.device, kind, track.control, track.last.value)


def _in_use(state: DeviceState) -> list[DeviceTrack]:
    """The buttons that are down, in the order that they went down, and then the axes that have reported."""
    down = sorted((track for track in state.tracks.values() if track.last.down), key=lambda track: track.last.position)
    axes = (state.tracks[axis] for axis in dict.fromkeys((*state.device.axes, *TRIGGER_BUTTONS, GYRO, FINGERS)))
    return down + [track for track in axes if track.last.value is not None]
