"""The state behind a component. A system writes it, and the component only reads it."""

from typing import Any, TypeVar

from engine_plugin.components.common.component import Component
from engine_plugin.components.common.names import Names
from engine_plugin.components.devices.device import Device
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED, Edge, Track
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import Views


class State:
    """The tracks of a component's buttons, the log that they are in, and the views of the world that is reading."""

    buttons: Names[Any]

    def __init__(self) -> None:
        self.log = Log()
        self.views = Views()

    def button_edges(self) -> list[Edge[Any]]:
        """Every press, release and cancel that the current view shows, in order."""
        view = self.views.current
        order = {edge: place for place, edge in enumerate(self.log.between(view.start, view.end))}
        in_range = (edge.track for edge in order if edge.track.owner is self)
        tracks = self.buttons.values() if view.gaps else in_range  # a gap can end a hold that has no edge in the log
        edges = (edge for track in dict.fromkeys(tracks) for edge in view.edges(track))
        shown = (edge for edge in edges if edge.kind in (PRESSED, RELEASED, CANCELLED))
        return sorted(shown, key=lambda edge: (edge.position, order.get(edge, -1)))


class Tracks(dict[str, Track[Any]]):
    """A device's tracks by control. Each is made when it is first wanted."""

    def __init__(self, owner: "DeviceState") -> None:
        super().__init__()
        self._owner = owner

    def __missing__(self, control: str) -> Track[Any]:
        return self.setdefault(control, Track(self._owner, control))


class DeviceState(State):
    """One device. `component` is the one that the plugin shows it as, or None until the plugin has taken it up."""

    def __init__(self, device: Device) -> None:
        super().__init__()
        self.device = device
        self.component: Any = None
        self.tracks = Tracks(self)
        self.buttons = self.button_names()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.device,)  # a copy knows which device it is, and is at rest until it finds it

    def button_names(self) -> Names[Track[Any]]:
        """What a game may call its buttons."""
        return Names("button", {})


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
