"""The timers of all of a world's actions. They run on the stamps alone, so the frame rate changes nothing."""

from math import inf
from operator import attrgetter
from typing import Protocol

from engine_plugin.components.history.edges import ROUNDING, Moment
from engine_plugin.systems.actions.activation import Timer

_by_due = attrgetter("due")


class Waiting(Protocol):
    """`due` is when its timer fires, or infinite if that is not set."""

    due: float
    timer: Timer


class Timers:
    """`running` has the activations and captures whose timers are set."""

    def __init__(self) -> None:
        self.running: list[Waiting] = []

    def start(self, waiting: Waiting, due: float, timer: Timer) -> None:
        """Set its one timer."""
        self.stop(waiting)
        waiting.due, waiting.timer = due, timer
        self.running.append(waiting)

    def stop(self, waiting: Waiting) -> bool:
        """Stop its timer, and say whether it was set."""
        if waiting.due == inf:
            return False
        waiting.due = inf
        self.running.remove(waiting)
        return True

    def fire_next(self, until: float, earliest: float, latest: float) -> tuple[Waiting, Moment] | None:
        """Fire the first timer that is due by a time, at a position between the two given. Say whose, and when."""
        waiting = min(self.running, key=_by_due, default=None)
        if waiting is None or waiting.due > until + ROUNDING:
            return None
        time = min(waiting.due, until)
        when = Moment(time, min(max(time, earliest), latest))
        waiting.timer.fire(waiting, when)
        return waiting, when
