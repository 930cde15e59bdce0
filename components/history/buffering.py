"""The presses that a view can still act on."""

from math import inf

from engine_plugin.components.history.action_track import ActionTrack, Holders, presses_up_to
from engine_plugin.components.history.edges import CANCELLED, PRESSED, Edge
from engine_plugin.components.history.view import View

_ROUNDING = 1e-9

Consumed = tuple[float, int]  # the position of the last press that was consumed, and how many there have been
NONE_CONSUMED: Consumed = (-inf, 0)


def recent_presses(track: ActionTrack, view: View, seconds: float) -> list[Edge[Holders]]:
    """Those in a view, and those before it that are at most so old, oldest first. A cancel ends the earlier ones."""
    shown = view.edges(track)
    presses = [edge for edge in shown if edge.kind is PRESSED]
    for press in () if any(edge.kind is CANCELLED for edge in shown) else presses_up_to(view.last(track)):
        if press.position < (presses[0].position if presses else inf):
            if view.now - press.time > seconds + _ROUNDING:
                break
            if view.saw(press) and (seconds or press.position >= view.start):
                presses.insert(0, press)
    return presses


def after_consuming(presses: list[Edge[Holders]], consumed: Consumed) -> Consumed | None:
    """Consume the oldest of these that is left, or give None. The notches of one turn of a wheel share a position."""
    position, count = consumed
    if sum(press.position == position for press in presses) > count:
        return position, count + 1
    return next(((press.position, 1) for press in presses if press.position > position), None)
