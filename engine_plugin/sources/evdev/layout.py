"""SDL's numbering of a node's buttons, axes and hats, and telling from them whether it is shaped like a gamepad."""

import re
from collections.abc import Iterable, Mapping
from typing import Self

from engine_plugin.sources.mapping.mapper import AxisRange, Inputs
from . import codes, requests
from .codes import through
from .description import Description

_HAT_PAIRS = (codes.ABS_HAT0X, codes.ABS_HAT1X, codes.ABS_HAT2X, codes.ABS_HAT3X)
_SIMULATOR_AXES = {codes.ABS_THROTTLE, codes.ABS_RUDDER, codes.ABS_WHEEL}
_SIMULATOR_NAME = re.compile(
    r"wheel|pedal|rudder|throttle|\byoke|hotas|flight ?stick|shifter|handbrake|button ?box|transmitter"
    r"|opentx|edgetx|frsky|flysky|radiomaster",
    re.IGNORECASE,
)
_FIRST_BUTTONS = through(codes.BTN_A, codes.BTN_Y)
_FEWEST_BUTTONS, _USUAL_BUTTONS, _MOST_BUTTONS = 4, 16, 24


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


def is_shaped_like_a_pad(node: Description, layout: Layout) -> bool:
    """For a node that has no row."""
    axes = [code for code in layout.axes if code <= codes.ABS_BRAKE]
    has_dpad = codes.ABS_HAT0X in layout.hats or codes.BTN_DPAD_UP in node.keys
    if _SIMULATOR_NAME.search(node.name) or _SIMULATOR_AXES.intersection(axes):
        return False
    if codes.ABS_X in axes or codes.ABS_Y in axes:
        x, y = (layout.ranges.get(code) for code in (codes.ABS_X, codes.ABS_Y))
        if not (x and y and (x.min, x.max) == (y.min, y.max)):  # a wheel and a pedal, and not one stick
            return False
    if codes.BTN_C not in node.keys and len(node.keys & _FIRST_BUTTONS) > 3:  # a driver has chosen a pad's codes
        return bool(has_dpad or axes or node.keys.intersection(codes.BTN_TRIGGER_HAPPY))
    # The generic driver numbers any device's buttons on from BTN_A.
    buttons = sum(code >= codes.BTN_A for code in node.keys)
    if has_dpad:
        return buttons <= (_MOST_BUTTONS if axes else _USUAL_BUTTONS) and not _rest_like_pedals(axes, layout)
    has_a_lever = len(axes) > 2 and any(_at_an_end(axes, layout))
    return _FEWEST_BUTTONS <= buttons <= _USUAL_BUTTONS and len(axes) in (2, 4) and not has_a_lever


def _rest_like_pedals(axes: list[int], layout: Layout) -> bool:
    """All but the first are at an end. A player may be holding one stick, but hardly both into their corners."""
    return len(axes) > 2 and all(_at_an_end(axes, layout)[1:])


def _at_an_end(axes: list[int], layout: Layout) -> list[bool]:
    has_reported = any(layout.ranges[code].value for code in axes)
    return [has_reported and not layout.ranges[code].is_centred for code in axes]
