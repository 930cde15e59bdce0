"""`toggle`: one press turns the action on, and the next turns it off."""

from engine_plugin.components.history.edges import When
from engine_plugin.systems.actions.activation import Activation


class Toggle:
    """The stage for `toggle`. The action is kept on by an activation with no switches, which only rerouting cancels."""

    def __init__(self, active: list[Activation]) -> None:
        self._active = active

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
            latch = Activation(route, (), activation.causes)
            latch.timed = False  # or the steps would never find it on, had its timer begun in a pause
            self._active.append(latch)
            route.after[self].down(latch, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Only a latch's end matters."""
        if not activation.switches:
            activation.route.after[self].up(activation, when, cancelled)
