"""Waiting for the player to show which control they want."""

from typing import Any

from engine_plugin.components.base.component import Watchers


class Capture:
    """Made by `Actions.capture()`.

    `binding` is None until the player presses or moves something, and then text that `rebind` takes. `device` is
    then the component that they used. `open` is true until then, or until `cancel()`.
    """

    def __init__(self, wants_vector: bool, watchers: Watchers) -> None:
        self.binding: str | None = None
        self.device: Any = None
        self.open = True
        self.wants_vector = wants_vector
        self._watchers = watchers

    def cancel(self) -> None:
        """Stop waiting, and leave `binding` as it is. Actions work again from the next frame."""
        self.open = False
        self._watchers.tell()
