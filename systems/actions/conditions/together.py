"""Waiting a moment for a second control: for a chord with `together`, or for a diagonal on a `grid`."""

from math import inf, nextafter
from typing import cast

from engine_plugin.components.history.edges import Moment, When
from engine_plugin.systems.actions.activation import Activation, Timers


class Together:
    """The stage of such a chord, of each route that is a part of one, and of a grid's. `Chords` times the chord."""

    def __init__(self, timers: Timers, active: list[Activation]) -> None:
        self._timers, self._active = timers, active

    def down(self, activation: Activation, when: When) -> None:
        """Drop the parts that were waiting for this chord. If it is a part itself, wait."""
        route = activation.route
        if route.options.together:
            for other in self._active:
                if self._is_waiting(other) and set(other.switches) < set(activation.switches):
                    self._timers.stop(other)
                    other.causes = ()  # or it might yet be a tap
        makes_a_diagonal = route.options.grid and self._meet_the_other_ways(activation, when)
        if route.wait and activation.causes and not makes_a_diagonal:
            self._timers.start(activation, when.time + route.wait, self)
        else:
            route.after[self].down(activation, when)

    def fire(self, activation: Activation, when: When) -> None:
        """The rest of the chord has not come."""
        self._timers.stop(activation)
        if not activation.route.timed:
            activation.waited = when.time - activation.causes[-1].time
        activation.route.after[self].down(activation, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """A part that comes up while it waits is a tap."""
        if self._is_waiting(activation):
            self._timers.stop(activation) if cancelled else self._fire_first(activation, when)
        activation.route.after[self].up(activation, when, cancelled)

    def _is_waiting(self, activation: Activation) -> bool:
        return activation.due < inf and activation.timer is self

    def _fire_first(self, activation: Activation, when: When) -> None:
        """A grid's press must have its own way before the next change of that."""
        self.fire(activation, when)
        if activation.route.options.grid:
            activation.route.keep_up(when, activation.causes, True)

    def _meet_the_other_ways(self, activation: Activation, when: When) -> bool:
        """End the wait of a grid's other key, and say whether this one makes a diagonal with any that is down."""
        route = activation.route

        def is_across(other: Activation) -> bool:
            mine, theirs = route.direction, other.route.direction
            return bool(route.wait and mine and theirs and bool(mine[0]) != bool(theirs[0]))

        for other in self._active:
            if other.route.track is route.track and self._is_waiting(other):
                just_before = Moment(when.time, nextafter(when.position, -inf))
                self.fire(other, when) if is_across(other) else self._fire_first(other, just_before)
        return any(map(is_across, cast(tuple[Activation, ...], route.track.last.value or ())))
