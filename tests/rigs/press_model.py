"""Which of a virtual player's movements are presses, worked out from the rules alone."""

from collections import Counter

from engine_plugin import KEYBOARD, POINTER, WINDOW, Fact, Kind


class PressModel:
    """Listens in on a `VirtualInput`. `take()` gives a count of each `(serial, control)` pressed since the last."""

    def __init__(self, v):
        self._down, self._presses, self._focused = set(), Counter(), True
        emit = v.emit

        def listen(device, kind, control=None, value=None, time=None):
            self._hear(device, kind, control, value)
            emit(device, kind, control, value, time)

        v.emit = listen

    def take(self):
        presses, self._presses = self._presses, Counter()
        return presses

    def _hear(self, device, kind, control, value):
        if kind is Kind.LEVEL and control.endswith("trigger"):
            kind, control = Kind.HOLD, control.replace("axis.", "pad.")
        if device is WINDOW and control is Fact.FOCUSED and value != self._focused:
            self._focused = value
            self._forget(KEYBOARD, *([] if value else [POINTER]))
        elif kind is Kind.DETACH:
            self._forget(device)
        elif kind is Kind.RELEASE:
            self._down.discard((device, control))
        elif kind in (Kind.PRESS, Kind.HOLD) and (device, control) not in self._down:
            self._down.add((device, control))
            if kind is Kind.PRESS and (self._focused or device is POINTER):
                self._presses[device.serial, control] += 1

    def _forget(self, *devices):
        self._down = {each for each in self._down if each[0] not in devices}
