"""The timers of all of a world's actions. They run on the stamps alone, so the frame rate changes nothing."""

from math import inf
from operator import attrgetter

from engine_plugin.components.history.edges import ROUNDING, Moment
from engine_plugin.systems.actions.activation import Activation, Timer

_by_due = attrgetter("due")


class Timers:
    """`running` has the activations whose timers are set."""

    def __init__(self) -> None:
        self.running: list[Activation] = []

    def start(self, activation: Activation, due: float, timer: Timer) -> None:
        """Set an activation's one timer."""
        self.stop(activation)
        activation.due, activation.timer = due, timer
        self.running.append(activation)

    def stop(self, activation: Activation) -> bool:
        """Stop an activation's timer, and say whether it was set."""
        if activation.due == inf:
            return False
        activation.due = inf
        self.running.remove(activation)
        return True

    def fire_next(self, until: float, earliest: float, latest: float) -> tuple[Activation, Moment] | None:
        """Fire the first timer that is due by a time, at a position between the two given. Say whose, and when."""
        activation = min(self.running, key=_by_due, default=None)
        if activation is None or activation.due > until + ROUNDING:
            return None
        time = min(activation.due, until)
        when = Moment(time, min(max(time, earliest), latest))
        activation.timer.fire(activation, when)
        return activation, when
