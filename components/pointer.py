"""The pointer component."""

from collections.abc import Callable

from engine_plugin.components.base.buttons import ButtonComponent
from engine_plugin.components.names.controls import MOUSE_MOTION, MOUSE_WHEEL, Fact, MouseButton
from engine_plugin.components.names.lookup import Names
from engine_plugin.components.records.vectors import ZERO, Vec2, as_vec2


class Pointer(ButtonComponent):
    """The mouse, touchpad or touchscreen. Positions and deltas keep the host's own axes."""

    __slots__ = ("_lock_changed", "_locked")

    def __init__(self, lock_changed: Callable[[], None] = lambda: None) -> None:
        super().__init__(Names("mouse button", MouseButton, "mouse."))
        self._locked = False
        self._lock_changed = lock_changed

    @property
    def position(self) -> Vec2:
        """Where it is in the window, in pixels. It is outside during a drag, and stands still while locked."""
        motion = self._states[self._phase.index].values.get(MOUSE_MOTION, ZERO)
        return as_vec2(motion[:2])

    @property
    def delta(self) -> Vec2:
        """How far it moved in this frame or step: pixels, or the mouse's own counts while locked."""
        return as_vec2(self._states[self._phase.index].sums.get(MOUSE_MOTION, ZERO))

    @property
    def scroll(self) -> Vec2:
        """The wheel's notches in this frame or step. Up and right are positive."""
        return as_vec2(self._states[self._phase.index].sums.get(MOUSE_WHEEL, ZERO))

    @property
    def inside(self) -> bool:
        """Whether it is over the window."""
        return bool(self._states[self._phase.index].values.get(Fact.INSIDE))

    @property
    def locked(self) -> bool:
        """Set this to hide the pointer and keep it in the window. It is free while the window is unfocused."""
        return self._locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        self._locked = bool(locked)
        self._lock_changed()
