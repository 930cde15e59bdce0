"""A pad's way to its source, and finding the component of a device that has come back or was in a saved game."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from engine_plugin.components.common.component import connect, state_of
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import Battery, Device, DeviceKind
from engine_plugin.components.devices.state import AnyDevice, DeviceState
from engine_plugin.components.pads.pad import Pad, PadState
from engine_plugin.systems.platform.built_in import BuiltInSource
from engine_plugin.systems.platform.system import PlatformSystem
from .rumble import Mixer

T = TypeVar("T")
Triggers = dict[object, Callable[[], object]]
Likeness = tuple[bool, bool, bool]


class PadHandle:
    """A pad's way to its source. It keeps the motors still while `is_live` says no.

    While it is rumbling it is among the `triggers`, which are what a frame calls.
    """

    def __init__(
        self, platform: PlatformSystem, device: Device, is_live: Callable[[], bool], triggers: Triggers
    ) -> None:
        self._platform, self._device, self._is_live, self._triggers = platform, device, is_live, triggers
        self.mixer = Mixer(lambda *effect: bool(self._ask(lambda source: source.rumble(device, *effect))))

    def power(self) -> Battery:
        """The last known battery."""
        return self._ask(lambda source: source.power(self._device)) or Battery()

    def rumble(self, low: float, high: float, seconds: float, fade: float) -> bool:
        """Add an effect, or with no seconds, stop them all."""
        now = self._platform.time()
        if seconds <= 0:
            self.mixer.stop(now, even_if_still=True)
        elif self._is_live() and self.mixer.play(now, (low, high), seconds, fade, self._platform.game.pause_check()):
            self._triggers[self] = self.mix
            return True
        return False

    def mix(self, has_paused: bool = False) -> None:
        """Bring the motors up to date."""
        self.mixer.update(self._platform.time(), has_paused)
        if not self.mixer.effects:
            self._triggers.pop(self, None)

    def set_light(self, red: int, green: int, blue: int) -> bool:
        """Colour the light bar."""
        return bool(self._ask(lambda source: source.set_light(self._device, red, green, blue)))

    def set_player(self, number: int) -> bool:
        """Show a player's number."""
        return bool(self._ask(lambda source: source.set_player(self._device, number)))

    def switch_on(self, sensor: Fact) -> None:
        """Have its motion or its touchpad reported from now on."""
        self._ask(lambda source: source.switch_on(self._device, sensor))

    def stop(self) -> None:
        """Stop the motors if they may be running."""
        self.mixer.stop(self._platform.time())

    def _ask(self, call: Callable[[BuiltInSource], T]) -> T | None:
        source = self._platform.owner(self._device)
        return self._platform.guard(source, call, source) if source else None


def likeness(old: Device, new: Device) -> Likeness:
    """Whether the serial, the port and the model say that a new device is an old one come back."""
    differs = old.serial and new.serial and old.serial != new.serial
    other_buttons = old.kind is DeviceKind.JOYSTICK and old.buttons != new.buttons
    if differs or other_buttons or (old.kind, old.vendor, old.product) != (new.kind, new.vendor, new.product):
        return False, False, False
    model = (old.guid, old.name) == (new.guid, new.name)
    return bool(new.serial and old.serial), model and bool(new.port) and old.port == new.port, model


def is_same_unit(old: Device, new: Device) -> bool:
    """Whether more than the model says so."""
    by_serial, by_port, _ = likeness(old, new)
    return by_serial or by_port


def most_like(device: Device, pads: Iterable[PadState]) -> PadState | None:
    """The first of the pads that are most like a device, or None if none could be it."""
    best = max(pads, key=lambda pad: likeness(pad.device, device), default=None)
    return best if best and any(likeness(best.device, device)) else None


def adopt(
    components: Collection[AnyDevice], known: Sequence[DeviceState], wait_for: Callable[[Pad], DeviceState]
) -> None:
    """Connect each restored one of these to a known state, or else to the one that `wait_for` gives.

    A pad that one of the others already has goes to a restored one only if its serial or port says so.
    """
    taken = set(map(state_of, components))
    copies = [component for component in dict.fromkeys(components) if not state_of(component).is_live]
    pads = [state for state in known if isinstance(state, PadState)]
    copies.sort(key=lambda copy: max((likeness(pad.device, state_of(copy).device) for pad in pads), default=()))
    matches: dict[tuple[object, ...], DeviceState] = {}  # copies of one pad agree, and no two pads share a device
    for component in reversed(copies):
        if not isinstance(component, Pad):
            connect(component, next(state for state in known if type(state) is type(state_of(component))))
            continue
        device = component.device
        identity = (device.kind, device.name, device.guid, device.serial, device.port)
        free = (pad for pad in pads if pad not in taken or is_same_unit(pad.device, device))
        match = matches.get(identity) or most_like(device, (pad for pad in free if pad not in matches.values()))
        connect(component, matches.setdefault(identity, match or wait_for(component)))
