"""The thread that does whatever can take time: hot plug, batteries and closing."""

import os
import select
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from time import monotonic

from inotify_simple import INotify, flags

from engine_plugin.components.common import logger
from .batteries import Batteries
from .finder import DEV_INPUT, Finder
from .node import Node
from .sensors import SensorNode

_PERIOD = 1.0
_CLOSE_WAIT = 2.0
_NODE_EVENTS = flags.CREATE | flags.ATTRIB | flags.DELETE | flags.MOVED_TO
DRM = Path("/sys/class/drm")
_BUILT_IN = ("eDP", "LVDS", "DSI", "DPI", "SPI", "Unknown", "Writeback", "Virtual")


class HotPlugThread:
    """The thread that waits for nodes to come and go. It scans first, so that pads are in the first frame."""

    def __init__(self, finder: Finder, wake_frame: Callable[[], None]) -> None:
        self.batteries = Batteries(wake_frame)
        self.lid_closed = self.external_screen = False
        self.failure: Exception | None = None
        self._finder, self._wake_frame = finder, wake_frame
        self._to_close: deque[Node | SensorNode] = deque()
        self._stopping = False
        self._inotify: INotify | None = None
        self._rescan()
        self._read_batteries()
        self._wake = os.eventfd(0)
        self._thread = Thread(target=self._run, name="evdev hot plug", daemon=True)
        self._thread.start()

    def close_later(self, node: Node | SensorNode) -> None:
        """Have the thread close a node."""
        self._to_close.append(node)
        os.eventfd_write(self._wake, 1)

    def close(self) -> None:
        """Close all that is open, and end the thread."""
        self._stopping = True
        os.eventfd_write(self._wake, 1)
        self._thread.join(_CLOSE_WAIT)

    def _rescan(self) -> None:
        try:
            self._inotify = self._inotify or INotify(nonblocking=True)
            self._dev = self._inotify.add_watch(os.path.dirname(DEV_INPUT), flags.CREATE)  # /dev/input may come later
            with suppress(FileNotFoundError):
                self._inotify.add_watch(DEV_INPUT, _NODE_EVENTS)
        except OSError as error:
            logger.info("pads are looked for once a second, as inotify is used up: %s", error)
            if self._inotify:
                self._inotify.close()
            self._inotify = None
        self._finder.scan()

    def _run(self) -> None:
        try:
            if os.path.isdir(DEV_INPUT):  # while the game is still loading, and not in the frame of the first plug
                import_module("evdev")
                import_module("concurrent.futures.thread")
                _ = self._finder.mappings.databases
            self._watch()
        except Exception as error:
            self.failure = error
            self._wake_frame()
            while not self._stopping:
                os.eventfd_read(self._wake)
        for node in {*self._to_close, *(node for node, _ in self._finder.news)}:
            node.close()
        if self._inotify:
            self._inotify.close()
        os.close(self._wake)

    def _watch(self) -> None:
        finder, next_round = self._finder, monotonic() + _PERIOD
        while True:
            waiting = select.poll()
            for descriptor in filter(None, (self._wake, self._inotify)):
                waiting.register(descriptor, select.POLLIN)
            busy = finder.opened or any(finder.denied.values()) or not self._inotify
            if self._wake in dict(waiting.poll(max(0.0, next_round - monotonic()) * 1000 if busy else None)):
                os.eventfd_read(self._wake)
                if self._stopping:
                    return
            notices = self._inotify.read(timeout=0) if self._inotify else []
            if any(
                mask & flags.Q_OVERFLOW or (watch, name) == (self._dev, "input") for watch, mask, _, name in notices
            ):
                self._rescan()
            elif names := {notice.name for notice in notices if notice.wd != self._dev}:
                finder.look_at(names)
            if monotonic() >= next_round:
                next_round = monotonic() + _PERIOD
                self._check_periodically()
            if finder.news:
                self._wake_frame()
            while self._to_close:
                self._to_close.popleft().close()

    def _check_periodically(self) -> None:
        if not self._inotify:
            self._finder.scan(patient=True)
        self._finder.warn_of_permission()
        self._finder.reconsider()
        self._read_batteries()
        if self.lid_closed and (external := has_external_screen()) != self.external_screen:
            self.external_screen = external
            self._wake_frame()

    def _read_batteries(self) -> None:
        self.batteries.refresh(node for _, node in self._finder.opened.values() if node.device)


def has_external_screen() -> bool:
    """Whether an outside connector is driving a screen. `enabled` is read, since `status` can probe the cable."""
    for connector in DRM.glob("card*-*"):
        if not connector.name.partition("-")[2].startswith(_BUILT_IN):
            with suppress(OSError):
                if (connector / "enabled").read_text().strip() == "enabled":
                    return True
    return False
