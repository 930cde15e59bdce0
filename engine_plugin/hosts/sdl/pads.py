"""Pads and joysticks from SDL, for every host where there is no evdev."""

import math
from collections.abc import Iterable
from functools import partial

from engine_plugin.components.common import logger
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import LONGEST_RUMBLE, Battery, Device, DeviceKind
from engine_plugin.hosts.stamps import Stamper
from engine_plugin.sources.mapping.stored import StoredMappings
from engine_plugin.systems.platform.built_in import BuiltInSource
from .joystick import SdlJoystick
from .library import JOYSTICKS, VIDEO, Sdl
from .rumble_timer import RumbleTimer
from .sensors import SdlSensors

Event = tuple[int, int, int, int]  # the joystick's id, the kind of event, the input's number, and its value

_BATTERY_INTERVAL = 1.0  # seconds
_SHOW_PLAYERS, _MOST_PLAYERS = (0x054C, 0x057E), 8  # Sony and Nintendo
_HINTS = {
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",  # or a button that is down as the focus returns would be a press
    b"SDL_JOYSTICK_THREAD": b"1",  # or Windows' hot plugs would need the game's own message loop
    b"SDL_GAMECONTROLLER_USE_BUTTON_LABELS": b"0",  # or SDL 2 swaps Nintendo's buttons
}


class SdlPads(BuiltInSource):
    """A source of SDL's joysticks, whose events a subclass gives to `hear`. The game may open and close them too."""

    has_motion = True

    def __init__(self, sdl: Sdl) -> None:
        super().__init__()
        self.sdl, self._mappings = sdl, StoredMappings()
        self._joysticks: dict[int, SdlJoystick] = {}
        self._sensors = SdlSensors(sdl, self.emit, self.has_motion)
        self._stamper = Stamper(self.queue, self.emit, self.clock())
        self._rumble_timers: dict[int, RumbleTimer] = {}
        self._plugged_in: dict[int, int] = {}
        self._batteries_at = 0.0
        for hint, value in _HINTS.items():
            sdl.set_hint(hint, sdl.get_hint(hint) or value)
        sdl.start()
        self.needs_poll = True
        self._find_changes()

    def is_blocked(self, kind: int) -> bool:
        """Whether the game has told its host not to queue events of this kind."""
        return False

    def hear(self, events: Iterable[Event]) -> None:
        """Take events."""
        for identity, kind, number, value in events:
            if identity in self._joysticks:
                joystick = self.sdl.find(identity)
                self._joysticks[identity].hear((kind, number), value, bool(joystick and self.sdl.is_attached(joystick)))

    def poll(self) -> bool:
        """Find what has come and gone, and put right what the events have missed."""
        if not self.sdl.was_init(JOYSTICKS) and self.sdl.was_init(VIDEO):
            self.sdl.start()  # the game has quit them, or has quit everything and started again
        self._find_changes()
        if batteries_are_due := self.clock() >= self._batteries_at:
            self._batteries_at = self.clock() + _BATTERY_INTERVAL
        for identity, opened in self._joysticks.items():
            if joystick := self.sdl.find(identity):
                opened.correct(joystick, self.is_blocked)
                if batteries_are_due:
                    self.set_power(opened.device, self._battery(joystick, opened.device))
        if self._sensors.in_use:
            self._sensors.report()
        self._stamper.looked_at = self.clock()
        return bool(self.queue)

    def rumble(self, device: Device, low: float, high: float, seconds: float) -> bool:
        """Replace the running effect. One lasts at most 32 seconds."""
        motors, seconds = ((low, high), min(seconds, LONGEST_RUMBLE)) if seconds > 0 else ((0.0, 0.0), 0.0)
        if (identity := self._identity_of(device)) is None:
            return False
        if identity not in self._rumble_timers:
            self._rumble_timers[identity] = RumbleTimer(partial(self._write_rumble, identity))
        return self._rumble_timers[identity].play(*motors, seconds)

    def set_light(self, device: Device, red: int, green: int, blue: int) -> bool:
        joystick = self._find(device)
        return bool(joystick and self.sdl.went_well(self.sdl.set_light(joystick, red, green, blue)))

    def set_player(self, device: Device, number: int) -> bool:
        """Show a player's number. SDL does not say whether a pad can, so this goes by its maker."""
        joystick = self._find(device) if device.vendor in _SHOW_PLAYERS and number <= _MOST_PLAYERS else None
        if joystick:
            self.sdl.set_player(joystick, number - 1)
        return bool(joystick)

    def switch_on(self, device: Device, sensor: Fact) -> None:
        self._sensors.switch_on(device, sensor)

    def close(self) -> None:
        """Let go of every joystick. SDL's subsystem stays, as the game may have come to rely on it."""
        for identity in list(self._joysticks):
            self._let_go(identity)
        super().close()

    def _write_rumble(self, identity: int, low: float, high: float, seconds: float) -> bool:
        joystick = self.sdl.find(identity)
        return bool(joystick and self.sdl.rumble(joystick, low, high, math.ceil(seconds * 1000)))

    def _identity_of(self, device: Device) -> int | None:
        return next((identity for identity, opened in self._joysticks.items() if opened.device is device), None)

    def _find(self, device: Device) -> int | None:
        identity = self._identity_of(device)
        return None if identity is None else self.sdl.find(identity)

    def _find_changes(self) -> None:
        before, self._plugged_in = self._plugged_in, self.sdl.plugged_in() if self.sdl.was_init(JOYSTICKS) else {}
        if before != self._plugged_in:
            for identity in self._joysticks.keys() - self._plugged_in.keys():
                self._let_go(identity)
            for identity in sorted(self._plugged_in.keys() - before.keys()):
                self._open(identity)

    def _open(self, identity: int) -> None:
        number = self.sdl.plugged_in().get(identity, -1)  # an update renumbers them
        row, joystick = self.sdl.row(number), self.sdl.open(number)
        if not joystick:
            logger.warning("a pad could not be opened: %s", self.sdl.error())
            return
        opened = self._joysticks[identity] = SdlJoystick(self.sdl, joystick, row, self._mappings)
        self.sdl.update()
        self.attach(opened.device, self._battery(joystick, opened.device))
        opened.start(joystick, self._stamper.emit)
        if row and opened.device.kind is DeviceKind.GAMEPAD:
            self._sensors.add(identity, self.sdl.plugged_in().get(identity, -1), opened.device)

    def _let_go(self, identity: int) -> None:
        self.detach(self._joysticks.pop(identity).device)
        self._sensors.remove(identity)
        if timer := self._rumble_timers.pop(identity, None):
            timer.close()
        if joystick := self.sdl.find(identity):
            self.sdl.close(joystick)

    def _battery(self, joystick: int, device: Device) -> Battery:
        return self.sdl.battery(joystick, charges_on_a_wire=device.family in ("playstation", "nintendo"))
