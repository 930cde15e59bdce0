"""From device changes to action changes, for one `Actions`. It is pure: no esper, no clock."""

from collections.abc import Callable, Iterable
from functools import partial
from math import hypot
from typing import Any

from engine_plugin.components.actions import AT_REST, Actions
from engine_plugin.components.bindings.capture import Capture
from engine_plugin.components.bindings.layers import Route
from engine_plugin.components.bindings.vocabulary import SIGNED_PARTS, Input
from engine_plugin.components.history.edges import NUDGE, Change
from engine_plugin.components.names.controls import MOUSE_MOTION, Fact
from engine_plugin.components.names.keys import MODIFIERS
from engine_plugin.components.records.observation import AXIS, CANCEL, HOLD, LEVEL, MOTION, PRESS, RELEASE, SCROLL, TEXT
from engine_plugin.components.records.vectors import ZERO, Vec2, is_down
from engine_plugin.systems.action_edges import ActionEdges, Activation, Member
from engine_plugin.systems.route_index import RouteIndex, identity, switches

Levels = dict[Any, dict[str, Any]]  # by device: each button that is down, and each axis's value

_MAX_NOTCHES = 1000


class Resolver:
    """Decides which routes each change starts and ends, and how hard each action is pushed."""

    def __init__(self, actions: Actions, levels: Levels, changes: list[Change]) -> None:
        self.actions = actions
        self.capture: Capture | None = None
        self.edges = ActionEdges(self, changes)
        self._all_levels = levels
        self._levels: Levels = {}
        self._changes = changes
        self._index = RouteIndex([])
        self._axes_down: set[Member] = set()
        self._pushes: dict[str, tuple[float, ...]] = {}
        self._wheel = [0.0, 0.0]

    def hears(self, device: object) -> bool:
        """Whether a device is one of this player's."""
        return device in self._levels

    def configure(self, time: float, devices: Iterable[Any]) -> None:
        """Take up the present layers, bindings and devices. What has gone is cancelled; what is new may be held."""
        routes, old, old_devices = self.actions._live_routes(), self._index, self._levels
        self.capture = self.actions._open_capture()
        self._levels = {device: self._all_levels.setdefault(device, {}) for device in devices}
        self.actions._devices = tuple(self._levels)
        if self.actions._last_device not in self._levels:
            self.actions._last_device = None
        if routes is old.routes and self._levels.keys() == old_devices.keys():
            return
        index = self._index = old if routes is old.routes else RouteIndex(routes)
        self.edges.forget_taps(lambda route: identity(route) in index.by_identity)
        for activation in list(self.edges.active):
            self._carry_over(time, activation)

        were_down, self._axes_down = self._axes_down, set()
        for device, levels in self._levels.items():
            for control, value in levels.items():
                found = [] if control in index.sensors else [control]
                for switch, (each, dead_zone) in index.sensors.get(control, {}).items():
                    if is_down(self._read(device, each, dead_zone).length, (device, switch) in were_down):
                        self._axes_down.add((device, switch))
                        found.append(switch)
                for switch in found:
                    for route, members in self._winners(device, switch, value):
                        is_new = device not in old_devices or identity(route) not in old.by_identity
                        if is_new and not any(a.route is route and a.members == members for a in self.edges.active):
                            self.edges.begin(time, route, members, pressed=False)
        self._measure(time, [*self._pushes, *index.analog, *(each.route.action for each in self.edges.active)])

    def hear(self, time: float, device: Any, kind: str, control: Any, value: Any) -> None:
        """Follow one change, which the levels already show."""
        if kind is PRESS or kind is HOLD:
            if kind is PRESS:
                self.actions._last_device = device
            self._down(time, device, control, kind is PRESS, value)
        elif kind is RELEASE or kind is CANCEL:
            self._up(time, device, control, kind is CANCEL)
        elif kind is AXIS or kind is LEVEL:
            if control in self._index.sensors:
                self._move_axis(time, device, control, kind is AXIS)
        elif kind is MOTION:
            if MOUSE_MOTION in self._index.by_axis:
                self._move_mouse(time, value[2], -value[3] if self._levels[device].get(Fact.Y_DOWN) else value[3])
        elif kind is SCROLL:
            self.actions._last_device = device
            for axis, (back, forth) in enumerate((("left", "right"), ("down", "up"))):
                total = self._wheel[axis] + value[axis]
                self._wheel[axis] = total - int(total)
                for _ in range(min(abs(int(total)), _MAX_NOTCHES)):
                    self._tap(time, device, "mouse.wheel_" + (forth if total > 0 else back))
        elif kind is TEXT and control is None:  # composed text has no key of its own
            for character in value:
                self._tap(time, device, "char." + character)

    def run_timers(self, until: float, frame_end: float) -> None:
        """Fire the holds and repeats that are due by `until`."""
        while fired := self.edges.fire_next_timer(until, frame_end):
            self._nudge(*fired)
            self._measure(fired[0], [fired[1].route.action])

    def _carry_over(self, time: float, activation: Activation) -> None:
        route = self._index.by_identity.get(identity(activation.route))
        if route is None or not all(device in self._levels for device, _ in activation.members):
            self.edges.end(time, activation, cancelled=True)
            return
        renamed = {
            old: new
            for each in route.leg.chord
            for old, new in zip(switches(each, activation.route), switches(each, route), strict=True)
        }
        activation.members = tuple((device, renamed.get(switch, switch)) for device, switch in activation.members)
        activation.route = route
        if activation.on and not route.options.repeat:
            activation.due = None
        for each in route.leg.chord:  # the new layer's dead zone may leave it short of the threshold
            for device, switch in activation.members:
                if each.part and switch in switches(each, route):
                    if not is_down(self._read(device, each, route.options.dead_zone).length, True):
                        self.edges.end(time, activation, cancelled=True)
                        return
                    self._axes_down.add((device, switch))

    def _tap(self, time: float, device: object, switch: str) -> None:
        self._down(time, device, switch, True, None)
        self._up(time, device, switch, False)

    def _down(self, time: float, device: object, switch: str, pressed: bool, character: object) -> None:
        for route, members in self._winners(device, switch, character):
            activation = self.edges.begin(time, route, members, pressed)
            if pressed:
                self._nudge(time, activation)
            self._measure(time, [route.action])
        if self._index.contested:
            self._measure(time, self._index.contested)

    def _up(self, time: float, device: object, switch: str, cancelled: bool) -> None:
        for activation in self.edges.active[:]:
            if (device, switch) in activation.members:
                self.edges.end(time, activation, cancelled)
                self._measure(time, [activation.route.action])
        if self._index.contested:
            self._measure(time, self._index.contested)

    def _move_axis(self, time: float, device: Any, axis: str, by_player: bool) -> None:
        for switch, (each, dead_zone) in self._index.sensors[axis].items():
            was_down = (device, switch) in self._axes_down
            if is_down(hypot(*self._read(device, each, dead_zone)), was_down) == was_down:
                continue
            if was_down:
                self._axes_down.remove((device, switch))
                self._up(time, device, switch, not by_player)
            else:
                self._axes_down.add((device, switch))
                self._down(time, device, switch, by_player, None)
                if by_player:
                    self.actions._last_device = device
        self._measure(time, {route.action: None for route, _ in self._index.by_axis[axis]})

    def _winners(self, device: object, switch: str, character: object) -> list[tuple[Route, tuple[Member, ...]]]:
        """The highest in rank of the chords that this switch completes."""
        candidates = self._index.by_switch.get(switch, [])
        if isinstance(character, str) and (typed := self._index.by_switch.get("char." + character)):
            candidates = candidates + typed
        winners: list[tuple[Route, tuple[Member, ...]]] = []
        best = (0, 0)
        for route, completing in candidates:
            chord = route.leg.chord
            members = [(device, switch)]
            if len(chord) > 1:
                if completing.is_modifier and not chord[-1].is_modifier:
                    continue
                members += filter(None, (self._holder(each, route) for each in chord if each is not completing))
                if len(members) < len(chord):
                    continue
                members.sort(key=lambda member: member[1])
            if completing.part and self._is_beaten(route, completing, partial(self._read, device)):
                continue
            depth, length = route.rank
            if completing.name.startswith("char."):  # ">" is Shift and a key, so it beats that key alone
                length += any(key in self._levels[device] for key in MODIFIERS["key.shift"])
            if (depth, length) > best:
                winners, best = [], (depth, length)
            if (depth, length) == best:
                winners.append((route, tuple(members)))
        return winners

    def _holder(self, each: Input, route: Route) -> Member | None:
        for device, levels in self._levels.items():
            for switch in switches(each, route):
                if switch in levels or (device, switch) in self._axes_down:
                    return device, switch
        return None

    def _move_mouse(self, time: float, dx: float, dy: float) -> None:
        for route, each in self._index.by_axis[MOUSE_MOTION]:
            if self._has_the_rest(route, each) and not self._is_beaten(route, each, lambda it, _: it.pick(dx, dy)):
                self._changes.append((time, self, SCROLL, route.action, route.options.shape(*each.pick(dx, dy))))

    def _has_the_rest(self, route: Route, but: Input) -> bool:
        return all(self._holder(each, route) for each in route.leg.chord if each is not but)

    def _is_beaten(self, route: Route, mine: Input, read: Callable[[Input, float | None], Vec2]) -> bool:
        """Whether a route of higher rank has its other buttons down, and reads a good share of the same push."""
        if route.action not in self._index.contested:
            return False
        share = read(mine, 0.0).length / 2
        return any(
            rival.rank > route.rank and read(theirs, 0.0).length > share and self._has_the_rest(rival, theirs)
            for rival, theirs in self._index.by_axis[mine.controls[0]]
        )

    def _flows(self, route: Route, device: object) -> bool:
        """Whether an axis gives its amount: as decided at its press, and before that as it would be decided now."""
        last, options = route.leg.chord[-1], route.options
        is_timed = options.hold or options.taps > 1
        if not is_timed and route.action not in self._index.contested:
            return True
        member = (device, switches(last, route)[0])
        if is_timed or member in self._axes_down:
            return any(each.on and each.route is route and member in each.members for each in self.edges.active)
        return self._has_the_rest(route, last) and not self._is_beaten(route, last, partial(self._read, device))

    def _read(self, device: Any, each: Input, dead_zone: float | None) -> Vec2:
        axis = each.controls[0]
        raw = self._levels[device].get(axis)
        if raw is None:
            return ZERO
        if dead_zone is None:
            dead_zone = device.device.dead_zone(axis)
        return each.read(raw, dead_zone)

    def _nudge(self, time: float, activation: Activation) -> None:
        route = activation.route
        if activation.on and route.leg.chord[-1].part not in SIGNED_PARTS:
            self._changes.append((time, self, NUDGE, route.action, _push(route, 1.0, 0.0)))

    def _measure(self, time: float, actions: Iterable[str]) -> None:
        """Report how hard these actions are pushed each way: by the strongest of their routes."""
        for action in actions:
            pushes = []
            for each in self.edges.active:
                if each.route.action == action and each.on and not each.route.leg.chord[-1].part:
                    pushes.append(_push(each.route, 1.0, 0.0))
            for route in self._index.analog.get(action, ()):
                for device in self._levels:
                    x, y = self._read(device, route.leg.chord[-1], route.options.dead_zone)
                    if (x or y) and self._flows(route, device):
                        pushes.append(_push(route, x, y))
            push = tuple(map(max, *pushes)) if len(pushes) > 1 else pushes[0] if pushes else AT_REST
            if push != self._pushes.get(action, AT_REST):
                self._pushes[action] = push
                self._changes.append((time, self, AXIS, action, push))


def _push(route: Route, x: float, y: float) -> tuple[float, ...]:
    if direction := route.leg.direction:
        x, y = direction[0] * x, direction[1] * x
    x, y = route.options.shape(x, y)
    return (x if x > 0 else 0.0, -x if x < 0 else 0.0, y if y > 0 else 0.0, -y if y < 0 else 0.0)
