"""From bindings that are down to the edges of their actions: one press at the first, one release at the last."""

from engine_plugin.components.actions.track import ActiveBindings, LiveTrack
from engine_plugin.components.history.edges import CANCELLED, CHANGED, COVERED, FOUND, PRESSED, RELEASED, When
from engine_plugin.components.history.log import Log
from .activation import Activation


class Writer:
    """The last stage of every route. Which bindings keep an action down is in that action's last edge alone."""

    def __init__(self, log: Log[None]) -> None:
        self._add = log.add

    def down(self, activation: Activation, when: When) -> None:
        """Have a binding hold its action."""
        track = activation.route.track
        last = track.last
        others: ActiveBindings = last.value or ()
        began = (last.began or last) if others else None
        if not activation.causes:
            kind = CHANGED if others else FOUND
        elif others and any(other.causes for other in others):
            kind = CHANGED
        else:
            if began and began.kind is PRESSED:  # a binding that was found down has kept the last press open
                self._add(track, when.time, RELEASED, others, True, began, None, when.position)
            kind, began = PRESSED, None
        self._add(track, when.time, kind, (*others, activation), True, began, activation, when.position)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Have a binding let go. Nothing happens if it never got as far as holding its action."""
        track = activation.route.track
        last = track.last
        bindings, began = last.value or (), last.began or last
        if activation not in bindings:
            return
        if len(bindings) == 1:
            kind = CANCELLED if cancelled else RELEASED if began.kind is PRESSED else CHANGED
            self._add(track, when.time, kind, None, False, began, None, when.position)
            return
        others = tuple(other for other in bindings if other is not activation)
        if cancelled and activation.causes and not any(other.causes for other in others):
            self._add(track, when.time, CANCELLED, None, False, began, None, when.position)
            self._add(track, when.time, FOUND, others, True, None, others[-1], when.position)
        else:
            self._add(track, when.time, CHANGED, others, True, began, None, when.position)

    def repeat(self, activation: Activation, when: When) -> None:
        """Press an action again while it is held."""
        last = activation.route.track.last
        self._add(last.track, when.time, PRESSED, last.value, True, last.began or last, activation, when.position)

    def replace(self, old: Activation, new: Activation, when: When) -> None:
        """Press an action anew, with one binding in another's place."""
        track = new.route.track
        bindings = tuple(new if binding is old else binding for binding in track.last.value or ())
        self._add(track, when.time, PRESSED, bindings, True, None, new, when.position)

    def cover(self, track: LiveTrack, when: When) -> None:
        """Void an action's earlier presses, so that none stays buffered."""
        last = track.last
        began = (last.began or last) if last.down else None
        self._add(track, when.time, COVERED, last.value, last.down, began, None, when.position)
