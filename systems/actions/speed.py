"""A `curve` on the mouse or a gyro. It goes by the whole frame's speed, however the events were merged."""

from typing import Any

from engine_plugin.components.bindings.options import Options
from engine_plugin.components.history.edges import Edge, Track
from engine_plugin.components.history.view import View
from engine_plugin.components.names.controls import GYRO, MOUSE_MOTION
from engine_plugin.components.records.vectors import total

_PLAIN_SPEEDS = {MOUSE_MOTION: 1000, GYRO: 100}  # counts and degrees a second, at which a curve changes nothing
_SHORTEST_FRAME = 0.001  # seconds


class Speed:
    """A speed is worked out once a frame, and only for a binding that has a curve."""

    def __init__(self, frame: View) -> None:
        self._frame, self._measured_at = frame, 0.0
        self._speeds: dict[Track[Any], float] = {}

    def shaped(self, options: Options, motion: Edge[Any], x: float, y: float) -> tuple[float, float]:
        """A binding's part of a motion, with its options applied."""
        if options.curve == 1:
            return options.aim(None, x, y)
        speed = self._speed_of(motion.track)
        gain = (speed / _PLAIN_SPEEDS[motion.track.control]) ** (options.curve - 1) if speed else 0.0
        return options._replace(curve=1).aim(None, x * gain, y * gain)

    def _speed_of(self, track: Track[Any]) -> float:
        frame = self._frame
        if self._measured_at != frame.end:
            self._measured_at, self._speeds = frame.end, {}
        if track not in self._speeds:
            values = (edge.value for edge in frame.edges(track) if edge.value)
            moved = total(each.aim if track.control == GYRO else each[2:] for each in values)
            self._speeds[track] = moved.length / max(frame.now - frame.since, _SHORTEST_FRAME)
        return self._speeds[track]
