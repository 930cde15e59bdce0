"""The live routes of one `Actions`, arranged so that a change finds its own without a search."""

from engine_plugin.components.bindings.layers import Route
from engine_plugin.components.bindings.vocabulary import Input
from engine_plugin.components.names.controls import MOUSE_MOTION

Sensor = tuple[Input, float | None]  # an analog input, and its binding's dead zone


def switches(each: Input, route: Route) -> tuple[str, ...]:
    """The on-or-off things that can satisfy an input: its buttons, or its axis seen through a dead zone."""
    return (f"{each.name} {route.options.dead_zone}",) if each.part else each.controls


def identity(route: Route) -> object:
    """What makes a route in one layer the same binding as in another."""
    return route.action, route.leg, route.options.hold, route.options.taps


class RouteIndex:
    """Look-up tables over a list of routes."""

    def __init__(self, routes: list[Route]) -> None:
        self.routes = routes
        self.by_identity = {identity(route): route for route in routes}
        self.by_switch: dict[str, list[tuple[Route, Input]]] = {}
        self.sensors: dict[str, dict[str, Sensor]] = {}  # by axis, then by switch
        self.by_axis: dict[str, list[tuple[Route, Input]]] = {}  # motion counts as an axis here
        self.analog: dict[str, list[Route]] = {}  # by action: the routes whose amount comes from an axis
        for route in routes:
            for each in route.leg.chord:
                if each.part:
                    self.by_axis.setdefault(each.controls[0], []).append((route, each))
                if each.controls[0] == MOUSE_MOTION:
                    continue
                for switch in switches(each, route):
                    self.by_switch.setdefault(switch, []).append((route, each))
                    if each.part:
                        self.sensors.setdefault(each.controls[0], {})[switch] = (each, route.options.dead_zone)
                if each.part and each is route.leg.chord[-1]:
                    self.analog.setdefault(route.action, []).append(route)
        # The actions whose amount can depend on more than their own axis.
        self.contested = {
            route.action: None
            for sharing in self.by_axis.values()
            if any(route.rank != (sharing[0][0].depth, 1) for route, _ in sharing)
            for route, _ in sharing
        }
