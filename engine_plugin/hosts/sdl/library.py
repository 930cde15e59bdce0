"""SDL's calls for joysticks and for its X connection, the same for SDL 2 and SDL 3. The hosts' wrappers lack some."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char_p,
    c_int,
    c_int16,
    c_uint,
    c_uint8,
    c_uint16,
    c_void_p,
    create_string_buffer,
    string_at,
)
from functools import cache
from struct import Struct
from typing import Any

from engine_plugin.components.devices.device import Battery, BatteryState

VIDEO, JOYSTICKS, GAMEPADS = 0x20, 0x200, 0x2000  # subsystems
AXIS_EVENT, HAT_EVENT, BUTTON_EVENT, BUTTON_UP_EVENT = 0x600, 0x602, 0x603, 0x604

_BATTERIES_2 = {level: Battery(BatteryState.ON_BATTERY, percent) for level, percent in enumerate((5, 20, 70, 100))}
_WIRED = 4
_STATES_3 = dict(enumerate((BatteryState.ON_BATTERY, BatteryState.NO_BATTERY, *list(BatteryState)[3:]), start=1))
_WINDOW_INFO, _X11 = Struct("@4xiPL"), 2  # its window system, and then its display and its number
_INFO_BYTES = 256  # more than SDL writes


class _Guid(Structure):
    _fields_ = (("data", c_uint8 * 16),)


class Sdl:
    """One loaded SDL. A joystick is a pointer, which is good only until the game next runs."""

    def __init__(self, library: CDLL) -> None:
        self._library, self.is_3 = library, hasattr(library, "SDL_GetJoysticks")
        bind, done = self.bind, c_bool if self.is_3 else c_int
        self.was_init = bind("WasInit", "WasInit", c_int, c_int)
        self.set_hint = bind("SetHint", "SetHint", done, c_char_p, c_char_p)
        self.get_hint = bind("GetHint", "GetHint", c_char_p, c_char_p)
        self.quit = bind("QuitSubSystem", "QuitSubSystem", None, c_int)
        self.update = bind("JoystickUpdate", "UpdateJoysticks", None)
        self.peep_events = bind("PeepEvents", "PeepEvents", c_int, c_void_p, c_int, c_int, c_int, c_int)
        self.open = bind("JoystickOpen", "OpenJoystick", c_void_p, c_int)
        self.close = bind("JoystickClose", "CloseJoystick", None, c_void_p)
        self.find = bind("JoystickFromInstanceID", "GetJoystickFromID", c_void_p, c_int)
        self.is_attached = bind("JoystickGetAttached", "JoystickConnected", done, c_void_p)
        self.name = bind("JoystickName", "GetJoystickName", c_char_p, c_void_p)
        self.serial = bind("JoystickGetSerial", "GetJoystickSerial", c_char_p, c_void_p)
        self.vendor = bind("JoystickGetVendor", "GetJoystickVendor", c_uint16, c_void_p)
        self.product = bind("JoystickGetProduct", "GetJoystickProduct", c_uint16, c_void_p)
        self.kind = bind("JoystickGetType", "GetJoystickType", c_int, c_void_p)
        self.count_buttons = bind("JoystickNumButtons", "GetNumJoystickButtons", c_int, c_void_p)
        self.count_axes = bind("JoystickNumAxes", "GetNumJoystickAxes", c_int, c_void_p)
        self.count_hats = bind("JoystickNumHats", "GetNumJoystickHats", c_int, c_void_p)
        self.button = bind("JoystickGetButton", "GetJoystickButton", c_uint8, c_void_p, c_int)
        self.axis = bind("JoystickGetAxis", "GetJoystickAxis", c_int16, c_void_p, c_int)
        self.hat = bind("JoystickGetHat", "GetJoystickHat", c_uint8, c_void_p, c_int)
        self.set_light = bind("JoystickSetLED", "SetJoystickLED", done, c_void_p, c_uint8, c_uint8, c_uint8)
        self.set_player = bind("JoystickSetPlayerIndex", "SetJoystickPlayerIndex", None, c_void_p, c_int)
        self._init = bind("InitSubSystem", "InitSubSystem", done, c_int)
        self._rumble = bind("JoystickRumble", "RumbleJoystick", done, c_void_p, c_uint16, c_uint16, c_int)
        self._guid = bind("JoystickGetGUID", "GetJoystickGUID", _Guid, c_void_p)
        self._row = bind("GameControllerMappingForDeviceIndex", "GetGamepadMappingForID", c_void_p, c_int)
        count = (POINTER(c_int),) * self.is_3  # Apple's processors pass an undeclared argument in another way
        self._power = bind("JoystickCurrentPowerLevel", "GetJoystickPowerInfo", c_int, c_void_p, *count)
        self._list = bind("NumJoysticks", "GetJoysticks", POINTER(c_int) if self.is_3 else c_int, *count)
        self._free = bind("free", "free", None, c_void_p)
        self._event_state = bind("EventState", "EventEnabled", c_uint8, c_uint, c_int)
        self._error = bind("GetError", "GetError", c_char_p)

    def start(self, subsystem: int = JOYSTICKS) -> None:
        """Start a subsystem, or raise `OSError`."""
        if not self.went_well(self._init(subsystem)):
            raise OSError(f"SDL's joysticks could not start: {self.error()}")

    def is_enabled(self, event_type: int) -> bool:
        """Whether SDL queues such events."""
        return bool(self._event_state(event_type, -1))  # SDL 2 takes that to ask, and SDL 3 takes no second argument

    def error(self) -> str:
        """What last went wrong."""
        return str(self._error().decode(errors="replace"))

    def plugged_in(self) -> dict[int, int]:
        """By each joystick's id, the number that `open` and `row` take."""
        if not self.is_3:
            return {self._library.SDL_JoystickGetDeviceInstanceID(index): index for index in range(self._list())}
        ids = self._list(byref(count := c_int()))
        found = {identity: identity for identity in ids[: count.value]} if ids else {}
        self._free(ids)
        return found

    def guid(self, joystick: int) -> str:
        """Its GUID, as rows spell it."""
        return bytes(self._guid(joystick)).hex()

    def row(self, number: int) -> str:
        """SDL's own mapping for a joystick, or ""."""
        text = self._row(number)
        row = string_at(text).decode(errors="replace") if text else ""
        self._free(text)
        return row

    def rumble(self, joystick: int, low: float, high: float, milliseconds: int) -> bool:
        """Replace the running effect, and say whether that was done."""
        return self.went_well(self._rumble(joystick, round(low * 0xFFFF), round(high * 0xFFFF), milliseconds))

    def battery(self, joystick: int, charges_on_a_wire: bool) -> Battery:
        """Its battery. SDL 2 has only four levels, and of a pad on a wire says only that."""
        if self.is_3:
            state = _STATES_3.get(self._power(joystick, byref(percent := c_int())))
            return Battery(state, -1 if state is BatteryState.NO_BATTERY else percent.value) if state else Battery()
        if (level := self._power(joystick)) == _WIRED:
            return Battery(BatteryState.CHARGING if charges_on_a_wire else BatteryState.NO_BATTERY)
        return _BATTERIES_2.get(level, Battery())

    def went_well(self, result: int) -> bool:
        """Read the result of a call that can fail."""
        return bool(result) if self.is_3 else result == 0

    def bind(self, name_2: str, name_3: str, result: Any, *arguments: Any) -> Callable[..., Any]:
        """A function, by its names in SDL 2 and in SDL 3."""
        function = self._library["SDL_" + (name_3 if self.is_3 else name_2)]
        function.restype, function.argtypes = result, arguments
        return function


@cache
def library_of(extension: Any, version: int) -> CDLL:
    """The SDL that a host's extension module has loaded. Off Windows, a module also offers its libraries' names."""
    if sys.platform != "win32":
        return CDLL(extension.__file__)
    find = ctypes.WinDLL("kernel32").GetModuleHandleW  # by name alone, a frozen build would load a second copy
    find.restype = c_void_p
    return CDLL(name := f"SDL{version}.dll", handle=find(name))


def descriptor_of(display: int) -> int | None:
    """`display` is the address of SDL's own connection, or 0."""
    return int(_library("libX11.so.6").XConnectionNumber(c_void_p(display))) if display else None


class Sdl2Connection:
    """The X connection and window of an SDL 2. pygame's own `get_wm_info` can crash."""

    def __init__(self, sdl: CDLL) -> None:
        self._sdl, self._window_id = sdl, 0
        sdl.SDL_GetKeyboardFocus.restype = sdl.SDL_GetMouseFocus.restype = sdl.SDL_GetWindowFromID.restype = c_void_p

    def handles(self) -> tuple[int, int]:
        """The display's address and the window's number. They are 0 until there has been a focus, and so a window."""
        sdl = self._sdl
        found = sdl.SDL_GetKeyboardFocus() or sdl.SDL_GetWindowFromID(self._window_id) or sdl.SDL_GetMouseFocus()
        if not (window := c_void_p(found)):
            return 0, 0
        self._window_id, info = sdl.SDL_GetWindowID(window), create_string_buffer(_INFO_BYTES)
        sdl.SDL_GetVersion(info)
        system, display, number = _WINDOW_INFO.unpack_from(info) if sdl.SDL_GetWindowWMInfo(window, info) else (0, 0, 0)
        return (display, number) if system == _X11 else (0, 0)


_library = cache(CDLL)
