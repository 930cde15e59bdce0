"""Reading a source that only promises to follow the protocol."""

from itertools import starmap
from math import inf
from typing import Protocol, runtime_checkable

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER, Battery, Device
from engine_plugin.components.devices.observation import DETACH, RELEASE, Kind, Observation, UiObservation
from .built_in import BuiltInSource
from .checks import checked, marked_for_ui, text
from .source import DRAIN_LIMIT, BaseSource, Source

_DOWN = (Kind.PRESS, Kind.HOLD)


# What docs/sources.md says that a source may also offer, each by itself.
@runtime_checkable
class _Types(Protocol):
    def set_typing(self, typing: bool) -> None: ...


@runtime_checkable
class _Pastes(Protocol):
    def read_clipboard(self) -> str: ...


@runtime_checkable
class _HasLights(Protocol):
    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool: ...


@runtime_checkable
class _ShowsPlayers(Protocol):
    def set_player(self, device: Device, number: int) -> bool: ...


@runtime_checkable
class _HasSensors(Protocol):
    def switch_on(self, device: Device, sensor: Fact) -> None: ...


class OutsideSource(BuiltInSource):
    """The wrapper that polls such a source in every frame, checks what it says, and notes what must end if it fails."""

    is_in_order = False

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source, self.name = source, type(source).__name__
        self._down: dict[tuple[Device, str], None] = {}  # other sources may have other keys down

    def start(self) -> None:
        """Take the devices that it already has."""
        for device in self.source.devices():
            self._attached[device] = Battery()
            if not isinstance(self.source, BaseSource):  # which has queued its own
                self.emit(device, Kind.ATTACH, None, self.source.power(device), time=-inf)

    def clock(self) -> float:
        return self.source.clock()

    def poll(self) -> bool:
        """Queue a frame's worth. What the source saw before it failed still counts."""
        has_news = True
        try:
            has_news = self.source.poll() is not False
        finally:
            if has_news:
                self._take()
        return bool(self.queue)

    def power(self, device: Device) -> Battery:
        return self.source.power(device)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        return self.source.rumble(device, low, high, seconds)

    def lock_pointer(self, locked: bool) -> None:
        self.source.lock_pointer(locked)

    def set_typing(self, typing: bool) -> None:
        if isinstance(self.source, _Types):
            self.source.set_typing(typing)

    def read_clipboard(self) -> str:
        return text(self.source.read_clipboard() or "") if isinstance(self.source, _Pastes) else ""

    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool:
        return isinstance(self.source, _HasLights) and bool(self.source.set_light(device, red, green, blue))

    def set_player(self, device: Device, number: int) -> bool:
        return isinstance(self.source, _ShowsPlayers) and bool(self.source.set_player(device, number))

    def switch_on(self, device: Device, sensor: Fact) -> None:
        if isinstance(self.source, _HasSensors):
            self.source.switch_on(device, sensor)

    def endings(self, time: float) -> list[Observation]:
        cancels = [Observation(time, device, Kind.CANCEL, control) for device, control in self._down]
        return cancels + [ending for ending in super().endings(time) if ending.device not in (KEYBOARD, POINTER)]

    def close(self) -> None:
        super().close()
        self.source.close()

    def _take(self) -> None:
        for observation in marked_for_ui(starmap(checked, self.source.drain(DRAIN_LIMIT))):
            _, device, kind, control, _ = observation
            if kind is DETACH:
                self._attached.pop(device, None)
            elif device not in self._attached:
                self._attached[device] = Battery()
            if device is KEYBOARD or device is POINTER:
                if kind in _DOWN:
                    self._down[device, control] = None
                elif kind is RELEASE:
                    self._down.pop((device, control), None)
            is_for_ui = self.game.has_ui and self.game.ui_wants(observation)
            self.queue.append(UiObservation(*observation) if is_for_ui else observation)
