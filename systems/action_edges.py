"""From bindings that are down to the edges of their actions: one press at the first, one release at the last.

This is also where `hold`, `taps` and `repeat` are timed, on the stamps alone.
"""

from collections.abc import Callable
from dataclasses import dataclass

from engine_plugin.components.bindings.layers import Route
from engine_plugin.components.history.edges import Change
from engine_plugin.components.records.observation import CANCEL, HOLD, PRESS, RELEASE

Member = tuple[object, str]  # a device, and one of its switches

_ROUNDING = 1e-9


@dataclass(slots=True, eq=False)
class Activation:
    """One route whose chord is down."""

    route: Route
    members: tuple[Member, ...]
    since: float
    pressed: bool  # false if it was found already down
    on: bool = False  # false while it waits for its hold or its last tap
    due: float | None = None  # when its hold ends or it next repeats


class ActionEdges:
    """Appends the edges of one `Actions` to `changes`, under `owner`."""

    def __init__(self, owner: object, changes: list[Change]) -> None:
        self.active: list[Activation] = []
        self.timed = False
        self._owner = owner
        self._changes = changes
        self._open: dict[str, bool] = {}  # each held action, and whether it had a press
        self._taps: dict[Route, tuple[int, float]] = {}
        self._repeated: set[str] = set()

    def begin(self, time: float, route: Route, members: tuple[Member, ...], pressed: bool) -> Activation:
        """Note that a route's chord went down, or was found down."""
        activation = Activation(route, members, time, pressed)
        self.active.append(activation)
        options = route.options
        if not pressed:
            if not options.hold and options.taps == 1:
                self._turn_on(time, activation)
        elif options.taps == 1 or self._is_last_tap(time, route):
            if options.hold:
                activation.due, self.timed = time + options.hold, True
            else:
                self._turn_on(time, activation)
        return activation

    def end(self, time: float, activation: Activation, cancelled: bool) -> None:
        """Note that a route's chord came up."""
        self.active.remove(activation)
        route = activation.route
        if self._taps and route in self._taps:
            count, _ = self._taps.pop(route)
            if not cancelled and time - activation.since <= route.options.tap_gap + _ROUNDING:
                self._taps[route] = (count, time)
        if not activation.on:
            return
        action = route.action
        others = self._on(action)
        if not others:
            del self._open[action]
            self._emit(time, CANCEL if cancelled else RELEASE, action)
        elif cancelled and activation.pressed and not any(other.pressed for other in others):
            self._open[action] = False
            self._emit(time, CANCEL, action)
            self._emit(time, HOLD, action)
        if activation.due is not None:  # it was the one repeating, so one that is still down takes over
            for heir in [other for other in others if other.pressed and other.route.options.repeat][-1:]:
                heir.due = time + heir.route.options.repeat_delay

    def fire_next_timer(self, until: float, frame_end: float) -> tuple[float, Activation] | None:
        """Fire the earliest timer that is due by `until`, and say when and whose it was."""
        timers = [(each.due, each) for each in self.active if each.due is not None]
        self.timed = bool(timers)
        due, activation = min(timers, key=lambda timer: timer[0], default=(0.0, None))
        if activation is None or due > until + _ROUNDING:
            return None
        time, route = min(due, until), activation.route
        if not activation.on:
            self._turn_on(time, activation)
            return time, activation
        if route.action not in self._repeated:
            self._repeated.add(route.action)
            self._emit(time, PRESS, route.action)
        interval = route.options.repeat_interval
        activation.due = due + interval * (max(0.0, frame_end - due + _ROUNDING) // interval + 1)
        return time, activation

    def end_frame(self) -> None:
        """Allow each action one repeat again."""
        self._repeated.clear()

    def forget_taps(self, keep: Callable[[Route], bool]) -> None:
        """Drop the counted taps of every route that is no longer live."""
        self._taps = {route: taps for route, taps in self._taps.items() if keep(route)}

    def _is_last_tap(self, time: float, route: Route) -> bool:
        count, last = self._taps.pop(route, (0, time))
        count = count + 1 if time - last <= route.options.tap_gap + _ROUNDING else 1
        if count < route.options.taps:
            self._taps[route] = (count, time)
        return count == route.options.taps

    def _turn_on(self, time: float, activation: Activation) -> None:
        action, options = activation.route.action, activation.route.options
        others = self._on(action) if action in self._open else []
        activation.on, activation.due = True, None
        if not activation.pressed:
            if not others:
                self._open[action] = False
                self._emit(time, HOLD, action)
            return
        if not any(other.pressed for other in others):
            if self._open.get(action):  # a binding that was found down has kept the last press from its release
                self._emit(time, RELEASE, action)
            self._open[action] = True
            self._emit(time, PRESS, action)
        if options.repeat:
            for other in others:
                other.due = None
            activation.due, self.timed = time + options.repeat_delay, True

    def _on(self, action: str) -> list[Activation]:
        return [each for each in self.active if each.on and each.route.action == action]

    def _emit(self, time: float, kind: str, action: str) -> None:
        self._changes.append((time, self._owner, kind, action, None))
