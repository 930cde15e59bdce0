"""What a component needs in order to take controls from the game's actions."""

from collections.abc import Mapping
from enum import IntEnum, auto
from itertools import count
from typing import ClassVar

from engine_plugin.components.common.component import Component, note_in_use
from engine_plugin.components.devices.state import DeviceEdge
from .actions import Actions
from .open_plugin import open_plugin

_NUMBERS = count()


class Rank(IntEnum):
    """The order in which a control is offered. A UI and then the game's actions come after all of these."""

    CAPTURE = auto()
    TEXT_FIELD = auto()
    MENU = auto()
    CURSOR = auto()


class Claimant(Component[Actions]):
    """A component with actions of its own. The game's actions do not hear the controls that those bind.

    `_stands_in_for` names its action for each control that it works, so that prompts can show the one for the other.
    The controls of those that are `_shared` stay the game's, apart from the presses that it `_wants`.
    """

    __slots__ = ("_made_after", "_number")

    _rank: ClassVar[Rank]
    _stands_in_for: ClassVar[Mapping[str, str]] = {}
    _shared: ClassVar[tuple[str, ...]] = ()

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        note_in_use(type(self))
        self._number = next(_NUMBERS)  # of two that arrive in one frame, the one that was made last is the newer
        # One that a host's handler makes must not hear the very press that it was made for.
        self._made_after = plugin.end_of_pump() if (plugin := open_plugin()) else None

    def __setstate__(self, state: tuple[dict[str, object] | None, dict[str, object]]) -> None:
        for name, value in ((state[0] or {}) | state[1] | {"_made_after": None}).items():  # it may be another run
            setattr(self, name, value)

    def _wants(self, press: DeviceEdge) -> bool:
        return False
