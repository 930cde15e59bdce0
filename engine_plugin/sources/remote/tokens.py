"""A pad that is played with text tokens such as `LEFT_P`, which may come from another thread."""

from math import inf
from threading import Event
from typing import Any

from engine_plugin.components.devices.controls import PadButton
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import CLOSE, MESSAGE, PRESS, RELEASE, Kind
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.source import DRAIN_LIMIT

_BUTTONS = {
    "LEFT": PadButton.DPAD_LEFT,
    "RIGHT": PadButton.DPAD_RIGHT,
    "UP": PadButton.DPAD_UP,
    "DOWN": PadButton.DPAD_DOWN,
    "START": PadButton.START,
    "SEL": PadButton.BACK,
    "PRI": PadButton.SOUTH,
    "SEC": PadButton.EAST,
}
_TOKENS = {
    name + suffix: (kind, button)
    for name, button in _BUTTONS.items()
    for suffix, kind in (("_P", PRESS), ("_R", RELEASE))
}
_PAUSE_WHEN_FULL = 0.005


class TokenSource(BuiltInSource):
    """A source with one pad, as drivers and MQTT are. One that `has_a_thread` says when it has news."""

    is_in_order = False

    def __init__(self, name: str, port: str) -> None:
        super().__init__()
        self.name = name
        self.device = Device(name, port=port, buttons=tuple(_BUTTONS.values()), axes=())
        self.has_a_thread = False
        self._closed = Event()

    def emit(
        self, device: Device, kind: Kind, control: Any = None, value: Any = None, time: float | None = None
    ) -> None:
        """Queue an observation, and wake a game that is waiting for one."""
        super().emit(device, kind, control, value, time)
        self.poller.sleeper.wake()

    @property
    def patience(self) -> float:
        """For the systems: for how many seconds a sleeping game may leave it alone."""
        return inf if self.has_a_thread else super().patience

    def receive(self, message: Any, system: bool) -> None:
        """Take one message from the system queue or the demo queue."""
        text = message if isinstance(message, str) else None
        if system and text == "QUIT":
            self.emit(self.device, CLOSE)
        elif not system and text in _TOKENS:
            self.emit(self.device, *_TOKENS[text])
        else:
            self.emit(self.device, MESSAGE, None, message)

    def wait_for_room(self) -> None:
        """Hold a producing thread back while a frame's worth is waiting, so that a flood takes bounded memory."""
        while len(self._queue) >= DRAIN_LIMIT and not self._closed.wait(_PAUSE_WHEN_FULL):
            pass

    def close(self) -> None:
        """Let any waiting thread go."""
        self._closed.set()
        super().close()
