"""The component that describes the game's window and process."""

from typing import Any

from engine_plugin.components.base.buttons import Viewed
from engine_plugin.components.names.controls import Fact


class AppState(Viewed):
    """The window's state, and requests from outside.

    `close_requested` turns true when the player asks to quit, and stays so. Set it back to carry on.
    """

    __slots__ = ("close_requested",)

    def __init__(self) -> None:
        super().__init__()
        self.close_requested = False

    @property
    def focused(self) -> bool:
        """Whether the window has the keyboard. True when there is no window."""
        return bool(self._states[self._phase.index].values.get(Fact.FOCUSED, True))

    @property
    def suspended(self) -> bool:
        """Whether the window is minimised or the lid is shut."""
        return bool(self._states[self._phase.index].values.get(Fact.SUSPENDED))

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height in pixels. (0, 0) before the first frame and when there is no window."""
        width, height = self._states[self._phase.index].values.get(Fact.SIZE, (0, 0))
        return width, height

    @property
    def messages(self) -> list[Any]:
        """What drivers sent in this frame or step that is not a button, in order."""
        return [message for *_, message in self._states[self._phase.index].log]
