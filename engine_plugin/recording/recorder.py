"""Streaming a game's input to a file."""

import os
from collections.abc import Callable
from contextlib import suppress

from engine_plugin.components.common import logger
from engine_plugin.components.common.files import AnyPath
from engine_plugin.components.devices.observation import Observation
from engine_plugin.formats.private_file import create_private
from engine_plugin.formats.recording import Encoder, Header, Opening, encode_header
from engine_plugin.systems.platform.system import Reason

Begin = Callable[[], tuple[Header, Opening]]


class Recorder:
    """An open recording. It writes each frame as it happens, so that a crash loses none, and stops if that fails."""

    def __init__(self, path: AnyPath, begin: Begin) -> None:
        """`begin` gives the header and the opening state. It is asked at the first frame, when both are settled."""
        self._path = path = os.path.expanduser(path)
        self._encoder, self._process_id = Encoder(), os.getpid()
        self._begin: Begin | None = begin
        self._file = create_private(path)  # a recording holds whatever was typed

    def write(self, now: float, observations: list[Observation], reason: Reason) -> None:
        """Add one read of the sources."""
        if os.getpid() != self._process_id:  # a forked child's frames are not the game's
            return
        if self._begin:
            self._write_header()
        if not self._file.closed:
            self._write(lambda: self._encoder.read(now, observations, reason))

    def close(self) -> None:
        """Stop recording."""
        self._write_header()
        with suppress(OSError):  # a full disk has been reported already
            self._file.close()

    def _write_header(self) -> None:
        if self._begin:
            (header, opening), self._begin = self._begin(), None
            self._write(lambda: encode_header(header) + self._encoder.opening(opening))

    def _write(self, line: Callable[[], bytes]) -> None:
        try:
            self._file.write(line())
            self._file.flush()
        except (OSError, ValueError, TypeError, RecursionError) as error:
            logger.warning("the recording %s has stopped: %s", self._path, error)
            self.close()
