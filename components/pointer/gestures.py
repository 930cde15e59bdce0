"""Clicks and drags, for the pointer's buttons and for actions alike."""

from collections.abc import Mapping
from math import inf, nextafter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from engine_plugin.components.common.buttons import ButtonComponent, ButtonState
from engine_plugin.components.common.vectors import Vec2
from engine_plugin.components.history.edges import CHANGED, PRESSED, RELEASED, ROUNDING, AnyEdge, Track
from engine_plugin.components.history.missed import Missed
from engine_plugin.components.history.view import View
from .path import Path, Waypoint, made_at
from .viewport import Fit

_DOUBLE_CLICK_SECONDS = 0.5  # from press to press


class Click(NamedTuple):
    """A press that was let go without having become a drag. `count` is 2 for a double click, 3 for a triple one."""

    position: Vec2
    count: int  # type: ignore[assignment]


class Drag(NamedTuple):
    """A press at `start`, from which the pointer has gone to `end`. It is `dropped` as the player lets go."""

    start: Vec2
    end: Vec2
    dropped: bool


class Ended(NamedTuple):
    """What one button's releases came to in the view that ends at `view_end`. Each view shows one of the `drops`."""

    view_end: float = -inf
    clicks: tuple[Click, ...] = ()
    drops: tuple[Drag, ...] = ()
    counted: tuple[float, int] = (-inf, 0)  # the latest click's release, and its count, which the log may forget


EndedBy = Mapping[tuple[Missed, str], Ended]  # by the view, which that stands for, and the button
_NOTHING_ENDED = Ended()


class GestureState(ButtonState, Protocol):
    """The state behind a component whose buttons can click and drag."""

    @property
    def ended(self) -> EndedBy:
        """What the latest releases that were asked about came to."""

    def with_ended(self, ended: EndedBy) -> Self:
        """Take those in place of its own."""

    def path(self) -> Path[Waypoint] | None:
        """The pointer's, or None if it knows of no pointer."""

    def fit(self, view: View) -> Fit:
        """What turns that path's points into places."""


S = TypeVar("S", bound=GestureState, covariant=True)
Name = TypeVar("Name")


class GestureComponent(ButtonComponent[S, Name]):
    """A component whose presses have places."""

    __slots__ = ()

    def pressed_at(self, control: Name) -> list[Vec2]:
        """The pointer's place at each press of this frame or step."""
        state, view = self._state, self._state.views.current
        presses = [edge for edge in view.edges(state.buttons[control]) if edge.kind is PRESSED]
        path = state.path() if presses else None
        return [state.fit(view).place(path.at(made_at(press))) for press in presses] if path else []

    def clicks(self, control: Name) -> list[Click]:
        """The presses that were let go in this frame or step without having become a drag, each at its own place."""
        return list(self._ended(self._state.buttons[control], self._state.views.current).clicks)

    def drag(self, control: Name) -> Drag | None:
        """None until the pointer has gone 10 pixels from a press, and again once that has been dropped or cancelled.

        If a hitch puts several drops in one frame or step, the later ones show in those that follow.
        """
        state, view = self._state, self._state.views.current
        track = state.buttons[control]
        if drops := self._ended(track, view).drops:
            return drops[0]
        last = view.last(track)
        if not (last.down and (press := _press_of(last, view)) and (path := state.path())):
            return None
        start, now, place = made_at(press), nextafter(view.end, -inf), state.fit(view).place
        return Drag(place(path.at(start)), place(path.at(now)), False) if path.first_stray(start, now) else None

    def _ended(self, track: Track[Any, Any], view: View) -> Ended:
        state, key = self._state, (view.missed, track.control)
        before = state.ended.get(key, _NOTHING_ENDED)
        if before.view_end == view.end:  # a step that follows one that waited has nothing left to show
            return before if view.start < view.end else _NOTHING_ENDED
        waiting = before.drops[1:] if before.view_end == view.start and view.missed.joined <= view.start else ()
        releases = [edge for edge in view.edges(track) if edge.kind is RELEASED]
        if not ((releases or waiting) and (path := state.path())):
            return _NOTHING_ENDED
        clicks, drops, counted, place = [], list(waiting), before.counted, state.fit(view).place
        for release in releases:
            press = _press_of(release, view) or release
            start = place(path.at(made_at(press)))
            if path.first_stray(made_at(press), release.position):
                drops.append(Drag(start, place(path.at(release.position)), True))
            else:
                counted = release.position, _count_of(press, path, view, counted)
                clicks.append(Click(start, counted[1]))
        ended = Ended(view.end, tuple(clicks), tuple(drops), counted)
        self._state = state.with_ended({**state.ended, key: ended})
        return ended


def _press_of(edge: AnyEdge, view: View) -> AnyEdge | None:
    """The press that a view showed, of the hold that an edge is part of or ends. A pause may have hidden the first."""
    first, press = edge.began or edge, None
    if first.kind is PRESSED and view.missed.saw_press(first):
        return first
    while edge.began is first:
        if edge.kind is CHANGED and view.has_missed and view.missed.kind_shown(edge) is PRESSED:
            press = edge
        edge = edge.previous
    return press


def _count_of(press: AnyEdge, path: Path[Waypoint], view: View, counted: tuple[float, int]) -> int:
    count = 1
    while (release := press.previous).kind is RELEASED and (earlier := _press_of(release, view)):
        is_soon = press.time - earlier.time <= _DOUBLE_CLICK_SECONDS + ROUNDING
        is_near = is_soon and path.are_near(made_at(earlier), made_at(press))
        if not is_near or path.first_stray(made_at(earlier), release.position):
            break
        if release.position == counted[0] < press.position:
            return count + counted[1]
        count, press = count + 1, earlier
    return count
