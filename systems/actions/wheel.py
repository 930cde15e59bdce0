"""Counting a wheel's notches."""

_MAX_NOTCHES = 1000
_WAYS = (("mouse.wheel_left", "mouse.wheel_right"), ("mouse.wheel_down", "mouse.wheel_up"))
_ROUNDING = 1e-6  # ten tenths make a notch


class Wheel:
    """Adds up fractions of a notch. Turning back starts afresh, whatever fraction was left."""

    def __init__(self) -> None:
        self.fractions = [0.0, 0.0]

    def turn(self, notches: tuple[float, float]) -> list[str]:
        """The name of each whole notch that a turn completes."""
        taps = []
        for axis, amount in enumerate(notches):
            total = amount if amount * self.fractions[axis] < 0 else amount + self.fractions[axis]
            whole = int(abs(total) + _ROUNDING)
            self.fractions[axis] = total - whole if total > 0 else total + whole
            taps += [_WAYS[axis][total > 0]] * min(whole, _MAX_NOTCHES)
        return taps
