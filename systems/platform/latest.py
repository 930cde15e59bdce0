"""Boiling observations down to how they left things."""

from collections.abc import Iterable

from engine_plugin.components.devices.controls import FINGERS, TRIGGER_AXES
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import AXIS, FOUND_DOWN, LEVEL, PRESS, RELEASE, Kind, Observation

_AS_FOUND = {Kind.PRESS: Kind.HOLD, Kind.AXIS: Kind.LEVEL}
_LASTING = (Kind.ATTACH, Kind.PRESS, Kind.HOLD, Kind.AXIS, Kind.LEVEL, Kind.STATE)


def as_pull(observation: Observation) -> Observation:
    """A trigger that is reported as a button, as a sample of its axis."""
    time, device, kind, button, _ = observation
    by_player, pull = kind is PRESS or kind is RELEASE, float(kind is PRESS or kind is FOUND_DOWN)
    return Observation(time, device, AXIS if by_player else LEVEL, TRIGGER_AXES[button], pull)


class LatestState:
    """The devices, facts, held buttons and axes that some observations have left, with none of their presses."""

    def __init__(self) -> None:
        self._left: dict[tuple[Device, str | None], Observation] = {}

    def note(self, observations: Iterable[Observation]) -> None:
        """Take further observations."""
        for observation in observations:
            observation = as_pull(observation) if observation.control in TRIGGER_AXES else observation
            time, device, kind, control, value = observation
            if kind is Kind.DETACH:
                self._left = {key: left for key, left in self._left.items() if left.device is not device}
            elif kind is Kind.RELEASE or kind is Kind.CANCEL:
                self._left.pop((device, control), None)
            elif kind is Kind.TOUCH:
                self._left[device, FINGERS] = observation
            elif kind in _LASTING:
                self._left[device, control] = Observation(time, device, _AS_FOUND.get(kind, kind), control, value)

    def observations(self, time: float) -> list[Observation]:
        """What brings a game that has heard none of them to the same state: facts, then buttons, then axes."""
        ordered = sorted(self._left.values(), key=lambda left: (left.kind is Kind.LEVEL, left.kind is Kind.HOLD))
        return [observation._replace(time=time) for observation in ordered]
