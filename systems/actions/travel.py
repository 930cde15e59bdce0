"""Telling a hand on the mouse from a knocked desk."""

from math import hypot, inf
from typing import Any

from engine_plugin.components.history.edges import Edge

_DELIBERATE_PIXELS = 50
_LONGEST_MOVE = 0.75  # seconds


class Travel:
    """A move is deliberate if it gets somewhere soon. Shaking gets nowhere, and creeping takes too long."""

    def __init__(self, since: float = -inf, x: float = 0.0, y: float = 0.0) -> None:
        self.since, self.x, self.y = since, x, y

    def is_deliberate(self, motion: Edge[Any]) -> bool:
        """Take a motion, and say whether it completes such a move."""
        if motion.time - self.since > _LONGEST_MOVE:
            self.since, self.x, self.y = motion.time, 0.0, 0.0
        if motion.value:
            self.x, self.y = self.x + motion.value[2], self.y + motion.value[3]
        if hypot(self.x, self.y) < _DELIBERATE_PIXELS:
            return False
        self.since = -inf
        return True
