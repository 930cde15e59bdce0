"""Which of a virtual player's movements are presses, worked out from the rules alone."""

from collections import Counter
from math import hypot

from engine_plugin import KEYBOARD, POINTER, WINDOW, Fact, Kind, PadAxis

STICK = "pad.left_stick"


class PressModel:
    """Listens in on a `VirtualInput`. `take()` gives a count of each `(serial, control)` pressed since the last."""

    def __init__(self, v):
        self._down, self._presses, self._focused = set(), Counter(), True
        self._v, self._sticks = v, {}
        emit = v.emit

        def listen(device, kind, control=None, value=None, time=None):
            self._hear(device, kind, control, value)
            emit(device, kind, control, value, time)

        v.emit = listen

    def take(self):
        presses, self._presses = self._presses, Counter()
        return presses

    def stick(self, serial):
        """What a pad's left stick reads as, past its dead zone."""
        x, y = self._sticks.get(serial, (0, 0)) if self._focused else (0, 0)
        length = hypot(x, y)
        gain = max(0, min(1, length) - 0.15) / 0.85 / (length or 1)
        return x * gain, y * gain

    def _hear(self, device, kind, control, value):
        if control is PadAxis.LEFT_STICK:
            self._sticks[device.serial] = value
            is_down = hypot(*self.stick(device.serial)) >= 0.5
            kind, control = Kind.RELEASE if not is_down else Kind.PRESS if kind is Kind.AXIS else Kind.HOLD, STICK
        if kind is Kind.LEVEL and control.endswith("trigger"):
            kind, control = Kind.HOLD, control.replace("axis.", "pad.")
        if device is WINDOW and control is Fact.FOCUSED and value != self._focused:
            self._focused = value
            self._forget(KEYBOARD, *([] if value else [POINTER]))
            self._down = {(pad, name) for pad, name in self._down if name != STICK}
            self._down |= {(pad, STICK) for pad in self._v.devices() if hypot(*self.stick(pad.serial)) >= 0.5}
        elif kind is Kind.DETACH:
            self._forget(device)
            self._sticks.pop(device.serial, None)
        elif kind is Kind.RELEASE:
            self._down.discard((device, control))
        elif kind in (Kind.PRESS, Kind.HOLD) and (device, control) not in self._down:
            self._down.add((device, control))
            if kind is Kind.PRESS and (self._focused or device is POINTER):
                self._presses[device.serial, control] += 1

    def _forget(self, *devices):
        self._down = {each for each in self._down if each[0] not in devices}
