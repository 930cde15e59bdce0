"""The presses that a view can still act on."""

from math import inf
from typing import NamedTuple

from engine_plugin.components.actions.track import ActionTrack, Holders, presses_up_to
from engine_plugin.components.history.edges import CANCELLED, PRESSED, ROUNDING, Edge
from engine_plugin.components.history.view import View


class Consumed(NamedTuple):
    """The position of the last press that was consumed, how many there have been, and that view's end."""

    position: float = -inf
    presses: int = 0
    view_end: float = -inf


NONE_CONSUMED = Consumed()


def recent_presses(track: ActionTrack, view: View, seconds: float) -> list[Edge[Holders]]:
    """Those in a view, and those before it that are at most so old, oldest first. A cancel ends the earlier ones."""
    shown = view.edges(track)
    presses = [edge for edge in shown if edge.kind is PRESSED]
    for press in () if any(edge.kind is CANCELLED for edge in shown) else presses_up_to(view.last(track)):
        if press.position < (presses[0].position if presses else inf):
            if view.now - press.time > seconds + ROUNDING:
                break
            if view.saw(press) and (seconds or press.position >= view.start):
                presses.insert(0, press)
    return presses


def after_consuming(presses: list[Edge[Holders]], consumed: Consumed, view: View) -> Consumed | None:
    """Consume the oldest of these that is left, or give None. The notches of one turn of a wheel share a position."""
    if sum(press.position == consumed.position for press in presses) > consumed.presses:
        return Consumed(consumed.position, consumed.presses + 1, view.end)
    return next(
        (Consumed(press.position, 1, view.end) for press in presses if press.position > consumed.position), None
    )
