"""Learning what a gyro reads while it does not turn."""

from math import dist, hypot, radians
from operator import mul
from typing import NamedTuple, cast

from engine_plugin.components.records.motion import Triple

_SPELL = 0.5  # seconds
_GYRO_NOISE, _ACCELERATION_NOISE = radians(1.2), 0.25  # a hand shakes more than this, and a table less
_GYRO_WANDER, _ACCELERATION_WANDER = radians(0.3), 0.05  # from the first spell of a rest
_MOST_DRIFT = radians(6)
_NO_CHANGE, _SMALL_CHANGE = radians(0.2), radians(1)
_SPELLS_AT_FIRST, _SPELLS_FOR_A_SMALL_CHANGE, _SPELLS_FOR_A_LARGE_ONE = 2, 6, 40
_SPELLS_REMEMBERED = 40


class _Spell(NamedTuple):
    gyro: Triple
    acceleration: Triple


class Drift:
    """`rate` is the mean of the latest spells in which the pad lay still.

    A slow, even turn about gravity looks just the same. So once the drift is known, the larger a change is, the longer
    it takes to be believed. That does not go for a change towards 0, or back to what was believed before.
    """

    def __init__(self) -> None:
        self.rate: Triple = (0.0, 0.0, 0.0)
        self._gyros: list[Triple] = []
        self._accelerations: list[Triple] = []
        self._seconds = 0.0
        self._rest: _Spell | None = None  # the first of the still spells in a row
        self._still_spells = 0  # of those, the ones since the last that was believed
        self._former = self.rate
        self._known: list[Triple] = []

    def take(self, seconds: float, gyro: Triple, acceleration: Triple) -> None:
        """Take a sample."""
        self._gyros.append(gyro)
        self._accelerations.append(acceleration)
        self._seconds += seconds
        if self._seconds >= _SPELL:
            self._end_spell()

    def _end_spell(self) -> None:
        spell, rest = _Spell(_mean(self._gyros), _mean(self._accelerations)), self._rest
        is_quiet = _spread(self._gyros) < _GYRO_NOISE and _spread(self._accelerations) < _ACCELERATION_NOISE
        self._gyros, self._accelerations, self._seconds = [], [], 0.0
        if not is_quiet or max(map(abs, spell.gyro)) > _MOST_DRIFT:
            self._rest = None
        elif (
            rest is None
            or dist(spell.gyro, rest.gyro) > _GYRO_WANDER
            or dist(spell.acceleration, rest.acceleration) > _ACCELERATION_WANDER
        ):
            self._rest, self._still_spells = spell, 1
        else:
            self._still_spells += 1
            self._learn(spell.gyro)

    def _learn(self, reading: Triple) -> None:
        if dist(reading, self.rate) > _NO_CHANGE:
            if self._still_spells < self._spells_to_believe(reading):
                return
            self._former, self._known = self.rate, []
        self._still_spells = 0
        self._known = [reading, *self._known][:_SPELLS_REMEMBERED]
        self.rate = _mean(self._known)

    def _spells_to_believe(self, reading: Triple) -> int:
        if not self._known or dist(reading, self._former) < _GYRO_WANDER or hypot(*reading) < hypot(*self.rate) / 2:
            return _SPELLS_AT_FIRST
        return _SPELLS_FOR_A_SMALL_CHANGE if dist(reading, self.rate) < _SMALL_CHANGE else _SPELLS_FOR_A_LARGE_ONE


def _mean(samples: list[Triple]) -> Triple:
    return cast(Triple, tuple(sum(axis) / len(samples) for axis in zip(*samples, strict=True)))


def _spread(samples: list[Triple]) -> float:
    """Their root mean square distance from their mean."""
    squares = sum(sum(map(mul, axis, axis)) - sum(axis) ** 2 / len(axis) for axis in zip(*samples, strict=True))
    return float(max(0.0, squares / len(samples)) ** 0.5)
