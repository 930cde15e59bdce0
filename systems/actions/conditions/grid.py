"""`grid`: a press at each new direction."""

from typing import cast

from engine_plugin.components.history.action_track import ActionTrack
from engine_plugin.components.history.edges import PRESSED, When
from engine_plugin.systems.actions.activation import Activation
from engine_plugin.systems.actions.conditions.repeat import Repeat
from engine_plugin.systems.actions.writer import Writer


class Grid:
    """It hears of an action's way, which all of the action's bindings make between them."""

    def __init__(self, writer: Writer, repeat: Repeat) -> None:
        self._writer, self._repeat = writer, repeat

    def turned(self, track: ActionTrack, when: When) -> None:
        """The player has pushed it a new way. Press it, unless that push has just done so."""
        last = track.last
        pressing = [each for each in cast(tuple[Activation, ...], last.value or ()) if each.causes]
        if pressing and not (last.kind is PRESSED and last.position == when.position):
            self._writer.repeat(pressing[-1], when)
            if pressing[-1].route.options.repeat:
                self._repeat.take_over(pressing[-1], when)
