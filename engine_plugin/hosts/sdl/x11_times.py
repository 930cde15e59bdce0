"""The true times of keys and buttons on X11, from a second connection that hears nothing else."""

import os
from collections.abc import Callable
from time import monotonic

from Xlib import X
from Xlib.ext import xinput
from Xlib.protocol import request

from engine_plugin.components.keyboard.keys import Key
from engine_plugin.sources.x11.connection import Connection
from engine_plugin.sources.x11.decoder import KEY, RAW_BUTTON, ServerClock
from engine_plugin.sources.x11.extensions import enable_extensions
from .true_times import TrueTimes

_WHEEL = range(4, 8)
_READ_BYTES = 448  # small enough for Python's own allocator


class X11Times(TrueTimes):
    """Keys are heard on the game's own window alone. Only one client can hear a window's buttons, so those are raw.

    `key_at` gives a keycode's key.
    """

    is_known = True

    def __init__(self, key_at: Callable[[int], Key | None]) -> None:
        super().__init__()
        self._key_at, self._clock = key_at, ServerClock()
        self._connection = connection = Connection(None)
        try:
            opcode = enable_extensions(connection)
            masks = [(xinput.AllMasterDevices, xinput.RawButtonPressMask | xinput.RawButtonReleaseMask)]
            connection.send(xinput.XISelectEvents, opcode=opcode, window=connection.screen.root, masks=masks)
        except Exception:
            connection.close()
            raise
        self._descriptor, self._decode = connection.descriptor, connection.decoder.decode

    def catch_up(self) -> None:
        size = _READ_BYTES
        while size == _READ_BYTES:
            try:
                size = len(data := os.read(self._descriptor, _READ_BYTES))
            except OSError:  # nothing is waiting, or the server has gone
                return
            now = monotonic()
            for record in self._decode(data):
                if record[0] == KEY:
                    if key := self._key_at(record[2]):
                        self.heard[key].append((record[4], self._clock.convert(record[1], now)))
                elif record[0] == RAW_BUTTON and record[2] not in _WHEEL:
                    self.heard[None].append((record[3], self._clock.convert(record[1], now)))

    def follow(self, window: int) -> None:
        if window:  # a new one can have the number of the last
            keys = X.KeyPressMask | X.KeyReleaseMask
            self._connection.send(request.ChangeWindowAttributes, window=window, attrs={"event_mask": keys})

    def close(self) -> None:
        self._connection.close()
