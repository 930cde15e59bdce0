"""The timers of all of a world's actions. They run on the stamps alone, so the frame rate changes nothing."""

from bisect import bisect_left, insort
from math import inf
from operator import attrgetter
from typing import Protocol

from engine_plugin.components.history.edges import ROUNDING, Moment
from engine_plugin.systems.actions.activation import Activation, Timer

_by_due = attrgetter("due")


class Waiting(Protocol):
    """An activation or a capture. `due` is when its one `timer` fires, or infinite if that is not set."""

    due: float
    timer: Timer


class Timers:
    """The timers that are `running`, in the order that they will fire."""

    def __init__(self) -> None:
        self.running: list[Waiting] = []

    def start(self, waiting: Waiting, due: float, timer: Timer) -> None:
        """Set its one timer."""
        self.stop(waiting)
        waiting.due, waiting.timer = due, timer
        insort(self.running, waiting, key=_by_due)

    def stop(self, waiting: Waiting) -> bool:
        """Stop its timer, and say whether it was set."""
        if waiting.due == inf:
            return False
        del self.running[self.running.index(waiting, bisect_left(self.running, waiting.due, key=_by_due))]
        waiting.due = inf
        return True

    def fire(self, until: float, earliest: float, latest: float) -> None:
        """Fire those that are due by a time, each at a position between the two given."""
        while self.running and (waiting := self.running[0]).due <= until + ROUNDING:
            time = min(waiting.due, until)
            when = Moment(time, min(max(time, earliest), latest))
            waiting.timer.fire(waiting, when)
            if isinstance(waiting, Activation):
                waiting.route.keep_up(when, waiting.causes, True)
