"""Following the way that a vector action points, for the grids and sequences that use it."""

from collections.abc import Iterable
from math import inf, nextafter
from typing import Any

from engine_plugin.components.history.action_track import ActionTrack
from engine_plugin.components.history.edges import CHANGED, Edge, When
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import View
from engine_plugin.components.records.ways import NEUTRAL, is_near, way_of
from engine_plugin.systems.actions.conditions.grid import Grid
from engine_plugin.systems.actions.conditions.sequence import Sequences


class Steering:
    """Writes each new way to the action's `ways`."""

    def __init__(self, log: Log, grid: Grid, sequences: Sequences) -> None:
        self._log, self._grid, self._sequences = log, grid, sequences
        self._instant = View()
        self._instant.start = inf

    def follow(self, tracks: Iterable[ActionTrack], when: When, causes: tuple[Edge[Any], ...], pushed: bool) -> None:
        """Look at these actions after a change, which has `causes` if the player made it, and may be a letting go."""
        self._instant.end = nextafter(when.position, inf)
        for track in tracks:
            x, y, _ = track.push(self._instant) if track.last.down else (0.0, 0.0, 0.0)
            before, way = track.ways.last.value or NEUTRAL, way_of(x, y)
            if way == before or (track.is_grid and before != NEUTRAL and is_near(before, x, y)):
                continue  # a stick that trembles on the line between two ways is no run of presses
            self._log.add(track.ways, when.time, CHANGED, way, position=when.position)
            if track.is_grid and pushed and causes and way != NEUTRAL:
                self._grid.turned(track, when)
            self._sequences.turned(track, way, when, causes)
