"""A player's live routes, compiled into tables so that an edge finds its own without a search."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from engine_plugin.components.action_map.bindings.vocabulary import Input
from engine_plugin.components.action_map.routes import Route
from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.devices.controls import DISTANCES, MOUSE_MOTION, MOUSE_POSITION, MouseButton
from .activation import LiveRoute


class Candidate(NamedTuple):
    """A route, and the input of its chord that a switch stands for."""

    route: LiveRoute
    input: Input


class RouteTable:
    """The routes that a stack of layers leaves live. A wheel's notch and a character count as buttons here."""

    def __init__(
        self, routes: list[Route], compile_route: Callable[[Route], LiveRoute], steered: Collection[str]
    ) -> None:
        self.source = routes
        self.routes = [compile_route(route) for route in routes]
        self.by_identity = {route.identity: route for route in reversed(self.routes)}
        self.by_button: dict[str, list[Candidate]] = {}
        self.by_character: dict[str, list[Candidate]] = {}
        self.by_axis: dict[str, list[Candidate]] = {}  # the mouse's motion and the gyro count as axes here
        self.analog: dict[LiveTrack, list[LiveRoute]] = {}  # the routes whose amount comes from an axis
        for route in self.routes:
            for part in route.chord:
                table = self.by_axis if part.part else self.by_character if part.character else self.by_button
                for control in part.character or part.controls:
                    table.setdefault(control, []).append(Candidate(route, part))
            route.track.is_analog |= bool(route.chord[-1].part)
            if route.chord[-1].controls[0] in DISTANCES:
                route.track.has_distances = True
            elif route.chord[-1].part and not route.options.toggle:
                self.analog.setdefault(route.track, []).append(route)
        if MOUSE_MOTION not in self.by_axis and MOUSE_POSITION not in self.by_button:
            for route, _ in (candidate for button in MouseButton for candidate in self.by_button.get(button, ())):
                route.is_for_a_place = True
        # The actions whose amount can depend on more than their own axis.
        self.contested = {
            route.track
            for sharing in self.by_axis.values()
            if any(route.rank != (sharing[0].route.rank[0], 1) for route, _ in sharing)
            for route, _ in sharing
        }
        timed = {route.track for routes in self.analog.values() for route in routes if route.timed}
        self.gated = [track for track in self.analog if track in self.contested or track in timed]
        # The actions whose way a grid or a sequence uses.
        self.steered = list({r.track: None for r in self.routes if r.options.grid or r.track.control in steered})
        self.needs_upkeep = bool(self.gated or self.steered)

    def candidates(self, button: str, character: str | None) -> Sequence[Candidate]:
        """The routes that a button could complete, given the character that it stands for."""
        own = self.by_button.get(button, ())
        return (*own, *self.by_character[character]) if character in self.by_character else own
