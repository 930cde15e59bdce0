"""`hold`: press once the binding has been down for a while."""

from engine_plugin.components.history.edges import When
from engine_plugin.systems.actions.activation import Activation
from engine_plugin.systems.actions.timers import Timers


class Hold:
    """A binding that was found down starts no timer, and so never holds its action."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers

    def down(self, activation: Activation, when: When) -> None:
        """Start waiting."""
        if activation.causes:
            self._timers.start(activation, when.time + activation.route.options.hold, self)

    def fire(self, activation: Activation, when: When) -> None:
        """It has been down for long enough."""
        self._timers.stop(activation)
        activation.route.after[self].down(activation, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Stop waiting, or end the hold."""
        activation.route.after[self].up(activation, when, cancelled)
        self._timers.stop(activation)
