"""The five queries that every component with buttons has."""

from engine_plugin.components.history.edges import FRAME, STEP, Phase, State
from engine_plugin.components.names.lookup import Names

_ALWAYS_FRAME, _ALWAYS_STEP = Phase(FRAME), Phase(STEP)


class Viewed:
    """A component that answers for the running step inside a fixed processor, and for the frame elsewhere."""

    __slots__ = ("__weakref__", "_phase", "_states")

    def __init__(self) -> None:
        self._phase = _ALWAYS_FRAME
        self._states = [State(), State()]

    def _show(self, phase: Phase, frame: State, step: State) -> None:
        self._phase = phase
        self._states[:] = frame, step  # in place, because `.frame` and `.step` share the list


class Buttons(Viewed):
    """Button queries. Reading consumes nothing, and an unknown control raises `ControlsError`."""

    __slots__ = ("_names",)

    def __init__(self, names: Names) -> None:
        super().__init__()
        self._names = names

    def held(self, control: str | int) -> bool:
        """Whether it is down at the end of this frame or step."""
        return self._names[control] in self._states[self._phase.index].held

    def pressed(self, control: str | int) -> bool:
        """Whether the player pushed it down in this frame or step."""
        return self._names[control] in self._states[self._phase.index].presses

    def released(self, control: str | int) -> bool:
        """Whether the player let it go in this frame or step. This follows only a `pressed` of its own."""
        return self._names[control] in self._states[self._phase.index].released

    def cancelled(self, control: str | int) -> bool:
        """Whether its hold ended without the player, as when the focus is lost or the pad is unplugged."""
        return self._names[control] in self._states[self._phase.index].cancelled

    def presses(self, control: str | int) -> int:
        """How many times it was pushed down in this frame or step."""
        return self._states[self._phase.index].presses.get(self._names[control], 0)


class ButtonComponent(Buttons):
    """Button queries, and the same five pinned to one view: `.frame` and `.step` (the running or latest step)."""

    __slots__ = ("frame", "step")

    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self.frame = self._pinned(_ALWAYS_FRAME)
        self.step = self._pinned(_ALWAYS_STEP)

    @property
    def just_pressed(self) -> tuple[str, ...]:
        """Everything that is `pressed`, in order. Empty when nothing is."""
        return tuple(self._states[self._phase.index].presses)

    def _pinned(self, phase: Phase) -> Buttons:
        view = Buttons(self._names)
        view._phase, view._states = phase, self._states
        return view
