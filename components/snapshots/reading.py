"""What a snapshot holds of one action."""

import struct
from collections.abc import Mapping
from typing import NamedTuple

from engine_plugin.components.action_map.routes import Outline
from engine_plugin.components.actions.track import Point, WheelTurn
from engine_plugin.components.common.vectors import NEUTRAL, Pair, Way, total, way_of

Move = tuple[str, Way | None]  # an action's new way, or with None, its next edge
Stamps = tuple[int | None, ...]  # for each move that the player made, when, on a clock that goes round

STAMP_BITS = 24
LARGEST = 1e12
FLOATS = struct.Struct(">ff")
STILL: Pair = (0.0, 0.0)
ONE_PIXEL: Pair = (1.0, 1.0)
MAX_EDGES, MAX_MOVES = 512, 128  # of one action, and for sequences, in one tick


class Reading(NamedTuple):
    """One action in a snapshot. `edges` has a P for each press, an R for each release and a C for each cancel."""

    action: str
    held: bool = False
    edges: str = ""
    rate: Pair = STILL  # its vector, less any distance
    by_length: bool = False  # whether its `value` is its vector's length
    distance: Pair = STILL
    charge: float = 0.0  # of a `hold`
    point: Point | None = None  # for `aim`
    ways: tuple[Way, ...] = ()  # of a grid's presses
    waited: float = 0.0  # in bytes that have no stamps: for how long `together` held back a step's last press
    pixels: Pair = ONE_PIXEL  # how many of the sender's window's each of the point's units is
    wheel: WheelTurn | None = None
    parting: Pair = STILL  # for `aim`, if it was let go otherwise than the tick before had it

    @property
    def way(self) -> Way:
        """The way that it is held."""
        return way_of(*self.rate) if self.held else NEUTRAL

    def held_still(self) -> "Reading":
        """As it would be in the next tick, if the player changed nothing."""
        rate = STILL if self.edges and not self.held else self.rate  # a tap counts in its own tick only
        by_length = self.by_length and is_off_axis(rate)
        return Reading(self.action, self.held, "", rate, by_length, STILL, self.charge, self.point, pixels=self.pixels)

    def then(self, later: "Reading") -> "Reading":
        """One with the edges and distances of both. A direction that has come and gone counts as a tap."""
        was_tapped = "P" in self.edges and not ("C" in self.edges + later.edges or later.held or any(later.rate))
        amounts = self if was_tapped else later
        turns = [turn for turn in (self.wheel, later.wheel) if turn]
        is_let_go = self.held and not later.held and "P" not in later.edges
        parting = (
            later.parting if any(later.parting) or "P" in later.edges else self.rate if is_let_go else self.parting
        )
        return later._replace(
            edges=(self.edges + later.edges)[-MAX_EDGES:],
            rate=amounts.rate,
            by_length=amounts.by_length or (self.by_length and any(self.distance)),
            distance=as_float32(total((self.distance, later.distance))),
            ways=(self.ways + later.ways)[-MAX_EDGES:],
            wheel=turns[-1]._replace(notches=as_float32(total(turn.notches for turn in turns))) if turns else None,
            parting=parting if is_off_axis(parting) or any(later.parting) else STILL,
        )


def as_float32(pair: Pair) -> Pair:
    """The nearest pair that can be sent."""
    x, y = FLOATS.unpack(FLOATS.pack(*(max(-LARGEST, min(LARGEST, number)) for number in pair)))
    return x + 0.0, y + 0.0


def is_off_axis(rate: Pair) -> bool:
    """Whether its length is other than its x. Only then does a reading need `by_length`."""
    return rate[0] < 0 or rate[1] != 0


def button_rate(held: bool, edges: str) -> Pair:
    """The rate of a plain button."""
    return (1.0, 0.0) if held or edges.endswith("PR") else STILL


def usual_moves(outline: Outline, readings: Mapping[str, Reading]) -> tuple[Move, ...]:
    """The order of the sequences' input in most ticks: the directions, and then the buttons by name."""
    ways = ((action, readings[action].way if action in readings else NEUTRAL) for action in outline.steered_steps)
    edges = ((action, None) for action in outline.pressed_steps if action in readings for _ in readings[action].edges)
    return (*ways, *edges)
