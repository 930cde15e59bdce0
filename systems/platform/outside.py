"""Reading a source that only promises to follow the protocol."""

from itertools import starmap
from math import inf

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD, POINTER, Battery, Device
from engine_plugin.components.devices.observation import ATTACH, CANCEL, DETACH, HOLD, PRESS, RELEASE, Observation
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.checks import checked, text
from engine_plugin.systems.platform.poller import Poller
from engine_plugin.systems.platform.source import DRAIN_LIMIT, BaseSource, Source


class OutsideSource(BuiltInSource):
    """Polls a source in every frame, checks what it says, and notes what must end if it fails."""

    is_in_order = False

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.name = getattr(source, "name", type(source).__name__)
        self.needs_poll = True
        self.is_polled_once_a_loop = getattr(source, "is_polled_once_a_loop", False)
        self._holds: dict[tuple[Device, str], None] = {}  # other sources may be holding other keys

    def start(self) -> None:
        """Take the devices that it already has."""
        for device in self.source.devices():
            self._attached[device] = Battery()
            if not isinstance(self.source, BaseSource):  # which has queued its own
                self.emit(device, ATTACH, None, self.source.power(device), time=-inf)

    def clock(self) -> float:
        """The source's own."""
        return self.source.clock()

    @property
    def patience(self) -> float:
        """One with a thread of its own says when it has news."""
        return inf if getattr(self.source, "has_a_thread", False) else super().patience

    def share(self, poller: Poller) -> None:
        """Have a source with a thread of its own end the poller's sleep."""
        super().share(poller)
        if getattr(self.source, "has_a_thread", False):
            setattr(self.source, "wake", poller.sleeper.wake)  # noqa: B010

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
        """Ask the source."""
        return self.source.power(device)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Ask the source."""
        return self.source.rumble(device, low, high, seconds)

    def lock_pointer(self, locked: bool) -> None:
        """Tell the source."""
        self.source.lock_pointer(locked)

    def set_typing(self, typing: bool) -> None:
        """Tell the source, if it has such a method."""
        self._call_if_there("set_typing", typing)

    def read_clipboard(self) -> str:
        """Ask the source, if it has such a method."""
        return text(self._call_if_there("read_clipboard") or "")

    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool:
        """Ask the source, if it has such a method."""
        return bool(self._call_if_there("set_light", device, red, green, blue))

    def set_player(self, device: Device, number: int) -> bool:
        """Ask the source, if it has such a method."""
        return bool(self._call_if_there("set_player", device, number))

    def switch_on(self, device: Device, sensor: Fact) -> None:
        """Tell the source, if it has such a method."""
        self._call_if_there("switch_on", device, sensor)

    def endings(self, time: float) -> list[Observation]:
        """The end of its own holds and devices, and of no other source's."""
        cancels = [Observation(time, device, CANCEL, control) for device, control in self._holds]
        return cancels + [each for each in super().endings(time) if each.device not in (KEYBOARD, POINTER)]

    def close(self) -> None:
        """Close the source."""
        super().close()
        self.source.close()

    def _call_if_there(self, method: str, *arguments: object) -> object:
        return getattr(self.source, method)(*arguments) if hasattr(self.source, method) else None

    def _take(self) -> None:
        for observation in starmap(checked, self.source.drain(DRAIN_LIMIT)):
            _, device, kind, control, _ = observation
            if kind is DETACH:
                self._attached.pop(device, None)
            elif device not in self._attached:
                self._attached[device] = Battery()
            if device is KEYBOARD or device is POINTER:
                if kind is PRESS or kind is HOLD:
                    self._holds[device, control] = None
                elif kind is RELEASE:
                    self._holds.pop((device, control), None)
            self.emit(device, kind, control, observation.value, observation.time)
