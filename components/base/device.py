"""What the components of all devices have in common."""

from typing import Any, TypeVar

from engine_plugin.components.base.component import Component
from engine_plugin.components.history.state import DeviceState

S = TypeVar("S", bound=DeviceState)


class DeviceQueries(Component[S]):
    """Reading a device's values, for the running step inside a fixed processor and for the frame elsewhere."""

    __slots__ = ()

    def _value(self, control: str) -> Any:
        """Its value at the end of the view, or None if it is at rest."""
        return self._state.views.current.last(self._state.tracks[control]).value

    def _values(self, control: str) -> list[Any]:
        """Each value that it was given in the view."""
        return [edge.value for edge in self._state.views.current.edges(self._state.tracks[control])]
