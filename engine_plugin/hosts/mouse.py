"""Making a host's own mouse events for a cursor."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from math import floor
from typing import Any

from engine_plugin.components.common.vectors import ZERO, Pair
from engine_plugin.components.devices.observation import MOTION, PRESS, SCROLL, Observation

Pixel = tuple[int, int]


class HostMouse(ABC):
    """What posts them, in whole pixels. `buttons` are those that it has pressed, and `held` all that are down."""

    def __init__(self) -> None:
        self.buttons: set[str] = set()
        self.held: Collection[str] = ()
        self._travelled = ZERO

    def act(self, made: Observation, place: Pair, held: Collection[str], is_locked: bool) -> None:
        """Post what a cursor has made, and have the real pointer follow it."""
        at, self.held = (floor(place[0]), floor(place[1])), held
        if made.kind is MOTION:
            self._travelled += made.value[2:]
            (x, y), (dx, dy) = self._travelled if is_locked else place, made.value[2:]
            delta = floor(x) - floor(x - dx), floor(y) - floor(y - dy)
            if any(delta) or not (dx or dy):
                self.post_motion(at, delta)
                if not is_locked:
                    self.warp(at)
        elif made.kind is SCROLL:
            self.post_scroll(at, round(made.value[0]), round(made.value[1]))
        elif (made.kind is PRESS) != (made.control in self.buttons):
            self.buttons ^= {made.control}
            self.post_button(at, made.control, made.kind is PRESS)

    def adapt(self, event: Any) -> bool:
        """For pygame and tcod: say whether an event is not one of its own, and have a motion show its `buttons` too."""
        return True

    def close(self) -> None:  # noqa: B027
        """Finish with the host."""

    @abstractmethod
    def warp(self, at: Pixel) -> None:
        """Move the real pointer, where the platform allows, and tell the source to expect that."""

    @abstractmethod
    def post_motion(self, at: Pixel, delta: Pixel) -> None:
        """Post a motion, which is a drag while a button is `held`."""

    @abstractmethod
    def post_button(self, at: Pixel, button: str, is_down: bool) -> None:
        """Post a press or a release of the left or the right button."""

    @abstractmethod
    def post_scroll(self, at: Pixel, right: int, up: int) -> None:
        """Post some notches."""
