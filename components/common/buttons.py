"""The five queries that every component with buttons has."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED, AnyEdge, Track
from engine_plugin.components.history.view import HasViews, Views
from .component import Component

S = TypeVar("S", bound="ButtonState", covariant=True)
Name = TypeVar("Name")


class ButtonState(Protocol):
    """The state behind a component that has buttons."""

    @property
    def buttons(self) -> Mapping[Any, Track[Any, Any]]:
        """Their tracks, by whatever a game may call them."""

    @property
    def views(self) -> HasViews:
        """Those of the world that is reading."""

    def button_edges(self) -> Sequence[AnyEdge]:
        """Every press, release and cancel that the current view shows, in order."""


class Buttons(Component[S], Generic[S, Name]):
    """The five queries of a button. Reading consumes nothing, and an unknown control raises `ControlsError`."""

    __slots__ = ()

    def held(self, control: Name) -> bool:
        """Whether it is down at the end of this frame or step."""
        return self._state.views.current.last(self._state.buttons[control]).down

    def pressed(self, control: Name) -> bool:
        """Whether the player pushed it down in this frame or step."""
        return self.presses(control) > 0

    def released(self, control: Name) -> bool:
        """Whether the player let it go in this frame or step. This follows only a `pressed` of its own."""
        edges = self._state.views.current.edges(self._state.buttons[control])
        return bool(edges) and any(edge.kind is RELEASED for edge in edges)

    def cancelled(self, control: Name) -> bool:
        """Whether it came up without the player, as when the focus is lost or the pad is unplugged."""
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
    """A component with buttons. It answers for the running step inside a fixed processor, and otherwise the frame."""

    __slots__ = ()

    @property
    def frame(self) -> Buttons[ButtonState, Name]:
        """The five queries, always for the frame."""
        return Buttons(_Pinned(self, to_step=False))

    @property
    def step(self) -> Buttons[ButtonState, Name]:
        """The five queries, always for the running or latest step."""
        return Buttons(_Pinned(self, to_step=True))

    @property
    def just_pressed(self) -> tuple[str, ...]:
        """Everything that is `pressed`, in order. Empty when nothing is."""
        presses = [edge.track.control for edge in self._state.button_edges() if edge.kind is PRESSED]
        return tuple(dict.fromkeys(presses))


class _Pinned:
    """A stand-in for a component's state, with one of its two views always the current one."""

    __slots__ = ("_component", "_to_step")

    def __init__(self, component: Component[ButtonState], to_step: bool) -> None:
        self._component, self._to_step = component, to_step

    @property
    def buttons(self) -> Mapping[Any, Track[Any, Any]]:
        return self._component._state.buttons

    @property
    def views(self) -> HasViews:
        views = self._component._state.views
        return Views(views.step, views.step) if self._to_step else Views(views.frame, views.frame)

    def button_edges(self) -> Sequence[AnyEdge]:
        return ()
