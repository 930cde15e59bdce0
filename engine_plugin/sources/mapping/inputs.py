"""A controller's raw inputs. They are named as the kernel names them, by a type and a code."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from struct import Struct
from typing import NamedTuple

EV_KEY, EV_ABS = 0x01, 0x03
_TYPE_AND_CODE = Struct("@HH")


class AxisRange(NamedTuple):
    """An axis as its driver gives it, with its value when it was read."""

    value: int
    min: int
    max: int
    fuzz: int = 0
    flat: int = 0
    resolution: int = 0

    @property
    def is_centred(self) -> bool:
        """Whether it was nearer its middle than either end, as a stick is and a trigger or pedal is not."""
        return abs(self.value - (self.min + self.max) / 2) < (self.max - self.min) / 4


@dataclass
class Inputs:
    """Lists of codes, by SDL's number. A hat is the code of its x axis, and its y axis has the next."""

    buttons: list[int]
    axes: list[int]
    hats: list[int]
    ranges: Mapping[int, AxisRange]


def event_id(kind: int, code: int) -> int:
    """One number for an input's type and code, as the two lie in a kernel's event."""
    return int.from_bytes(_TYPE_AND_CODE.pack(kind, code), sys.byteorder)


def type_and_code(event: int) -> tuple[int, ...]:
    """The reverse of `event_id`."""
    return _TYPE_AND_CODE.unpack(event.to_bytes(4, sys.byteorder))
