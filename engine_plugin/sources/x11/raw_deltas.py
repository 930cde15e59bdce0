"""Deltas from the devices that may report positions while the pointer is locked."""

from math import hypot

_BENEFIT_OF_THE_DOUBT = 8  # how many times likelier XTEST is to carry on as it was than to change


class RawDeltas:
    """`pixels_per_unit` has the tablets and virtual machines' mice. Any other device is XTEST's, as VNC servers use.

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
