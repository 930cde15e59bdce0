"""What a component needs in order to take controls from the game's actions."""

from collections.abc import Mapping
from typing import ClassVar

from engine_plugin.components.common.component import Component, note_in_use
from .actions import Actions


class Claimant(Component[Actions]):
    """A component with actions of its own. The game's actions do not hear the controls that those bind.

    `stands_in_for` names its action for each control that it works, so that prompts can show the one for the other.
    """

    __slots__ = ()

    stands_in_for: ClassVar[Mapping[str, str]] = {}

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        note_in_use(type(self))
