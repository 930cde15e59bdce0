"""`tap`: press and release at once, if the binding comes up soon enough."""

from engine_plugin.components.history.edges import ROUNDING, Edge, When
from engine_plugin.systems.actions.activation import Activation


class Tap:
    """A binding that was found down, or that is cancelled, makes no tap."""

    def down(self, activation: Activation, when: When) -> None:
        """Nothing can be said until it comes up."""

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Tap, unless it was down for too long."""
        route, causes = activation.route, activation.causes
        if causes and not cancelled and when.time - causes[-1].time < route.options.tap - ROUNDING:
            activation.causes = (*causes, when) if isinstance(when, Edge) else causes  # so a pause hides either half
            route.after[self].down(activation, when)
        route.after[self].up(activation, when, cancelled)
