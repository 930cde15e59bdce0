"""Deciding which routes a press goes to: the upper layer's, and then the longest chord that is complete."""

from collections.abc import Callable, Iterable
from math import hypot, inf

from engine_plugin.components.action_map.bindings.vocabulary import Input
from engine_plugin.components.common.vectors import Pair
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.state import DeviceState, DeviceTrack
from engine_plugin.components.history.edges import ROUNDING, Track
from engine_plugin.components.keyboard.keys import MODIFIERS, Key
from .activation import LiveRoute, Switch, Threshold, track_of
from .claims import Claims
from .table import Candidate, RouteTable

Win = tuple[LiveRoute, tuple[Switch, ...]]


class Chords:
    """One player's routes and devices, with the devices as they were at `position` in the log.

    `past_threshold` has the axes that count as down. Buttons that went down after `pressed_by` are overlooked.
    """

    def __init__(self, table: RouteTable, devices: tuple[DeviceState, ...], claims: Claims) -> None:
        self.table, self.devices, self.claims = table, devices, claims
        self.position, self.pressed_by = -inf, inf
        self.past_threshold: set[Threshold] = set()
        self.crossed_at: dict[Threshold, float] = {}  # the position at which each went down, also under older layers
        self.renamed: dict[DeviceTrack, str] = {}  # the buttons that go by another's name
        self.cached_winners: dict[Switch, list[Win]] = {}  # for the buttons whose winners depend on nothing else

    def hears(self, track: DeviceTrack) -> bool:
        """Whether a control is on one of its devices, and nothing has claimed it."""
        return track.owner in self.devices and not self.claims.on(track)

    def button_winners(self, button: DeviceTrack, character: str | None) -> list[Win]:
        """`winners`, for a button that stands for this character."""
        candidates = self.table.candidates(self.renamed.get(button, button.control), character)
        winners = self.winners(button, candidates)
        is_plain = not self.table.by_character and button.control != Key.RIGHT_ALT
        if is_plain and all(len(route.chord) == 1 for route, _ in candidates):
            self.cached_winners[button] = winners
        return winners

    def winners(self, switch: Switch, candidates: Iterable[Candidate]) -> list[Win]:
        """The highest in rank of the chords that this switch completes, each with all of its switches."""
        winners: list[Win] = []
        best = (0, 0)
        for route, completing in candidates:
            if completing.model and not completing.is_on(track_of(switch).owner.device):
                continue
            switches: tuple[Switch, ...] = (switch,)
            if len(route.chord) > 1:
                others = self.rest_of(route, completing)
                if others is None or (completing.is_modifier and not route.chord[-1].is_modifier):
                    continue
                if route.options.together and not self._came_within(others, route.options.together):
                    continue
                switches += others
            rank = route.rank
            if isinstance(switch, Threshold):
                if self.is_beaten_on(switch.axis, route, completing):
                    continue
            elif self._is_alt_gr_taken_for_alt(switch, completing):
                continue
            elif completing.character and self._is_shifted(switch.owner):
                rank = (rank[0], rank[1] + 1)  # ">" is Shift and a key, so it beats that key alone
            if rank > best:
                winners, best = [], rank
            if rank == best:
                winners.append((route, switches))
        return winners

    def rest_of(self, route: LiveRoute, but: Input) -> tuple[Switch, ...] | None:
        """The switches that hold a chord's other inputs down, or None if one of those is up."""
        found = tuple(filter(None, (self._switch_down(part, route) for part in route.chord if part is not but)))
        return found if len(found) == len(route.chord) - 1 else None

    def is_beaten(self, route: LiveRoute, mine: Input, read: Callable[[Input], Pair]) -> bool:
        """Whether a route of higher rank has its other buttons down, and reads a good share of the same push."""
        if route.track not in self.table.contested:
            return False
        share = hypot(*read(mine)) / 2
        return any(
            rival.rank > route.rank and hypot(*read(theirs)) > share and self.rest_of(rival, theirs) is not None
            for rival, theirs in self.table.by_axis[mine.controls[0]]
        )

    def is_beaten_on(self, axis: DeviceTrack, route: LiveRoute, mine: Input) -> bool:
        """`is_beaten`, for an axis's sample."""
        sample, device = axis.at(self.position).value, axis.owner.device
        return self.is_beaten(route, mine, lambda part: part.read(sample if part.is_on(device) else None, 0.0))

    def _came_within(self, switches: tuple[Switch, ...], seconds: float) -> bool:
        since = min(self.position, self.pressed_by) - seconds - ROUNDING
        crossings = (self.crossed_at.get(switch, -inf) for switch in switches if isinstance(switch, Threshold))
        presses = (switch.at(self.position).time for switch in switches if isinstance(switch, Track))
        return all(time >= since for time in (*crossings, *presses))

    def _switch_down(self, part: Input, route: LiveRoute) -> Switch | None:
        for device in self.devices:
            if part.model and not part.is_on(device.device):
                continue
            for track in filter(None, map(device.tracks.get, part.controls)):
                if part.part:
                    if (threshold := Threshold(track, part, route.options.dead_zone)) in self.past_threshold:
                        return threshold
                elif self._is_down(track) and not self._is_alt_gr_taken_for_alt(track, part):
                    return track
        return None

    def _is_shifted(self, keyboard: DeviceState) -> bool:
        alt_gr = [Key.RIGHT_ALT] if self._has_alt_gr(keyboard) else []
        return any(self._is_down(keyboard.tracks[key]) for key in (*MODIFIERS["key.shift"], *alt_gr))

    def _is_alt_gr_taken_for_alt(self, button: DeviceTrack, part: Input) -> bool:
        return part.name == "key.alt" and button.control == Key.RIGHT_ALT and self._has_alt_gr(button.owner)

    def _has_alt_gr(self, keyboard: DeviceState) -> bool:
        return bool(keyboard.tracks[Fact.ALT_GR].at(self.position).value)

    def _is_down(self, track: DeviceTrack) -> bool:
        edge = track.at(self.position)
        return edge.down and edge.position <= self.pressed_by and not self.claims.takes(edge)
