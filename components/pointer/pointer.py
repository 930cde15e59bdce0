"""The pointer component."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, Self
from weakref import WeakSet

from engine_plugin.components.common.names import Names
from engine_plugin.components.common.vectors import ZERO, Pair, Vec2, as_vec2, total
from engine_plugin.components.devices.controls import MOUSE_MOTION, MOUSE_WHEEL, Fact, MouseButton
from engine_plugin.components.devices.device import POINTER, Device
from engine_plugin.components.devices.state import DeviceEdge, DeviceQueries, DeviceState, DeviceTrack
from engine_plugin.components.history.edges import PRESSED, RELEASED, Track
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import View
from .gestures import EndedBy, GestureComponent
from .path import Path
from .viewport import AS_IT_IS, Fit, Viewport


class PointerHandle(Protocol):
    """The pointer's way to the sources."""

    def update_lock(self) -> None:
        """Have them follow `locked`."""


class Presses(Protocol):
    """A device or a player's actions, whose presses have the pointer's places."""

    @property
    def buttons(self) -> Mapping[Any, Track[Any, Any]]: ...

    @property
    def log(self) -> Log[Any]: ...


class Gestures(Presses, Protocol):
    """A player's actions."""

    @property
    def ended(self) -> EndedBy: ...


class PointerState(DeviceState):
    """The pointer's state. `MOUSE_MOTION` has values of `(x, y, dx, dy)`, and `MOUSE_WHEEL` has notches."""

    locked = False
    handle: PointerHandle | None = None
    viewport: Viewport | None = None

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.motion = self.tracks[MOUSE_MOTION]
        self.window_size: DeviceTrack = Track(self, Fact.SIZE)  # the window's own, once it is live
        self.players: WeakSet[Gestures] = WeakSet()
        self.ended: EndedBy = {}
        self.last_read: object = None
        self.position = ZERO

    def button_names(self) -> Names[DeviceTrack]:
        return Names("mouse button", {button: self.tracks[button] for button in MouseButton}, "mouse.")

    def shown_motion(self, view: View) -> DeviceEdge:
        """The motion that gives a view's `position`: that before its first press, or its last release, or its end."""
        motion = view.last(self.motion)
        if motion.position >= view.start:
            for track in self.buttons.values():
                if track.last.position >= view.start:
                    edges = [edge for track in self.buttons.values() for edge in view.edges(track)]
                    presses = [edge.position for edge in edges if edge.kind is PRESSED]
                    releases = [edge.position for edge in edges if edge.kind is RELEASED]
                    return self.motion.at(min(presses) if presses else max(releases, default=motion.position))
        return motion

    def has_more_to_show(self, frame: View) -> bool:
        """Whether a click in this frame has kept a later motion from showing in it, or a drop has kept another."""
        ended = (one for owner in (self, *self.players) for one in owner.ended.values() if one.view_end == frame.end)
        return self.shown_motion(frame) is not frame.last(self.motion) or any(one.drops[1:] for one in ended)

    def path(self) -> Path[DeviceEdge]:
        """Where it has been, in the host's coordinates."""
        return Path(self.motion.history(), (self._scale, self._scale))

    def pixels(self, view: View) -> Pair:
        """How many of the window's pixels each unit of a place is."""
        fit = self.fit(view)
        return fit.across * self._scale, fit.along * self._scale

    def fit(self, view: View) -> Fit:
        """How the game's picture lies in the window."""
        return self.viewport.fit(view.last(self.window_size).value) if self.viewport else AS_IT_IS

    def with_ended(self, ended: EndedBy) -> Self:
        """Note what some releases came to, and forget those of deleted worlds."""
        living = {view.missed for view in self.log.views}
        self.ended = {key: one for key, one in ended.items() if key[0] in living}
        return self

    def needed_motions(self, devices: Iterable[Presses]) -> set[DeviceEdge]:
        """Those that a trim of the log would drop, and that a click or a drag may still need."""
        if self.motion.last.position < self.log.edges[0].position:
            return set()
        path, needed = self.path(), set[DeviceEdge]()
        for owner in (*devices, *self.players):
            starts = {start for view in owner.log.views for start, _ in view.ranges()}
            needed.update(path.needed_for(owner.buttons.values(), starts))
        return needed

    @property
    def _scale(self) -> float:
        return self.tracks[Fact.SCALE].last.value or 1.0


class Pointer(GestureComponent[PointerState, str | int], DeviceQueries[PointerState]):
    """The mouse, touchpad or touchscreen. Positions and deltas keep the host's own axes."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(PointerState(POINTER))

    @property
    def position(self) -> Vec2:
        """Where it is, in pixels or in the viewport's units. It may be outside, and stands still while locked.

        In a frame or step with a press it is where the first one was made, and with only releases, the last one.
        """
        state, view = self._state, self._state.views.current
        last = state.motion.last
        motion = (state.shown_motion(view) if last.position >= view.start else last).value
        if motion is not state.last_read:  # making a vector costs more than all the rest
            state.last_read, state.position = motion, as_vec2(motion[:2]) if motion else ZERO
        return state.fit(view).place(state.position) if state.viewport else state.position

    @property
    def delta(self) -> Vec2:
        """How far it moved in this frame or step: pixels, whatever the viewport, or counts while locked."""
        return total([motion[2:] for motion in self._values(MOUSE_MOTION)])

    @property
    def scroll(self) -> Vec2:
        """The wheel's notches in this frame or step. Up and right are positive."""
        return total(self._values(MOUSE_WHEEL))

    @property
    def inside(self) -> bool:
        """Whether it is over the window, and with a viewport, over the picture."""
        viewport, is_over = self._state.viewport, bool(self._value(Fact.INSIDE))
        if not (viewport and is_over):
            return is_over
        return all(0 <= place < length for place, length in zip(self.position, viewport.size, strict=True))

    @property
    def locked(self) -> bool:
        """Set this to hide the pointer and keep it in the window. It is free while the window is unfocused."""
        return self._state.locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        self._state.locked = bool(locked)
        if self._state.handle:
            self._state.handle.update_lock()
