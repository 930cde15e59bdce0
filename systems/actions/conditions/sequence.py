"""`sequence`: press an action when other actions, or their directions, come in order."""

from collections.abc import Callable

from engine_plugin.components.action_map.bindings.sequences import Sequence
from engine_plugin.components.actions.matcher import STAMPS_A_SECOND, Matcher, stamp_of
from engine_plugin.components.actions.state import LiveState
from engine_plugin.components.actions.track import LiveTrack
from engine_plugin.components.common.vectors import Way
from engine_plugin.components.history.edges import FOUND, PRESSED, RELEASED, TAKEN, ActiveBinding, Push, When
from engine_plugin.systems.actions.activation import Activation, Causes


class Completion(ActiveBinding):
    """What keeps a sequence's action down, for an instant."""

    __slots__ = ()

    def __init__(self, causes: Causes) -> None:
        self.causes, self.push, self.tap = causes, None, Push(1.0, 0.0, 1.0)
        self.opposite, self.parting, self.waited = "cancel", None, 0.0


class Sequences:
    """The last stage before the writer, for the actions that are steps. It tells the matcher what has been written."""

    def __init__(self, state: LiveState, facing: Callable[[], int]) -> None:
        self.matcher = Matcher(())
        self._state, self._facing = state, facing

    def use(self, sequences: tuple[Sequence, ...], when: When) -> None:
        """Match these from now on."""
        self.matcher = self.matcher.matching(sequences, self._begin(when.time))

    def down(self, activation: Activation, when: When) -> None:
        """Pass a press on. If it completes a sequence, that takes it, and the step is then only held."""
        activation.route.after[self].down(activation, when)
        press = activation.route.track.last
        if press.kind is FOUND:
            self.matcher.find(press.track.control, True, self._begin(when.time))
        elif press.kind is PRESSED:
            action = self.matcher.press(press.track.control, self._begin(when.time - activation.waited))
            if self._complete(action, when, activation.causes):
                press.kind = TAKEN

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Pass a release on. A cancel gives up every unfinished sequence."""
        track = activation.route.track
        before = track.last
        activation.route.after[self].up(activation, when, cancelled)
        if cancelled:
            self.matcher.find(track.control, track.last.down, time := self._begin(when.time))
            self.matcher.forget(time)
        elif before.down and not track.last.down:
            self.matcher.release(track.control, self._begin(when.time))

    def way_changed(self, track: LiveTrack, way: Way, when: When, causes: Causes) -> None:
        """Take an action's new way. With no causes it was found so, and is no step."""
        time = self._begin(when.time)
        if causes:
            self._complete(self.matcher.steer(track.control, way, time), when, causes)
        else:
            self.matcher.find(track.control, way, time)

    def _begin(self, time: float) -> float:
        """Bring the matcher's facing up to date, and give a time on its clock."""
        time = stamp_of(time, self._state.views.frame) / STAMPS_A_SECOND
        self.matcher.face(self._facing(), time)
        return time

    def _complete(self, action: str | None, when: When, causes: Causes) -> bool:
        if action is not None:
            track, binding, add = self._state.buttons[action], Completion(causes), self._state.log.add
            press = add(track, when.time, PRESSED, (binding,), True, None, binding, when.position)
            add(track, when.time, RELEASED, None, False, press, None, when.position)
        return action is not None
