"""Pads' batteries, from sysfs. They are read off the frame, so that a pad that does not answer holds nothing up."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from pathlib import Path
from threading import Thread
from time import monotonic
from weakref import WeakKeyDictionary, WeakSet

from engine_plugin.components.devices.device import Battery, BatteryState
from .codes import BUS_USB
from .description import Description
from .node import Node

_STATES = {
    "Discharging": BatteryState.ON_BATTERY,
    "Charging": BatteryState.CHARGING,
    "Full": BatteryState.CHARGED,
    "Not charging": BatteryState.CHARGED,
}
_LEVELS = {"Critical": 5, "Low": 20, "Normal": 50, "High": 75, "Full": 100}
_NEARLY_FULL = 90
_KEPT_BY_THE_DRIVER = ("ps-controller-", "sony_controller_", "nintendo_switch_controller_", "steam-controller-")
_BETWEEN_QUESTIONS = 10.0  # seconds


def must_be_asked(node: Description) -> bool:
    """Whether reading its battery may send the pad a question. If it is silent, each such read takes five seconds."""
    supply = _supply(node)
    return supply is not None and not supply.name.startswith(_KEPT_BY_THE_DRIVER)


def read_battery(node: Description) -> Battery:
    """The present reading. A wired pad with no power supply has no battery; any other may just not be telling."""
    if (supply := _supply(node)) is None:
        is_wired = node.bus == BUS_USB and "wireless" not in node.name.lower()
        return Battery(BatteryState.NO_BATTERY if is_wired else BatteryState.UNKNOWN)
    if _read(supply / "present") == "0":
        return Battery(BatteryState.NO_BATTERY)
    status, level = _read(supply / "status"), _LEVELS.get(_read(supply / "capacity_level"), -1)
    if status not in _STATES:  # before its first report a driver makes up 100%
        return Battery(percent=level)
    capacity = _read(supply / "capacity")
    percent = min(100, int(capacity)) if capacity.isdecimal() else level
    if status == "Not charging" and 0 <= percent < _NEARLY_FULL:  # a DualSense that is too hot says so at 0%
        return Battery(percent=percent or -1)
    return Battery(_STATES[status], percent)


def _supply(node: Description) -> Path | None:
    try:
        return next(Path(node.sysfs).glob("device/power_supply/*"), None)
    except OSError:  # it is being unplugged
        return None


def _read(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""


class Batteries:
    """The batteries' readings. Each change goes to `news`, and a pad that must be asked has a thread of its own."""

    def __init__(self, wake_frame: Callable[[], None]) -> None:
        self.news: deque[tuple[Node, Battery]] = deque()
        self._wake_frame = wake_frame
        self._due: WeakKeyDictionary[Node, float] = WeakKeyDictionary()
        self._questions: WeakSet[Thread] = WeakSet()

    def refresh(self, nodes: Iterable[Node]) -> None:
        """Read those that are due."""
        for node in nodes:
            if not must_be_asked(node.description):
                self._read(node)
            elif self._due.get(node, 0.0) <= monotonic():
                self._due[node] = inf
                self._questions.add(question := Thread(target=self._ask, args=(node,), name="battery", daemon=True))
                question.start()

    def wait(self, seconds: float) -> None:
        """Give the pads that are being asked this long to answer."""
        deadline = monotonic() + seconds
        for question in list(self._questions):
            question.join(max(0.0, deadline - monotonic()))

    def _ask(self, node: Node) -> None:
        self._read(node)
        self._due[node] = monotonic() + _BETWEEN_QUESTIONS

    def _read(self, node: Node) -> None:
        if (battery := read_battery(node.description)) != node.battery:
            node.battery = battery
            self.news.append((node, battery))
            self._wake_frame()
