"""Matching sequences, for local and driven actions alike. It is pure: stamped input in, completed sequences out."""

from typing import NamedTuple, Self

from engine_plugin.components.action_map.bindings.sequences import Sequence, Step
from engine_plugin.components.common.vectors import NEUTRAL, Way, includes
from engine_plugin.components.history.view import View

STAMPS_A_SECOND = 65536  # a matcher's times are whole stamps, so that a snapshot can carry them exactly
_SLACK = 2 / STAMPS_A_SECOND


def stamp_of(time: float, view: View) -> int:
    """A time as a live matcher has it, on a clock that stands still in a freeze."""
    return round((view.unfrozen(time) if view.freezes else time) * STAMPS_A_SECOND)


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


class Role(NamedTuple):
    """A step in its sequence. One that `lasts` counts as done for as long as it is held, and then from its end."""

    place: Place
    step: Step
    lasts: bool
    takes_diagonals: bool
    is_repeated: bool  # by the next step

    @classmethod
    def of(cls, number: int, steps: tuple[Step, ...], index: int) -> Self:
        """A first direction lasts, so that a fireball can start from a crouch, unless it is the first of two taps."""
        step, later = steps[index], steps[index + 1 : index + 2]
        is_repeated = any(other[:3] == step[:3] for other in later)
        lasts = bool(step.hold or (step.way and not index and not is_repeated))
        return cls((number, index), step, lasts, bool(step.hold or (index and steps[index - 1].hold)), is_repeated)


class Matcher:
    """One player's unfinished sequences. It keeps only the latest way to reach each step, so its size is bounded.

    `reached` has the steps that are done, and `charging` those that last and have begun. `ways` and `down` are how the
    actions stand. Set `misses` to a list to learn of the steps that do not count.
    """

    __slots__ = ("_roles", "charging", "count", "down", "facing", "misses", "reached", "sequences", "ways")

    def __init__(self, sequences: tuple[Sequence, ...]) -> None:
        self.sequences = sequences
        self.ways: dict[str, Way] = {}
        self.down: set[str] = set()
        self.reached: dict[Place, Progress] = {}
        self.charging: dict[Place, Progress] = {}
        self.facing = 1
        self.misses: list[Miss] | None = None
        self.count = 0  # of the inputs so far
        self._roles: dict[tuple[str, bool], list[Role]] = {}
        for number, (_, steps, _) in enumerate(sequences):
            for index, step in reversed(list(enumerate(steps))):  # so that one input is only one step
                self._roles.setdefault((step.action, step.way is None), []).append(Role.of(number, steps, index))

    def copy(self) -> Self:
        """One that carries on by itself."""
        other = object.__new__(type(self))
        other.sequences, other._roles, other.down = self.sequences, self._roles, self.down.copy()
        other.count, other.facing, other.misses = self.count, self.facing, None
        other.ways, other.reached, other.charging = self.ways.copy(), self.reached.copy(), self.charging.copy()
        return other

    def matching(self, sequences: tuple[Sequence, ...], time: float) -> "Matcher":
        """Itself if these are its sequences, and otherwise one that starts them afresh from what is held."""
        if sequences == self.sequences:
            return self
        other = Matcher(sequences)
        other.ways, other.down, other.facing = self.ways, self.down, self.facing
        other._charge_what_is_held(time)
        return other

    def forget(self, time: float) -> None:
        """Give up every unfinished sequence."""
        self.reached, self.charging = {}, {}
        self._charge_what_is_held(time)

    def face(self, facing: int, time: float) -> None:
        """Take the way that is forward. What was back no longer is, so its charge is lost."""
        if facing != self.facing:
            self.charging = {place: step for place, step in self.charging.items() if not self._step_at(place).is_faced}
            self.facing = facing
            self._charge_what_is_held(time)

    def find(self, action: str, state: Way | bool, time: float) -> None:
        """Take an action's way, or whether it is down, which it was found in. That is no step, but it can charge."""
        if isinstance(state, bool):
            self.down = self.down | {action} if state else self.down - {action}
        else:
            self.ways[action] = state
        for role in self._roles.get((action, isinstance(state, bool)), ()):
            if not self._is_held(role):
                self.charging.pop(role.place, None)
        self._charge_what_is_held(time)

    def press(self, action: str, time: float) -> str | None:
        """Take a press. Give the action of the sequence that takes it, if any.

        One that has waited for a chord is heard late, with its own time, and cannot follow a step that came after that.
        """
        self.down.add(action)
        return self._advance(self._roles.get((action, True), []), time)

    def release(self, action: str, time: float) -> None:
        """Take a release."""
        self.down.discard(action)
        for role in self._roles.get((action, True), ()):
            if role.place in self.charging:
                self._end_charge(role.place, time)

    def steer(self, action: str, way: Way, time: float) -> str | None:
        """Take a vector action's new way. Give the action of the sequence that this completes, if any."""
        before, self.ways[action], entered = self.ways.get(action, NEUTRAL), way, []
        faced, faced_before = (way[0] * self.facing, way[1]), (before[0] * self.facing, before[1])
        for role in self._roles.get((action, False), ()):
            place, step, lasts, takes_diagonals, is_repeated = role
            now, was, wanted = (faced, faced_before, step.way) if step.is_faced else (way, before, step.way)
            if now == wanted or (takes_diagonals and includes(now, wanted or NEUTRAL)):
                if not (takes_diagonals and includes(was, wanted or NEUTRAL)):
                    entered.append(role)
                continue
            if lasts and place in self.charging:
                self._end_charge(place, time)
            if is_repeated and way != NEUTRAL:  # only rest may come between two taps
                self.reached.pop(place, None)
        return self._advance(entered, time)

    def _advance(self, roles: list[Role], time: float) -> str | None:
        self.count += 1
        best: tuple[tuple[int, int], Sequence, Progress] | None = None
        for place, _, lasts, _, _ in roles:
            sequence = self.sequences[place[0]]
            before = self._done((place[0], place[1] - 1), time) if place[1] else Progress(time, time, ())
            if before is None or before.at > time + _SLACK or time - before.since > sequence.within + _SLACK:
                if self.misses is not None:
                    reached = tuple(self._done((place[0], index), time) for index in range(place[1]))
                    self.misses.append(Miss(time, sequence, place[1], reached))
                continue
            progress = Progress(time if lasts else before.since, time, (*before.inputs, self.count))
            if lasts:
                self.charging[place] = progress
            elif place[1] < len(sequence.steps) - 1:
                self.reached[place] = progress
            else:
                rank = len(sequence.steps), -progress.inputs[0]  # the longer, and then the one that began first
                best = (rank, sequence, progress) if best is None or rank > best[0] else best
        if best is None:
            return None
        _, (action, _, _), progress = best
        self._use_up(set(progress.inputs), time)
        outer = self.press(action, time)  # it may be a step of another
        self.release(action, time)
        return outer or action

    def _step_at(self, place: Place) -> Step:
        return self.sequences[place[0]].steps[place[1]]

    def _is_held(self, role: Role) -> bool:
        action, wanted, is_faced, _ = role.step
        if wanted is None:
            return action in self.down
        x, y = self.ways.get(action, NEUTRAL)
        way = (x * self.facing if is_faced else x), y
        return includes(way, wanted) if role.takes_diagonals else way == wanted

    def _done(self, place: Place, time: float) -> Progress | None:
        """A step that lasts counts as done, just now, while it is still held."""
        held = self.charging.get(place)
        if held and time - held.since + _SLACK >= self._step_at(place).hold:
            return Progress(time, time, held.inputs)
        return self.reached.get(place)

    def _end_charge(self, place: Place, time: float) -> None:
        if done := self._done(place, time):
            self.reached[place] = done
        elif self.misses is not None and self._step_at(place).hold:
            self.misses.append(Miss(time, self.sequences[place[0]], place[1], (self.charging[place],) * (place[1] + 1)))
        del self.charging[place]

    def _use_up(self, inputs: set[int], time: float) -> None:
        self.reached = {place: step for place, step in self.reached.items() if inputs.isdisjoint(step.inputs)}
        self.charging = {place: step for place, step in self.charging.items() if inputs.isdisjoint(step.inputs)}
        self._charge_what_is_held(time)

    def _charge_what_is_held(self, time: float) -> None:
        """A first step charges from now. One with no `hold` counts after `within`, or one motion would be two moves."""
        self.count += 1
        for roles in self._roles.values():
            for role in roles:
                if role.lasts and not role.place[1] and role.place not in self.charging and self._is_held(role):
                    since = time if role.step.hold else time + self.sequences[role.place[0]].within
                    self.charging[role.place] = Progress(since, time, (self.count,))
