"""Learning what a gyro reads while it does not turn."""

from math import dist, hypot, radians
from operator import mul
from typing import NamedTuple, cast

from engine_plugin.components.pads.sensors import Triple

_PERIOD = 0.5  # seconds
_GYRO_NOISE, _ACCELERATION_NOISE = radians(1.2), 0.25  # a hand shakes more than this, and a table less
_GYRO_WANDER, _ACCELERATION_WANDER = radians(0.3), 0.05  # from the first period of a rest
_MOST_DRIFT = radians(6)
_NO_CHANGE, _SMALL_CHANGE = radians(0.2), radians(1)
_PERIODS_AT_FIRST, _PERIODS_FOR_A_SMALL_CHANGE, _PERIODS_FOR_A_LARGE_ONE = 2, 6, 40
_PERIODS_REMEMBERED = 40


class _Period(NamedTuple):
    gyro: Triple
    acceleration: Triple


class Drift:
    """`rate` is the mean of the latest periods in which the pad lay still.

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
