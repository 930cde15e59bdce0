"""`together`: a chord whose controls go down at about the same time, while their own actions wait to see."""

from math import inf

from engine_plugin.components.history.edges import When
from engine_plugin.systems.actions.activation import Activation, Timers


class Together:
    """The stage of such a chord, and of each route that is a part of one. `Chords` has checked the chord's timing."""

    def __init__(self, timers: Timers, active: list[Activation]) -> None:
        self._timers, self._active = timers, active

    def down(self, activation: Activation, when: When) -> None:
        """Drop the parts that were waiting for this chord. If it is a part itself, wait."""
        route = activation.route
        if route.options.together:
            for other in self._active:
                if other.due < inf and other.timer is self and set(other.switches) < set(activation.switches):
                    self._timers.stop(other)
                    other.causes = ()  # or it might yet be a tap
        if route.wait and activation.causes:
            self._timers.start(activation, when.time + route.wait, self)
        else:
            route.after[self].down(activation, when)

    def fire(self, activation: Activation, when: When) -> None:
        """The rest of the chord has not come."""
        self._timers.stop(activation)
        if not activation.timed:
            activation.waited = when.time - activation.causes[-1].time
        activation.route.after[self].down(activation, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """A part that comes up while it waits is a tap."""
        if activation.due < inf and activation.timer is self:
            self._timers.stop(activation) if cancelled else self.fire(activation, when)
        activation.route.after[self].up(activation, when, cancelled)
