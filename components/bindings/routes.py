"""The ways of driving actions that a stack of layers leaves live."""

from collections.abc import Mapping
from typing import NamedTuple

from engine_plugin.components.bindings.entry import Entry
from engine_plugin.components.bindings.options import Options
from engine_plugin.components.bindings.outline import Stack, uncovered
from engine_plugin.components.bindings.parsing import Leg
from engine_plugin.components.bindings.tuning import Tuning, tuned


class Route(NamedTuple):
    """One way to drive an action."""

    action: str
    leg: Leg
    options: Options
    depth: int  # its layer's place in the stack
    wait: float = 0.0  # seconds, if it is a part of a chord that has `together`


def live_routes(entries: Mapping[str, Mapping[str, Entry]], tunings: Mapping[str, Tuning], stack: Stack) -> list[Route]:
    """The routes that no upper layer blocks or takes, the top layer's first."""
    live: list[Route] = []
    for below_the_top, layer in enumerate(uncovered(stack)):
        taken: dict[str, set[Leg]] = {}
        for route in live:
            for control in route.leg.chord[-1].controls:
                taken.setdefault(control, set()).add(route.leg)
        live += (
            Route(
                action, leg, tuned(entry.options_of(binding), tunings.get(action), leg), len(stack) - 1 - below_the_top
            )
            for action, entry in entries[layer].items()
            for binding in entry.bindings
            for leg in binding.legs
            if not any(above.covers(leg) for each in leg.chord for above in taken.get(each.controls[0], ()))
        )
    return _with_waits(list(dict.fromkeys(live)))


def _with_waits(routes: list[Route]) -> list[Route]:
    """Have each route wait for any longer chord with `together` that it is a part of."""
    chords: dict[str, list[Route]] = {}
    for route in (route for route in routes if route.options.together):
        for control in (control for each in route.leg.chord for control in each.controls):
            chords.setdefault(control, []).append(route)

    def wait(route: Route) -> float:
        sharing = (each for control in route.leg.chord[-1].controls for each in chords.get(control, ()))
        longer = (each for each in sharing if len(each.leg.chord) > len(route.leg.chord) and each.depth >= route.depth)
        return max((each.options.together for each in longer if route.leg.is_part_of(each.leg)), default=0.0)

    return [route._replace(wait=wait(route)) for route in routes] if chords else routes
