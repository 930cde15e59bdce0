"""The device components that all worlds share, and the rules about focus, suspension and replugging."""

from collections import deque
from typing import Any

from engine_plugin.components.app_state import AppState
from engine_plugin.components.base.pad import Pad
from engine_plugin.components.gamepad import Gamepad
from engine_plugin.components.history.edges import Change
from engine_plugin.components.joystick import Joystick
from engine_plugin.components.keyboard import Keyboard
from engine_plugin.components.names.controls import Fact
from engine_plugin.components.pointer import Pointer
from engine_plugin.components.records.device import (
    KEYBOARD,
    LID,
    POINTER,
    SHARED_DEVICES,
    WINDOW,
    Battery,
    Device,
    DeviceKind,
)
from engine_plugin.components.records.observation import (
    ATTACH,
    CLOSE,
    DETACH,
    MESSAGE,
    POWER,
    PRESS,
    STATE,
    Kind,
    Observation,
)
from engine_plugin.systems.platform.source_set import SourceSet
from engine_plugin.systems.tracker import Tracker

_REMEMBERED_PADS = 64
_NOT_A_CONTROL = frozenset((ATTACH, DETACH, POWER, MESSAGE, CLOSE))


class PadHandle:
    """A pad's way to its source. It keeps the motors still while the pad is neutral."""

    def __init__(self, sources: SourceSet, device: Device, tracker: Tracker) -> None:
        self._sources, self._device, self._tracker = sources, device, tracker
        self._running = False

    def power(self) -> Battery:
        """The last known battery."""
        link = self._sources.owner(self._device)
        return (link and self._sources.guard(link, link.source.power, self._device)) or Battery()

    def rumble(self, low: float, high: float, seconds: float) -> bool:
        """Start or stop the motors."""
        link = self._sources.owner(self._device)
        if link is None or (seconds > 0 and not self._tracker.live):
            return False
        self._running = seconds > 0
        return bool(self._sources.guard(link, link.source.rumble, self._device, low, high, seconds))

    def stop(self) -> None:
        """Stop the motors if they may be running."""
        if self._running:
            self.rumble(0.0, 0.0, 0.0)


class Devices:
    """Turns observations into changes. `notices` collects those changes that are also worth an esper event."""

    def __init__(self, sources: SourceSet, background: bool) -> None:
        self.keyboard = Keyboard()
        self.pointer = Pointer(self.update_lock)
        self.app = AppState()
        self.background = background
        self.notices: list[Change] = []
        self._sources = sources
        self._app = Tracker(self.app)
        self.trackers = {KEYBOARD: Tracker(self.keyboard), POINTER: Tracker(self.pointer), WINDOW: self._app}
        self._handles: dict[Device, PadHandle] = {}
        self._away: deque[Pad] = deque(maxlen=_REMEMBERED_PADS)
        self._focused = True
        self.lid_shut = False
        self._locked = False

    def translate(self, observations: list[Observation]) -> list[Change]:
        """Apply the rules to observations, in order."""
        changes: list[Change] = []
        for time, device, kind, control, value in observations:
            if kind in _NOT_A_CONTROL:
                self._happen(time, device, kind, value, changes)
            elif device is WINDOW or device is LID:
                self._learn(time, control, value, changes)
            elif tracker := self.trackers.get(device):
                tracker.observe(time, kind, control, value, changes)
                # Someone is playing, so there is a screen. A handheld's own buttons get pushed in a pocket.
                if self.lid_shut and kind is PRESS and device.family != "pandora":
                    self._learn(time, Fact.SHUT, False, changes)
        return changes

    def snapshot(self, time: float) -> list[Change]:
        """The present state of everything, with no presses."""
        return [change for tracker in self.trackers.values() for change in tracker.snapshot(time)]

    def update_lock(self, again: bool = False) -> None:
        """Tell the sources whether the pointer is to be locked, if that has changed or `again` is set."""
        locked = self.pointer.locked and self._focused
        if locked != self._locked or (again and locked):
            self._locked = locked
            for link in self._sources.links:
                self._sources.guard(link, link.source.lock_pointer, locked)

    def close(self) -> None:
        """Stop the motors, free the pointer and let go of every pad."""
        self.pointer.locked = False
        for device, handle in self._handles.items():
            handle.stop()
            self.trackers[device].component._handle = None

    def _happen(self, time: float, device: Device, kind: Kind, value: Any, changes: list[Change]) -> None:
        if kind is MESSAGE:
            changes.append((time, self.app, kind, None, value))
        elif kind is CLOSE:
            self.app.close_requested = True
        elif kind is ATTACH:
            if device not in self.trackers and device not in SHARED_DEVICES:
                self._plug(time, device, changes)
        elif kind is POWER:
            if device in self._handles:
                self.notices.append((time, self.trackers[device].component, POWER, None, value))
        elif device is WINDOW:
            self._learn(time, Fact.FOCUSED, True, changes)
            self._learn(time, Fact.MINIMISED, False, changes)
        elif device is LID:
            self._learn(time, Fact.SHUT, False, changes)
        elif device in self.trackers:
            tracker = self.trackers[device]
            tracker.forget(time, changes)
            if self._handles.pop(device, None):
                self._notice(tracker, time, Fact.CONNECTED, False, changes)
                tracker.component._handle = None
                self._away.append(self.trackers.pop(device).component)

    def _plug(self, time: float, device: Device, changes: list[Change]) -> None:
        likeness = {pad: _likeness(pad.device, device) for pad in reversed(self._away)}
        pad = max(likeness, key=likeness.__getitem__, default=None)
        if pad is not None and any(likeness[pad]):
            self._away.remove(pad)
        else:
            pad = Joystick(device) if device.kind is DeviceKind.JOYSTICK else Gamepad(device)
        tracker = self.trackers[device] = Tracker(pad, live=self._focused or self.background)
        self._handles[device] = PadHandle(self._sources, device, tracker)
        pad._plug(device, self._handles[device])
        self._notice(tracker, time, Fact.CONNECTED, True, changes)

    def _learn(self, time: float, fact: str, value: Any, changes: list[Change]) -> None:
        if fact == Fact.SHUT:
            self.lid_shut = value
        else:
            self._notice(self._app, time, fact, value, changes)
        if fact == Fact.FOCUSED and value != self._focused:
            self._focus(time, value, changes)
        suspended = bool(self.lid_shut or self._app.facts.get(Fact.MINIMISED))
        self._notice(self._app, time, Fact.SUSPENDED, suspended, changes)

    def _focus(self, time: float, focused: bool, changes: list[Change]) -> None:
        self._focused = focused
        keyboard = self.trackers[KEYBOARD]
        keyboard.forget(time, changes)
        keyboard.live = focused
        if not focused:  # the pointer stays live, since a click is what brings the focus back
            self.trackers[POINTER].forget(time, changes)
        if not self.background:
            for device, handle in self._handles.items():
                handle.stop()
                self.trackers[device].set_live(time, focused, changes)
        self.update_lock()

    def _notice(self, tracker: Tracker, time: float, fact: str, value: Any, changes: list[Change]) -> None:
        known = len(changes)
        tracker.observe(time, STATE, fact, value, changes)
        self.notices += changes[known:]


def _likeness(old: Device, new: Device) -> tuple[bool, bool, bool]:
    """Whether the serial, the port and the model say that a new device is an old one come back."""
    differs = old.serial and new.serial and old.serial != new.serial
    other_buttons = old.kind is DeviceKind.JOYSTICK and old.buttons != new.buttons
    if differs or other_buttons or (old.kind, old.vendor, old.product) != (new.kind, new.vendor, new.product):
        return False, False, False
    model = (old.guid, old.name) == (new.guid, new.name)
    return bool(new.serial and old.serial), model and bool(new.port) and old.port == new.port, model
