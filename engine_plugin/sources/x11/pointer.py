"""From X's pointer records to motion, buttons and scrolling in the window's own coordinates."""

from collections.abc import Iterable
from math import hypot
from typing import Any

from engine_plugin.components.devices.controls import Fact, MouseButton
from engine_plugin.components.devices.device import POINTER
from engine_plugin.components.devices.observation import CANCEL, MOTION, PRESS, RELEASE, SCROLL, STATE
from engine_plugin.sources.window import WindowSource

_BENEFIT_OF_THE_DOUBT = 8  # how many times likelier XTEST is to carry on as it was than to change
_BUTTONS = {
    1: MouseButton.LEFT,
    2: MouseButton.MIDDLE,
    3: MouseButton.RIGHT,
    8: MouseButton.BACK,
    9: MouseButton.FORWARD,
}
_NOTCHES = {4: (0.0, 1.0), 5: (0.0, -1.0), 6: (-1.0, 0.0), 7: (1.0, 0.0)}


class RawDeltas:
    """A locked pointer's deltas. `pixels_per_unit` has the devices that report positions, and any other is XTEST's.

    XTEST does not say whether it means a position or a delta, but a position is near the last one.
    """

    def __init__(self, pixels_per_unit: dict[int, list[float]], on_screen: tuple[float, float]) -> None:
        self._pixels_per_unit = pixels_per_unit
        self._last: dict[tuple[int, int], float] = {}
        self._on_screen = on_screen
        self._sends_positions = False

    def delta(self, device: int, x: float | None, y: float | None) -> tuple[float, float]:
        """Take a device's raw values, which are None where unchanged."""
        if device in self._pixels_per_unit:
            return self._difference(device, 0, x), self._difference(device, 1, y)
        if x is None or y is None or x < 0 or y < 0:
            self._sends_positions = False
            return x or 0.0, y or 0.0
        dx, dy = x - self._on_screen[0], y - self._on_screen[1]
        self._sends_positions = hypot(dx, dy) < hypot(x, y) * (_BENEFIT_OF_THE_DOUBT if self._sends_positions else 1)
        if not self._sends_positions:
            return x, y
        self._on_screen = (x, y)
        return dx, dy

    def _difference(self, device: int, axis: int, value: float | None) -> float:
        if value is None:
            return 0.0
        before, self._last[device, axis] = self._last.get((device, axis), value), value
        return (value - before) * self._pixels_per_unit[device][axis]


class PointerTrack:
    """The pointer half of the X11 source. While `raw`, the position stands still and deltas are the device's own."""

    def __init__(self, source: WindowSource) -> None:
        self.raw: RawDeltas | None = None
        self.at: tuple[float, float] | None = None  # in X's coordinates
        self.state = 0  # X's modifier and button bits
        self.geometry: tuple[float, int, int] = (1.0, 0, 0)
        self._source = source
        self._inside = False
        self._down: set[int] = set()
        self._ungrabbed: set[int] = set()  # held when a lock ended, so a release outside goes to someone else
        self._early_releases: dict[int, float] = {}

    def move(self, time: float, x: float, y: float, jump: bool = False) -> None:
        """Take a new position. A `jump` there is no motion of the player's."""
        if self.raw or (self.at == (x, y) and not jump):
            return
        old_x, old_y = (x, y) if jump or self.at is None else self.at
        self.at = (x, y)
        scale, width, height = self.geometry
        x, y, dx, dy = x / scale, y / scale, (x - old_x) / scale, (old_y - y) / scale
        self._source.emit(POINTER, MOTION, None, (x, height - 1 - y, dx, dy), time)
        if (0 <= x < width and 0 <= y < height) != self._inside:
            self._set_inside(time, not self._inside)

    def cross(self, time: float, x: float, y: float, state: int, entered: bool) -> None:
        """Take the pointer's entering or leaving the window."""
        if self.raw:
            return
        let_go_elsewhere = {number for number in self._down if number <= 3 and not state & 0x80 << number}
        self.cancel(time, let_go_elsewhere if entered else self._ungrabbed)
        if not (
            self._down or self._source.is_an_echo(x, y)
        ):  # it may be the window that moved. In a drag, motion events carry on outside
            self.move(time, x, y, jump=True)
        self._set_inside(time, entered)

    def cancel(self, time: float, numbers: Iterable[int] = _BUTTONS) -> None:
        """Cancel the buttons whose releases will not reach us."""
        for number in self._down.intersection(numbers):
            self._down.remove(number)
            self._source.emit(POINTER, CANCEL, _BUTTONS[number], None, time)

    def move_raw(self, time: float, x: Any, y: Any, device: int | None) -> tuple[float, float]:
        """Take a device's own motion, and give it back with y up."""
        if self.raw and device is not None:
            x, y = self.raw.delta(device, x, y)
        scale, _, height = self.geometry
        at_x, at_y = self.at or (0, 0)
        self._source.emit(POINTER, MOTION, None, (at_x / scale, height - 1 - at_y / scale, x, -y), time)
        return x, -y

    def button(self, time: float, number: int, down: bool) -> None:
        """Take a press or release, which for X includes the wheel."""
        if number in _NOTCHES:
            if down:
                self._source.emit(POINTER, SCROLL, None, _NOTCHES[number], time)
        elif number in _BUTTONS:
            if down and number in self._down:
                self.cancel(time, [number])
            self._ungrabbed.discard(number)
            self._source.emit(POINTER, PRESS if down else RELEASE, _BUTTONS[number], None, time)
            bit = 0x80 << number if number <= 3 else 0
            self.state = self.state | bit if down else self.state & ~bit
            if not down:
                if number not in self._down:
                    self._early_releases[number] = time
                self._down.discard(number)
                return
            self._down.add(number)
            # Where a grab ends mid-click, the press goes to pyglet and can be heard after our own release.
            if self._early_releases.pop(number, time - 1) > time:
                self.button(time, number, False)

    def start_raw(self, deltas: RawDeltas) -> None:
        """Switch to the device's own deltas."""
        self.raw = deltas

    def stop_raw(self) -> None:
        """Switch back to positions."""
        self.raw = None
        self._ungrabbed = set(self._down)

    def _set_inside(self, time: float, inside: bool) -> None:
        self._inside = inside
        self._source.emit(POINTER, STATE, Fact.INSIDE, inside, time)
