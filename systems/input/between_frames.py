"""Reading the sources when no frame is running: during a pause that skips `esper.process`, and for a flush."""

from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.platform.source import DRAIN_LIMIT
from engine_plugin.systems.platform.system import PlatformSystem, Reason
from engine_plugin.systems.worlds import Loop

_MOST_FLUSH_READS = 64


class BetweenFrames:
    """The reads that belong to no frame."""

    def __init__(self, platform: PlatformSystem, devices: Devices, loop: Loop) -> None:
        self._platform, self._devices, self._loop = platform, devices, loop

    def flush(self) -> None:
        """Read all that is waiting, and have every view skip it."""
        platform = self._platform
        for _ in range(_MOST_FLUSH_READS):
            had_news = platform.poller.readers and platform.poller.check()
            self.read(Reason.FLUSH)
            if len(platform.observations) < (1 if had_news else DRAIN_LIMIT):
                break

    def read(self, reason: Reason) -> None:
        """Read the sources once, and log what they say."""
        platform, log = self._platform, self._devices.log
        before = log.position
        platform.read(reason)
        self._devices.apply(platform.observations)
        after = log.mark(platform.now)
        if reason is Reason.FLUSH:
            self._loop.skip_to(after)
        else:
            self._loop.note_read(None, platform.now, before, platform.observations)
