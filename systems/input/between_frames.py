"""Reading the sources when no frame is running: during a pause that skips `esper.process`, and for a flush."""

from collections.abc import Callable
from enum import StrEnum

from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.platform.source import DRAIN_LIMIT
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Loop

_NO_FRAME_FOR = 0.05  # seconds; until then, a further pump may be just an early look before the frame
_MOST_FLUSH_READS = 64


class Turn(StrEnum):
    """Why the sources were read."""

    FRAME = "frame"
    PUMP = "pump"
    FLUSH = "flush"
    PASTE = "paste"  # only the clipboard was, during the frame before


class BetweenFrames:
    """`turn` says why the present read is being made. While `is_scripted` says so, a replay makes these reads."""

    def __init__(self, platform: PlatformSystem, devices: Devices, loop: Loop, is_scripted: Callable[[], bool]) -> None:
        self.turn = Turn.FRAME
        self._is_scripted = is_scripted
        self._platform, self._devices, self._loop = platform, devices, loop

    def pumped_again(self) -> None:
        """Note that the game has pumped or fed its host's events twice, with no frame between."""
        platform = self._platform
        is_paused = platform.time() - self._loop.last_frame >= _NO_FRAME_FOR
        if is_paused and not (platform.closed or self._is_scripted()):
            self.read(Turn.PUMP)

    def flush(self) -> None:
        """Read all that is waiting, and have every view skip it."""
        platform = self._platform
        for _ in range(_MOST_FLUSH_READS):
            had_news = platform.poller.readers and platform.poller.check()
            self.read(Turn.FLUSH)
            if len(platform.observations) < (1 if had_news else DRAIN_LIMIT):
                break

    def read(self, turn: Turn) -> None:
        """Read the sources once, and log what they say."""
        platform, log = self._platform, self._devices.log
        self.turn, before = turn, log.position
        try:
            platform.process()
        finally:
            self.turn = Turn.FRAME
        self._devices.apply(platform.observations)
        after = log.mark(platform.now)
        if turn is Turn.FLUSH:
            self._loop.skip_to(after)
        else:
            self._loop.take_turn(None, platform.now, before, platform.observations)
