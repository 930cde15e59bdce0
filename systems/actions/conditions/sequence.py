"""`sequence`: press an action when other actions, or their directions, come in order."""

from collections.abc import Callable
from math import inf

from engine_plugin.components.actions.matcher import Matcher
from engine_plugin.components.actions.state import LiveState
from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.common.vectors import Way
from engine_plugin.components.history.edges import PRESSED, RELEASED, TAKEN, ActiveBinding, Push, When
from engine_plugin.systems.actions.activation import Activation, Causes


class Completion(ActiveBinding):
    """What keeps a sequence's action down, for an instant."""

    __slots__ = ()

    def __init__(self, causes: Causes) -> None:
        self.causes, self.timed, self.push, self.tap = causes, False, None, Push(1.0, 0.0, 1.0)
        self.opposite, self.parting, self.waited = "cancel", None, 0.0


class Sequences:
    """The last stage before the writer, for the actions that are steps. It tells the matcher what has been written."""

    def __init__(self, state: LiveState, facing: Callable[[], int], is_paused: Callable[[], bool]) -> None:
        self.matcher = Matcher(())
        self.heard_at = inf  # the position of the latest input
        self._state, self._facing, self._is_paused = state, facing, is_paused

    def down(self, activation: Activation, when: When) -> None:
        """Pass a press on. If it completes a sequence, that takes it, and the step is then only held."""
        activation.route.after[self].down(activation, when)
        press = activation.route.track.last
        if press.kind is PRESSED:
            self._note(when)
            time = when.time - activation.waited
            if self._complete(self.matcher.press(press.track.control, time, time), when, activation.causes):
                press.kind = TAKEN

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Pass a release on. A cancel gives up every unfinished sequence."""
        track = activation.route.track
        was_down = track.last.down
        activation.route.after[self].up(activation, when, cancelled)
        if cancelled:
            self.matcher.forget()
        elif was_down and not track.last.down:
            self.matcher.release(track.control, when.time)

    def way_changed(self, track: LiveTrack, way: Way, when: When, causes: Causes) -> None:
        """Take an action's new way. With no causes it was found so, and is no step."""
        if causes:
            self._note(when)
            self._complete(self.matcher.steer(track.control, way, when.time, self._facing()), when, causes)
        else:
            self.matcher.ways[track.control] = way

    def _note(self, when: When) -> None:
        if self._state.views.step.missed.paused_until > self.heard_at and not self._is_paused():
            self.matcher.forget()  # or a move in the pause menu would take the first press after it
        self.heard_at = when.position

    def _complete(self, action: str | None, when: When, causes: Causes) -> bool:
        if action is not None:
            track, binding, add = self._state.buttons[action], Completion(causes), self._state.log.add
            press = add(track, when.time, PRESSED, (binding,), True, None, binding, when.position)
            add(track, when.time, RELEASED, None, False, press, None, when.position)
        return action is not None
