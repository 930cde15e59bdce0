"""One node's rumble. A driver or a virtual pad's owner can take its time, so the calls run on a thread."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from ctypes import sizeof
from fcntl import ioctl
from struct import pack

from evdev import ecodes, ff

_UPLOAD = 0x40004580 | sizeof(ff.Effect) << 16  # EVIOCSFF
_LONGEST_MILLISECONDS = 32767  # the kernel's limit
_WAIT_FOR_REFUSAL = 0.001


class Rumble:
    """Keeps one effect and uploads over it, so that the device's slots never run out."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._effect_id = -1
        self._thread = ThreadPoolExecutor(1, "rumble")
        self._latest: Future[None] | None = None

    def play(self, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it. False if the device refused at once."""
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
        self._thread.shutdown()

    def _play(self, low: float, high: float, seconds: float) -> None:
        if seconds > 0:
            motors = ff.EffectType(ff_rumble_effect=ff.Rumble(round(low * 0xFFFF), round(high * 0xFFFF)))
            length = max(1, round(min(seconds * 1000, _LONGEST_MILLISECONDS)))  # 0 would mean for ever
            effect = ff.Effect(ecodes.FF_RUMBLE, self._effect_id, 0, ff.Trigger(0, 0), ff.Replay(length, 0), motors)
            ioctl(self._descriptor, _UPLOAD, effect)  # python-evdev's own call would hold the GIL while it waits
            self._effect_id = effect.id
        if self._effect_id >= 0:
            os.write(self._descriptor, pack("@llHHi", 0, 0, ecodes.EV_FF, self._effect_id, seconds > 0))
