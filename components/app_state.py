"""The component that describes the game's window and process."""

from typing import Any

from engine_plugin.components.devices.controls import MESSAGES, Fact
from engine_plugin.components.devices.device import WINDOW
from engine_plugin.components.devices.state import DeviceQueries, DeviceState


class WindowState(DeviceState):
    """The window's state, which has a track for each `Fact` about it, and one for `MESSAGES`."""

    close_requested = False


class AppState(DeviceQueries[WindowState]):
    """The window's state, and requests from outside."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(WindowState(WINDOW))

    @property
    def close_requested(self) -> bool:
        """It turns true when the player asks to quit, and stays so. Set it back to carry on."""
        return self._state.close_requested

    @close_requested.setter
    def close_requested(self, requested: bool) -> None:
        self._state.close_requested = requested

    @property
    def focused(self) -> bool:
        """Whether the window has the keyboard. True when there is no window."""
        return self._value(Fact.FOCUSED) is not False

    @property
    def suspended(self) -> bool:
        """Whether the window is minimised or the lid is shut."""
        return bool(self._value(Fact.SUSPENDED))

    @property
    def size(self) -> tuple[int, int]:
        """The window's width and height in pixels. (0, 0) before the first frame and when there is no window."""
        width, height = self._value(Fact.SIZE) or (0, 0)
        return width, height

    @property
    def messages(self) -> list[Any]:
        """What drivers sent in this frame or step that is not a button, in order."""
        return self._values(MESSAGES)
