"""Keeping a game's other sources, such as its drivers, out of a replay that already holds what they did."""

from math import inf

from engine_plugin.components.devices.observation import CLOSE
from engine_plugin.recording.replay import Replay
from engine_plugin.systems.input.standing import LatestState
from engine_plugin.systems.platform.outside import OutsideSource
from engine_plugin.systems.platform.source import Source


class MutedSource(OutsideSource):
    """Until the replay has ended, all that gets through is a request to quit."""

    def __init__(self, source: Source, replay: Replay) -> None:
        super().__init__(source)
        self._replay: Replay | None = replay
        self._standing = LatestState()
        replay.other_sources.append(source)

    def poll(self) -> bool:
        """Drain the source as usual. When the replay ends, its devices are found as they then are."""
        super().poll()
        if self._replay:
            self._standing.note(self.queue)
            self.queue[:] = [each for each in self.queue if each.kind is CLOSE]
            if self._replay.has_ended:
                self._replay = None
                self.queue += self._standing.observations(inf)
        return bool(self.queue)

    def read_clipboard(self) -> str:
        """The recording has what was pasted."""
        return "" if self._replay else super().read_clipboard()
