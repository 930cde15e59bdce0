"""A compiled route, the activation that its chord's going down begins, and the stages and timers of that."""

from bisect import bisect_left, insort
from collections.abc import Callable
from itertools import pairwise
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from engine_plugin.components.action_map.bindings.vocabulary import SIGNED_PARTS, Input
from engine_plugin.components.action_map.routes import Route
from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.devices.state import DeviceEdge, DeviceTrack
from engine_plugin.components.history.edges import ROUNDING, ActiveBinding, Moment, Push, When

_by_due = attrgetter("due")


class Threshold(NamedTuple):
    """One device's axis, read as a button. `dead_zone` is the binding's own, or None for the device's."""

    axis: DeviceTrack
    input: Input
    dead_zone: float | None


Switch = DeviceTrack | Threshold  # something that is down or up


def track_of(switch: Switch) -> DeviceTrack:
    """The device's control that works a switch."""
    return switch.axis if isinstance(switch, Threshold) else switch


Causes = tuple[DeviceEdge, ...]
KeepUp = Callable[[When, Causes, bool], None]  # as `Resolver.keep_up`


class Stage(Protocol):
    """A condition, or at the end of the line the writer. A condition passes on to `activation.route.after[self]`."""

    def down(self, activation: "Activation", when: When) -> None:
        """Its chord has gone down, or was found down if it has no causes."""

    def up(self, activation: "Activation", when: When, cancelled: bool) -> None:
        """Its chord has come up."""


class LiveRoute:
    """A route of one player's, with all that a press needs worked out. `identity` is the same in every layer.

    It `is_for_a_place` if it has a mouse button, in a game that points with the mouse and does not aim with it.
    """

    __slots__ = (
        "after chord direction first identity is_for_a_place keep_up options push rank tap timed track wait".split()
    )

    def __init__(self, route: Route, track: LiveTrack, stages: list[Stage], keep_up: KeepUp) -> None:
        options, part = route.options, route.leg.chord[-1].part
        self.track, self.options, self.wait, self.keep_up = track, options, route.wait, keep_up
        self.chord, self.direction = route.leg
        self.identity, self.is_for_a_place = identity_of(route), False
        self.rank = (route.depth, len(self.chord))  # the upper layer wins a press, and then the longer chord
        self.timed = bool(options.hold or options.taps > 1 or options.tap)
        self.tap = None if part in SIGNED_PARTS else Push(*options.aim(self.direction, 1.0, 0.0), abs(options.scale))
        self.push = None if part and not options.toggle else self.tap
        self.first, self.after = stages[0], dict(pairwise(stages))


def identity_of(route: Route) -> object:
    """What makes a route in one layer the same binding as in another."""
    options = route.options
    return route.action, route.leg, options.hold, options.taps, options.tap, options.toggle


class Activation(ActiveBinding):
    """One route whose chord is down, on these `switches`. `due` is when its timer fires, and `timer` does that."""

    __slots__ = ("due", "route", "switches", "timer")

    timer: "Timer"

    def __init__(self, route: LiveRoute, switches: tuple[Switch, ...], causes: Causes) -> None:
        self.route, self.switches, self.causes = route, switches, causes
        self.push, self.tap = route.push, route.tap
        self.due, self.waited, self.parting, self.opposite = inf, 0.0, None, route.options.opposite


class Timer(Protocol):
    """A condition that waits, or a capture's timeout."""

    def fire(self, waiting: Any, when: When, /) -> None:
        """Its time has come."""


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
