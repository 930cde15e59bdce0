"""The protocol that every source of input follows, and a base class that does the bookkeeping."""

from collections.abc import Sequence
from time import monotonic
from typing import Any, Protocol

from engine_plugin.components.devices.device import Battery, Device
from engine_plugin.components.devices.observation import ATTACH, DETACH, POWER, Kind, Observation

DRAIN_LIMIT = 4096  # observations from one source in one frame


class Source(Protocol):
    """Something that reports what devices did. Edges, focus and dead zones are not its business.

    No call may block, and all must answer when there is no display or device. A source that raises is logged once
    and dropped, and its buttons are cancelled.
    """

    @property
    def available(self) -> bool:
        """Whether it can deliver input at present."""

    def clock(self) -> float:
        """The present time on the clock that stamps its observations, in seconds."""

    def poll(self) -> bool:
        """Collect what has happened, once a frame. Returning False says that there is nothing to drain."""

    def drain(self, limit: int) -> Sequence[Observation]:
        """Hand over the oldest observations, in order, at most `limit` of them. The rest wait."""

    def devices(self) -> Sequence[Device]:
        """What is attached, each with its name, guid, buttons and axes."""

    def power(self, device: Device) -> Battery:
        """A device's last known battery."""

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it if `seconds` is 0. Returns whether that was done."""

    def lock_pointer(self, locked: bool) -> None:
        """Hide and confine the pointer, or free it."""

    def close(self) -> None:
        """Give everything back. It may be called twice."""


class BaseSource:
    """A `Source` that answers every call. A subclass calls `attach`, `emit` and `detach`, usually from `poll`."""

    available = True

    def __init__(self) -> None:
        self._queue: list[Observation] = []
        self._attached: dict[Device, Battery] = {}

    def clock(self) -> float:
        """`time.monotonic`."""
        return monotonic()

    def emit(
        self, device: Device, kind: Kind, control: Any = None, value: Any = None, time: float | None = None
    ) -> None:
        """Queue an observation, stamped now unless `time` is given."""
        self._queue.append(Observation(self.clock() if time is None else time, device, kind, control, value))

    def attach(self, device: Device, battery: Battery = Battery()) -> None:  # noqa: B008
        """Say that a device has arrived."""
        self._attached[device] = battery
        self.emit(device, ATTACH, None, battery)

    def detach(self, device: Device) -> None:
        """Say that a device has gone. Nothing happens if it is not attached."""
        if self._attached.pop(device, None) is not None:
            self.emit(device, DETACH)

    def set_power(self, device: Device, battery: Battery) -> None:
        """Say what a device's battery reads. Nothing happens if that is no news."""
        if self._attached.get(device, battery) != battery:
            self._attached[device] = battery
            self.emit(device, POWER, None, battery)

    def poll(self) -> bool:
        """Say whether anything is queued."""
        return bool(self._queue)

    def drain(self, limit: int) -> list[Observation]:
        """Hand over the oldest observations."""
        batch = self._queue[:limit]
        del self._queue[: len(batch)]
        return batch

    def devices(self) -> list[Device]:
        """What has been attached and not detached."""
        return list(self._attached)

    def power(self, device: Device) -> Battery:
        """The battery last given for a device, or an unknown one."""
        return self._attached.get(device, Battery())

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Do nothing, and say so."""
        return False

    def lock_pointer(self, locked: bool) -> None:
        """Do nothing."""

    def close(self) -> None:
        """Forget every device and all that was queued."""
        self.available = False
        self._attached.clear()
        self._queue.clear()
