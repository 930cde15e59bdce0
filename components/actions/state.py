"""The state behind an `Actions` that hears devices."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Protocol, Self
from weakref import WeakSet

from engine_plugin.components.actions.consuming import Consumed
from engine_plugin.components.actions.track import ActionTrack
from engine_plugin.components.common.names import Names
from engine_plugin.components.devices.state import State
from engine_plugin.components.history.view import Views


class ActionState(State):
    """One player's actions in one world. `devices` are the components that it hears."""

    buttons: Names[ActionTrack]

    def __init__(self, actions: Iterable[str]) -> None:
        super().__init__()
        self.buttons = Names("action", {action: ActionTrack(self, action) for action in actions})
        self.devices: Sequence[Any] = ()
        self.last_device: Any = None
        self.consumed: dict[tuple[bool, str], Consumed] = {}  # by whether it is the steps', and the action

    def with_consumed(self, key: tuple[bool, str], consumed: Consumed) -> Self:
        """Use a press up."""
        self.consumed[key] = consumed
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return UnplacedState, (tuple(self.buttons),)  # a copy is at rest until it is on an entity


class UnplacedState(ActionState):
    """That of an `Actions` which no plugin has found on an entity. `READERS` are told when it is first read."""

    READERS: ClassVar[WeakSet["UnplacedReader"]] = WeakSet()
    is_placed = False

    def __getattr__(self, name: str) -> Views:
        if name != "views":
            raise AttributeError(name)
        self.views = Views()
        for reader in self.READERS:
            reader.unplaced_was_read(self)
        return self.views

    def __init__(self, actions: Iterable[str]) -> None:
        super().__init__(actions)
        del self.views


class UnplacedReader(Protocol):
    """What wants to hear of that."""

    def unplaced_was_read(self, state: UnplacedState) -> None:
        """A game has asked it something."""
