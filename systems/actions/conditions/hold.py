"""`hold`: press once the binding has been down for a while."""

from engine_plugin.components.actions.track import Charge
from engine_plugin.components.history.edges import CHANGED, When
from engine_plugin.components.history.log import Log
from engine_plugin.systems.actions.activation import Activation, Timers


class Hold:
    """The stage for `hold`. A binding that was found down waits too, and its action is then only held."""

    def __init__(self, timers: Timers, log: Log[None]) -> None:
        self._timers, self._log = timers, log

    def down(self, activation: Activation, when: When) -> None:
        """Start waiting."""
        self._timers.start(activation, when.time + activation.route.options.hold, self)
        self.show(activation, when, when.time)

    def fire(self, activation: Activation, when: When) -> None:
        """It has been down for long enough."""
        self._timers.stop(activation)
        self.show(activation, when, None)
        activation.route.after[self].down(activation, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Stop waiting, or end the hold."""
        activation.route.after[self].up(activation, when, cancelled)
        if self._timers.stop(activation):
            self.show(activation, when, None)

    def show(self, activation: Activation, when: When, since: float | None) -> None:
        """Write that it has been charging since a time, or with None, that it is no longer."""
        charges = activation.route.track.charges
        others = tuple(charge for charge in charges.last.value or () if charge.binding is not activation)
        mine = () if since is None else (Charge(activation, since, activation.route.options.hold),)
        self._log.add(charges, when.time, CHANGED, others + mine, position=when.position)
