"""A second X connection that only notes when keys and buttons happen. SDL stamps them as it reads them."""

from collections.abc import Callable
from time import monotonic

from Xlib import X
from Xlib.ext import xinput
from Xlib.protocol import request

from .connection import Connection
from .decoder import KEY, RAW_BUTTON, Record, ServerClock
from .extensions import enable_extensions

_WHEEL = range(4, 8)


class XWitness:
    """It calls `note(keycode, is_down, time)` as it is read. A button's keycode is 0.

    Keys are heard on the game's own window alone. Only one client can hear a window's buttons, so those are raw.
    """

    def __init__(self, note: Callable[[int, bool, float], None]) -> None:
        self._note, self._clock, self._window = note, ServerClock(), 0
        self._connection = connection = Connection(None)
        try:
            opcode = enable_extensions(connection)
            masks = [(xinput.AllMasterDevices, xinput.RawButtonPressMask | xinput.RawButtonReleaseMask)]
            connection.send(xinput.XISelectEvents, opcode=opcode, window=connection.screen.root, masks=masks)
        except Exception:
            connection.close()
            raise
        connection.handlers |= {KEY: self._key, RAW_BUTTON: self._button}
        self.read, self.close = connection.read_waiting, connection.close

    def follow(self, window: int) -> None:
        """Hear this window's keys too."""
        if window and window != self._window:
            self._window, keys = window, X.KeyPressMask | X.KeyReleaseMask
            self._connection.send(request.ChangeWindowAttributes, window=window, attrs={"event_mask": keys})

    def _key(self, record: Record) -> None:
        self._note(record[2], record[4], self._clock.convert(record[1], monotonic()))

    def _button(self, record: Record) -> None:
        if record[2] not in _WHEEL:
            self._note(0, record[3], self._clock.convert(record[1], monotonic()))
