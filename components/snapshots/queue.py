"""The input half of rollback netcode."""

from engine_plugin.components.action_map.layers import Layers
from engine_plugin.components.common.names import ControlsError, quote
from .snapshot import Snapshot, check_snapshot

MAX_AHEAD = 3600  # ticks past `confirmed`


class InputQueue:
    """Every player's snapshot for every tick, known or predicted. Players and ticks are numbered from 0."""

    def __init__(self, map: Layers, players: int) -> None:
        if not isinstance(map, Layers):
            raise TypeError(f"InputQueue takes an ActionMap, not {quote(map)}")
        if not isinstance(players, int) or players < 1:
            raise ControlsError(f"players is how many there are, which is 1 or more, not {quote(players)}")
        self._outline = map._outline
        self._known: list[dict[int, Snapshot]] = [{-1: Snapshot(self._outline)} for _ in range(players)]
        self._predicted: list[dict[int, Snapshot]] = [{} for _ in range(players)]
        self._latest = [-1] * players
        self._confirmed, self._oldest = -1, 0
        self._first_wrong: int | None = None

    @property
    def confirmed(self) -> int:
        """The last tick up to which every player's snapshots are known, from -1."""
        return self._confirmed

    def add(self, player: int, tick: int, snapshot: Snapshot) -> None:
        """Say what a player did in a tick, in any order and any number of times.

        It raises `ControlsError`, and changes nothing, for a tick that is more than 3,600 past `confirmed`, and for a
        snapshot that contradicts an earlier one.
        """
        check_snapshot(snapshot, self._outline.fingerprint, "add")
        if not isinstance(player, int) or not 0 <= player < len(self._known):
            raise ControlsError(f"there is no player {quote(player)}; they go from 0 to {len(self._known) - 1}")
        if not isinstance(tick, int) or not 0 <= tick <= self._confirmed + MAX_AHEAD:
            raise ControlsError(f"the tick {quote(tick)} is not from 0 to {self._confirmed + MAX_AHEAD}")
        if tick < self._oldest:
            return
        if self._known[player].setdefault(tick, snapshot) != snapshot:
            raise ControlsError(f"player {player} has already given another snapshot for tick {tick}")
        if self._predicted[player].pop(tick, snapshot) != snapshot:
            self._first_wrong = tick if self._first_wrong is None else min(tick, self._first_wrong)
        self._latest[player] = max(self._latest[player], tick)
        while all(self._confirmed + 1 in known for known in self._known):
            self._confirmed += 1

    def get(self, tick: int) -> tuple[Snapshot, ...]:
        """Each player's snapshot for a tick. One that is not yet known is predicted from the last before it."""
        if not isinstance(tick, int) or tick < self._oldest:
            raise ControlsError(f"the tick {quote(tick)} is not one of those from {self._oldest} on, which are kept")
        return tuple([known.get(tick) or self._predict(player, tick) for player, known in enumerate(self._known)])

    def redo_from(self) -> int | None:
        """The first tick that `get` has answered wrongly, or None. It tells of each mistake once."""
        tick, self._first_wrong = self._first_wrong, None
        return tick

    def forget(self, before: int) -> None:
        """Free the ticks before this one. It keeps any that are not confirmed, or that have yet to be redone."""
        before = min(before, self._confirmed + 1, before if self._first_wrong is None else self._first_wrong)
        for tick in range(self._oldest, before):
            for known in self._known:
                del known[tick - 1]  # the one before the oldest stays, to predict from
        self._oldest = max(self._oldest, before)

    def _predict(self, player: int, tick: int) -> Snapshot:
        known, last = self._known[player], min(tick, self._latest[player])
        while last not in known:
            last -= 1
        predicted = self._predicted[player][tick] = known[last].predict()
        return predicted
