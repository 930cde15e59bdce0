"""Waiting for the player to show which control they want."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple, Self

from engine_plugin.components.action_map.bindings.options import checked_seconds
from engine_plugin.components.action_map.bindings.vocabulary import DEVICE_KINDS, buttons_of, checked_kind, used_with
from engine_plugin.components.action_map.slots import Slot, axes_of, fitted
from engine_plugin.components.common.component import Subscribers
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.history.view import View
from engine_plugin.components.seat import DeviceComponent


class Wanted(NamedTuple):
    """What a capture takes, and which buttons end it."""

    slot: Slot | None
    vector: bool
    devices: frozenset[str]
    cancel: frozenset[str]
    chord: bool
    timeout: float

    @classmethod
    def checked(
        cls,
        slot: Slot | None,
        vector: bool,
        devices: Iterable[str] | None,
        cancel: Iterable[str] | None,
        chord: bool,
        timeout: float | None,
    ) -> Self:
        """From the arguments of `Actions.capture`."""
        if not (slot is None or isinstance(slot, Slot)):
            raise ControlsError(f"capture takes one of the slots that map.slots gives, not {quote(slot)}")
        usual = used_with(slot.device) if slot else DEVICE_KINDS
        kinds = frozenset(map(checked_kind, usual if devices is None else _listed(devices)))
        buttons = frozenset(button for name in _listed(cancel or ()) for button in buttons_of(name))
        seconds = inf if timeout is None else checked_seconds("timeout", timeout)
        return cls(slot, vector, kinds, buttons, chord, seconds)

    @property
    def mouse_motion(self) -> bool:
        """Whether moving the mouse counts."""
        return self.vector or bool(self.slot and axes_of(self.slot.default))

    def binding(self, controls: list[str]) -> str | None:
        """What these controls come to as one chord, or None if that does not fit the slot."""
        try:
            return fitted(" + ".join(controls), *((self.slot.part, self.slot.default) if self.slot else ("", None)))
        except ControlsError:
            return None


class Capture:
    """A wait for the player to show which control they want, as `Actions.capture()` gives it.

    `binding` is None until the player presses or moves something, and then text that `assign` and `rebind` take.
    `device` is then the component that they used. `open` is true until then, or until it is cancelled or times out.
    """

    def __init__(self, wanted: Wanted, subscribers: Subscribers) -> None:
        self.binding: str | None = None
        self.device: DeviceComponent | None = None
        self.open = True
        self.wanted = wanted
        self._subscribers = subscribers
        self._deadline: tuple[float, View] | None = None

    @property
    def seconds_left(self) -> float:
        """How long it will still wait, for a countdown. It is infinite if there is no `timeout`, and 0 once closed."""
        if not self.open:
            return 0.0
        return max(0.0, self._deadline[0] - self._deadline[1].now) if self._deadline else self.wanted.timeout

    def cancel(self) -> None:
        """Stop waiting, and leave `binding` as it is. Actions work again from the next frame."""
        self.open = False
        self._subscribers.notify()

    def count_down(self, due: float, frame: View) -> None:
        """For the systems: say when it times out, on the clock of these frames."""
        self._deadline = due, frame


def _listed(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names
