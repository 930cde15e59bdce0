"""The component for a pad's gyro and accelerometer."""

from engine_plugin.components.base.sense import Sense
from engine_plugin.components.names.controls import GYRO, Fact
from engine_plugin.components.records.motion import Turning, Vec3

_NONE = Vec3(0.0, 0.0, 0.0)
_LONGEST_SILENCE = 1.0  # seconds; a Steam Deck's sensors stop in its mouse mode


class Motion(Sense):
    """It is on the entity of a pad whose sensors can be read. They are switched on when it is first asked.

    Turns are anticlockwise as seen from an axis's positive end, so x is pitch, y is yaw and z is roll. Everything is 0
    while the pad is unplugged or the window is unfocused.
    """

    __slots__ = ()

    fact = Fact.HAS_MOTION

    @property
    def gyro(self) -> Vec3:
        """How fast it is turning, in radians a second, with its drift taken out."""
        return Vec3(*latest.gyro) if (latest := self._latest()) else _NONE

    @property
    def acceleration(self) -> Vec3:
        """In m/s², with gravity, so a pad that lies level reads 9.8 on y."""
        return Vec3(*latest.acceleration) if (latest := self._latest()) else _NONE

    @property
    def turned(self) -> Vec3:
        """How far it turned about each of its own axes in this frame or step, in radians."""
        view, track = self._view_and(GYRO)
        turns = (edge.value.turned for edge in view.edges(track) if edge.value)
        return Vec3(*map(sum, zip(_NONE, *turns, strict=True)))

    def _latest(self) -> Turning | None:
        view, track = self._view_and(GYRO)
        edge = view.last(track)
        return edge.value if view.now - edge.time < _LONGEST_SILENCE else None
