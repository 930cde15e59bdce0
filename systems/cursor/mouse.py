"""The mouse that all of a plugin's cursors work."""

from typing import Any, NamedTuple

from engine_plugin.components.common.component import state_of
from engine_plugin.components.common.vectors import ZERO, Pair
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import POINTER
from engine_plugin.components.devices.observation import CANCEL, Kind, Observation, UiObservation
from engine_plugin.components.devices.state import DeviceEdge, DeviceState
from engine_plugin.components.keyboard.keys import MODIFIER_KEYS
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Loop, Presence

_WITHOUT_A_WINDOW = (800, 600)


class Made(NamedTuple):
    """When the player did something, and with which device."""

    time: float
    by: DeviceState


class _Hold(NamedTuple):
    holder: object
    world: Presence
    press: DeviceEdge


class CursorMouse:
    """What writes the cursors' moves and clicks to the log, for the next frame, and has the hosts post them too.

    No source reports them, so a recording has only the pad's input, from which a replay makes them again.
    """

    def __init__(self, platform: PlatformSystem, devices: Devices, loop: Loop) -> None:
        self._platform, self._devices, self._loop = platform, devices, loop
        self._pointer = state_of(devices.pointer)
        modifiers = (state_of(devices.keyboard).tracks[key] for key in MODIFIER_KEYS)
        self._with_events = [*self._pointer.buttons.values(), *modifiers]  # what a host's event says is down
        self._holds: dict[str, _Hold] = {}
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

    def move_by(self, made: Made, dx: float, dy: float) -> None:
        """Go as far as the window allows, from the nearest place in it. A locked pointer gives only the delta."""
        (x, y), (width, height) = self.place, self.window
        if not self._pointer.locked:
            old_x, old_y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
            x, y = min(max(old_x + dx, 0), width - 1), min(max(old_y + dy, 0), height - 1)
            dx, dy = x - old_x, y - old_y
        if not self._pointer.tracks[Fact.INSIDE].last.value:
            self._make(made, Kind.STATE, Fact.INSIDE, True)
        if dx or dy or (x, y) != self.place:
            self._make(made, Kind.MOTION, None, (x, y, dx, dy))

    def scroll(self, made: Made, notches: Pair) -> None:
        """Turn the wheel."""
        self.move_by(made, 0, 0)
        self._make(made, Kind.SCROLL, None, notches)

    def press(self, made: Made, button: str, holder: object, world: Presence) -> None:
        """Have a button down until its holder lets go or its world is away. Anyone else's press of it is cancelled."""
        self._make(made, CANCEL, button, None)
        self.move_by(made, 0, 0)
        self._make(made, Kind.PRESS, button, None)
        self.keep_down(button, holder, world)

    def keep_down(self, button: str, holder: object, world: Presence) -> None:
        """Hold a button that is down already, as it is in a replay that begins in a drag."""
        if (press := self._pointer.tracks[button].last).down:
            self._holds[button] = _Hold(holder, world, press)

    def let_go(self, made: Made, button: str, holder: object, kind: Kind) -> None:
        """End a hold with a release or a cancel. A host knows no cancel, so it gets a release."""
        if (hold := self._holds.get(button)) and hold.holder is holder:
            del self._holds[button]
            self._make(made, kind, button, None, is_logged=hold.press.track.last is hold.press)

    def _cancel_those_of(self, world: Presence) -> None:
        for button, hold in [item for item in self._holds.items() if item[1].world is world]:
            self.let_go(Made(self._platform.now, self._pointer), button, hold.holder, CANCEL)

    def _make(self, made: Made, kind: Kind, control: str | None, value: Any, is_logged: bool = True) -> None:
        platform, game = self._platform, self._platform.game
        observation = Observation(made.time, POINTER, kind, control, value)
        is_for_ui = game.has_ui and game.ui_wants(observation)
        for edge in self._devices.apply([UiObservation(*observation) if is_for_ui else observation] * is_logged):
            edge.maker, self._loop.alone = made.by, None  # or the next frame would take only what the sources report
        if kind is not Kind.STATE:
            held = [track.control for track in self._with_events if track.last.down]
            for source in platform.sources:
                platform.guard(source, source.act_as_mouse, observation, self.place, held)
