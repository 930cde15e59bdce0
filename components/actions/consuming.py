"""The presses that a view can still act on, for `pressed_within` and `consume`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from engine_plugin.components.common.vectors import Way
from engine_plugin.components.history.edges import CANCELLED, COVERED, NOTHING, PRESSED, ROUNDING, by_position
from engine_plugin.components.history.view import View
from .track import ActionEdge, ActionTrack

BUFFERED_PRESSES = 32  # how many of an action's presses are kept from before a view


class Consumed(NamedTuple):
    """How far one view has got through an action's presses. Several can share a `position`, as a wheel's notches do.

    `last` indexes the `presses` that were found for the call that is `asked`, so that a loop of calls finds them once.
    """

    position: float = -inf
    presses_there: int = 0
    asked: tuple[float, float, float] = (-inf, 0, 0)  # the view's end and time, and `within`
    presses: Sequence[tuple[float, Way | None]] = ()  # each one's position, and for a grid its way
    last: int = 0


NONE_CONSUMED = Consumed()


def since_cancelled(edge: ActionEdge) -> Iterator[ActionEdge]:
    """An action's edges from this one back, as far as where it was cancelled or covered, which is the last."""
    while edge is not NOTHING:
        yield edge
        edge = NOTHING if edge.kind is CANCELLED or edge.kind is COVERED else edge.previous


def is_a_press(edge: ActionEdge, view: View) -> bool:
    """Whether a view showed an earlier edge as a press."""
    return (view.missed.kind_shown(edge) if view.has_missed and edge.down else edge.kind) is PRESSED


def recent_presses(track: ActionTrack, view: View, seconds: float) -> list[ActionEdge]:
    """Those in a view, and those before it that are at most so old, oldest first. A cancel ends the earlier ones."""
    shown, earlier = view.edges(track), []
    if seconds and not any(edge.kind is CANCELLED for edge in shown):
        for edge in since_cancelled(view.last(track)):
            if edge.position < view.start:
                if view.unfrozen(view.now) - view.unfrozen(edge.time) > seconds + ROUNDING:
                    break
                earlier += [edge] if is_a_press(edge, view) else []
    return earlier[::-1] + [edge for edge in shown if edge.kind is PRESSED]


def after_consuming(track: ActionTrack, view: View, seconds: float, before: Consumed) -> Consumed | None:
    """Consume the oldest recent press that is left, or give None."""
    asked, presses, place = (view.end, view.now, seconds), before.presses, before.last + 1
    if asked != before.asked:
        edges = recent_presses(track, view, seconds)
        first_there = bisect_left(edges, before.position, key=by_position)
        place = min(first_there + before.presses_there, bisect_right(edges, before.position, key=by_position))
        if place == len(edges):
            return None
        presses = list(zip(map(by_position, edges), track.ways_of(edges), strict=True))
    if place == len(presses):
        return None
    position = presses[place][0]
    return Consumed(position, before.presses_there + 1 if position == before.position else 1, asked, presses, place)


def buffered_edges(last: ActionEdge, view: View) -> Iterator[ActionEdge]:
    """What `recent_presses` needs of an action's edges up to one: the presses, their neighbours, and where they end."""
    presses, later = 0, last
    for edge in since_cancelled(last):
        if presses == BUFFERED_PRESSES:
            return
        if is_a_press(edge, view):
            presses += 1
            yield from (later, edge, edge.previous)
        later = edge
    yield later
