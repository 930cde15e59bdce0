"""SDL's numbering of a node's buttons, axes and hats."""

from collections.abc import Iterable, Mapping
from typing import Self

from engine_plugin.sources.evdev import codes, requests
from engine_plugin.sources.evdev.description import Description
from engine_plugin.sources.mapping.inputs import AxisRange, Inputs

_HAT_PAIRS = (codes.ABS_HAT0X, codes.ABS_HAT1X, codes.ABS_HAT2X, codes.ABS_HAT3X)


class Layout(Inputs):
    """A node's inputs."""

    def __init__(self, keys: Iterable[int], ranges: Mapping[int, AxisRange]) -> None:
        buttons = sorted(keys, key=lambda code: (code < codes.BTN_JOYSTICK, code))
        hats = [x for x in _HAT_PAIRS if _is_digital([ranges[code] for code in (x, x + 1) if code in ranges])]
        super().__init__(buttons, [code for code in sorted(ranges) if code & ~1 not in hats], hats, ranges)

    @classmethod
    def read(cls, descriptor: int, node: Description) -> Self:
        """Ask an open node."""
        return cls(node.keys, {code: requests.axis_range(descriptor, code) for code in node.axes})

    def button(self, code: int) -> str | None:
        """How a row spells a key, or None if the node lacks it."""
        return f"b{self.buttons.index(code)}" if code in self.buttons else None

    def axis(self, code: int) -> str | None:
        """How a row spells an axis, or None."""
        return f"a{self.axes.index(code)}" if code in self.axes else None

    def hat(self, code: int, mask: int) -> str | None:
        """How a row spells a hat's direction, or None."""
        return f"h{self.hats.index(code)}.{mask}" if code in self.hats else None


def _is_digital(pair: list[AxisRange]) -> bool:
    three_valued = all((axis.min, axis.max) == (-1, 1) for axis in pair)
    return bool(pair) and (three_valued or not any(axis.fuzz or axis.flat or axis.resolution for axis in pair))
