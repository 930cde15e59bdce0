"""Following the game's loop, to tell a world that is away from one that is only slow or stalled.

A turn is any world's frame, or a pump of the host's events that no frame followed. A gap is the time between two frames
of one world. A 10 Hz world beside a 60 Hz one misses six turns in each gap, which is its habit, so it is away only once
it has missed over twice as many and the loop has run for three of its frames. docs/rules.md lists every case.
"""

from collections import deque
from math import inf

from engine_plugin.components.devices.observation import Observation
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import Views
from engine_plugin.systems.esper_world import watch_switches

_SHORTEST_ABSENCE = 0.05  # seconds
_SHORTEST_PAUSE = 0.25  # seconds in which only the host's events are pumped
_SHORTEST_DETOUR = 0.1  # seconds in a world without the plugin
_SHORTEST_TURN = 1 / 60  # seconds of input that are kept on coming back from one
_FRAMES_AWAY = 3
_FIRST_GUESS = 0.08  # seconds in a frame of a world that has no habit yet
_SIMILAR = 1.3  # the most that one gap may be of another
_HABIT_GAPS = 4  # how many of a world's latest gaps make up its habit
_HABIT_LASTS = 1.0  # seconds of running alone after which a world has no habit of waiting for others
_FALSE_ALARM = 0.04  # seconds; a world that is back from a scene change this soon was only taking its turn
_MOST_WAITING = 100_000  # turns and observations kept for a slow world


class Pace:
    """One world's habit, and what the loop has done since that world's last frame. It starts out away."""

    def __init__(self, name: str, views: Views, now: float, log: Log) -> None:
        self.name, self.views = name, views
        self.is_away = True
        self._frames = 0  # counted as far as it matters
        self.just_returned = False  # it has had one frame since it came back
        self.takes_turns = False  # its last absence was a false alarm, as when worlds each run twice in a loop
        self._turns_missed: deque[int] = deque(maxlen=_HABIT_GAPS)  # in its latest gaps that were no absence
        self._last_gap = (-inf, 0.0)  # when it ended, and for how long the loop was running in it
        self._begin_gap()
        views.frame.since = views.frame.now = now
        views.skip_to(log.mark(now))
        views.frame.has_skipped = views.step.has_skipped = bool(log.edges)

    def _begin_gap(self) -> None:
        self._missed = self._waiting = 0
        self._longest = 0.0
        self._others_ran = False

    @property
    def has_run(self) -> bool:
        """Whether it has had a frame."""
        return self._frames > 0

    @property
    def is_settled(self) -> bool:
        """Whether it has a habit, and has not just come back."""
        return self._frames > 2 and not self.just_returned

    @property
    def usual_frame(self) -> float:
        """The seconds from one of its frames to the next, when there is no hitch."""
        frame = self.views.frame
        last, before = frame.now - frame.since, frame.since - frame.earlier
        return _FIRST_GUESS if self._frames < 2 else min(last, before if self._frames > 2 else _FIRST_GUESS)

    @property
    def next_position(self) -> float:
        """Where in the log its next frame will start to show edges."""
        frame = self.views.frame
        return max(frame.end, frame.gaps[-1].end) if frame.gaps else frame.end

    def miss(self, now: float, interval: float, observations: int, by_a_world: bool, worlds: int) -> None:
        """Note a turn that was not its own."""
        self._missed += 1
        self._waiting += 1 + observations
        self._longest = max(self._longest, interval)
        self._others_ran |= by_a_world
        running = self._running(now)
        is_unlike_last = running > self._previous_gap() * _SIMILAR
        if not self.has_run and self._missed >= worlds:  # until then, the loop is still in its first round
            self.leave()
        if not self.is_away and (self._waiting > _MOST_WAITING or (is_unlike_last and self._is_long(now))):
            self.leave()

    def leave(self) -> None:
        """Have its views skip everything until it comes back."""
        self.is_away = True
        self.views.skip_to(inf)

    def carry_on(self) -> None:
        """Count as having run before, as a replay that begins mid-game needs."""
        self._frames, self.is_away = 1, self.next_position == inf

    def end_gap(self, now: float, interval: float) -> None:
        """Judge the gap that its own frame has ended."""
        self._longest = max(self._longest, interval)
        running, before = self._running(now), self._previous_gap()
        if self._is_long(now) and not before / _SIMILAR <= running <= before * _SIMILAR:
            self.leave()
        if self.is_away and self.has_run:
            self.takes_turns = now - self.views.frame.now < _FALSE_ALARM
        if self.has_run and self._missed:  # frames in a row, as when it catches up after a hitch, change no habit
            if not self._usual_turns:
                self._turns_missed.clear()
            if not self.is_away:
                self._turns_missed.append(self._missed)
            self._last_gap = (now, running)
        self._frames += 1
        self._begin_gap()

    @property
    def _usual_turns(self) -> int:
        is_recent = self.views.frame.now - self._last_gap[0] < _HABIT_LASTS
        return max(self._turns_missed, default=0) if is_recent else 0

    def _previous_gap(self) -> float:
        ended, running = self._last_gap
        return running if ended == self.views.frame.now else 0.0

    def _running(self, now: float) -> float:
        """For how long the loop has gone on without it. The longest turn is left out, as it may have been a stall."""
        return now - self.views.frame.now - self._longest

    def _is_long(self, now: float) -> bool:
        catching_up = min(self._longest, _SHORTEST_PAUSE)  # after a stall, other worlds may run many frames in a row
        return (
            self._missed > 2 * self._usual_turns + 2
            and self._running(now) >= max(_SHORTEST_ABSENCE, _FRAMES_AWAY * self.usual_frame, catching_up)
            and (self._others_ran or now - self.views.frame.now >= _SHORTEST_PAUSE)
        )


class Loop:
    """All the attached worlds. `alone` is the one that had the last turn, if no other needs to hear of its next."""

    def __init__(self, now: float) -> None:
        self.paces: list[Pace] = []
        self.alone: Pace | None = None
        self.ran_last: Pace | None = None
        self.latest: Pace | None = None  # the last to be attached or run
        self.turn_began = 0.0  # the log's position before the latest turn
        self._last_turn = now
        self._pumped_last = False
        self._reads: list[tuple[float, list[Observation]]] = []  # each with the log's position before it
        self._visited: set[str] = set()  # the worlds that were switched to since the last frame
        self._left_at: dict[str, float] = {}
        watch_switches(self)

    @property
    def last_frame(self) -> float:
        """When any world last ran."""
        return max(pace.views.frame.now for pace in self.paces)

    @property
    def leader(self) -> Pace | None:
        """The first attached of the running worlds. It alone does what must be done once a loop."""
        return self.alone or next((pace for pace in self.paces if not pace.is_away), None)

    def follow(self, paces: list[Pace], latest: Pace) -> None:
        """Take these to be the attached worlds."""
        self.paces, self.latest, self.alone = paces, latest, None

    def switched_to(self, name: str) -> None:
        """Note a switch of worlds."""
        self.alone = None
        self._visited.add(name)

    def take_turn(self, runner: Pace | None, now: float, position: float, observations: list[Observation]) -> None:
        """Note a frame, or with None a pump, which read these observations into the log after `position`."""
        if not (runner and self._pumped_last):  # a pump and the frame after it are one turn
            self.turn_began = position
        interval = now - max(self._last_turn, self.last_frame)
        self._last_turn, self._pumped_last = now, runner is None
        if observations:
            self._reads.append((position, observations))
        for pace in self.paces:
            if pace is not runner:
                pace.miss(now, interval, len(observations), by_a_world=runner is not None, worlds=len(self.paces))
        if runner:
            self.ran_last = self.latest = runner
            self._arrive(runner, now, interval)
        following = [pace for pace in self.paces if pace.next_position < inf]
        self.alone = runner if following == [runner] and following[0].is_settled else None
        oldest = min([self.turn_began, *(pace.next_position for pace in self.paces)])
        self._reads = [read for read in self._reads if read[0] >= oldest]

    def observations_since(self, position: float) -> list[Observation]:
        """What the turns from a position in the log on have read."""
        return [observation for began, observations in self._reads if began >= position for observation in observations]

    def skip_to(self, position: float) -> None:
        """Have every running world skip what it has not shown yet."""
        self.alone, self.turn_began, self._reads = None, position, []
        for pace in self.paces:
            if pace.next_position < inf:
                pace.views.skip_to(position)

    def _arrive(self, runner: Pace, now: float, interval: float) -> None:
        join = self.turn_began
        if (back_at := self._detour_ended(runner, now)) is not None:
            join = max(join, back_at)
            for pace in self.paces:
                pace.leave()
        runner.end_gap(now, interval)
        if runner.next_position == inf:
            runner.views.skip_to(join)
        if runner.just_returned and not runner.is_away:  # a scene change, for those that have missed both its frames
            for pace in self.paces:
                if pace.has_run and not pace.takes_turns and pace.views.frame.end < runner.views.frame.end:
                    pace.leave()
        runner.just_returned, runner.is_away = runner.is_away, False

    def _detour_ended(self, runner: Pace, now: float) -> float | None:
        """About when the game came back from a world without the plugin, or None if it has not stayed in one."""
        left, self._visited = self._visited - {pace.name for pace in self.paces}, set()
        last_frame, frame = self.last_frame, runner.usual_frame if runner.has_run else 0.0
        # One that it also left a moment before is visited in every frame, as a UI's world is.
        unusual = any(last_frame - self._left_at.get(name, -inf) > _SHORTEST_DETOUR for name in left)
        recent = {name: at for name, at in self._left_at.items() if last_frame - at <= _SHORTEST_DETOUR}
        self._left_at = recent | dict.fromkeys(left, now)
        is_long = now - last_frame > max(_SHORTEST_DETOUR, _FRAMES_AWAY * frame)
        return now - max(frame, _SHORTEST_TURN) * 1.001 if unusual and is_long else None
