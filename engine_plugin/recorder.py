"""Streaming a game's input to a file."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress

from engine_plugin.components.controls import MOUSE_MOTION, TRIGGER_AXES, Fact
from engine_plugin.components.device import LID, SHARED_DEVICES
from engine_plugin.components.observation import Kind, Observation
from engine_plugin.formats.files import AnyPath
from engine_plugin.formats.recording import Encoder, Header, encode_header
from engine_plugin.systems.devices import Devices
from engine_plugin.systems.source_set import log

_OWNER_ONLY = 0o600  # a recording holds whatever was typed


class Recorder:
    """Writes each frame as it happens, so that a crash loses none. If writing fails it logs that and stops."""

    def __init__(self, path: AnyPath, header: Header, opening: list[Observation]) -> None:
        self._path = path
        self._encoder = Encoder()
        self._opening = opening
        self._file = open(path, "wb", opener=lambda name, flags: os.open(name, flags, _OWNER_ONLY))  # noqa: SIM115
        if stat.S_ISREG(os.fstat(self._file.fileno()).st_mode):
            os.chmod(path, _OWNER_ONLY)
        self._write(lambda: encode_header(header))

    def write(self, now: float, observations: list[Observation]) -> None:
        """Add one frame."""
        if self._opening:
            observations, self._opening = self._opening + observations, []
        if not self._file.closed:
            self._write(lambda: self._encoder.encode(now, observations))

    def close(self) -> None:
        """Stop recording."""
        with suppress(OSError):  # a full disk has been reported already
            self._file.close()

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
