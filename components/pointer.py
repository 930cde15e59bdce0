"""The pointer component."""

from typing import Protocol

from engine_plugin.components.common.buttons import ButtonComponent
from engine_plugin.components.common.names import Names
from engine_plugin.components.common.vectors import ZERO, Vec2, as_vec2, total
from engine_plugin.components.devices.controls import MOUSE_MOTION, MOUSE_WHEEL, Fact, MouseButton
from engine_plugin.components.devices.device import POINTER, Device
from engine_plugin.components.devices.state import DeviceQueries, DeviceState, DeviceTrack


class PointerHandle(Protocol):
    """The pointer's way to the sources."""

    def update_lock(self) -> None:
        """Have them follow `locked`."""


class PointerState(DeviceState):
    """The pointer's state. `MOUSE_MOTION` has values of `(x, y, dx, dy)`, and `MOUSE_WHEEL` has notches."""

    locked = False
    handle: PointerHandle | None = None

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.motion = self.tracks[MOUSE_MOTION]
        self.last_read: object = None
        self.position = ZERO

    def button_names(self) -> Names[DeviceTrack]:
        return Names("mouse button", {button: self.tracks[button] for button in MouseButton}, "mouse.")


class Pointer(ButtonComponent[PointerState, str | int], DeviceQueries[PointerState]):
    """The mouse, touchpad or touchscreen. Positions and deltas keep the host's own axes."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(PointerState(POINTER))

    @property
    def position(self) -> Vec2:
        """Where it is in the window, in pixels. It is outside during a drag, and stands still while locked."""
        state = self._state
        motion = state.views.current.last(state.motion).value
        if motion is not state.last_read:  # making a vector costs more than all the rest
            state.last_read, state.position = motion, as_vec2(motion[:2]) if motion else ZERO
        return state.position

    @property
    def delta(self) -> Vec2:
        """How far it moved in this frame or step: pixels, or the mouse's own counts while locked."""
        return total([motion[2:] for motion in self._values(MOUSE_MOTION)])

    @property
    def scroll(self) -> Vec2:
        """The wheel's notches in this frame or step. Up and right are positive."""
        return total(self._values(MOUSE_WHEEL))

    @property
    def inside(self) -> bool:
        """Whether it is over the window."""
        return bool(self._value(Fact.INSIDE))

    @property
    def locked(self) -> bool:
        """Set this to hide the pointer and keep it in the window. It is free while the window is unfocused."""
        return self._state.locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        self._state.locked = bool(locked)
        if self._state.handle:
            self._state.handle.update_lock()
