"""Learning what a gyro reads while it does not turn."""

from math import dist, radians
from operator import mul
from typing import NamedTuple, cast

from engine_plugin.components.records.motion import Triple

_SPELL = 0.5  # seconds
_GYRO_NOISE, _ACCELERATION_NOISE = radians(1.2), 0.25  # a hand shakes more than this, and a table less
_GYRO_WANDER, _ACCELERATION_WANDER = radians(0.3), 0.05  # from one spell to the next
_MOST_DRIFT, _MOST_CHANGE = radians(6), radians(1)
_SPELLS_TO_BELIEVE_MORE = 40
_SPELLS_REMEMBERED = 8


class _Spell(NamedTuple):
    gyro: Triple
    acceleration: Triple


class Drift:
    """`rate` is the mean of the latest spells in which the pad lay still.

    A slow, even turn about gravity looks just the same. So once the drift is known, a much larger one is believed only
    after a long time.
    """

    def __init__(self) -> None:
        self.rate: Triple = (0.0, 0.0, 0.0)
        self._gyros: list[Triple] = []
        self._accelerations: list[Triple] = []
        self._seconds = 0.0
        self._previous: _Spell | None = None
        self._still_spells = 0
        self._known: list[Triple] = []

    def take(self, seconds: float, gyro: Triple, acceleration: Triple) -> None:
        """Take a sample."""
        self._gyros.append(gyro)
        self._accelerations.append(acceleration)
        self._seconds += seconds
        if self._seconds >= _SPELL:
            self._end_spell()

    def _end_spell(self) -> None:
        spell, previous = _Spell(_mean(self._gyros), _mean(self._accelerations)), self._previous
        is_quiet = _spread(self._gyros) < _GYRO_NOISE and _spread(self._accelerations) < _ACCELERATION_NOISE
        self._gyros, self._accelerations, self._seconds, self._previous = [], [], 0.0, spell if is_quiet else None
        is_still = (
            is_quiet
            and previous
            and dist(spell.gyro, previous.gyro) < _GYRO_WANDER
            and dist(spell.acceleration, previous.acceleration) < _ACCELERATION_WANDER
            and max(map(abs, spell.gyro)) < _MOST_DRIFT
        )
        self._still_spells = self._still_spells + 1 if is_still else 0
        change = dist(spell.gyro, self.rate)
        if is_still and (change < _MOST_CHANGE or not self._known or self._still_spells >= _SPELLS_TO_BELIEVE_MORE):
            self._known = [spell.gyro, *(self._known if change < _GYRO_WANDER else ())][:_SPELLS_REMEMBERED]
            self.rate = _mean(self._known)


def _mean(samples: list[Triple]) -> Triple:
    return cast(Triple, tuple(sum(axis) / len(samples) for axis in zip(*samples, strict=True)))


def _spread(samples: list[Triple]) -> float:
    """Their root mean square distance from their mean."""
    squares = sum(sum(map(mul, axis, axis)) - sum(axis) ** 2 / len(axis) for axis in zip(*samples, strict=True))
    return float(max(0.0, squares / len(samples)) ** 0.5)
