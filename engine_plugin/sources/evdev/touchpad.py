"""A pad's touchpad: Sony's, which is a node of its own, or the Steam Deck's two, which are on the pad's."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from time import monotonic

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import TOUCH
from engine_plugin.components.pads.sensors import Finger
from engine_plugin.formats.mapping_rows import Row, Rule
from engine_plugin.formats.profile import Profile
from engine_plugin.sources.mapping.mapper import Mapper, event_id
from engine_plugin.sources.mapping.wiring import gamepad_outputs
from engine_plugin.systems.platform.built_in import BuiltInSource
from . import codes, requests
from .description import Description
from .layout import Layout
from .node import Node
from .sensors import SensorNode

MULTITOUCH = (codes.ABS_MT_TRACKING_ID, codes.ABS_MT_POSITION_X, codes.ABS_MT_POSITION_Y)
TRACKPADS = (codes.ABS_HAT0X, codes.ABS_HAT0Y, codes.ABS_HAT1X, codes.ABS_HAT1Y)

_CLICKS = {codes.BTN_MOUSE, codes.BTN_THUMB, codes.BTN_THUMB2}
_MOST_FINGERS = 10


class TouchpadNode(SensorNode):
    """A pad's touchpad. Its click is always read, and once it is switched on, so are its fingers."""

    fact = Fact.HAS_TOUCHPAD

    def __init__(self, path: str, description: Description, pad: Node) -> None:
        super().__init__(description, pad)
        self._is_multitouch = description.axes.issuperset(MULTITOUCH)
        axes = MULTITOUCH if self._is_multitouch else TRACKPADS
        self._fingers: tuple[Finger, ...] = ()
        with ExitStack() as on_failure:
            self._descriptor = requests.open_to_read(path)
            on_failure.callback(os.close, self._descriptor)
            on_failure.callback(os.close, clicks := requests.open_to_read(path))
            requests.queue_only(self._descriptor, (event_id(codes.EV_ABS, code) for code in axes))
            self._ranges = {code: requests.axis_range(self._descriptor, code) for code in description.axes}
            layout = Layout(description.keys & _CLICKS, {})
            row = Row("", 0, "", tuple(Rule("touchpad", "", "b", number) for number, _ in enumerate(layout.buttons)))
            self._click = Node(path, clicks, description, layout, None, Mapper(gamepad_outputs(row, layout, Profile())))
            on_failure.pop_all()
        self.lanes |= self._click.lanes

    def start(self, source: BuiltInSource, device: Device) -> None:
        super().start(source, device)
        self._click.start(source, device, lambda closed: None)

    def switch_on(self, wake_frame: Callable[[], None]) -> None:
        self.lanes[self._descriptor] = self._read
        self._read(self._descriptor)

    def let_go(self) -> None:
        self.emit(TOUCH, None, (), monotonic())
        self._click.mapper.let_go(monotonic(), self.emit)

    def close(self) -> None:
        if self._click.lanes:
            self._click.close()
            os.close(self._descriptor)

    def _read(self, descriptor: int) -> None:
        requests.read_waiting(descriptor)
        fingers = self._slots() if self._is_multitouch else self._trackpads()
        if fingers != self._fingers:
            self._fingers = fingers
            self.emit(TOUCH, None, fingers, monotonic())

    def _slots(self) -> tuple[Finger, ...]:
        count = min(_MOST_FINGERS, self._ranges[codes.ABS_MT_SLOT].max + 1)
        slots = zip(*(requests.slot_values(self._descriptor, code, count) for code in MULTITOUCH), strict=True)
        _, across, down = MULTITOUCH
        return tuple(Finger(id, self._share(across, x), self._share(down, y)) for id, x, y in slots if id >= 0)

    def _trackpads(self) -> tuple[Finger, ...]:
        """The left one's finger is 0 and the right one's 1. Their y is up.

        An untouched one sends (0, 0), but the kernel's filter leaves a value that is within its fuzz of that.
        """
        values = [requests.axis_range(self._descriptor, code).value for code in TRACKPADS]
        across, up, *_ = TRACKPADS
        pads, fuzz = enumerate((values[:2], values[2:])), self._ranges[across].fuzz
        touched = ((id, x, y) for id, (x, y) in pads if max(abs(x), abs(y)) > fuzz // 2)
        return tuple(Finger(id, self._share(across, x), 1 - self._share(up, y)) for id, x, y in touched)

    def _share(self, code: int, value: int) -> float:
        axis = self._ranges[code]
        return min(1.0, max(0.0, (value - axis.min) / max(1, axis.max - axis.min)))
