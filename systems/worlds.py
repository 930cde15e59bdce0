"""Following the game's loop, to tell a world that is away from one that is only slow or stalled.

A gap is the time between two frames of one world. It is *busy* if another world, or the host's pump, ran more than
twice in it. A world with no busy gap of late *keeps up*, so a busy gap soon means that the game has left it. Any other
world ticks at a rate of its own, as Snake does, and is given far longer. docs/rules.md has the thresholds.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from itertools import count
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from engine_plugin.components.devices.observation import Observation
from engine_plugin.components.devices.state import DeviceState
from engine_plugin.components.history.edges import ROUNDING
from engine_plugin.components.history.log import Log
from engine_plugin.components.history.view import View, Views
from .esper_world import current_name

SHORTEST_BUSY_GAP = 0.04  # seconds
MOST_WAITING = 100_000  # observations or edges that are kept for a view that lags
_GAPS_REMEMBERED = 10
_SCENE_CHANGE_FRAMES = 3
_SCENE_CHANGE, _PAUSE, _OWN_RATE = 0.05, 0.25, 2.0  # the seconds that are too long


class Counts(NamedTuple):
    """How many reads of the sources there have been, how many were for a pump, and how many observations they gave."""

    reads: int = 0
    pumps: int = 0
    observations: int = 0


class Gap(NamedTuple):
    """What the loop did without a world. Its longest wait for a read is left out of `seconds`, as it may be a stall."""

    seconds: float = 0.0
    frames: int = 0  # the most that any one other world ran, counted up to four
    pumps: int = 0  # those that read the sources, which the first two in a row do not
    observations: int = 0


class Habit(NamedTuple):
    """What a world's recent gaps say about its rate."""

    has_run: bool = True
    gaps_to_keep_up: int = 1
    last_gap: Gap = Gap()
    was_away: bool = False


class Presence:
    """Whether one world is running or away. It has `just_returned` in the frame that ends an absence.

    `shared_gaps` counts its latest gaps in a row in which another world ran.
    """

    def __init__(self, name: str, views: Views, order: int, gap_began: Counts) -> None:
        self.name, self.views, self.order, self.gap_began = name, views, order, gap_began
        self.is_away, self.just_returned, self.shared_gaps = True, False, 0
        self.latest_frames = deque([0] * (_SCENE_CHANGE_FRAMES + 1), _SCENE_CHANGE_FRAMES + 1)  # reads, newest first
        self.has_run, self.gaps_to_keep_up, self.last_gap, self.was_away = Habit(has_run=False)

    @property
    def next_position(self) -> float:
        """Where in the log its next frame will start to show edges."""
        frame = self.views.frame
        return max(frame.end, frame.missed.skips[-1].end) if frame.missed.skips else frame.end

    def is_too_long(self, gap: Gap) -> bool:
        """Whether a gap so far makes it away."""
        if not self.has_run:  # worlds that are attached together share the input of the loop's first round
            return gap.frames > 1 or gap.pumps > 0
        # One frame more than in the last gap is what two steady rates give when they do not divide evenly.
        others_ran = gap.frames >= _SCENE_CHANGE_FRAMES + (self.last_gap.frames == _SCENE_CHANGE_FRAMES - 1)
        if gap.observations > MOST_WAITING or not (others_ran or gap.pumps > 1):
            return gap.observations > MOST_WAITING
        if self.gaps_to_keep_up:
            return gap.seconds > max(_OWN_RATE, 2 * self.last_gap.seconds)
        return gap.seconds + ROUNDING >= (_SCENE_CHANGE if others_ran else _PAUSE)

    def end_gap(self, gap: Gap, now: float) -> None:
        """Note the gap that its frame has ended. One absence says nothing about its rate, and two in a row do."""
        if self.has_run:
            counts = self.was_away or not self.is_away
            is_busy = gap.pumps or gap.frames >= _SCENE_CHANGE_FRAMES or self.is_away
            is_slow = counts and is_busy and now - self.views.frame.now > SHORTEST_BUSY_GAP
            self.gaps_to_keep_up = _GAPS_REMEMBERED if is_slow else max(0, self.gaps_to_keep_up - 1)
            self.last_gap, self.was_away = gap if counts else self.last_gap, self.is_away
        self.shared_gaps = self.shared_gaps + 1 if gap.frames and not self.is_away else 0
        self.just_returned, self.is_away, self.has_run = self.is_away, False, True


class Loop:
    """All the attached worlds, and the reads that they have yet to see. A read costs the same however many there are.

    `alone` is the world that needs no `note_read` for its next frame, since no other is running. `leader` is the first
    attached of the running ones, and does what must be done once a loop. `latest` was the last to be attached or run.
    """

    def __init__(self, log: Log[DeviceState], now: float) -> None:
        self.worlds: dict[Presence, None] = {}
        self.following: dict[Presence, None] = {}  # those that have missed nothing since their last frame or attaching
        self.named: dict[str | None, Presence] = {}
        self.alone: Presence | None = None
        self.leader: Presence | None = None
        self.ran_last: Presence | None = None
        self.latest: Presence | None = None
        self.on_leaving: list[Callable[[Presence], None]] = []
        self._log, self._orders, self._counts = log, count(), Counts()
        self._read_at, self._was_pump, self._checked_at = now, False, 0
        self._read_began = 0.0  # the log's position before the latest read
        self._began_early = inf  # the same for the next, if a part of it has been made
        self._reads: list[tuple[float, list[Observation]]] = []  # each with the log's position before it
        self._nth_latest_frames = [0] * (_SCENE_CHANGE_FRAMES + 1)  # the latest of any world's last frame, and so on
        self._longest_waits: list[tuple[int, float]] = []  # each read that no later one has waited longer for

    def add(self, name: str, views: Views, now: float) -> Presence:
        """Take up a world, which sees nothing from before now."""
        world = Presence(name, views, next(self._orders), self._counts)
        views.frame.since = views.frame.now = now
        views.skip_to(self._log.mark(now))
        views.frame.has_missed = views.step.has_missed = bool(self._log.edges)
        self._log.views |= {views.frame, views.step}
        self.worlds[world] = self.following[world] = self.alone = None
        self.named |= {name: world} if name else {}
        return world

    def remove(self, world: Presence) -> None:
        """Forget a world that the game has deleted."""
        self.leave(world)
        self._log.views -= {world.views.frame, world.views.step}
        del self.worlds[world]
        self.named.pop(world.name, None)

    def leave(self, world: Presence) -> None:
        """Have a world skip everything until it comes back."""
        world.is_away, self.alone = True, None
        world.views.skip_to(inf)
        self.following.pop(world, None)
        for tell in self.on_leaving:
            tell(world)

    def note_read(self, runner: Presence | None, now: float, position: float, observations: list[Observation]) -> None:
        """Note a read for a world's frame, or with None for a pump, that wrote to the log after `position`."""
        if not (runner and self._was_pump):  # a frame also gets what the pump just before it has read
            self._read_began = min(position, self._began_early)
        self._reads += [(position, observations)] if observations else []
        self._began_early = inf
        reads, pumps, observed = self._counts
        self._counts = Counts(reads + 1, pumps + (runner is None), observed + len(observations))
        waited = now - max(self._read_at, self.ran_last.views.frame.now if self.ran_last else -inf)
        self._note_wait(waited if runner else waited - SHORTEST_BUSY_GAP)  # for so long, pumps make no read
        self._read_at, self._was_pump = now, runner is None
        has_come_round = runner is None or runner.gap_began.reads >= self._checked_at
        if runner:
            self._arrive(runner, now)
        if has_come_round:
            self._check_the_others(runner, now)
        is_steady = runner and not (runner.just_returned or runner.gaps_to_keep_up or runner.last_gap.frames)
        self.alone = runner if is_steady and len(self.following) == 1 else None

    def note_early_read(self, position: float, observations: list[Observation]) -> None:
        """Note one that counts as the start of the next, and says nothing about how the loop is going."""
        self.alone, self._began_early = None, min(position, self._began_early)
        self._reads += [(position, observations)] if observations else []
        self._counts = self._counts._replace(observations=self._counts.observations + len(observations))

    def observations_since(self, position: float) -> list[Observation]:
        """What the reads from a position in the log on have given."""
        reads = self._reads[bisect_left(self._reads, position, key=itemgetter(0)) :]
        return [observation for _, observations in reads for observation in observations]

    def skip_to(self, position: float) -> None:
        """Have every running world skip what it has not shown yet."""
        self.alone, self._read_began, self._began_early, self._reads = None, position, inf, []
        for world in self.following:
            world.views.skip_to(position)

    def _note_wait(self, seconds: float) -> None:
        while self._longest_waits and self._longest_waits[-1][1] <= seconds:
            self._longest_waits.pop()
        self._longest_waits.append((self._counts.reads, seconds))

    def _gap_of(self, world: Presence, now: float) -> Gap:
        began, counts = world.gap_began, self._counts
        longest = next((seconds for read, seconds in self._longest_waits if read > began.reads), 0.0)
        frames = sum(read > began.reads for read in self._nth_latest_frames)
        seconds = now - world.views.frame.now - longest
        return Gap(seconds, frames, counts.pumps - began.pumps, counts.observations - began.observations)

    def _arrive(self, runner: Presence, now: float) -> None:
        gap = self._gap_of(runner, now)
        if runner not in self.following or runner.is_too_long(gap):
            runner.is_away, self.following[runner] = True, None
            runner.views.skip_to(self._read_began)
        runner.end_gap(gap, now)
        runner.gap_began, self.ran_last, self.latest = self._counts, runner, runner
        runner.latest_frames.appendleft(self._counts.reads)
        self._nth_latest_frames = list(map(max, self._nth_latest_frames, runner.latest_frames))
        if not self.leader or self.leader.is_away or runner.order < self.leader.order:
            self.leader = runner

    def _check_the_others(self, runner: Presence | None, now: float) -> None:
        self._checked_at = self._counts.reads
        for world in list(self.following):
            if world is not runner and world.is_too_long(self._gap_of(world, now)):
                self.leave(world)
        running = (world for world in self.following if not world.is_away)
        self.leader = min(running, key=attrgetter("order"), default=None)
        oldest = min([self._read_began, *(world.next_position for world in self.following)])
        self._reads = [read for read in self._reads if read[0] >= oldest]


class ViewsByWorld:
    """The views that the shared devices answer for while there are several worlds: those of the current one."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop

    @property
    def current(self) -> View:
        """The step's while a step is running, and otherwise the frame's."""
        return self._views().current

    @property
    def frame(self) -> View:
        """The latest frame's."""
        return self._views().frame

    @property
    def step(self) -> View:
        """The running or latest step's."""
        return self._views().step

    def _views(self) -> Views:
        world = self._loop.named.get(current_name())
        if world is None or world.is_away:
            world = self._loop.ran_last or next(iter(self._loop.worlds))
        return world.views
