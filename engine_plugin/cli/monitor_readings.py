"""What the monitor shows beyond a pad's controls: how often it reports, and a controls file's actions."""

from collections import deque
from contextlib import suppress
from itertools import pairwise
from time import time
from typing import Any

from engine_plugin import ActionMap, Actions, Device

GLOW = 0.12  # seconds for which a tap stays lit


class ReportRates:
    """The pads' reports a second. The plugin keeps only a stick's last report, so this listens for itself."""

    def __init__(self, source: Any) -> None:
        self._source = source
        self._listeners: dict[Device, tuple[Any, deque[float]]] = {}

    def read(self, device: Device) -> float | None:
        """The present rate of one device. None where there is no evdev, as SDL does not say."""
        if not hasattr(self._source, "finder"):
            return None
        import evdev

        for gone in self._listeners.keys() - set(self._source.devices()):
            self._listeners.pop(gone)[0].close()
        with suppress(OSError, StopIteration):  # nothing new, or it has just been unplugged
            if device not in self._listeners:
                nodes = list(self._source.finder.opened.items())
                name = next(name for name, (_, node) in nodes if node.device is device and node.description.axes)
                self._listeners[device] = (evdev.InputDevice(f"/dev/input/{name}"), deque(maxlen=200))
            node, stamps = self._listeners[device]
            while True:
                stamps.extend(event.timestamp() for event in node.read() if (event.type, event.code) == (0, 0))
        recent = [stamp for stamp in self._listeners.get(device, (None, ()))[1] if stamp > time() - 1]
        intervals = sorted(after - before for before, after in pairwise(recent) if after > before)
        return 1 / intervals[len(intervals) // 2] if len(intervals) > 4 else 0.0

    def close(self) -> None:
        """Stop listening."""
        for node, _ in self._listeners.values():
            node.close()


def one_for_each_layer(controls: ActionMap) -> list[Actions]:
    """Each has its own layer on top, so that all can be tried at once."""
    players = [Actions(controls) for _ in controls.layers]
    for actions, layer in zip(players[1:], controls.layers[1:], strict=True):
        actions.push(layer)
    return players


def reading_of(actions: Actions, action: str) -> str | None:
    """An action's name with any direction or charge that it has, or None if it is at rest."""
    (x, y), progress = actions.vector(action), actions.progress(action)
    if (x, y) not in ((0, 0), (1, 0)) or (x and any(slot.part for slot in actions.map.slots(action))):
        return f"{action} {x:+.2f} {y:+.2f}"
    if 0 < progress < 1:
        return f"{action} {progress:.0%}"
    return action if progress or actions.pressed_within(action, GLOW) else None
