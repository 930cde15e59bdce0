"""A modifier's left and right keys as one button, which goes down with the first and comes up with the last."""

from copy import copy

from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.state import DeviceEdge, DeviceState, DeviceTrack
from engine_plugin.components.history.edges import CHANGED, NOTHING, PRESSED, RELEASED, by_position
from .keys import MODIFIERS, Key


class EitherSide(DeviceTrack):
    """A track that nothing writes. Its edges are worked out from those of its two keys when a game asks."""

    __slots__ = ("_last", "_made_from", "_sides")

    def __init__(self, keyboard: DeviceState, name: str) -> None:
        self.owner, self.control = keyboard, name
        self._sides = [keyboard.tracks[key] for key in MODIFIERS[name]]
        self._made_from: object = None

    @property
    def last(self) -> DeviceEdge:  # type: ignore[override]
        """Its newest edge. AltGr is no Alt."""
        left, right = self._sides
        if right.last is NOTHING or (right.control == Key.RIGHT_ALT and self.owner.tracks[Fact.ALT_GR].last.value):
            return left.last
        if (made_from := (left.last, left.last.missed_by, right.last, right.last.missed_by)) != self._made_from:
            self._made_from, self._last = made_from, _merged(left, right)
        return self._last


def _merged(*sides: DeviceTrack) -> DeviceEdge:
    last, down = NOTHING, set()
    for edge in sorted((edge for side in sides for edge in side.history()), key=by_position):
        down.add(edge.track) if edge.down else down.discard(edge.track)
        if bool(down) != last.down or (edge.kind is PRESSED and last.kind is not PRESSED):
            edge = copy(edge)
            edge.previous, edge.began, last = last, None if down else last, edge
            if edge.kind is RELEASED or edge.kind is CHANGED:
                edge.kind = RELEASED if edge.previous.kind is PRESSED else CHANGED
    return last
