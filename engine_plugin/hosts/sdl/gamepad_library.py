"""SDL's calls for motion sensors and touchpads, the same for SDL 2 and SDL 3. They are in its gamepad interface."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, c_bool, c_float, c_int, c_uint8, c_uint32, c_void_p, string_at
from struct import Struct

from engine_plugin.components.pads.sensors import Finger, Triple
from .library import Sdl

ACCELEROMETER, GYRO = 1, 2

Hear = Callable[[int, int, Triple, float], None]  # the joystick's id, the sensor, its values, and its stamp in seconds

_SENSOR_EVENT = 0x659
_EVENT_2, _EVENT_3 = Struct("=8xii3f4xQ"), Struct("=16xii3f4xQ")
_Watch = CFUNCTYPE(c_int, c_void_p, c_void_p)


class SdlGamepads:
    """SDL's gamepad calls. A gamepad is a pointer, which is good only until the game next runs."""

    def __init__(self, sdl: Sdl) -> None:
        bind, self._is_3 = sdl.bind, sdl.is_3
        truth, pad = c_bool if sdl.is_3 else c_int, c_void_p
        self.open = bind("GameControllerOpen", "OpenGamepad", pad, c_int)
        self.close = bind("GameControllerClose", "CloseGamepad", None, pad)
        self.find = bind("GameControllerFromInstanceID", "GetGamepadFromID", pad, c_int)
        self.has_sensor = bind("GameControllerHasSensor", "GamepadHasSensor", truth, pad, c_int)
        self.enable = bind("GameControllerSetSensorEnabled", "SetGamepadSensorEnabled", truth, pad, c_int, truth)
        self.count_touchpads = bind("GameControllerGetNumTouchpads", "GetNumGamepadTouchpads", c_int, pad)
        self._count_fingers = bind(
            "GameControllerGetNumTouchpadFingers", "GetNumGamepadTouchpadFingers", c_int, pad, c_int
        )
        results = (c_void_p,) * 4
        self._finger = bind(
            "GameControllerGetTouchpadFinger", "GetGamepadTouchpadFinger", truth, pad, c_int, c_int, *results
        )
        self._add_watch = bind("AddEventWatch", "AddEventWatch", None, _Watch, c_void_p)
        self._remove_watch = bind("DelEventWatch", "RemoveEventWatch", None, _Watch, c_void_p)
        self._watch: object = None

    def fingers(self, gamepad: int) -> tuple[Finger, ...]:
        """Those that are down. They are numbered on from one touchpad to the next."""
        pads = range(self.count_touchpads(gamepad))
        places = ((pad, finger) for pad in pads for finger in range(self._count_fingers(gamepad, pad)))
        fingers = []
        for number, place in enumerate(places):
            self._finger(gamepad, *place, byref(down := c_uint8()), byref(x := c_float()), byref(y := c_float()), None)
            fingers += [Finger(number, x.value, y.value)] if down.value else []
        return tuple(fingers)

    def watch_sensors(self, hear: Hear | None) -> None:
        """Be told of each sample as SDL reads it, whoever takes the events. None stops."""
        if self._watch:
            self._remove_watch(self._watch, None)
        layout, ticks = (_EVENT_3, 1e9) if self._is_3 else (_EVENT_2, 1e6)

        def look(_: int, event: int) -> int:
            if hear and c_uint32.from_address(event).value == _SENSOR_EVENT:
                identity, sensor, x, y, z, stamp = layout.unpack(string_at(event, layout.size))
                hear(identity, sensor, (x, y, z), stamp / ticks)
            return 1

        self._watch = hear and _Watch(look)
        if self._watch:
            self._add_watch(self._watch, None)
