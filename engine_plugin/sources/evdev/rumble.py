"""One node's rumble."""

import os
from ctypes import sizeof
from fcntl import ioctl
from struct import pack

from engine_plugin.components.records.device import LONGEST_RUMBLE
from engine_plugin.sources.evdev.codes import EV_FF, FF_RUMBLE
from engine_plugin.sources.evdev.errand import Errand

_EVIOCSFF = 0x40004580  # without its size


class Rumble:
    """Keeps one effect and uploads over it, so that the device's slots never run out."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._effect_id = -1
        self._errand = Errand()

    def play(self, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect, or stop it. False if the device refused at once."""
        return self._errand.run(self._play, low, high, seconds)

    def close(self) -> None:
        """Wait for the last call. Closing the descriptor then erases the effect."""
        self._errand.close()

    def _play(self, low: float, high: float, seconds: float) -> None:
        from evdev import ff  # the watcher has imported it in the background

        if seconds > 0:
            motors = ff.EffectType(ff_rumble_effect=ff.Rumble(round(low * 0xFFFF), round(high * 0xFFFF)))
            length = max(1, round(min(seconds, LONGEST_RUMBLE) * 1000))  # 0 would mean for ever
            effect = ff.Effect(FF_RUMBLE, self._effect_id, 0, ff.Trigger(0, 0), ff.Replay(length, 0), motors)
            ioctl(self._descriptor, _EVIOCSFF | sizeof(effect) << 16, effect)  # python-evdev's would hold the GIL
            self._effect_id = effect.id
        if self._effect_id >= 0:
            os.write(self._descriptor, pack("@llHHi", 0, 0, EV_FF, self._effect_id, seconds > 0))
