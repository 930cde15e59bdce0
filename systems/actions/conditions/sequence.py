"""`sequence`: press an action when other actions, or their directions, come in order."""

from collections.abc import Callable
from typing import Any

from engine_plugin.components.history.action_state import ActionState
from engine_plugin.components.history.action_track import ActionTrack
from engine_plugin.components.history.edges import PRESSED, RELEASED, TAKEN, Edge, Holder, Push, When
from engine_plugin.components.history.matcher import Matcher
from engine_plugin.components.records.ways import Way
from engine_plugin.systems.actions.activation import Activation


class Completion(Holder):
    """What holds a sequence's action, for an instant."""

    __slots__ = ()

    def __init__(self, causes: tuple[Edge[Any], ...]) -> None:
        self.causes, self.timed, self.push, self.tap = causes, False, None, Push(1.0, 0.0, 1.0)


class Sequences:
    """The last stage before the writer, for the actions that are steps. It tells the matcher what has been written."""

    def __init__(self, state: ActionState, facing: Callable[[], int]) -> None:
        self.matcher = Matcher(())
        self.last_cause: Edge[Any] | None = None
        self._state, self._facing = state, facing

    def down(self, activation: Activation, when: When) -> None:
        """Pass a press on. If it completes a sequence, that takes it, and the step is then only held."""
        activation.route.after[self].down(activation, when)
        press = activation.route.track.last
        if press.kind is PRESSED:
            self._note(activation.causes)
            if self._complete(self.matcher.press(press.track.control, when.time), when, activation.causes):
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

    def turned(self, track: ActionTrack, way: Way, when: When, causes: tuple[Edge[Any], ...]) -> None:
        """Take an action's new way. With no causes it was found so, and is no step."""
        if causes:
            self._note(causes)
            self._complete(self.matcher.turn(track.control, way, when.time, self._facing()), when, causes)
        else:
            self.matcher.ways[track.control] = way

    def _note(self, causes: tuple[Edge[Any], ...]) -> None:
        views = self._state.views
        if self.last_cause and views.step.has_resumed_since(self.last_cause, views.frame.start):
            self.matcher.forget()  # or a move in the pause menu would take the first press after it
        self.last_cause = causes[-1]

    def _complete(self, action: str | None, when: When, causes: tuple[Edge[Any], ...]) -> bool:
        if action is not None:
            track, holder, add = self._state.buttons[action], Completion(causes), self._state.log.add
            press = add(track, when.time, PRESSED, (holder,), True, None, holder, when.position)
            add(track, when.time, RELEASED, None, False, press, None, when.position)
        return action is not None
