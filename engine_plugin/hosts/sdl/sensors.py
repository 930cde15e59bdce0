"""The motion sensors and touchpads of SDL's pads."""

from collections import deque
from collections.abc import Callable

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import STATE, TOUCH, TURN
from engine_plugin.components.pads.sensors import Finger, Triple
from engine_plugin.sources.motion import Tracker, between
from engine_plugin.systems.platform.poller import fine_clock
from .gamepad_library import ACCELEROMETER, GYRO, SdlGamepads
from .library import GAMEPADS, Sdl

_KEPT_SAMPLES = 8192


class _Pad:
    def __init__(self, device: Device, offered: set[Fact]) -> None:
        self.device, self.offered = device, offered
        self.wanted: set[Fact] = set()
        self.tracker = Tracker()
        self.reported, self.stamp = self.tracker.total, 0.0
        self.acceleration: Triple = (0.0, 0.0, 0.0)
        self.fingers: tuple[Finger, ...] = ()


class SdlSensors:
    """The sensors of SDL's pads. SDL sends the game further events for them, so each is opened only once wanted."""

    def __init__(self, sdl: Sdl, emit: Callable[..., None], has_motion: bool) -> None:
        self.in_use: dict[int, _Pad] = {}
        self._sdl, self._gamepads, self._emit, self._has_motion = sdl, SdlGamepads(sdl), emit, has_motion
        self._pads: dict[int, _Pad] = {}
        self._samples: deque[tuple[int, int, Triple, float]] = deque(maxlen=_KEPT_SAMPLES)

    def add(self, identity: int, number: int, device: Device) -> None:
        """Say what a new pad has."""
        calls = self._gamepads
        if gamepad := calls.open(number):
            has = {Fact.HAS_MOTION: self._has_motion and calls.has_sensor(gamepad, GYRO)}
            has[Fact.HAS_TOUCHPAD] = calls.count_touchpads(gamepad) > 0
            calls.close(gamepad)
            self._pads[identity] = _Pad(device, {fact for fact in has if has[fact]})
            for fact in sorted(self._pads[identity].offered):
                self._emit(device, STATE, fact, True)

    def remove(self, identity: int) -> None:
        """Let go of a pad."""
        self._pads.pop(identity, None)
        if self.in_use.pop(identity, None):
            if gamepad := self._gamepads.find(identity):
                self._gamepads.close(gamepad)
            if not self.in_use:
                self._gamepads.watch_sensors(None)

    def switch_on(self, device: Device, sensor: Fact) -> None:
        """Report one from now on, if the pad has it."""
        for identity, pad in self._pads.items():
            if pad.device is device and sensor in pad.offered - pad.wanted:
                pad.wanted.add(sensor)
                self._open(identity, pad)

    def report(self) -> None:
        """Emit what has changed since the last frame."""
        for _ in range(len(self._samples)):
            self._take(*self._samples.popleft())
        for identity, pad in self.in_use.items():
            if (total := pad.tracker.total) is not pad.reported:
                self._emit(pad.device, TURN, None, between(pad.reported, total))
                pad.reported = total
            gamepad = self._gamepads.find(identity) or self._open(identity, pad)  # the game may have closed them all
            fingers = self._gamepads.fingers(gamepad) if gamepad and Fact.HAS_TOUCHPAD in pad.wanted else ()
            if fingers != pad.fingers:
                self._emit(pad.device, TOUCH, None, fingers)
                pad.fingers = fingers

    def _open(self, identity: int, pad: _Pad) -> int | None:
        calls = self._gamepads
        if not self._sdl.was_init(GAMEPADS):
            self._sdl.start(GAMEPADS)
        gamepad: int | None = calls.find(identity) if identity in self.in_use else None
        gamepad = gamepad or calls.open(self._sdl.plugged_in().get(identity, -1))
        self.in_use[identity] = pad
        if gamepad and Fact.HAS_MOTION in pad.wanted:
            calls.watch_sensors(self._note)
            for sensor in (ACCELEROMETER, GYRO):
                calls.enable(gamepad, sensor, True)
        return gamepad

    def _note(self, identity: int, sensor: int, values: Triple, stamp: float) -> None:
        self._samples.append((identity, sensor, values, stamp or fine_clock()))

    def _take(self, identity: int, sensor: int, values: Triple, stamp: float) -> None:
        if pad := self.in_use.get(identity):
            if sensor == ACCELEROMETER:
                pad.acceleration = values
            elif sensor == GYRO:
                pad.tracker.take(stamp - pad.stamp if pad.stamp else 0.0, values, pad.acceleration)
                pad.stamp = stamp
