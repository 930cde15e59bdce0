"""Stamping input that a host hands over in one lot, some time after it happened."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from engine_plugin.components.common.vectors import RELEASE_BELOW
from engine_plugin.components.devices.controls import PadAxis, PadButton
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import (
    AXIS,
    CANCEL,
    FOUND_DOWN,
    PRESS,
    RELEASE,
    Kind,
    Observation,
    by_time,
)
from engine_plugin.components.keyboard.keys import MODIFIER_KEYS

_LONG_FRAME = 0.05  # seconds
_USUAL_IN_CHORDS = frozenset(
    (*MODIFIER_KEYS, PadButton.LEFT_SHOULDER, PadButton.RIGHT_SHOULDER, PadAxis.LEFT_TRIGGER, PadAxis.RIGHT_TRIGGER)
)


class Stamper:
    """What emits such input into a source's queue. The source sets `looked_at` in each frame.

    Where the time is not known, the end of a push that began in an earlier frame is put at the last look. So no timer
    fires for a control that the player may already have let go.
    """

    def __init__(self, queue: list[Observation], emit: Callable[..., None], now: float) -> None:
        self.looked_at = self._last_known = now
        self._queue, self._emit = queue, emit
        self._pushed_at: dict[tuple[Device, object], float] = {}  # by the look that came before

    def emit(
        self, device: Device, kind: Kind, control: Any = None, value: Any = None, time: float | None = None
    ) -> None:
        """Queue an observation, which happened at `time` if the host can say."""
        if time is not None:
            self._lower_to(time)
        self._emit(device, kind, control, value, time)
        if kind is PRESS or kind is FOUND_DOWN:
            self._pushed_at[device, control] = self.looked_at
        elif kind is AXIS and _length(value) >= RELEASE_BELOW:
            self._pushed_at.setdefault((device, control), self.looked_at)
        elif kind is RELEASE or kind is CANCEL or kind is AXIS:
            began_earlier = self._pushed_at.pop((device, control), self.looked_at) < self.looked_at
            if began_earlier and time is None:
                self._put_early(device, control, max(self.looked_at, self._last_known))

    def _lower_to(self, time: float) -> None:
        """What came before, such as motion, was stamped as it was handed over, but cannot have been later."""
        queue, index, self._last_known = self._queue, -1, time
        while -index <= len(queue) and (later := queue[index])[0] > time:
            queue[index] = tuple.__new__(type(later), (time, *later[1:]))
            index -= 1

    def _put_early(self, device: Device, control: object, time: float) -> None:
        """In a long frame it overtakes a new push, whose timers must not start early, unless they may be a chord."""
        queue = self._queue
        if queue[-1].time - time < _LONG_FRAME or self.looked_at not in self._pushed_at.values():
            self._lower_to(time)
        elif control not in _USUAL_IN_CHORDS:
            first = bisect_right(queue, time, key=by_time)
            own = [one._replace(time=time) for one in queue[first:] if (one.device, one.control) == (device, control)]
            queue[first:] = own + [one for one in queue[first:] if (one.device, one.control) != (device, control)]


def _length(value: Any) -> float:
    return float(abs(complex(*value) if isinstance(value, tuple) else value))
