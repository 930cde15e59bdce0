"""Streaming a game's input to a file."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress

from engine_plugin.components.names.controls import MOUSE_MOTION, TRIGGER_AXES, Fact
from engine_plugin.components.records.device import LID, SHARED_DEVICES
from engine_plugin.components.records.observation import Kind, Observation
from engine_plugin.formats.files import AnyPath
from engine_plugin.formats.recording import Encoder, Header, encode_header
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.platform.source_set import log

_OWNER_ONLY = 0o600  # a recording holds whatever was typed


class Recorder:
    """Writes each frame as it happens, so that a crash loses none. If writing fails it logs that and stops."""

    def __init__(self, path: AnyPath, begin: Callable[[], tuple[Header, list[Observation]]]) -> None:
        """`begin` gives the header and the opening state. It is asked at the first frame, when both are settled."""
        self._path = path = os.path.expanduser(path)
        self._encoder = Encoder()
        self._begin: Callable[[], tuple[Header, list[Observation]]] | None = begin
        self._file = open(path, "wb", opener=lambda name, flags: os.open(name, flags, _OWNER_ONLY))  # noqa: SIM115
        if stat.S_ISREG(os.fstat(self._file.fileno()).st_mode):
            os.chmod(path, _OWNER_ONLY)

    def write(self, now: float, observations: list[Observation]) -> None:
        """Add one frame."""
        if self._begin:
            observations = self._write_header() + observations
        if not self._file.closed:
            self._write(lambda: self._encoder.encode(now, observations))

    def close(self) -> None:
        """Stop recording."""
        self._write_header()
        with suppress(OSError):  # a full disk has been reported already
            self._file.close()

    def _write_header(self) -> list[Observation]:
        if self._begin is None:
            return []
        (header, opening), self._begin = self._begin(), None
        self._write(lambda: encode_header(header))
        return opening

    def _write(self, line: Callable[[], bytes]) -> None:
        try:
            self._file.write(line())
            self._file.flush()
        except (OSError, ValueError, RecursionError) as error:
            log.warning("the recording %s has stopped: %s", self._path, error)
            self.close()


def present_state(devices: Devices, time: float) -> list[Observation]:
    """The observations that bring a fresh game to where this one is, for a recording that begins mid-game."""
    found = [Observation(time, LID, Kind.STATE, Fact.SHUT, True)] if devices.lid_shut else []
    for device, tracker in devices.trackers.items():
        if device not in SHARED_DEVICES:
            found.append(Observation(time, device, Kind.ATTACH, None, tracker.component.battery))
        for fact, value in tracker.facts.items():
            if fact == MOUSE_MOTION:
                found.append(Observation(time, device, Kind.MOTION, None, (*value[:2], 0.0, 0.0)))
            elif fact not in (Fact.CONNECTED, Fact.SUSPENDED):
                found.append(Observation(time, device, Kind.STATE, fact, value))
        found += (Observation(time, device, Kind.LEVEL, *level) for level in tracker.axes.items())
        held = (hold for hold in tracker.down.items() if hold[0] not in TRIGGER_AXES)
        found += (Observation(time, device, Kind.HOLD, *hold) for hold in held)
    return found
