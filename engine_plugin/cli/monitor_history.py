"""The monitor's history: each edge of a control, what it did to the actions, and why a sequence did not match."""

from collections import deque
from typing import NamedTuple

from engine_plugin import Actions, Plugin
from engine_plugin.components.action_map.bindings.sequences import Step
from engine_plugin.components.actions.matcher import Miss
from engine_plugin.components.common.component import state_of
from engine_plugin.components.common.vectors import WAYS
from engine_plugin.components.devices.controls import MOUSE_WHEEL
from engine_plugin.components.history.edges import CANCELLED, PRESSED, RELEASED, TAKEN, AnyEdge
from engine_plugin.systems.actions.player import Player

_KEPT_LINES = 1000
_RECENT = 1.0  # seconds; a step from longer ago was no attempt at the sequence
_WAY_NAMES = {way: name for name, way in WAYS.items()}
_SHOWN = (PRESSED, RELEASED, CANCELLED)


class Line(NamedTuple):
    """One line of the history. `time` is since its first. With no `control` it is a timer's, or `is_a_miss`."""

    time: float
    control: str
    result: str
    is_a_miss: bool = False


class History:
    """The latest `lines`, oldest first. Call `note` once a frame."""

    def __init__(self, plugin: Plugin, layers: list[Actions]) -> None:
        self.lines: deque[Line] = deque(maxlen=_KEPT_LINES)
        self._keyboard, self._layers = state_of(plugin.keyboard), layers
        self._start: float | None = None

    def note(self) -> list[Line]:
        """Take the frame's edges, and give their lines."""
        frame = self._keyboard.views.frame
        controls = {edge.position: edge for edge in self._keyboard.log.between(frame.start, frame.end)}
        results: dict[tuple[float, float], list[str]] = {
            (edge.time, position): []
            for position, edge in controls.items()
            if edge.kind in _SHOWN or edge.track.control == MOUSE_WHEEL
        }
        misses: list[Miss] = []
        for player in (state_of(actions).handle for actions in self._layers):
            if isinstance(player, Player):
                for edge in player.state.log.between(frame.start, frame.end):
                    if result := _result(player, edge):
                        results.setdefault((edge.time, edge.position), []).append(result)
                matcher = player.resolver.sequences.matcher
                misses, matcher.misses = misses + (matcher.misses or []), []
        lines = [
            Line(time, _cause(controls.get(at)), ", ".join(dict.fromkeys(one))) for (time, at), one in results.items()
        ]
        lines += (Line(miss.time, "", why, is_a_miss=True) for miss in misses if (why := _why(miss)))
        lines.sort(key=lambda line: line.time)
        self._start = lines[0].time if lines and self._start is None else self._start
        lines = [line._replace(time=line.time - (self._start or 0.0)) for line in lines]
        self.lines += lines
        return lines


def _cause(edge: AnyEdge | None) -> str:
    if edge is None:
        return ""
    return f"{edge.track.control} {edge.kind}" if edge.kind in _SHOWN else edge.track.control.replace("axis.", "pad.")


def _result(player: Player, edge: AnyEdge) -> str:
    action = edge.track.control
    if edge.track is player.state.buttons[action].ways:
        return f"{action}.{_WAY_NAMES[edge.value]}" if edge.value in _WAY_NAMES else ""
    if action in player.actions.map._outline.sequence_actions:
        return action * (edge.kind is PRESSED)
    return f"{action} {edge.kind}" if edge.kind in (*_SHOWN, TAKEN) else ""


def _why(miss: Miss) -> str:
    """Nothing, unless the player has just done a fair part of the sequence."""
    time, (action, steps, within), number, reached = miss
    done = {index: step for index, step in enumerate(reached) if step and time - step.at < _RECENT}
    if not done:
        return ""
    last, name = max(done), _name(steps[number])
    if last == number:
        held, needed = time - done[last].since, steps[last].hold
        return f"no {action}: {name} was held for {held:.2f} s, not {needed:g}" if held > needed / 3 else ""
    if last == number - 1:
        return f"no {action}: {name} came after {time - done[last].since:.2f} s, and within is {within:g}"
    is_an_attempt = number == len(steps) - 1 and 2 * (last + 1) >= number
    return f"no {action}: no {_name(steps[last + 1])} after {_name(steps[last])}" if is_an_attempt else ""


def _name(step: Step) -> str:
    way = _WAY_NAMES[step.way] if step.way else ""
    way = way.replace("right", "forward").replace("left", "back") if step.is_faced else way
    return f"{step.action}.{way}" if way else step.action
