"""`repeat`: press again and again while the action is held."""

from typing import cast

from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.devices.controls import STICKS
from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import ROUNDING, When, made_up_press
from engine_plugin.components.history.view import HasViews
from engine_plugin.systems.actions.activation import Activation, Timers, track_of
from engine_plugin.systems.actions.writer import Writer


class Repeat:
    """The stage for `repeat`. The latest of an action's bindings to be pressed repeats, at most once a frame.

    While it `takes_found`, so does a direction that was found down.
    """

    def __init__(
        self, timers: Timers, writer: Writer, active: list[Activation], views: HasViews, clock: ClockState
    ) -> None:
        self.takes_found = True
        self._timers, self._writer, self._active, self._clock = timers, writer, active, clock
        self._frame, self._missed_by_steps = views.frame, views.step.missed
        self._last_frame: dict[LiveTrack, float] = {}

    def down(self, activation: Activation, when: When) -> None:
        """Pass the press on, and take over the repeating."""
        activation.route.after[self].down(activation, when)
        if activation.causes or (
            self._can_repeat(activation) and not any(other.causes for other in _bindings_down(activation))
        ):
            self.take_over(activation, when)

    def take_over(self, activation: Activation, when: When) -> None:
        """Have this one repeat, after the delay, and no other."""
        for other in _bindings_down(activation):
            self._timers.stop(other)
        self._start(activation, when)

    def fire(self, activation: Activation, when: When) -> None:
        """Press again, and wait for the first beat after this frame."""
        track, options, due = activation.route.track, activation.route.options, activation.due
        if self._last_frame.get(track) != self._frame.end:
            self._last_frame[track] = self._frame.end
            if self._needs_a_press(activation):
                activation = self._press_afresh(activation, when)
            else:
                self._writer.repeat(activation, when)
        beats = max(0.0, self._frame.now - due + ROUNDING) // options.repeat_interval + 1
        self._timers.start(activation, due + options.repeat_interval * beats, self)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """If it was the one repeating, another that is still down takes over."""
        was_holding = activation in _bindings_down(activation)
        activation.route.after[self].up(activation, when, cancelled)
        if was_holding and self._timers.stop(activation):
            for other in [other for other in _bindings_down(activation) if self._can_repeat(other)][-1:]:
                self._start(other, when)

    def _can_repeat(self, activation: Activation) -> bool:
        is_live = activation.causes or (self.takes_found and _is_a_direction(activation))
        return bool(activation.route.options.repeat and is_live)

    def _needs_a_press(self, activation: Activation) -> bool:
        """Whether it was found down, or is a direction that was pressed in a pause which has since ended."""
        was_missed = any(self._missed_by_steps in cause.missed_by for cause in activation.causes)
        return not activation.causes or (was_missed and bool(self._clock.scale) and _is_a_direction(activation))

    def _press_afresh(self, old: Activation, when: When) -> Activation:
        """Put one that counts as pressed just now in its place. The edges so far still tell of the old one."""
        missed_by = () if self._clock.scale else (self._missed_by_steps,)
        new = Activation(old.route, old.switches, (made_up_press(track_of(old.switches[0]), when, missed_by),))
        self._timers.stop(old)
        self._active[self._active.index(old)] = new
        self._writer.replace(old, new, when)
        return new

    def _start(self, activation: Activation, when: When) -> None:
        self._timers.start(activation, when.time + activation.route.options.repeat_delay, self)


def _is_a_direction(activation: Activation) -> bool:
    route = activation.route
    return bool(activation.switches and (route.direction or route.chord[-1].controls[0] in STICKS))


def _bindings_down(activation: Activation) -> tuple[Activation, ...]:
    return cast(tuple[Activation, ...], activation.route.track.last.value or ())
