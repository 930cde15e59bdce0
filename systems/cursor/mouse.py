"""The mouse that all of a plugin's cursors work."""

from collections.abc import Hashable
from typing import Any

from engine_plugin.components.common.component import state_of
from engine_plugin.components.common.vectors import ZERO, Pair
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import POINTER
from engine_plugin.components.devices.observation import CANCEL, Kind, Observation, UiObservation
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Loop, Presence

_WITHOUT_A_WINDOW = (800, 600)


class CursorMouse:
    """What writes the cursors' moves and clicks to the log, for the next frame, and has the hosts post them too.

    No source reports them, so a recording has only the pad's input, from which a replay makes them again.
    """

    def __init__(self, platform: PlatformSystem, devices: Devices, loop: Loop) -> None:
        self._platform, self._devices, self._loop = platform, devices, loop
        self._pointer = state_of(devices.pointer)
        self._held: dict[tuple[str, Hashable], Presence] = {}  # by the button and what holds it
        loop.on_leaving.append(self._cancel_those_of)

    @property
    def place(self) -> Pair:
        """Where the mouse or a cursor has last put the pointer, in the host's coordinates."""
        x, y, *_ = self._pointer.motion.last.value or ZERO
        return x, y

    @property
    def window(self) -> Pair:
        """The window's size."""
        size = self._pointer.window_size.last.value
        return size if size and all(size) else _WITHOUT_A_WINDOW

    @property
    def up(self) -> int:
        """The sign of the host's y, going up."""
        return -1 if self._pointer.tracks[Fact.Y_DOWN].last.value else 1

    def move_by(self, maker: DeviceState, dx: float, dy: float) -> None:
        """Go as far as the window allows, from the nearest place in it. A locked pointer gives only the delta."""
        (x, y), (width, height) = self.place, self.window
        if not self._pointer.locked:
            old_x, old_y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
            x, y = min(max(old_x + dx, 0), width - 1), min(max(old_y + dy, 0), height - 1)
            dx, dy = x - old_x, y - old_y
        if not self._pointer.tracks[Fact.INSIDE].last.value:
            self._make(maker, Kind.STATE, Fact.INSIDE, True)
        if dx or dy or (x, y) != self.place:
            self._make(maker, Kind.MOTION, None, (x, y, dx, dy))

    def scroll(self, maker: DeviceState, notches: Pair) -> None:
        """Turn the wheel."""
        self.move_by(maker, 0, 0)
        self._make(maker, Kind.SCROLL, None, notches)

    def press(self, maker: DeviceState, button: str, holder: Hashable, world: Presence) -> None:
        """Have a button down until all that hold it have let go, or their worlds are away."""
        if not self._is_held(button):
            self.move_by(maker, 0, 0)
            self._make(maker, Kind.PRESS, button, None)
        self._held[button, holder] = world

    def keep_down(self, button: str, holder: Hashable, world: Presence) -> None:
        """Hold a button that is down already, as it is in a replay that begins in a drag."""
        if self._pointer.tracks[button].last.down:
            self._held[button, holder] = world

    def let_go(self, button: str, holder: Hashable, kind: Kind) -> None:
        """End a hold with a release or a cancel. A host knows no cancel, so it gets a release."""
        if self._held.pop((button, holder), None) and not self._is_held(button):
            self._make(None, kind, button, None)

    def _is_held(self, button: str) -> bool:
        return any(held == button for held, _ in self._held)

    def _cancel_those_of(self, world: Presence) -> None:
        for button, holder in [hold for hold, its_world in self._held.items() if its_world is world]:
            self.let_go(button, holder, CANCEL)

    def _make(self, maker: DeviceState | None, kind: Kind, control: str | None, value: Any) -> None:
        platform, game = self._platform, self._platform.game
        observation = Observation(platform.now, POINTER, kind, control, value)
        is_for_ui = game.has_ui and game.ui_wants(observation)
        for edge in self._devices.apply([UiObservation(*observation) if is_for_ui else observation]):
            edge.maker, self._loop.alone = maker, None  # or the next frame would take only what the sources report
        if kind is not Kind.STATE:
            for source in platform.sources:
                platform.guard(source, source.act_as_mouse, observation, self.place)
