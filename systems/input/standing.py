"""Boiling observations down to how they left things."""

from collections.abc import Iterable

from engine_plugin.components.devices.controls import FINGERS, TRIGGER_AXES
from engine_plugin.components.devices.device import Device
from engine_plugin.components.devices.observation import Kind, Observation
from engine_plugin.systems.input.controls import as_pull

_AS_FOUND = {Kind.PRESS: Kind.HOLD, Kind.AXIS: Kind.LEVEL}
_LASTING = (Kind.ATTACH, Kind.PRESS, Kind.HOLD, Kind.AXIS, Kind.LEVEL, Kind.STATE)


class LatestState:
    """The devices, facts, held buttons and axes that some observations have left, with none of their presses."""

    def __init__(self) -> None:
        self._latest: dict[tuple[Device, str | None], Observation] = {}

    def note(self, observations: Iterable[Observation]) -> None:
        """Take further observations."""
        for each in observations:
            time, device, kind, control, value = as_pull(each) if each.control in TRIGGER_AXES else each
            if kind is Kind.DETACH:
                self._latest = {key: kept for key, kept in self._latest.items() if kept.device is not device}
            elif kind is Kind.RELEASE or kind is Kind.CANCEL:
                self._latest.pop((device, control), None)
            elif kind is Kind.TOUCH:
                self._latest[device, FINGERS] = each
            elif kind in _LASTING:
                self._latest[device, control] = Observation(time, device, _AS_FOUND.get(kind, kind), control, value)

    def observations(self, time: float) -> list[Observation]:
        """What brings a game that has heard none of them to the same state: facts, then buttons, then axes."""
        ordered = sorted(self._latest.values(), key=lambda each: (each.kind is Kind.LEVEL, each.kind is Kind.HOLD))
        return [each._replace(time=time) for each in ordered]
