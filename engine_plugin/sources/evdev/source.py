"""The evdev source: the part that runs in the frame."""

import errno
import select
from collections.abc import Callable
from functools import partial
from time import monotonic

from engine_plugin.components.names.controls import Fact
from engine_plugin.components.records.device import LID, Device
from engine_plugin.components.records.observation import STATE, by_time
from engine_plugin.sources.evdev.finder import Finder
from engine_plugin.sources.evdev.node import Node
from engine_plugin.sources.evdev.screens import has_external_screen
from engine_plugin.sources.evdev.watcher import Watcher
from engine_plugin.systems.logger import log
from engine_plugin.systems.platform.source import DRAIN_LIMIT, BaseSource

_MOST_READY = 128


class EvdevSource(BaseSource):
    """Pads, joysticks and the lid, on the kernel's own stamps.

    With `unmapped`, every controller is a `Joystick`, with no profile applied.
    """

    def __init__(self, *, unmapped: bool = False) -> None:
        super().__init__()
        self.finder = Finder(unmapped)
        self._nodes: dict[Node, None] = {}
        self._lanes: dict[int, tuple[Node, Callable[[int], None]]] = {}
        self._debounced: list[Node] = []
        self._has_news = self._is_shut = False
        self._watcher = Watcher(self.finder, partial(setattr, self, "_has_news", True))
        self._epoll = select.epoll()
        self._take_news()

    def poll(self) -> bool:
        """Read the nodes that have something to say."""
        queue = self._queue
        if self._lanes and (ready := self._epoll.poll(0, _MOST_READY)) and (known := len(queue)) < DRAIN_LIMIT:
            for descriptor, _ in ready:
                if lane := self._lanes.get(descriptor):
                    try:
                        lane[1](descriptor)
                    except Exception as error:
                        self._fail(lane[0], error)
            if len(ready) > 1:
                queue[known:] = sorted(queue[known:], key=by_time)
        for node in self._debounced:
            node.settle(monotonic())
        if self._has_news:
            self._take_news()
        return bool(queue)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect. One lasts at most 32 seconds."""
        return any(
            node.rumble.play(low, high, seconds) for node in self._nodes if node.device is device and node.rumble
        )

    def close(self) -> None:
        """Close every node, which stops its rumble."""
        if self.available:
            for node in list(self._nodes):
                self._drop(node)
            self._watcher.close()
            self._epoll.close()
        self._has_news = False
        super().close()

    def _take_news(self) -> None:
        self._has_news = False
        if self._watcher.failure:
            raise self._watcher.failure
        while self.finder.news:
            node, is_new = self.finder.news.popleft()
            if not is_new:
                self._drop(node)
                continue
            try:
                self._adopt(node)
            except Exception as error:
                self._fail(node, error)
        while self._watcher.batteries:
            node, battery = self._watcher.batteries.popleft()
            if node.device:
                self.set_power(node.device, battery)
        self._report_lid()

    def _adopt(self, node: Node) -> None:
        self._nodes[node] = None
        if node.device and node.device not in self._attached:
            self.attach(node.device, node.battery)
        for descriptor, reader in node.lanes.items():
            self._lanes[descriptor] = (node, reader)
            self._epoll.register(descriptor, select.EPOLLIN)
        if node.debouncer:
            self._debounced.append(node)
        node.start(monotonic(), partial(self.emit, node.device or LID), self._lid)

    def _fail(self, node: Node, error: Exception) -> None:
        if isinstance(error, BlockingIOError):
            return
        # After an unplug, reads give ENODEV, and python-evdev's queries give SystemError.
        if not isinstance(error, SystemError) and getattr(error, "errno", None) != errno.ENODEV:
            log.warning("%s was dropped: %r", node.description.name, error)
        self._drop(node)

    def _drop(self, node: Node) -> None:
        if node not in self._nodes:
            return
        del self._nodes[node]
        for descriptor in node.lanes:
            if self._lanes.pop(descriptor, None):
                self._epoll.unregister(descriptor)
        self._debounced = [other for other in self._debounced if other is not node]
        if 0 in node.description.switches:
            self._lid(False)
        if any(other.device is node.device for other in self._nodes):
            node.mapper.let_go(monotonic(), node.emit)
        elif node.device:
            self.detach(node.device)
        self._watcher.close_later(node)

    def _lid(self, closed: bool) -> None:
        self._watcher.lid_closed, self._watcher.external_screen = closed, closed and has_external_screen()
        self._report_lid()

    def _report_lid(self) -> None:
        is_shut = self._watcher.lid_closed and not self._watcher.external_screen
        if is_shut != self._is_shut:
            self._is_shut = is_shut
            self.emit(LID, STATE, Fact.SHUT, is_shut)
