"""The five queries that every component with buttons has."""

from typing import Any, Generic, TypeVar

from engine_plugin.components.common.component import Component
from engine_plugin.components.devices.state import State
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED
from engine_plugin.components.history.view import View

S = TypeVar("S", bound=State)
Name = TypeVar("Name")


class Buttons(Component[S], Generic[S, Name]):
    """Button queries. Reading consumes nothing, and an unknown control raises `ControlsError`."""

    __slots__ = ()

    def held(self, control: Name) -> bool:
        """Whether it is down at the end of this frame or step."""
        view = self._state.views.current
        edge = view.last(self._state.buttons[control])
        return edge.down and (not view.has_skipped or view.holds(edge))

    def pressed(self, control: Name) -> bool:
        """Whether the player pushed it down in this frame or step."""
        return self.presses(control) > 0

    def released(self, control: Name) -> bool:
        """Whether the player let it go in this frame or step. This follows only a `pressed` of its own."""
        edges = self._state.views.current.edges(self._state.buttons[control])
        return bool(edges) and any(edge.kind is RELEASED for edge in edges)

    def cancelled(self, control: Name) -> bool:
        """Whether its hold ended without the player, as when the focus is lost or the pad is unplugged."""
        edges = self._state.views.current.edges(self._state.buttons[control])
        return bool(edges) and any(edge.kind is CANCELLED for edge in edges)

    def presses(self, control: Name) -> int:
        """How many times it was pushed down in this frame or step."""
        track, view = self._state.buttons[control], self._state.views.current
        count = 0
        if track.last.position >= view.start:
            for edge in view.edges(track):
                count += edge.kind is PRESSED
        return count


class ButtonComponent(Buttons[S, Name]):
    """Button queries, which answer for the running step inside a fixed processor and for the frame elsewhere."""

    __slots__ = ()

    @property
    def frame(self) -> Buttons[Any, Name]:
        """The five queries, always for the frame."""
        return _pinned(self, "frame")

    @property
    def step(self) -> Buttons[Any, Name]:
        """The five queries, always for the running or latest step."""
        return _pinned(self, "step")

    @property
    def just_pressed(self) -> tuple[str, ...]:
        """Everything that is `pressed`, in order. Empty when nothing is."""
        presses = [edge.track.control for edge in self._state.button_edges() if edge.kind is PRESSED]
        return tuple(dict.fromkeys(presses))


class _Pinned:
    """Stands in for a component's state, with one of its views always the current one."""

    __slots__ = ("_component", "_view")

    def __init__(self, component: Buttons[Any, Any], view: str) -> None:
        self._component, self._view = component, view

    @property
    def buttons(self) -> Any:
        return self._component._state.buttons

    @property
    def views(self) -> "_Pinned":
        return self

    @property
    def current(self) -> View:
        view: View = getattr(self._component._state.views, self._view)
        return view


def _pinned(component: Buttons[Any, Name], view: str) -> Buttons[Any, Name]:
    state: Any = _Pinned(component, view)
    return Buttons(state)
