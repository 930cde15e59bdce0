"""Noticing a stay in a world without the plugin, which otherwise looks just like a stall."""

from typing import Any

import esper

_SHORTEST_STAY = 0.1  # seconds
_FRAMES_AWAY = 2.5


class Absence:
    """esper has no hook for a switch, but it saves a new context for a world each time that it leaves it."""

    def __init__(self) -> None:
        self.contexts: dict[str, Any] = getattr(esper, "_context_map", {})
        self.attached: set[str] = set()
        self._seen = dict(self.contexts)
        self._left_at: dict[str, float] = {}

    def ended_at(self, last_read: float, now: float, frame: float) -> float | None:
        """After a switch: about when the game came back, or None if it never really left."""
        left = [name for name, each in self.contexts.items() if self._seen.get(name) is not each]
        left = [name for name in left if name not in self.attached]
        # One that it also left a moment before is visited in every frame, as a UI's world is.
        unusual = any(last_read - self._left_at.get(name, float("-inf")) > _SHORTEST_STAY for name in left)
        self._seen = dict(self.contexts)
        self._left_at = {name: at for name, at in self._left_at.items() if name in self._seen} | dict.fromkeys(
            left, now
        )
        is_long = now - last_read > max(_SHORTEST_STAY, frame * _FRAMES_AWAY)
        return now - frame * 1.001 if unusual and is_long else None
