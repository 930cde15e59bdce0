"""Working out which control the player has shown to an open capture."""

import re
from collections.abc import Mapping
from math import hypot, inf
from typing import Any, cast

from engine_plugin.components.action_map.bindings.parsing import MAX_CHORD
from engine_plugin.components.actions.capture import Capture
from engine_plugin.components.common.vectors import PRESS_AT, RELEASE_BELOW, past_dead_zone
from engine_plugin.components.devices.controls import (
    DIRECTIONS,
    MOUSE_MOTION,
    MOUSE_WHEEL,
    STICKS,
    TRIGGER_BUTTONS,
    Fact,
)
from engine_plugin.components.devices.device import SHARED_DEVICES, DeviceKind
from engine_plugin.components.devices.state import DeviceEdge, DeviceTrack
from engine_plugin.components.history.edges import CANCELLED, FOUND, PRESSED, RELEASED, When
from engine_plugin.components.history.view import View
from engine_plugin.components.keyboard.keys import EITHER_SIDE, Key
from engine_plugin.components.seat import DeviceComponent
from .activation import Timer, Timers
from .mouse import Travel, Wheel

_AT_AN_END, _CENTRED = 0.9, 0.05
_GUID = re.compile("[0-9a-f]{32}")


class CaptureListener:
    """What hears the devices for an open capture. It ignores drift, and whatever was already down or pushed.

    A chord is complete when anything joins modifiers, when a stick or the wheel joins, or when a part of it comes up.
    """

    timer: Timer

    def __init__(self, capture: Capture, timers: Timers, since: float, frame: View) -> None:
        self.capture, self._wanted, self._timers = capture, capture.wanted, timers
        self._started_at: dict[DeviceTrack, Any] = {}
        self._travel, self._wheel = Travel(), Wheel()
        self._chord: list[DeviceTrack] = []
        self.renamed: Mapping[DeviceTrack, str] = {}  # as `Chords` has them; what cancels goes by those names
        self.due = inf
        if capture.seconds_left < inf:
            timers.start(self, since + capture.seconds_left, self)
            capture.count_down(self.due, frame)

    def hear(self, edge: DeviceEdge) -> None:
        """Close the capture if this edge shows a control, or gives up."""
        track = edge.track
        if not self.capture.open:
            return
        if edge.kind is PRESSED and self.renamed.get(track, track.control) in self._wanted.cancel:
            self.capture.cancel()
        elif track.owner.device.kind not in self._wanted.devices:
            return
        elif edge.kind is PRESSED:
            self._press(track)
        elif track in self._chord and edge.kind in (RELEASED, CANCELLED):
            chord, self._chord = self._chord, []
            if edge.kind is RELEASED:
                self._offer(chord[:-1], chord[-1], chord[-1].control)
        elif control := self._movement(edge):
            self._offer(self._partners(track), track, control)

    def fire(self, waiting: object, when: When) -> None:
        """Its time is up."""
        self.stop()
        self.capture.cancel()

    def stop(self) -> None:
        """Stop its timer."""
        self._timers.stop(self)

    def _press(self, button: DeviceTrack) -> None:
        held = self._partners(button)
        only_modifiers = held and all(other.control in EITHER_SIDE for other in held)
        joins_modifiers = only_modifiers and button.control not in EITHER_SIDE
        if not self._wanted.chord or joins_modifiers or len(held) + 1 == MAX_CHORD:
            self._offer(held, button, button.control)
        else:
            self._chord = [*held, button]

    def _partners(self, track: DeviceTrack) -> list[DeviceTrack]:
        """The buttons so far that can make a chord with a control: those on its pad, or on the keyboard and mouse."""
        is_on_the_desk = track.owner.device in SHARED_DEVICES
        devices = SHARED_DEVICES if is_on_the_desk else (track.owner.device,)
        return [button for button in self._chord if button.owner.device in devices]

    def _offer(self, held: list[DeviceTrack], last: DeviceTrack, control: str) -> None:
        names = [_in_a_chord(button, button.control) for button in held]
        names.append(_in_a_chord(last, control) if held else control)
        device = last.owner.device
        model = "@" + device.guid if device.kind is DeviceKind.JOYSTICK and _GUID.fullmatch(device.guid) else ""
        if binding := self._wanted.binding([name + model for name in names]):
            self.capture.binding, self.capture.device = binding, cast(DeviceComponent, last.owner.component)
            self.capture.cancel()

    def _movement(self, edge: DeviceEdge) -> str | None:
        track, value = edge.track, edge.value
        if track.control == MOUSE_WHEEL and value:
            return next(iter(self._wheel.notches(value)), None)
        if track.control == MOUSE_MOTION:
            return MOUSE_MOTION if self._wanted.mouse_motion and self._travel.is_deliberate(edge) else None
        if track.control in TRIGGER_BUTTONS or not track.owner.device.can_report(track.control):
            return None  # a trigger's button speaks for it
        if edge.kind is FOUND:
            is_a_pedal = isinstance(value, float) and value <= -PRESS_AT  # its first report may find it on its way
            self._started_at[track] = -1.0 if is_a_pedal else value
            return None
        start = self._started_at.setdefault(track, edge.previous.value)
        if track.control in STICKS:
            return self._stick(track, value, start)
        device, value = track.owner.device, value or 0.0
        is_first_report = start is None and device.controls  # one with no raw controls starts from the centre
        has_sprung_back = abs(value) < _CENTRED and abs(edge.previous.value or 0.0) >= _AT_AN_END
        if is_first_report or has_sprung_back:
            self._started_at[track] = value
            return None
        dead_zone = device.dead_zone(track.control)
        now, before = (past_dead_zone(amount or 0.0, 0.0, dead_zone)[0] for amount in (value, start))
        return self._joystick_axis(track.control, now, before)

    def _stick(self, track: DeviceTrack, value: Any, start: Any) -> str | None:
        x, y = past_dead_zone(value[0], value[1], track.owner.device.dead_zone(track.control))
        if hypot(x, y) < RELEASE_BELOW:
            self._started_at[track] = None
            return None
        if (start and hypot(*start) >= PRESS_AT) or max(abs(x), abs(y)) < PRESS_AT:
            return None
        name = track.control.replace("axis.", "pad.")
        way = max(DIRECTIONS, key=lambda way: DIRECTIONS[way][0] * x + DIRECTIONS[way][1] * y)
        return name if self._wanted.vector else f"{name}_{way}"

    def _joystick_axis(self, axis: str, value: float, start: float) -> str | None:
        if abs(start) >= _AT_AN_END:  # a pedal, unless it only springs back to the centre
            return f"{axis}_from_{'max' if start > 0 else 'min'}" if value * start < -RELEASE_BELOW else None
        if abs(value) < PRESS_AT or abs(value - start) < PRESS_AT:
            return None
        return axis if self._wanted.vector else f"{axis}_{'plus' if value > 0 else 'minus'}"


def _in_a_chord(track: DeviceTrack, control: str) -> str:
    is_alt_gr = control == Key.RIGHT_ALT and track.owner.tracks[Fact.ALT_GR].last.value
    return control if is_alt_gr else EITHER_SIDE.get(control, control)
