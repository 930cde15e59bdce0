"""Playing a recording back."""

import os
from typing import Any

import esper

from engine_plugin.components.common import logger
from engine_plugin.components.common.files import AnyPath
from engine_plugin.components.devices.device import SHARED_DEVICES, Device
from engine_plugin.components.devices.observation import ATTACH, DETACH, POWER, TEXT, Observation
from engine_plugin.formats.recording import MAX_LINE_BYTES, Decoder, Opening, Read, RecordingError, decode_header
from engine_plugin.systems.input.system import BetweenFrames
from engine_plugin.systems.platform.latest import LatestState
from engine_plugin.systems.platform.source import Source
from engine_plugin.systems.platform.system import Playback, Reason

_MAX_HEADER_BYTES = 4096


class Replay(Playback):
    """A source that plays one recorded frame in each frame, with no display or devices: `install(sources=[replay])`.

    `finished` is true once the last whole frame has played; after that its devices are unplugged. Until then the
    game's other sources are not heard, since the recording has what they did. A wrong or newer file raises
    `RecordingError`. Damage further in ends the replay, is logged, and is kept in `error`.
    """

    is_in_order = False

    def __init__(self, path: AnyPath) -> None:
        super().__init__()
        self.needs_poll = True
        self.error: RecordingError | None = None
        self.other_sources: list[Source] = []
        self._path = path
        self._file = open(os.path.expanduser(path), "rb")  # noqa: SIM115
        self._stand_ins: dict[Device, Device] = {}
        try:
            self.header = decode_header(self._file.readline(_MAX_HEADER_BYTES))
            self._decoder = Decoder(self.header.version)
            has_opening = self.header.version > 1
            self._opening = self._decoder.opening(self._file.readline(MAX_LINE_BYTES)) if has_opening else Opening()
            self._line_number, self._now = 1 + has_opening, self.header.start or 0.0
            self.next_read = first = self._read_line()
            if first and any(past.time > first.time for past in self._opening.observations if past.time):
                raise RecordingError("line 2: the opening is damaged (it comes after the first frame)")
        except RecordingError as error:
            self._file.close()
            raise RecordingError(f"{path}: {error}") from None

    @property
    def finished(self) -> bool:
        """Whether there is no frame left to play."""
        return self.next_read is None

    def clock(self) -> float:
        """The recorded time of the frame that is playing."""
        return self._now

    def poll(self) -> bool:
        """Move on to the next frame."""
        self._pass_over_pastes()
        if self.next_read is None:
            self._end()
        else:
            self._now = self.next_read.time
            self.queue[:] = self._found_at_first() + self._follow(self.next_read.observations)
            self.next_read = self._read_line()
        return bool(self.queue)

    def play(self, between_frames: BetweenFrames, *reasons: Reason) -> None:
        """For the systems: play the next reads, for as long as they are of these kinds."""
        while (read := self._pass_over_pastes()) and read.reason in reasons:
            between_frames.read(read.reason)

    def play_to_a_change(self, between_frames: BetweenFrames) -> None:
        """For the systems: play up to the recorded game's next change of layers, if that comes before a frame."""
        self.play(between_frames, Reason.PUMP)
        if self.next_read and self.next_read.reason is Reason.CHANGE:
            between_frames.read(Reason.CHANGE)

    def read_clipboard(self) -> str:
        """For the systems: what the recorded game pasted next in this frame."""
        if not (read := self.next_read) or read.reason is not Reason.PASTE:
            return ""
        self.next_read = self._read_line()
        return "".join(observation.value for observation in read.observations if observation.kind is TEXT)

    def _pass_over_pastes(self) -> Read | None:
        """This game may have had no field to ask for them. Give the read after them."""
        while self.next_read and self.next_read.reason is Reason.PASTE:
            self.next_read = self._read_line()
        return self.next_read

    def take_opening(self) -> Opening:
        """For the systems: give the opening, once."""
        opening, self._opening = self._opening, Opening()
        return opening._replace(observations=self._follow(list(opening.observations)))

    def _found_at_first(self) -> list[Observation]:
        """A replay that joins a running game cannot set its state, so it just finds what the opening has."""
        if not self._opening.observations:
            return []
        latest = LatestState()
        latest.note(self.take_opening().observations)
        return latest.observations(self._now)

    def _follow(self, observations: list[Observation]) -> list[Observation]:
        """Note which devices these attach. Another source's own device takes the place of its recorded one."""
        followed = []
        for observation in observations:
            if observation.kind is ATTACH and observation.device not in self._stand_ins:
                self._stand_ins[observation.device] = self._stand_in(observation.device)
            device = self._stand_ins.get(observation.device, observation.device)
            if observation.kind is ATTACH or observation.kind is POWER:
                self._attached[device] = observation.value
            elif observation.kind is DETACH:
                self._attached.pop(device, None)
                self._stand_ins.pop(observation.device, None)
            followed.append(observation if device is observation.device else observation._replace(device=device))
        return followed

    def drain(self, limit: int) -> list[Observation]:
        """Hand over the whole frame. It may hold several sources' bounds, and splitting it would change the game."""
        return super().drain(len(self.queue))

    def close(self) -> None:
        """Close the file."""
        super().close()
        self.next_read = None
        self._file.close()

    def _stand_in(self, recorded: Device) -> Device:
        own = (device for source in self.other_sources for device in source.devices() if device not in self._attached)
        described = vars(recorded) | {"port": ""}
        return next((device for device in own if vars(device) | {"port": ""} == described), recorded)

    def _read_line(self) -> Read | None:
        line = self._file.readline(MAX_LINE_BYTES)
        self._line_number += 1
        try:
            if line.endswith(b"\n"):
                return self._decoder.read(line)
            if len(line) == MAX_LINE_BYTES:
                raise RecordingError("the frame is too large")
        except RecordingError as error:
            self.error = RecordingError(f"{self._path}: line {self._line_number}: {error}")
            logger.warning("the replay will stop early: %s", self.error)
        self._file.close()
        return None

    def _end(self) -> None:
        self._now += 1 / self.header.fixed_hz  # so that the steps, too, see the buttons come up
        if not self.has_ended:
            self.has_ended = True
            for device in dict.fromkeys((*SHARED_DEVICES, *self._attached)):
                self.emit(device, DETACH)
            self._attached.clear()


class ReplaySystem(esper.Processor):
    """The system that repeats, ahead of each frame, the reads that the recorded game made between frames."""

    def __init__(self, replay: Replay, between_frames: BetweenFrames) -> None:
        self._replay, self._between_frames = replay, between_frames

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Play the reads that come before the next frame."""
        self._replay.play(self._between_frames, Reason.PUMP, Reason.FLUSH, Reason.CHANGE)
