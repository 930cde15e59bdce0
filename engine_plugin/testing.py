"""Input that code drives: for a game's own tests, and for on-screen buttons."""

from math import hypot, radians
from typing import TYPE_CHECKING, Any

from engine_plugin.components.common.names import spellings
from engine_plugin.components.devices.controls import TRIGGER_AXES, Fact, MouseButton, PadAxis, PadButton
from engine_plugin.components.devices.device import KEYBOARD, POINTER, WINDOW, Battery, Device, DeviceKind
from engine_plugin.components.devices.observation import Kind
from engine_plugin.components.keyboard.key_table import US_CHARACTERS
from engine_plugin.components.keyboard.keys import MODIFIERS, Key
from engine_plugin.components.pads.sensors import GRAVITY, Finger, Triple, Turning
from engine_plugin.sources.motion import aim_of
from engine_plugin.systems.platform.source import BaseSource

if TYPE_CHECKING:
    from engine_plugin.components.menus.menu import Menu


class VirtualInput(BaseSource):
    """A source with a keyboard, a pointer, any number of pads, and a clock that moves only when told to.

    For a test: `install(sources=[v], clock=v.clock)`. Beside real input: `plugin.add_source(v)`. Ctrl+V in a
    `TextField` pastes its `clipboard`.
    """

    def __init__(self) -> None:
        super().__init__()
        self._now = 0.0
        self._names = spellings("key or mouse button", (*Key, *MouseButton), "key.")
        self._down: dict[str, str | None] = {}
        self._position = (0.0, 0.0)
        self._focused = True
        self._pads: dict[Device, VirtualPad] = {}
        self._attached = dict.fromkeys((KEYBOARD, POINTER), Battery())
        self.locked = False  # whether a real pointer would now be locked
        self.typing = False  # whether a real input method would now be on
        self.clipboard = ""

    def clock(self) -> float:
        """The virtual time, in seconds from 0."""
        return self._now

    def advance(self, seconds: float) -> None:
        """Move the clock, and nothing else."""
        self._now += seconds

    def press(self, control: str) -> None:
        """Push a `Key` or a `MouseButton` down. Keys stand for a US board's characters, but make no `text`."""
        control = self._names[control]
        shifted = any(key in self._down for key in MODIFIERS["key.shift"])
        characters = US_CHARACTERS.get(control) if isinstance(control, Key) else None
        self._down[control] = characters[shifted] if characters else None
        self.emit(_device_of(control), Kind.PRESS, control, self._down[control])

    def release(self, control: str) -> None:
        """Let a `Key` or a `MouseButton` go."""
        control = self._names[control]
        self._down.pop(control, None)
        self.emit(_device_of(control), Kind.RELEASE, control)

    def tap(self, control: str) -> None:
        """Press and release at the same instant."""
        self.press(control)
        self.release(control)

    def type(self, text: str) -> None:
        """Add to `Keyboard.text` and to a `TextField`, or tap any `char.` bindings, with no key edges."""
        self.emit(KEYBOARD, Kind.TEXT, None, text)

    def compose(self, text: str) -> None:
        """Show an input method's unfinished text. "" ends it."""
        self.emit(KEYBOARD, Kind.STATE, Fact.COMPOSING, text)

    def move(self, x: float, y: float) -> None:
        """Move the pointer to a position. It starts at (0, 0), and y is up."""
        (old_x, old_y), self._position = self._position, (x, y)
        self.emit(POINTER, Kind.STATE, Fact.INSIDE, True)
        self.emit(POINTER, Kind.MOTION, None, (x, y, x - old_x, y - old_y))

    def scroll(self, x: float, y: float) -> None:
        """Turn the wheel by notches. Up and right are positive."""
        self.emit(POINTER, Kind.SCROLL, None, (x, y))

    def focus(self, focused: bool) -> None:
        """Give the window the focus, or take it away."""
        self.emit(WINDOW, Kind.STATE, Fact.FOCUSED, bool(focused))
        if focused and not self._focused:
            for control, character in self._down.items():
                self.emit(_device_of(control), Kind.HOLD, control, character)
        self._focused = focused

    def resize(self, width: int, height: int) -> None:
        """Set the window's size. The first call opens the window."""
        self.emit(WINDOW, Kind.STATE, Fact.OPEN, True)
        self.emit(WINDOW, Kind.STATE, Fact.SIZE, (width, height))

    def minimise(self, minimised: bool) -> None:
        """Minimise the window, or restore it."""
        self.emit(WINDOW, Kind.STATE, Fact.MINIMISED, bool(minimised))

    def request_close(self) -> None:
        """Click the window's close button."""
        self.emit(WINDOW, Kind.CLOSE)

    def add_pad(self, name: str = "Virtual pad", **description: Any) -> "VirtualPad":
        """Plug in a pad. `description` takes any field of `Device`, such as `serial` or `family`."""
        description.setdefault("port", f"virtual-{id(self):x}-{len(self._pads)}")
        description.setdefault("buttons", tuple(PadButton))
        pad = VirtualPad(self, Device(name, **description))
        self._pads[pad.device] = pad
        pad.plug()
        return pad

    def add_joystick(
        self, name: str = "Virtual joystick", buttons: int = 12, axes: int = 4, **description: Any
    ) -> "VirtualPad":
        """Plug in a joystick with one hat. Its controls are named as in a controls file: `"joy.button_0"`."""
        hat = (f"joy.hat_0_{direction}" for direction in ("up", "down", "left", "right"))
        return self.add_pad(
            name,
            kind=DeviceKind.JOYSTICK,
            buttons=(*(f"joy.button_{number}" for number in range(buttons)), *hat),
            axes=tuple(f"joy.axis_{number}" for number in range(axes)),
            **description,
        )

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Note the call in that pad's `rumbles`."""
        if device in self._pads and device in self._attached:
            self._pads[device].rumbles.append((low, high, seconds))
            return True
        return False

    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool:
        """Note the call in that pad's `light`."""
        self._pads[device].light = (red, green, blue)
        return True

    def set_player(self, device: Device, number: int) -> bool:
        """Note the call in that pad's `player`."""
        self._pads[device].player = number
        return True

    def lock_pointer(self, locked: bool) -> None:
        """Note the call in `locked`."""
        self.locked = locked

    def set_typing(self, typing: bool) -> None:
        """Note the call in `typing`."""
        self.typing = typing

    def read_clipboard(self) -> str:
        """Give `clipboard`."""
        return self.clipboard


class VirtualPad:
    """One virtual pad. `rumbles` lists each `(low, high, seconds)` that it was sent; a stop is all zeros.

    `light` and `player` are what it was last told to show, or None.
    """

    def __init__(self, source: VirtualInput, device: Device) -> None:
        self.device = device
        self.rumbles: list[tuple[float, float, float]] = []
        self.light: tuple[int, int, int] | None = None
        self.player: int | None = None
        self._source = source
        is_joystick = device.kind is DeviceKind.JOYSTICK
        self._buttons = spellings("button", device.buttons, "joy." if is_joystick else "pad.")
        self._axes = spellings("axis", device.axes, "joy." if is_joystick else "axis.")
        self._state: dict[str | None, tuple[Kind, Any]] = {}

    def press(self, button: str) -> None:
        """Push a button down."""
        button = self._buttons[button]
        found = (Kind.LEVEL, 1.0) if button in TRIGGER_AXES else (Kind.HOLD, None)
        self._state[TRIGGER_AXES.get(button, button)] = found
        self._emit(Kind.PRESS, button, None)

    def release(self, button: str) -> None:
        """Let a button go."""
        button = self._buttons[button]
        self._state.pop(TRIGGER_AXES.get(button, button), None)
        self._emit(Kind.RELEASE, button, None)

    def tap(self, button: str) -> None:
        """Press and release at the same instant."""
        self.press(button)
        self.release(button)

    def set(self, **axes: Any) -> None:
        """Move axes, before any dead zone: `left_stick=(x, y)`, `right_trigger=1`, or a joystick's `axis_0=-1`."""
        for name, value in axes.items():
            axis = self._axes[name]
            if axis in (PadAxis.LEFT_STICK, PadAxis.RIGHT_STICK):
                x, y = value
                value = (_clamp(x, -1.0), _clamp(y, -1.0))
            else:
                value = _clamp(value, 0.0 if isinstance(axis, PadAxis) else -1.0)
            self._state[axis] = (Kind.LEVEL, value)
            self._emit(Kind.AXIS, axis, value)

    def turn(
        self, pitch: float = 0, yaw: float = 0, roll: float = 0, seconds: float = 1 / 60, up: Triple = (0, 1, 0)
    ) -> None:
        """Turn by degrees about its own axes, as `Motion` has them. The first call gives it that component.

        `gyro` reads as if that had taken `seconds`. `up` is the way that is up, on those axes.
        """
        turned: Any = tuple(map(radians, (pitch, yaw, roll)))
        gyro: Any = tuple(angle / seconds for angle in turned)
        acceleration: Any = tuple(part * GRAVITY / hypot(*up) for part in up)
        self._gain(Fact.HAS_MOTION)
        self._emit(Kind.TURN, None, Turning(gyro, acceleration, turned, aim_of(turned, up)))

    def touch(self, *fingers: tuple[float, float] | None) -> None:
        """Have just these fingers down, each an (x, y) whose place is its id. The first call gives it a `Touchpad`."""
        down = [Finger(id, _clamp(at[0], 0.0), _clamp(at[1], 0.0)) for id, at in enumerate(fingers) if at]
        self._gain(Fact.HAS_TOUCHPAD)
        self._state[None] = (Kind.TOUCH, down)
        self._emit(Kind.TOUCH, None, down)

    def set_battery(self, battery: Battery) -> None:
        """Change what the battery reads."""
        self._source.set_power(self.device, battery)

    def unplug(self) -> None:
        """Pull the cable. Whatever is pressed stays so, and is found held at `plug`."""
        self._source.detach(self.device)

    def plug(self) -> None:
        """Plug it back in."""
        if self.device not in self._source.devices():
            self._source.attach(self.device)
            for control, (kind, value) in self._state.items():
                self._emit(kind, control, value)

    def _gain(self, sensor: Fact) -> None:
        if sensor not in self._state:
            self._state[sensor] = (Kind.STATE, True)
            self._emit(Kind.STATE, sensor, True)

    def _emit(self, kind: Kind, control: str | None, value: Any) -> None:
        if self.device in self._source.devices():
            self._source.emit(self.device, kind, control, value)


def unreachable(menu: "Menu") -> list[Any]:
    """The items of a `Menu` that no run of up, down, left and right leads to from its `current` one."""
    return menu._unreachable()


def _device_of(control: str) -> Device:
    return KEYBOARD if isinstance(control, Key) else POINTER


def _clamp(value: float, low: float) -> float:
    return max(low, min(1.0, float(value)))
