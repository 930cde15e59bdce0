"""Keeping a game's other sources, such as its bots, out of a replay that already holds what they did."""

from math import inf

from engine_plugin.components.records.observation import ATTACH, CLOSE, Observation
from engine_plugin.recording.replay import Replay
from engine_plugin.systems.platform.outside import OutsideSource
from engine_plugin.systems.platform.source import Source


class MutedSource(OutsideSource):
    """Until the replay has ended, all that gets through is a request to quit."""

    def __init__(self, source: Source, replay: Replay) -> None:
        super().__init__(source)
        self._replay: Replay | None = replay
        replay.other_sources.append(source)

    def poll(self) -> bool:
        """Drain the source as usual. When the replay ends, its devices are plugged in."""
        super().poll()
        if self._replay and self._replay.has_ended:
            self._replay = None
            self.queue[:0] = [Observation(inf, each, ATTACH, None, self.power(each)) for each in self.source.devices()]
        elif self._replay:
            self.queue[:] = [each for each in self.queue if each.kind is CLOSE]
        return bool(self.queue)
