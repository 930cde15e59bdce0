"""One node's rumble. A driver or a virtual pad's owner can take its time, so the calls run on a thread."""

import os
from ctypes import sizeof
from fcntl import ioctl
from struct import pack
from typing import Any

from engine_plugin.sources.evdev.codes import EV_FF, FF_RUMBLE

_EVIOCSFF = 0x40004580  # without its size
_LONGEST_MILLISECONDS = 32767  # the kernel's limit
_WAIT_FOR_REFUSAL = 0.001


class Rumble:
    """Keeps one effect and uploads over it, so that the device's slots never run out."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._effect_id = -1
        self._thread: Any = None
        self._latest: Any = None

    def play(self, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it. False if the device refused at once."""
        if self._thread is None:
            from concurrent.futures import ThreadPoolExecutor

            self._thread = ThreadPoolExecutor(1, "rumble")
        if self._latest:
            self._latest.cancel()
        try:
            self._latest = self._thread.submit(self._play, low, high, seconds)
        except RuntimeError:  # Python is exiting, and closing the descriptor will stop the effect
            return False
        try:
            return self._latest.exception(_WAIT_FOR_REFUSAL) is None
        except TimeoutError:
            return True

    def close(self) -> None:
        """Wait for the last call. Closing the descriptor then erases the effect."""
        if self._thread:
            self._thread.shutdown()

    def _play(self, low: float, high: float, seconds: float) -> None:
        from evdev import ff  # the watcher has imported it in the background

        if seconds > 0:
            motors = ff.EffectType(ff_rumble_effect=ff.Rumble(round(low * 0xFFFF), round(high * 0xFFFF)))
            length = max(1, round(min(seconds * 1000, _LONGEST_MILLISECONDS)))  # 0 would mean for ever
            effect = ff.Effect(FF_RUMBLE, self._effect_id, 0, ff.Trigger(0, 0), ff.Replay(length, 0), motors)
            ioctl(self._descriptor, _EVIOCSFF | sizeof(effect) << 16, effect)  # python-evdev's would hold the GIL
            self._effect_id = effect.id
        if self._effect_id >= 0:
            os.write(self._descriptor, pack("@llHHi", 0, 0, EV_FF, self._effect_id, seconds > 0))
