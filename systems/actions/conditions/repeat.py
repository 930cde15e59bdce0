"""`repeat`: press again and again while the action is held."""

from typing import cast

from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.history.edges import ROUNDING, When
from engine_plugin.components.history.view import View
from engine_plugin.systems.actions.activation import Activation, Timers
from engine_plugin.systems.actions.writer import Writer


class Repeat:
    """The stage for `repeat`. The latest of an action's bindings to be pressed repeats, at most once a frame."""

    def __init__(self, timers: Timers, writer: Writer, frame: View) -> None:
        self._timers, self._writer, self._frame = timers, writer, frame
        self._last_frame: dict[LiveTrack, float] = {}

    def down(self, activation: Activation, when: When) -> None:
        """Pass the press on, and take over the repeating."""
        activation.route.after[self].down(activation, when)
        if activation.causes:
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
            self._writer.repeat(activation, when)
        beats = max(0.0, self._frame.now - due + ROUNDING) // options.repeat_interval + 1
        self._timers.start(activation, due + options.repeat_interval * beats, self)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """If it was the one repeating, another that is still down takes over."""
        was_holding = activation in _bindings_down(activation)
        activation.route.after[self].up(activation, when, cancelled)
        if was_holding and self._timers.stop(activation):
            repeating = [other for other in _bindings_down(activation) if other.causes and other.route.options.repeat]
            if repeating:
                self._start(repeating[-1], when)

    def _start(self, activation: Activation, when: When) -> None:
        self._timers.start(activation, when.time + activation.route.options.repeat_delay, self)


def _bindings_down(activation: Activation) -> tuple[Activation, ...]:
    return cast(tuple[Activation, ...], activation.route.track.last.value or ())
