"""Stamping input that a host hands over in one lot, some time after it happened."""

from collections.abc import Callable
from typing import Any

from engine_plugin.components.common.vectors import RELEASE_BELOW
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import AXIS, CANCEL, FOUND_DOWN, PRESS, RELEASE, Kind, Observation


class Stamper:
    """What emits such input into a source's queue. The source sets `looked_at` in each frame.

    Where the time is not known, the end of a push that began in an earlier frame is put at the last look. So no timer
    fires for a control that the player may already have let go.
    """

    def __init__(self, queue: list[Observation], emit: Callable[..., None], now: float) -> None:
        self.looked_at = now
        self._queue, self._emit = queue, emit
        self._last_known = now
        self._pushed_at: dict[tuple[Device, object], float] = {}  # by the look that came before

    def emit(
        self, device: Device, kind: Kind, control: Any = None, value: Any = None, time: float | None = None
    ) -> None:
        """Queue an observation, which happened at `time` if the host can say."""
        if kind is PRESS or kind is FOUND_DOWN:
            self._pushed_at[device, control] = self.looked_at
        elif kind is AXIS and _length(value) >= RELEASE_BELOW:
            self._pushed_at.setdefault((device, control), self.looked_at)
        elif kind is RELEASE or kind is CANCEL or kind is AXIS:
            began_earlier = self._pushed_at.pop((device, control), self.looked_at) < self.looked_at
            if time is None and began_earlier:
                time = max(self.looked_at, self._last_known)
        if time is not None:
            self._last_known = time
            if self._queue and self._queue[-1].time > time:
                self._lower_to(time)
        self._emit(device, kind, control, value, time)

    def _lower_to(self, time: float) -> None:
        """What came before it, such as motion, was stamped as it was handed over, but cannot have been later."""
        queue, index = self._queue, len(self._queue) - 1
        while index >= 0 and (later := queue[index]).time > time:
            queue[index] = tuple.__new__(type(later), (time, *later[1:]))
            index -= 1


def _length(value: Any) -> float:
    return float(abs(complex(*value) if isinstance(value, tuple) else value))
