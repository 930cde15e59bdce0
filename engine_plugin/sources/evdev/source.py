"""The evdev source: the part that runs in the frame."""

from functools import partial
from time import monotonic

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import LID, Device
from engine_plugin.components.devices.observation import DETACH, STATE, Observation, by_time
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.poller import Reader
from .finder import Finder
from .hot_plug import HotPlugThread, has_external_screen
from .node import Node, report_failure
from .sensors import OpenSensors, SensorNode


class EvdevSource(BuiltInSource):
    """A source of pads, joysticks and the lid, on the kernel's own stamps.

    With `unmapped`, every controller is a `Joystick`, with no profile applied.
    """

    def __init__(self, *, unmapped: bool = False) -> None:
        super().__init__()
        self.finder = Finder(unmapped)
        self._nodes: dict[Node, None] = {}
        self._in_order = 0  # how much of the queue is known to be so; each descriptor is read in its turn
        self._is_shut = False
        self._hot_plug = HotPlugThread(self.finder, self.ask_for_poll)
        self._sensors = OpenSensors(self, self._hot_plug.close_later)
        self.poll()

    def poll(self) -> bool:
        """Take the threads' news, and catch up with buttons that have stopped bouncing."""
        super().poll()
        if not self.available:
            return False
        for node in self._nodes:
            if node.debouncer:
                self.needs_poll = True
                node.settle(monotonic())
        if self._sensors.switched_on:
            self._sensors.report()
        self._put_in_order()
        self._take_news()
        self._in_order = len(self.queue)
        return bool(self.queue)

    def drain(self, limit: int) -> list[Observation]:
        if self._sensors.switched_on and not self._in_order:  # there has been no poll, as a gyro's thread may be late
            self._sensors.report()
        self.is_in_order = not self._in_order  # a node's news can be stamped later than events read after it
        self._put_in_order()
        batch = super().drain(limit)
        self._in_order = len(self.queue)
        return batch

    def endings(self, time: float) -> list[Observation]:
        """With no word from the lid, it counts as open."""
        return [*super().endings(time), Observation(time, LID, DETACH)]

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect. One lasts at most 32 seconds."""
        motors = (node.rumble for node in self._nodes if node.device is device and node.rumble)
        return any(rumble.play(low, high, seconds) for rumble in motors)

    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool:
        return any(node.lights.set_colour((red, green, blue)) for node in self._nodes if node.device is device)

    def set_player(self, device: Device, number: int) -> bool:
        return any(node.lights.set_player(number) for node in self._nodes if node.device is device)

    def switch_on(self, device: Device, sensor: Fact) -> None:
        self._sensors.switch_on(device, sensor)

    def wait_for_batteries(self, seconds: float) -> None:
        """For a command that has no frames: give the pads that must be asked this long to answer."""
        self._hot_plug.batteries.wait(seconds)
        self.poll()

    def close(self) -> None:
        """Close every node, which stops its rumble."""
        if self.available:
            for node in list(self._nodes):
                self._drop(node)
            self._hot_plug.close()
        super().close()

    def _put_in_order(self) -> None:
        self.queue[self._in_order :] = sorted(self.queue[self._in_order :], key=by_time)

    def _take_news(self) -> None:
        if self._hot_plug.failure:
            raise self._hot_plug.failure
        while self.finder.news:
            node, is_new = self.finder.news.popleft()
            if isinstance(node, SensorNode):
                self._sensors.adopt(node) if is_new else self._sensors.drop(node)
            elif not is_new:
                self._drop(node)
            else:
                try:
                    self._adopt(node)
                except Exception as error:
                    self._fail(node, error)
        while self._hot_plug.batteries.news:
            node, battery = self._hot_plug.batteries.news.popleft()
            if node.device:
                self.set_power(node.device, battery)
        self._report_lid()

    def _adopt(self, node: Node) -> None:
        self._nodes[node] = None
        if node.device and node.device not in self._attached:
            self.attach(node.device, node.battery)
        for descriptor, read in node.lanes.items():
            self.poller.watch(descriptor, Reader(partial(read, descriptor), partial(self._fail, node)))
        self.needs_poll |= bool(node.debouncer)
        node.start(self, node.device or LID, self._lid)

    def _fail(self, node: Node, error: Exception) -> None:
        if report_failure(node.description, error):
            self._drop(node)

    def _drop(self, node: Node) -> None:
        if node not in self._nodes:
            return
        del self._nodes[node]
        self._sensors.drop_those_of(node)
        for descriptor in node.lanes:
            self.poller.forget(descriptor)
        if node.description.has_lid:
            self._lid(False)
        if any(other.device is node.device for other in self._nodes):
            node.mapper.let_go(monotonic(), node.emit)
        elif node.device:
            self.detach(node.device)
        self._hot_plug.close_later(node)

    def _lid(self, closed: bool) -> None:
        self._hot_plug.lid_closed, self._hot_plug.external_screen = closed, closed and has_external_screen()
        self._report_lid()

    def _report_lid(self) -> None:
        is_shut = self._hot_plug.lid_closed and not self._hot_plug.external_screen
        if is_shut != self._is_shut:
            self._is_shut = is_shut
            self.emit(LID, STATE, Fact.SHUT, is_shut)
