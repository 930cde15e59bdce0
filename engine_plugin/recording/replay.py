"""Playing a recording back."""

import os

from engine_plugin.components.records.device import KEYBOARD, POINTER
from engine_plugin.components.records.observation import ATTACH, DETACH, POWER, Observation
from engine_plugin.formats.files import AnyPath
from engine_plugin.formats.recording import MAX_LINE_BYTES, Decoder, RecordingError, decode_header
from engine_plugin.systems.platform.source import BaseSource
from engine_plugin.systems.platform.source_set import log

_MAX_HEADER_BYTES = 4096


class Replay(BaseSource):
    """A source that plays one recorded frame in each frame, with no display or devices: `install(sources=[replay])`.

    `finished` is true once the last whole frame has played; after that its devices are unplugged. A wrong or newer
    file raises `RecordingError`. Damage further in ends the replay, is logged, and is kept in `error`.
    """

    def __init__(self, path: AnyPath) -> None:
        super().__init__()
        self.error: RecordingError | None = None
        self._path = path
        self._file = open(os.path.expanduser(path), "rb")  # noqa: SIM115
        try:
            self.header = decode_header(self._file.readline(_MAX_HEADER_BYTES))
        except RecordingError as error:
            self._file.close()
            raise RecordingError(f"{path}: {error}") from None
        self._decoder = Decoder()
        self._line_number = 1
        self._now = self.header.start or 0.0
        self._ended = False
        self._next = self._read_frame()

    @property
    def finished(self) -> bool:
        """Whether there is no frame left to play."""
        return self._next is None

    def clock(self) -> float:
        """The recorded time of the frame that is playing."""
        return self._now

    def poll(self) -> bool:
        """Move on to the next frame."""
        if self._next is None:
            self._end()
        else:
            self._now, self._queue = self._next
            self._next = self._read_frame()
            for _, device, kind, _, battery in self._queue:
                if kind is ATTACH or kind is POWER:
                    self._attached[device] = battery
                elif kind is DETACH:
                    self._attached.pop(device, None)
        return bool(self._queue)

    def drain(self, limit: int) -> list[Observation]:
        """Hand over the whole frame. It may hold several sources' bounds, and splitting it would change the game."""
        return super().drain(len(self._queue))

    def close(self) -> None:
        """Close the file."""
        super().close()
        self._next = None
        self._file.close()

    def _read_frame(self) -> tuple[float, list[Observation]] | None:
        line = self._file.readline(MAX_LINE_BYTES)
        self._line_number += 1
        try:
            if line.endswith(b"\n"):
                return self._decoder.decode(line)
            if len(line) == MAX_LINE_BYTES:
                raise RecordingError("the frame is too large")
        except RecordingError as error:
            self.error = RecordingError(f"{self._path}: line {self._line_number}: {error}")
            log.warning("the replay will stop early: %s", self.error)
        self._file.close()
        return None

    def _end(self) -> None:
        self._now += 1 / self.header.fixed_hz  # so that the steps, too, see the holds end
        if not self._ended:
            self._ended = True
            for device in dict.fromkeys((KEYBOARD, POINTER, *self._attached)):
                self.emit(device, DETACH)
            self._attached.clear()
