"""Adding a pad's samples up to how far it has turned, less what its gyro reads while it lies still."""

from math import degrees, dist, hypot, radians
from operator import mul, sub
from typing import Any, NamedTuple, cast

from engine_plugin.components.pads.sensors import Triple, Turning

_PERIOD = 0.5  # seconds
_GYRO_NOISE, _ACCELERATION_NOISE = radians(1.2), 0.25  # a hand shakes more than this, and a table less
_GYRO_WANDER, _ACCELERATION_WANDER = radians(0.3), 0.05  # from the first period of a rest
_MOST_DRIFT = radians(6)
_NO_CHANGE, _SMALL_CHANGE = radians(0.2), radians(1)
_PERIODS_AT_FIRST, _PERIODS_FOR_A_SMALL_CHANGE, _PERIODS_FOR_A_LARGE_ONE = 2, 6, 40
_PERIODS_REMEMBERED = 40
AT_THE_START = Turning((0.0, 0.0, 0.0), (0.0, 0.0, 0.0), (0.0, 0.0, 0.0), (0.0, 0.0))

_LONGEST_SAMPLE = 0.025  # seconds; after a longer one, samples have been lost
_LONGEST_SILENCE = 2.0  # seconds; after a longer one, the pad has been silent or its clock has started again
_TRUST_THE_GYRO_FOR = 0.25  # seconds, after which gravity is where the accelerometer says
_LEAST_LEVEL = 0.25  # on its side a pad has no pitch to speak of, so that fades out


class _Period(NamedTuple):
    gyro: Triple
    acceleration: Triple


class Drift:
    """A gyro's drift. `rate` is the mean of the latest periods in which the pad lay still.

    A slow, even turn about gravity looks just the same. So once the drift is known, the larger a change is, the longer
    it takes to be believed. That does not go for a change towards 0, or back to what was believed before.
    """

    def __init__(self) -> None:
        self.rate: Triple = (0.0, 0.0, 0.0)
        self._gyros: list[Triple] = []
        self._accelerations: list[Triple] = []
        self._seconds = 0.0
        self._rest: _Period | None = None  # the first of the still periods in a row
        self._still_periods = 0  # of those, the ones since the last that was believed
        self._former = self.rate
        self._known: list[Triple] = []

    def take(self, seconds: float, gyro: Triple, acceleration: Triple) -> None:
        """Take a sample."""
        self._gyros.append(gyro)
        self._accelerations.append(acceleration)
        self._seconds += seconds
        if self._seconds >= _PERIOD:
            self._end_period()

    def _end_period(self) -> None:
        period, rest = _Period(_mean(self._gyros), _mean(self._accelerations)), self._rest
        is_quiet = _spread(self._gyros) < _GYRO_NOISE and _spread(self._accelerations) < _ACCELERATION_NOISE
        self._gyros, self._accelerations, self._seconds = [], [], 0.0
        if not is_quiet or max(map(abs, period.gyro)) > _MOST_DRIFT:
            self._rest = None
        elif (
            rest is None
            or dist(period.gyro, rest.gyro) > _GYRO_WANDER
            or dist(period.acceleration, rest.acceleration) > _ACCELERATION_WANDER
        ):
            self._rest, self._still_periods = period, 1
        else:
            self._still_periods += 1
            self._update_rate(period.gyro)

    def _update_rate(self, reading: Triple) -> None:
        if dist(reading, self.rate) > _NO_CHANGE:
            if self._still_periods < self._periods_to_believe(reading):
                return
            self._former, self._known = self.rate, []
        self._still_periods = 0
        self._known = [reading, *self._known][:_PERIODS_REMEMBERED]
        self.rate = _mean(self._known)

    def _periods_to_believe(self, reading: Triple) -> int:
        if not self._known or dist(reading, self._former) < _GYRO_WANDER or hypot(*reading) < hypot(*self.rate) / 2:
            return _PERIODS_AT_FIRST
        return _PERIODS_FOR_A_SMALL_CHANGE if dist(reading, self.rate) < _SMALL_CHANGE else _PERIODS_FOR_A_LARGE_ONE


def _mean(samples: list[Triple]) -> Triple:
    return cast(Triple, tuple(sum(axis) / len(samples) for axis in zip(*samples, strict=True)))


def _spread(samples: list[Triple]) -> float:
    """Their root mean square distance from their mean."""
    squares = sum(sum(map(mul, axis, axis)) - sum(axis) ** 2 / len(axis) for axis in zip(*samples, strict=True))
    return float(max(0.0, squares / len(samples)) ** 0.5)


class Tracker:
    """A pad's running `total`. Its `turned` and `aim` run from the first sample, so any two give the turn between."""

    def __init__(self) -> None:
        self.total = AT_THE_START
        self._drift = Drift()
        self._up: Triple | None = None  # the accelerometer's reading, less the shaking

    def take(self, seconds: float, gyro: Triple, acceleration: Triple) -> None:
        """Take a sample that came so many seconds after the last, by the pad's own clock."""
        seconds = seconds if 0 < seconds <= _LONGEST_SILENCE else 0.0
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
