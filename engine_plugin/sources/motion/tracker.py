"""Adding a pad's samples up to how far it has turned."""

from math import degrees, hypot
from operator import sub
from typing import Any

from engine_plugin.components.pads.sensors import Triple, Turning
from engine_plugin.sources.motion.drift import Drift

AT_THE_START = Turning((0.0, 0.0, 0.0), (0.0, 0.0, 0.0), (0.0, 0.0, 0.0), (0.0, 0.0))

_LONGEST_SAMPLE = 0.025  # seconds; after a longer gap, samples have been lost
_LONGEST_GAP = 2.0  # seconds; after a longer one, the pad has been silent or its clock has started again
_TRUST_THE_GYRO_FOR = 0.25  # seconds, after which gravity is where the accelerometer says
_LEAST_LEVEL = 0.25  # on its side a pad has no pitch to speak of, so that fades out


class Tracker:
    """The `turned` and `aim` of its `total` run from the first sample, so that any two totals give the turn between."""

    def __init__(self) -> None:
        self.total = AT_THE_START
        self._drift = Drift()
        self._up: Triple | None = None  # the accelerometer's reading, less the shaking

    def take(self, seconds: float, gyro: Triple, acceleration: Triple) -> None:
        """Take a sample that came so many seconds after the last, by the pad's own clock."""
        seconds = seconds if 0 < seconds <= _LONGEST_GAP else 0.0
        if seconds:
            self._drift.take(min(seconds, _LONGEST_SAMPLE), gyro, acceleration)
        drift, before = self._drift.rate, self.total
        rate = x, y, z = gyro[0] - drift[0], gyro[1] - drift[1], gyro[2] - drift[2]
        if seconds > _LONGEST_SAMPLE:
            x, y, z = (x + before.gyro[0]) / 2, (y + before.gyro[1]) / 2, (z + before.gyro[2]) / 2
        turn = x, y, z = x * seconds, y * seconds, z * seconds
        self._up = _followed(self._up or acceleration, turn, acceleration, seconds)
        right, up = aim_of(turn, self._up)
        turned = before.turned[0] + x, before.turned[1] + y, before.turned[2] + z
        self.total = Turning(rate, acceleration, turned, (before.aim[0] + right, before.aim[1] + up))


def between(earlier: Turning, later: Turning) -> Turning:
    """The turn from one of a tracker's totals to another."""
    turned: Any = tuple(map(sub, later.turned, earlier.turned))
    aim = later.aim[0] - earlier.aim[0], later.aim[1] - earlier.aim[1]
    return Turning(later.gyro, later.acceleration, turned, aim)


def aim_of(turn: Triple, up: Triple) -> tuple[float, float]:
    """A turn as degrees to the right, about gravity, and up, about the level line through the pad's sides."""
    length = hypot(*up)
    x, y, z = (up[0] / length, up[1] / length, up[2] / length) if length else (0.0, 1.0, 0.0)
    yaw = turn[0] * x + turn[1] * y + turn[2] * z
    pitch = (turn[0] - yaw * x) / max(hypot(y, z), _LEAST_LEVEL)
    return 0.0 - degrees(yaw), degrees(pitch)


def _followed(up: Triple, turn: Triple, acceleration: Triple, seconds: float) -> Triple:
    """Gravity turns the opposite way to the pad, and is eased towards what the accelerometer says."""
    (x, y, z), (about_x, about_y, about_z) = up, turn
    x, y, z = x + y * about_z - z * about_y, y + z * about_x - x * about_z, z + x * about_y - y * about_x
    share = min(1.0, seconds / _TRUST_THE_GYRO_FOR) if seconds else 1.0
    return x + (acceleration[0] - x) * share, y + (acceleration[1] - y) * share, z + (acceleration[2] - z) * share
