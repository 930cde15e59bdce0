"""A `curve` on mouse motion. It goes by the whole frame's speed, so it does not matter how events were merged."""

from typing import Any

from engine_plugin.components.bindings.options import Options
from engine_plugin.components.history.edges import Edge
from engine_plugin.components.history.view import View
from engine_plugin.components.records.vectors import total

_PLAIN_SPEED = 1000  # counts a second, at which a curve changes nothing
_SHORTEST_FRAME = 0.001  # seconds


class MouseSpeed:
    """The speed is worked out once a frame, and only for a binding that has a curve."""

    def __init__(self, frame: View) -> None:
        self._frame, self._measured_at, self._speed = frame, 0.0, 0.0

    def shaped(self, options: Options, motion: Edge[Any], x: float, y: float) -> tuple[float, float]:
        """A binding's part of a motion, with its options applied."""
        if options.curve == 1:
            return options.aim(None, x, y)
        frame = self._frame
        if self._measured_at != frame.end:
            moved = total(edge.value[2:] for edge in frame.edges(motion.track) if edge.value)
            self._measured_at, self._speed = frame.end, moved.length / max(frame.now - frame.since, _SHORTEST_FRAME)
        gain = (self._speed / _PLAIN_SPEED) ** (options.curve - 1) if self._speed else 0.0
        return options._replace(curve=1).aim(None, x * gain, y * gain)
