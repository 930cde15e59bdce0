"""One tick of a player's actions, as a value."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from engine_plugin.components.action_map.routes import Outline
from engine_plugin.components.common.names import ControlsError
from .encoding import encode
from .reading import MAX_MOVES, Move, Reading, Stamps, usual_moves


class _Digest(NamedTuple):
    """What applying a snapshot needs, worked out once, since a rollback applies it many times."""

    by_action: dict[str, Reading]
    held: frozenset[str]
    edged: frozenset[str]
    moves: tuple[Move, ...]
    pointing: Reading | None  # one that says where the pointer is


@dataclass(frozen=True)
class Snapshot:
    """What one frame or step shows of the actions. It is hashable, and `bytes(snapshot)` is what to send.

    `Actions.snapshot` and `ActionMap.decode` make them.
    """

    _outline: Outline = field(compare=False, repr=False)
    _readings: tuple[Reading, ...] = ()  # of the actions that are not at rest, in the order of their names
    _moves: tuple[Move, ...] | None = None  # the order of the sequences' input, unless it is the usual one
    _stamps: Stamps = ()  # of those moves, unless a bot has made them
    _fingerprint: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_fingerprint", self._outline.fingerprint)

    def __bytes__(self) -> bytes:
        return encode(self._outline, self._readings, self._moves, self._stamps)

    def __deepcopy__(self, memo: object) -> "Snapshot":
        return self

    def predict(self) -> "Snapshot":
        """The likeliest next tick: the same buttons down and the same sticks, with no edges or distances."""
        return self._predicted or self

    def then(self, later: "Snapshot") -> "Snapshot":
        """One snapshot with the edges and distances of this and a later one, for a game that must wait for a peer."""
        check_snapshot(later, self._fingerprint, "then")
        first, second = self._digest.by_action, later._digest.by_action
        actions = sorted(first.keys() | second.keys())
        readings = [first.get(name, Reading(name)).then(second.get(name, Reading(name))) for name in actions]
        moves, ways = list[tuple[Move, int | None]](), dict[str, object]()
        for snapshot in (self, later):
            for (action, way), stamp in zip_longest(snapshot._digest.moves, snapshot._stamps):
                moves += [((action, way), stamp)] if way is None or way != ways.get(action) else []
                ways |= {action: way} if way else {}
        return snapshot_of(self._outline, readings, moves)

    @cached_property
    def _predicted(self) -> "Snapshot | None":
        stills = map(Reading.held_still, self._readings)
        readings = tuple(still for still in stills if still != Reading(still.action))
        return Snapshot(self._outline, readings) if readings != self._readings or self._moves or self._stamps else None

    @cached_property
    def _digest(self) -> _Digest:
        by_action = {reading.action: reading for reading in self._readings}
        held = frozenset(reading.action for reading in self._readings if reading.held)
        edged = frozenset(reading.action for reading in self._readings if reading.edges)
        pointing = next((reading for reading in self._readings if reading.point), None)
        return _Digest(by_action, held, edged, self._moves or usual_moves(self._outline, by_action), pointing)


def snapshot_of(outline: Outline, readings: Iterable[Reading], stamped: list[tuple[Move, int | None]]) -> Snapshot:
    """The one spelling of these readings, and of these moves with their stamps."""
    in_use = {reading.action: reading for reading in readings if reading != Reading(reading.action)}
    moves, stamps = tuple(move for move, _ in stamped[-MAX_MOVES:]), tuple(stamp for _, stamp in stamped[-MAX_MOVES:])
    is_usual = not moves or moves == usual_moves(outline, in_use)
    has_stamps = any(stamp is not None for stamp in stamps)
    return Snapshot(outline, tuple(in_use.values()), None if is_usual else moves, stamps if has_stamps else ())


def check_snapshot(snapshot: object, fingerprint: str, call: str) -> None:
    """Refuse what a call was given, unless it is a snapshot of these actions."""
    if type(snapshot) is not Snapshot:
        raise TypeError(f"{call} takes a Snapshot, not {type(snapshot).__name__}; map.decode makes one from bytes")
    if snapshot._fingerprint != fingerprint:
        raise ControlsError("the snapshot is of another map's actions")
