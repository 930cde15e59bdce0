"""A pad's sensors: the `Motion` and `Touchpad` components, and what they report."""

from typing import ClassVar, NamedTuple

from engine_plugin.components.common.component import Component, state_of
from engine_plugin.components.devices.controls import FINGERS, GYRO, Fact
from engine_plugin.components.devices.state import DeviceTrack
from engine_plugin.components.history.view import View
from .pad import Pad

Triple = tuple[float, float, float]

GRAVITY = 9.80665  # m/s²


class Vec3(NamedTuple):
    """A vector on a pad's axes. When it is held level, x points right, y up and z at the player."""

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
    """A finger on a touchpad. `x` and `y` run from 0 to 1 from the top left, and `id` stays the same until it lifts."""

    id: int
    x: float
    y: float


class Sensor(Component[Pad]):
    """A further component of a pad's. It reads through that pad, so a restored copy is live when its pad is."""

    __slots__ = ()

    fact: ClassVar[Fact]  # the one that says whether a pad has it

    def _view_and(self, control: str) -> tuple[View, DeviceTrack]:
        state = state_of(self._state)
        state.want(self.fact)
        return state.views.current, state.tracks[control]


_NONE = Vec3(0.0, 0.0, 0.0)
_LONGEST_SILENCE = 1.0  # seconds; a Steam Deck's sensors stop in its mouse mode


class Motion(Sensor):
    """A pad's gyro and accelerometer, on that pad's entity. They are switched on when it is first asked.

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


class Touchpad(Sensor):
    """A pad's touchpad, on that pad's entity. The click is that pad's `PadButton.TOUCHPAD`."""

    __slots__ = ()

    fact = Fact.HAS_TOUCHPAD

    @property
    def fingers(self) -> tuple[Finger, ...]:
        """Those that are down. They are read from the first time that this is asked."""
        view, track = self._view_and(FINGERS)
        return view.last(track).value or ()
