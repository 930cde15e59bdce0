"""The component for a pad's touchpad."""

from engine_plugin.components.base.sense import Sense
from engine_plugin.components.names.controls import FINGERS, Fact
from engine_plugin.components.records.motion import Finger


class Touchpad(Sense):
    """It is on the entity of a pad whose touchpad can be read. The click is that pad's `PadButton.TOUCHPAD`."""

    __slots__ = ()

    fact = Fact.HAS_TOUCHPAD

    @property
    def fingers(self) -> tuple[Finger, ...]:
        """Those that are down. They are read from the first time that this is asked."""
        view, track = self._view_and(FINGERS)
        return view.last(track).value or ()
