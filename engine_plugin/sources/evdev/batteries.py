"""Keeping the batteries' readings fresh, so that a pad that does not answer holds nothing up."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from threading import Thread
from time import monotonic
from weakref import WeakKeyDictionary, WeakSet

from engine_plugin.components.records.device import Battery
from engine_plugin.sources.evdev.battery import must_be_asked, read_battery
from engine_plugin.sources.evdev.node import Node

_BETWEEN_QUESTIONS = 10.0  # seconds


class Batteries:
    """Posts each change to `news`. A pad that must be asked is asked on a thread of its own."""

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
