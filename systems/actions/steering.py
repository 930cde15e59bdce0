"""Following the way that a vector action points, for the grids and sequences that use it."""

from collections.abc import Iterable
from math import inf, nextafter
from typing import cast

from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.common.vectors import NEUTRAL, is_near, straightened, way_of
from engine_plugin.components.history.edges import CHANGED, PRESSED, When
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import View
from engine_plugin.systems.actions.conditions.repeat import Repeat
from engine_plugin.systems.actions.conditions.sequence import Sequences
from .activation import Activation, Causes
from .writer import Writer


class Grid:
    """The condition `grid`. It hears of an action's way, which all of the action's bindings make between them."""

    def __init__(self, writer: Writer, repeat: Repeat) -> None:
        self._writer, self._repeat = writer, repeat

    def way_changed(self, track: LiveTrack, when: When) -> None:
        """The player has pushed it a new way. Press it, unless that push has just done so."""
        last = track.last
        pressing = [activation for activation in cast(tuple[Activation, ...], last.value or ()) if activation.causes]
        while last.position == when.position and last.kind is not PRESSED:
            last = last.previous
        if pressing and last.position != when.position:
            self._writer.repeat(pressing[-1], when)
            if pressing[-1].route.options.repeat:
                self._repeat.take_over(pressing[-1], when)


class Steering:
    """What writes each new way to an action's `ways`."""

    def __init__(self, log: Log[None], grid: Grid, sequences: Sequences) -> None:
        self._log, self._grid, self._sequences = log, grid, sequences
        self._instant = View()
        self._instant.start = inf

    def follow(self, tracks: Iterable[LiveTrack], when: When, causes: Causes, pushed: bool) -> None:
        """Look at these actions after a change, which has `causes` if the player made it, and may be a letting go."""
        self._instant.end = nextafter(when.position, inf)
        for track in tracks:
            x, y, _ = track.push(self._instant, may_slant=True) if track.last.down else (0.0, 0.0, 0.0)
            before, way = track.ways.last.value or NEUTRAL, way_of(*straightened(x, y) if track.grid == 4 else (x, y))
            if way == before or (track.grid and before != NEUTRAL and is_near(before, x, y, track.grid == 4)):
                continue  # a stick that trembles on the line between two ways is no run of presses
            self._log.add(track.ways, when.time, CHANGED, way, position=when.position)
            if track.grid and pushed and causes and way != NEUTRAL:
                self._grid.way_changed(track, when)
            self._sequences.way_changed(track, way, when, causes)
