"""The state behind a device's component. The input system writes it, and the component only reads it."""

from math import inf
from typing import Any, TypeVar

from engine_plugin.components.common.component import Component
from engine_plugin.components.common.names import Names
from engine_plugin.components.history.edges import Edge, Track
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import HasViews, Views
from .device import Device

S = TypeVar("S", bound="DeviceState", covariant=True)
DeviceTrack = Track["DeviceState", Any]  # each control has values of its own kind
DeviceEdge = Edge["DeviceState", Any]


class Tracks(dict[str, DeviceTrack]):
    """A device's tracks by control. Each is made when it is first wanted."""

    def __init__(self, owner: "DeviceState") -> None:
        super().__init__()
        self._owner = owner

    def __missing__(self, control: str) -> DeviceTrack:
        return self.setdefault(control, Track(self._owner, control))


class DeviceState:
    """One device's tracks, and the views of the world that is reading. A saved game's copy of one is not `is_live`."""

    component: "DeviceQueries[DeviceState]"  # the one that the plugin shows it as, once it is live
    followed_at = -inf  # the position in the log at which some player's prompts last turned to it

    def __init__(self, device: Device) -> None:
        self.device, self.is_live = device, False
        self.log: Log[DeviceState] = Log()
        self.views: HasViews = Views()
        self.tracks = Tracks(self)
        self.buttons = self.button_names()

    def __reduce__(self) -> tuple[type, tuple[Device]]:
        return type(self), (self.device,)  # a copy knows which device it is, and is at rest until it finds it

    def button_names(self) -> Names[DeviceTrack]:
        """What a game may call its buttons."""
        return Names("button", {})

    def button_edges(self) -> list[DeviceEdge]:
        """Every press, release and cancel that the current view shows, in order."""
        return self.log.button_edges(self.views.current, self, self.buttons.values())


class DeviceQueries(Component[S]):
    """A device's component. It answers for the running step inside a fixed processor, and for the frame elsewhere."""

    __slots__ = ()

    def _value(self, control: str) -> Any:
        """Its value at the end of the view, or None if it is at rest."""
        return self._state.views.current.last(self._state.tracks[control]).value

    def _values(self, control: str) -> list[Any]:
        """Each value that it was given in the view."""
        return [edge.value for edge in self._state.views.current.edges(self._state.tracks[control])]


AnyDevice = DeviceQueries[DeviceState]
