"""A pad that is played with text tokens such as `LEFT_P`, and drivers as written for the SSS seven-segment display."""

from collections.abc import Callable, Generator, Iterator
from itertools import count
from math import inf
from queue import Queue
from threading import Event, Thread, get_ident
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
Start = Callable[[Queue[Any], Queue[Any]], Iterator[Any] | None]

_THREAD_PAUSE = 0.001  # keeps a driver that turns out not to block from spinning
_CLOSE_WAIT = 0.05
_ports = count()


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
        self._closed.set()
        super().close()


class DriverEnded(Exception):
    """The driver has nothing more to give."""


class _Forwarder(Queue[Any]):
    """A queue to the driver. Each item goes straight on, so that it is stamped and keeps its place in both."""

    def __init__(self, driver: "Driver", system: bool) -> None:
        super().__init__()
        self._driver, self._system = driver, system

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        self._driver.put(item, self._system)


class Driver(TokenSource):
    """One driver, as a `Gamepad`. When it returns None, raises or finishes, what it sent still arrives."""

    def __init__(self, start: Start, blocking: bool) -> None:
        if not callable(start):
            raise TypeError(f"add_driver takes the start_processing_input function itself, not {type(start).__name__}")
        super().__init__(f"Driver {getattr(start, '__module__', '')}".strip(), f"driver-{next(_ports)}")
        self._steps = self._run(start)
        self.has_a_thread, self.is_polled_once_a_loop = blocking, not blocking
        self._ended: Exception | None = None
        self._game_thread = get_ident()
        self.attach(self.device)
        self._thread = Thread(target=self._run_on_thread, name=self.name, daemon=True) if blocking else None
        if self._thread:
            self._thread.start()

    def put(self, item: Any, system: bool) -> None:
        """Take an item that the driver put on one of its queues."""
        if get_ident() != self._game_thread:
            self.wait_for_room()
        if not self._closed.is_set():
            self.receive(item, system)

    def poll(self) -> bool:
        """Advance the driver, unless it has a thread or the game has yet to catch up with it."""
        self._game_thread = get_ident()
        if self._thread is None and self._ended is None and len(self._queue) < DRAIN_LIMIT:
            self._advance()
        if self._ended and len(self._queue) <= DRAIN_LIMIT:
            raise self._ended
        return bool(self._queue)

    def close(self) -> None:
        """Close the generator. A thread that is blocked inside it does so when it next yields."""
        super().close()
        if self._thread is None:
            self._steps.close()
        elif self._ended is None:
            self._thread.join(_CLOSE_WAIT)

    def _run(self, start: Start) -> Generator[Any, None, None]:
        steps = start(_Forwarder(self, system=True), _Forwarder(self, system=False))
        if steps is None:
            raise DriverEnded("it returned None")
        yield from steps
        raise DriverEnded("it finished")

    def _advance(self) -> None:
        try:
            next(self._steps)
        except SystemExit as error:
            self._ended = DriverEnded(f"it called exit({error.code!r})")
        except Exception as error:
            self._ended = error

    def _run_on_thread(self) -> None:
        while self._ended is None and not self._closed.wait(_THREAD_PAUSE):
            self._advance()
        self.poller.sleeper.wake()
        self._steps.close()
