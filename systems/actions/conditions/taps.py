"""`tap` and `taps`: press on a short tap, or on the last of several."""

from typing import NamedTuple

from engine_plugin.components.history.edges import ROUNDING, Edge, When
from engine_plugin.components.history.view import HasViews
from engine_plugin.components.pointer.pointer import PointerState
from engine_plugin.systems.actions.activation import Activation, track_of


class Tap:
    """The stage for `tap`. A binding that was found down, or that is cancelled, makes none."""

    def down(self, activation: Activation, when: When) -> None:
        """Nothing can be said until it comes up."""

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Tap, unless it was down for too long or became a drag."""
        route, causes = activation.route, activation.causes
        is_short = causes and when.time - causes[-1].time < route.options.tap - ROUNDING
        if is_short and not (cancelled or _has_strayed(activation, when)):
            activation.causes = (*causes, when) if isinstance(when, Edge) else causes  # so a pause hides either half
            route.after[self].down(activation, when)
        route.after[self].up(activation, when, cancelled)


class Run(NamedTuple):
    """The taps so far: the latest, whose causes are all of them, and when it last went down or came up."""

    latest: Activation
    time: float


class Taps:
    """The stage for `taps`. Each tap, and each wait between two, may last `tap_gap`. `runs` are by route identity."""

    def __init__(self, views: HasViews) -> None:
        self._views = views
        self.runs: dict[object, Run] = {}

    def down(self, activation: Activation, when: When) -> None:
        """Count a tap, and pass it on if it is the last."""
        route = activation.route
        if not activation.causes:
            return
        run = self.runs.pop(route.identity, None)
        missed = self._views.step.missed
        has_resumed = not (missed.skips and missed.skips[-1].end >= self._views.frame.start)
        if run and has_resumed and missed in run.latest.causes[0].missed_by:
            run = None  # or a tap in the pause menu would spoil the double tap after it
        if run and (pointer := _pointer_of(activation)):
            run = run if pointer.path().are_near(run.latest.causes[-1].position, when.position) else None
        if run and when.time - run.time <= route.options.tap_gap + ROUNDING:
            activation.causes = run.latest.causes + activation.causes
        if len(activation.causes) < route.options.taps:
            self.runs[route.identity] = Run(activation, when.time)
        else:
            route.after[self].down(activation, when)

    def up(self, activation: Activation, when: When, cancelled: bool) -> None:
        """Keep the count if the tap was short."""
        route = activation.route
        run = self.runs.pop(route.identity, None)
        was_short = activation.causes and when.time - activation.causes[-1].time <= route.options.tap_gap + ROUNDING
        if run and was_short and not (cancelled or _has_strayed(activation, when)):
            self.runs[route.identity] = Run(run.latest, when.time)
        route.after[self].up(activation, when, cancelled)


def _pointer_of(activation: Activation) -> PointerState | None:
    """The pointer, if one of its buttons completed the chord, and that must be tapped in one place."""
    owner = track_of(activation.switches[0]).owner if activation.route.is_for_a_place else None
    return owner if isinstance(owner, PointerState) else None


def _has_strayed(activation: Activation, when: When) -> bool:
    pointer = _pointer_of(activation)
    return bool(pointer and pointer.path().first_stray(activation.causes[-1].position, when.position))
