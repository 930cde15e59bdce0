"""What `Motion` and `Touchpad` have in common."""

from typing import Any, ClassVar

from engine_plugin.components.base.component import Component, state_of
from engine_plugin.components.base.pad import Pad
from engine_plugin.components.history.edges import Track
from engine_plugin.components.history.view import View
from engine_plugin.components.names.controls import Fact


class Sense(Component[Pad]):
    """A further component of a pad's. It reads through that pad, so a restored copy is live when its pad is."""

    __slots__ = ()

    fact: ClassVar[Fact]  # the one that says whether a pad has it

    def _view_and(self, control: str) -> tuple[View, Track[Any]]:
        state = state_of(self._state)
        state.want(self.fact)
        return state.views.current, state.tracks[control]
