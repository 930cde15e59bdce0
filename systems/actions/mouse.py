"""What actions make of the mouse: whole notches, deliberate moves, and a `curve` on its speed or a gyro's."""

from math import hypot, inf

from engine_plugin.components.action_map.bindings.options import Options
from engine_plugin.components.common.vectors import Pair, total
from engine_plugin.components.devices.controls import GYRO, MOUSE_MOTION
from engine_plugin.components.devices.state import DeviceEdge, DeviceTrack
from engine_plugin.components.history.view import View

_MAX_NOTCHES = 1000
_WAYS = (("mouse.wheel_left", "mouse.wheel_right"), ("mouse.wheel_down", "mouse.wheel_up"))
_ROUNDING = 1e-6  # ten tenths make a notch
_DELIBERATE_PIXELS = 50
_LONGEST_MOVE = 0.75  # seconds
_PLAIN_SPEEDS = {MOUSE_MOTION: 1000, GYRO: 100}  # counts and degrees a second, at which a curve changes nothing
_SHORTEST_FRAME = 0.001  # seconds


def ways_of_scroll(scroll: Pair) -> list[tuple[str, float]]:
    """The name of each way that a scroll goes, and how many notches, fractions included."""
    return [(_WAYS[axis][amount > 0], abs(amount)) for axis, amount in enumerate(scroll) if amount]


class Wheel:
    """A wheel's fractions of a notch. Scrolling back starts afresh, whatever fraction was left."""

    def __init__(self) -> None:
        self.fractions = [0.0, 0.0]

    def notches(self, scroll: Pair) -> list[str]:
        """The name of each whole notch that a scroll completes."""
        taps = []
        for axis, amount in enumerate(scroll):
            total = amount if amount * self.fractions[axis] < 0 else amount + self.fractions[axis]
            whole = int(abs(total) + _ROUNDING)
            self.fractions[axis] = total - whole if total > 0 else total + whole
            taps += [_WAYS[axis][total > 0]] * min(whole, _MAX_NOTCHES)
        return taps


class Travel:
    """A move of the mouse. It is deliberate if it gets somewhere soon, as shaking and creeping do not."""

    def __init__(self, since: float = -inf, x: float = 0.0, y: float = 0.0) -> None:
        self.since, self.x, self.y = since, x, y

    def is_deliberate(self, motion: DeviceEdge) -> bool:
        """Take a motion, and say whether it completes such a move."""
        if motion.time - self.since > _LONGEST_MOVE:
            self.since, self.x, self.y = motion.time, 0.0, 0.0
        if motion.value:
            self.x, self.y = self.x + motion.value[2], self.y + motion.value[3]
        if hypot(self.x, self.y) < _DELIBERATE_PIXELS:
            return False
        self.since = -inf
        return True


class Speed:
    """The speed of the mouse or a gyro over a whole frame, however its events were merged. Only a curve needs it."""

    def __init__(self, frame: View) -> None:
        self._frame, self._measured_at = frame, 0.0
        self._speeds: dict[DeviceTrack, float] = {}

    def shaped(self, options: Options, motion: DeviceEdge, x: float, y: float) -> Pair:
        """A binding's part of a motion, with its options applied."""
        if options.curve == 1:
            return options.aim(None, x, y)
        speed = self._speed_of(motion.track)
        gain = (speed / _PLAIN_SPEEDS[motion.track.control]) ** (options.curve - 1) if speed else 0.0
        return options._replace(curve=1).aim(None, x * gain, y * gain)

    def _speed_of(self, track: DeviceTrack) -> float:
        frame = self._frame
        if self._measured_at != frame.end:
            self._measured_at, self._speeds = frame.end, {}
        if track not in self._speeds:
            values = (edge.value for edge in frame.edges(track) if edge.value)
            moved = total(value.aim if track.control == GYRO else value[2:] for value in values)
            self._speeds[track] = moved.length / max(frame.now - frame.since, _SHORTEST_FRAME)
        return self._speeds[track]
