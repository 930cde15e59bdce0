"""`toggle`: one press turns the action on, and the next turns it off."""

from collections.abc import Iterable

from engine_plugin.components.history.edges import When
from engine_plugin.systems.actions.activation import Activation, Causes, LiveRoute


class Toggle:
    """The stage for `toggle`. The action is kept on by an activation with no switches, which only rerouting cancels.

    `covered` has the actions that were on when that happened. They are on again as soon as they can be.
    """

    def __init__(self, active: list[Activation]) -> None:
        self.covered: set[str] = set()
        self._active = active

    def uncover(self, routes: Iterable[LiveRoute], when: When) -> None:
        """Find each covered action that one of these routes toggles to be on."""
        for route in routes:
            if route.options.toggle and route.track.control in self.covered:
                self.covered.remove(route.track.control)
                self._turn_on(route, (), when)

    def down(self, activation: Activation, when: When) -> None:
        """Turn the action on or off, whichever of its bindings turned it on."""
        route = activation.route
        if not activation.causes:
            return
        latch = next((other for other in self._active if other.route.track is route.track and not other.switches), None)
        if latch:
            self._active.remove(latch)
            latch.route.after[self].up(latch, when, False)
        else:
            self._turn_on(route, activation.causes, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Only a latch's end matters."""
        if not activation.switches:
            self.covered.add(activation.route.track.control)
            activation.route.after[self].up(activation, when, cancelled)

    def _turn_on(self, route: LiveRoute, causes: Causes, when: When) -> None:
        self._active.append(latch := Activation(route, (), causes))
        route.after[self].down(latch, when)
