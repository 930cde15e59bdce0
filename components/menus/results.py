"""What the player has done to a menu, kept until the frames and the steps have both shown it."""

from math import inf
from typing import Any, Literal, NamedTuple

from engine_plugin.components.history.view import HasViews, Views

Kind = Literal["chosen", "cancelled", "adjusted", "slid"]


class Result(NamedTuple):
    """One thing that the player did, at a position in the log. A `slid` of None ends a drag."""

    position: float
    kind: Kind
    value: Any


class Results:
    """A menu's results, oldest first. A copy has none. `is_for_steps` says whether a step has ever read them."""

    def __init__(self) -> None:
        self.views: HasViews = Views()
        self.is_for_steps = False
        self._results: list[Result] = []

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Results, ()

    def add(self, position: float, kind: Kind, value: Any) -> None:
        """Add one, and forget those that no view will show any more."""
        ranges = [*self.views.frame.ranges(), *self.views.step.ranges()]
        slides = {self._slide_before(start) for start, _ in ranges}
        self._results = [
            one for one in self._results if one.position in slides or any(a <= one.position < b for a, b in ranges)
        ]
        self._results.append(Result(position, kind, value))

    def shown(self, kind: Kind) -> list[Any]:
        """The values of this kind that the running frame or step shows."""
        view, results = self.views.current, self._results
        self.is_for_steps |= view is not self.views.frame
        if not results or results[-1].position < view.start:
            return []
        return [one.value for one in results if one.kind == kind and view.shows(one.position)]

    def is_waiting_for_a_step(self) -> bool:
        """Whether the steps read them, and have yet to see the latest."""
        step, latest = self.views.step, self._results[-1].position if self._results else -inf
        return self.is_for_steps and any(max(start, step.end) <= latest < end for start, end in step.ranges())

    def slid(self) -> tuple[Any, float] | None:
        """The last slider and share of it that it shows, or those of a drag which has not moved in it."""
        if shares := self.shown("slid"):
            return next((share for share in reversed(shares) if share is not None), None)
        position = self._slide_before(self.views.current.end)
        return next((one.value for one in reversed(self._results) if one[:2] == (position, "slid")), None)

    def _slide_before(self, position: float) -> float:
        slides = (one.position for one in reversed(self._results) if one.kind == "slid" and one.position < position)
        return next(slides, -inf)
