"""What a pad's motion sensors and touchpad report."""

from typing import NamedTuple

Triple = tuple[float, float, float]

GRAVITY = 9.80665  # m/s²


class Vec3(NamedTuple):
    """On a pad's axes. When it is held level, x points right, y up and z at the player."""

    x: float
    y: float
    z: float


class Turning(NamedTuple):
    """A pad's latest `gyro` and `acceleration`, and how far it has `turned` since the last, all as `Motion` has them.

    `aim` is that turn as `pad.gyro` gives it: degrees to the right and up.
    """

    gyro: Triple
    acceleration: Triple
    turned: Triple
    aim: tuple[float, float]


class Finger(NamedTuple):
    """`x` and `y` run from 0 to 1, from the top left. `id` stays the same for as long as the finger is down."""

    id: int
    x: float
    y: float
