"""The one way to keep input from the actions.

A capture or a text field makes a `Claim`, which stands until it ends. A game's UI is asked about each press as that
arrives, and keeps it until its release. Either way the device still shows the input, and no source knows of it.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.device import KEYBOARD, POINTER
from engine_plugin.components.devices.observation import FOUND_DOWN, MOTION, PRESS, SCROLL, TEXT, Observation
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack

Listener = Callable[[DeviceEdge], None]


class Claim(NamedTuple):
    """Some devices' controls, and what hears them in place of a player's actions."""

    devices: tuple[DeviceState, ...]
    hear: Listener


class Claims(tuple[Claim, ...]):
    """The claims on one player's devices. A control goes to the first that wants it, then to a UI, then the actions."""

    __slots__ = ()

    def on(self, track: DeviceTrack) -> Claim | None:
        """The one that has a control, if any."""
        return next((claim for claim in self if track.owner in claim.devices), None)

    def takes(self, press: DeviceEdge) -> bool:
        """Whether a press is kept from the actions."""
        return press.taken_by_ui or bool(self and self.on(press.track))


class Ui:
    """A game's UIs. They are asked at once, since by the frame one may have closed because of that very press."""

    def __init__(self, position: Pair) -> None:
        self.took_the_last_key = False
        self._want_pointer: dict[object, Callable[[float, float], object]] = {}
        self._want_keys: dict[object, Callable[[], object]] = {}
        self._position = position

    def add(
        self, wants_pointer: Callable[[float, float], object] | None, wants_keys: Callable[[], object] | None
    ) -> Callable[[], None]:
        """Ask these too, and give the function that stops that."""
        for name, question in (("wants_pointer", wants_pointer), ("wants_keys", wants_keys)):
            if not (question is None or callable(question)):
                raise TypeError(f"{name} takes a function, not {type(question).__name__}")

        def remove() -> None:
            self._want_pointer.pop(remove, None)
            self._want_keys.pop(remove, None)

        self._want_pointer |= {remove: wants_pointer} if wants_pointer else {}
        self._want_keys |= {remove: wants_keys} if wants_keys else {}
        return remove

    def wants(self, observation: Observation) -> bool:
        """Whether any wants this. It is shown every observation, so that it knows where the pointer is."""
        _, device, kind, control, value = observation
        if kind is MOTION:
            self._position = value[:2]
        elif device is POINTER and kind in (PRESS, FOUND_DOWN, SCROLL):
            return any(wants(*self._position) for wants in list(self._want_pointer.values()))
        elif device is KEYBOARD and (kind in (PRESS, FOUND_DOWN) or (kind is TEXT and control is None)):
            self.took_the_last_key = any(wants() for wants in list(self._want_keys.values()))
            return self.took_the_last_key
        return False
