"""A pad's motion sensors. There can be a thousand samples a second, so a thread reads them and adds them up."""

import os
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from math import radians
from threading import Lock
from time import monotonic

from engine_plugin.components.devices.controls import Fact, PadAxis
from engine_plugin.components.devices.observation import TURN, by_time
from engine_plugin.components.pads.sensors import GRAVITY, Turning
from engine_plugin.sources.mapping.mapper import event_id, type_and_code
from engine_plugin.sources.motion import AT_THE_START, Tracker, between
from . import codes, requests
from .convention import LEFT_JOY_CON, NINTENDO
from .description import Description
from .events import REPORT, every_event
from .node import Node
from .sensors import SensorNode
from .spool import Spool, open_spool
from .threads import ReaderThread

_STAMP = event_id(codes.EV_MSC, codes.MSC_TIMESTAMP)
_REST = 0.004  # seconds between the thread's reads
_LONGEST_TURN = 0.02  # seconds; so that the steps after a hitch each get their share
_KEPT_TOTALS = 4096

# For each of our x, y and z: which of the node's three axes it is, and its sign.
Axes = tuple[tuple[int, int], ...]
_AS_THEY_ARE: Axes = ((0, 1), (1, 1), (2, 1))
_NINTENDO: Axes = ((1, -1), (2, 1), (0, -1))
_LEFT_SIDEWAYS: Axes = ((0, -1), (2, 1), (1, 1))
_RIGHT_SIDEWAYS: Axes = ((0, 1), (2, 1), (1, -1))


class MotionNode(SensorNode):
    """A pad's gyro and accelerometer. Until it is switched on, nothing reads it."""

    fact = Fact.HAS_MOTION

    def __init__(self, path: str, description: Description, pad: Node) -> None:
        super().__init__(description, pad)
        self._path, self._descriptor = path, requests.open_to_read(path)
        self._spool: Spool | None = None
        self._tracker, self._lock = Tracker(), Lock()
        self._thread: ReaderThread | None = None
        self._totals: deque[tuple[float, Turning]] = deque(maxlen=_KEPT_TOTALS)
        self._reported = AT_THE_START
        self._values: dict[int, int] = {}
        self._last: tuple[float, int] | None = None  # a sample's time by the kernel, and the pad's stamp on it
        try:
            requests.start_afresh(self._descriptor)
            self._scales = [
                (event_id(codes.EV_ABS, first + axis), sign * self._scale(first + axis, unit))
                for first, unit in ((codes.ABS_RX, radians(1)), (codes.ABS_X, GRAVITY))
                for axis, sign in _axes_of(pad)
            ]
        except Exception:
            self.close()
            raise

    def switch_on(self, wake_frame: Callable[[], None]) -> None:

        def read() -> None:
            self._read()
            wake_frame()

        stale, _ = every_event(requests.read_waiting(self._descriptor))
        self._values = {event: 0 for event, _ in self._scales} | self._query()
        self._last = next(((time, value) for time, event, value in reversed(stale) if event == _STAMP), None)
        self._spool = open_spool(self._path)
        self._thread = ReaderThread(self._descriptor, read, _REST)

    def report(self, moments: Sequence[float]) -> None:
        """Emit the turn since the last report, usually as one."""
        if moments:
            self._read()  # a button may gate the turn, so none of it may come a frame late
        totals = [self._totals.popleft() for _ in range(len(self._totals))]
        if not totals:
            return
        began, span = totals[0][0], totals[-1][0] - totals[0][0]
        ends: Sequence[int] = (len(totals),)
        if moments or span > _LONGEST_TURN:
            pieces = min(len(totals), int(span / _LONGEST_TURN))
            evenly = (began + _LONGEST_TURN * (piece + 1) for piece in range(pieces))
            ends = sorted({bisect_right(totals, moment, key=by_time) for moment in (*moments, *evenly)} - {0} | {*ends})
        for end in ends:
            time, total = totals[end - 1]
            self.emit(TURN, None, between(self._reported, total), time)
            self._reported = total

    def let_go(self) -> None:
        self.emit(TURN, None, None, monotonic())

    def close(self) -> None:
        if self._descriptor >= 0:
            for helper in (self._thread, self._spool):
                if helper:
                    helper.close()
            os.close(self._descriptor)
            self._descriptor = -1

    def _read(self) -> None:
        with self._lock:
            data = requests.read_waiting(self._descriptor)
            changes, dropped = every_event(self._spool.mended(data) if self._spool else data, with_ends=True)
            if dropped:  # an axis that has not changed since is where the kernel now has it
                changed = {event for _, event, _ in changes}
                self._values |= {event: value for event, value in self._query().items() if event not in changed}
            for time, event, value in changes:
                if event == REPORT:
                    self._take_sample(time)
                else:
                    self._values[event] = value

    def _take_sample(self, time: float) -> None:
        values, stamp = self._values, self._values.get(_STAMP, 0)
        last_time, last_stamp = self._last or (time, stamp)
        seconds = (stamp - last_stamp) % 2**32 / 1e6 if stamp or last_stamp else time - last_time
        pitch, yaw, roll, x, y, z = [values[event] * scale for event, scale in self._scales]
        self._tracker.take(seconds, (pitch, yaw, roll), (x, y, z))
        self._totals.append((time, self._tracker.total))
        self._last = time, stamp

    def _query(self) -> dict[int, int]:
        axes = self.description.axes
        return {event_id(codes.EV_ABS, code): requests.axis_range(self._descriptor, code).value for code in axes}

    def _scale(self, code: int, unit: float) -> float:
        """A DualShock 3 has no gyro, so those axes read 0."""
        if code not in self.description.axes:
            return 0.0
        if (counts := requests.axis_range(self._descriptor, code).resolution) <= 0:
            raise ValueError("its driver does not give its scale")
        return unit / counts


def _axes_of(pad: Node) -> Axes:
    """A Joy-Con is held sideways if its mapping turns its stick."""
    if pad.description.vendor != NINTENDO:
        return _AS_THEY_ARE
    across = (wire.event for output in pad.mapper.outputs if output.control == PadAxis.LEFT_STICK for wire in output.x)
    if not any(type_and_code(event)[1] in (codes.ABS_Y, codes.ABS_RY) for event in across):
        return _NINTENDO
    return _LEFT_SIDEWAYS if pad.description.product == LEFT_JOY_CON else _RIGHT_SIDEWAYS
