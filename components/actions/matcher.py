"""Matching sequences, for local and driven actions alike. It is pure: stamped input in, completed sequences out."""

from math import inf
from typing import NamedTuple, Self

from engine_plugin.components.action_map.bindings.sequences import Sequence, Step
from engine_plugin.components.common.vectors import NEUTRAL, Way, includes
from engine_plugin.components.history.edges import ROUNDING


class Progress(NamedTuple):
    """A sequence that has got as far as some step: when its time began to run, when it got there, and its inputs."""

    since: float
    at: float
    inputs: tuple[int, ...]


Place = tuple[int, int]  # a sequence's number, and a step's


class Miss(NamedTuple):
    """A step that came at `time` and did not count. `reached` has how each of the sequence's earlier steps stood.

    For a held step that was let go too soon, it has that step's own beginning as well.
    """

    time: float
    sequence: Sequence
    step: int
    reached: tuple[Progress | None, ...]


class Matcher:
    """One player's unfinished sequences. It keeps only the latest way to reach each step, so its size is bounded.

    `reached` has the steps that are done, and `charging` the held steps that have begun. Set `misses` to a list to
    learn of the steps that do not count.
    """

    __slots__ = ("_places", "charging", "count", "facing", "misses", "reached", "sequences", "ways")

    def __init__(self, sequences: tuple[Sequence, ...]) -> None:
        self.sequences = sequences
        self.ways: dict[str, Way] = {}
        self.reached: dict[Place, Progress] = {}
        self.charging: dict[Place, Progress] = {}
        self.facing = 1
        self.misses: list[Miss] | None = None
        self.count = 0  # of the inputs so far
        self._places: dict[tuple[str, bool], list[tuple[Place, Step]]] = {}
        for number, sequence in enumerate(sequences):
            for index, step in reversed(list(enumerate(sequence.steps))):  # so that one input is only one step
                self._places.setdefault((step.action, step.way is None), []).append(((number, index), step))

    def copy(self) -> Self:
        """One that carries on by itself."""
        other = object.__new__(type(self))
        other.sequences, other._places = self.sequences, self._places
        other.count, other.facing, other.misses = self.count, self.facing, None
        other.ways, other.reached, other.charging = self.ways.copy(), self.reached.copy(), self.charging.copy()
        return other

    def matching(self, sequences: tuple[Sequence, ...]) -> "Matcher":
        """Itself if these are its sequences, and otherwise one that starts them afresh from the present ways."""
        if sequences == self.sequences:
            return self
        other = Matcher(sequences)
        other.ways = self.ways
        return other

    def forget(self) -> None:
        """Give up every unfinished sequence."""
        self.reached, self.charging = {}, {}

    def press(self, action: str, time: float, latest: float = inf) -> str | None:
        """Take a press. Give the action of the sequence that takes it, if any.

        A press that has waited for a chord is heard late, and cannot follow a step that came after `latest`.
        """
        return self._advance(self._places.get((action, True), []), time, latest)

    def release(self, action: str, time: float) -> None:
        """Take a release."""
        for place, _ in self._places.get((action, True), ()):
            self._end_charge(place, time)

    def steer(self, action: str, way: Way, time: float, facing: int) -> str | None:
        """Take a vector action's new way. Give the action of the sequence that this completes, if any."""
        if facing != self.facing:  # what was back is now forward
            self.charging = {place: step for place, step in self.charging.items() if not self._step_at(place).is_faced}
            self.facing = facing
        before, self.ways[action], entered = self.ways.get(action, NEUTRAL), way, []
        for place, step in self._places.get((action, False), ()):
            x, y = step.way or NEUTRAL
            wanted = (x * facing if step.is_faced else x), y
            if not step.hold:
                # Rocking to a diagonal and back is no second tap.
                is_again = place[1] > 0 and self._step_at((place[0], place[1] - 1)) == step
                entered += [(place, step)] if way == wanted and not (is_again and includes(before, wanted)) else []
            elif not includes(way, wanted):
                self._end_charge(place, time)
            elif not includes(before, wanted):
                entered.append((place, step))
        return self._advance(entered, time)

    def _advance(self, steps: list[tuple[Place, Step]], time: float, latest: float = inf) -> str | None:
        self.count += 1
        best: tuple[Sequence, Progress] | None = None
        for place, step in steps:
            sequence = self.sequences[place[0]]
            before = self._done((place[0], place[1] - 1), time) if place[1] else Progress(time, time, ())
            if before is None or before.at > latest + ROUNDING or time - before.since > sequence.within + ROUNDING:
                if self.misses is not None:
                    reached = tuple(self._done((place[0], index), time) for index in range(place[1]))
                    self.misses.append(Miss(time, sequence, place[1], reached))
                continue
            progress = Progress(time if step.hold else before.since, time, (*before.inputs, self.count))
            if step.hold:
                self.charging[place] = progress
            elif place[1] < len(sequence.steps) - 1:
                self.reached[place] = progress
            elif best is None or len(sequence.steps) > len(best[0].steps):
                best = sequence, progress
        if best is None:
            return None
        self._use_up(set(best[1].inputs), time)
        outer = self.press(best[0].action, time)  # it may be a step of another
        self.release(best[0].action, time)
        return outer or best[0].action

    def _step_at(self, place: Place) -> Step:
        return self.sequences[place[0]].steps[place[1]]

    def _done(self, place: Place, time: float) -> Progress | None:
        """A held step counts as done, just now, while it is still held."""
        held = self.charging.get(place)
        if held and time - held.since + ROUNDING >= self._step_at(place).hold:
            return Progress(time, time, held.inputs)
        return self.reached.get(place)

    def _end_charge(self, place: Place, time: float) -> None:
        if place in self.charging:
            if done := self._done(place, time):
                self.reached[place] = done
            elif self.misses is not None:
                self.misses.append(
                    Miss(time, self.sequences[place[0]], place[1], (self.charging[place],) * (place[1] + 1))
                )
            del self.charging[place]

    def _use_up(self, inputs: set[int], time: float) -> None:
        """A first step that is still held charges again from now."""
        self.reached = {place: step for place, step in self.reached.items() if inputs.isdisjoint(step.inputs)}
        self.charging = {
            place: progress if inputs.isdisjoint(progress.inputs) else Progress(time, time, progress.inputs)
            for place, progress in self.charging.items()
            if inputs.isdisjoint(progress.inputs) or not place[1]
        }
