"""The last of the plugin's systems: it runs the game's fixed processors, each step with its share of the input."""

from bisect import bisect_left
from typing import Any

import esper

from engine_plugin.components.history.edges import FRAME, STEP, Change
from engine_plugin.components.records.observation import AXIS, CANCEL, HOLD, LEVEL, MOTION, PRESS, RELEASE, STATE
from engine_plugin.systems.platform.source_set import by_time
from engine_plugin.systems.world import World

MAX_CATCH_UP = 0.25  # seconds
_ABOUT_ONE_STEP = 0.25  # how far from one step a frame can be, in steps
_MAX_EASE = 0.02  # steps a frame, and so the most that easing can change the game's speed
_ROUNDING = 1e-9


class FixedStepSystem(esper.Processor):
    """Turns frame time into whole steps."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._processors: tuple[esper.Processor, ...] = ()
        self._pending: list[Change] = []
        self._unseen: dict[tuple[Any, Any, bool], Change] = {}
        self._longest_frame = max(MAX_CATCH_UP, world.clock.dt)

    def add(self, processor: esper.Processor, priority: int) -> None:
        """Run a processor in every step. Higher priorities run first."""
        processor.priority = priority
        others = (other for other in self._processors if other is not processor)
        self._processors = tuple(sorted((*others, processor), key=lambda each: -each.priority))

    def remove(self, processor_type: type[esper.Processor]) -> None:
        """Stop running the processors of exactly this type."""
        self._processors = tuple(each for each in self._processors if type(each) is not processor_type)

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Run the steps that are due."""
        world = self._world
        if error := world.error:
            world.error = None
            self.process()
            raise error
        clock = world.clock
        if world.missed_frames:
            world.missed_frames = False
            older, self._pending, self._unseen = [*self._pending, *self._unseen.values()], [], {}
            self._pass_over(older)
        if not clock._scale or world.closed:
            self._pass_over(world.changes)
            return
        start = world.start or 0.0
        if self._unseen:
            self._pending += ((world.earliest, *change[1:]) for change in self._unseen.values())
            self._unseen.clear()
        if world.changes:
            self._pending += world.changes

        interval = world.frame.now - start
        steps = (interval if interval < self._longest_frame else self._longest_frame) * clock._scale / clock._dt
        alpha = clock._alpha + steps
        count = int(alpha + _ROUNDING)
        alpha = alpha - count if alpha > count else 0.0
        if -_ABOUT_ONE_STEP < steps - 1 < _ABOUT_ONE_STEP:
            ease = (0.5 - alpha) * 0.2
            alpha += _MAX_EASE if ease > _MAX_EASE else -_MAX_EASE if ease < -_MAX_EASE else ease
        clock._alpha = alpha

        if count > 1:
            self._pending.sort(key=by_time)
            for number in range(1, count):
                end = start + interval * number / count
                self._step(end, bisect_left(self._pending, end - _ROUNDING, key=by_time))
        if count:
            self._step(world.frame.now, len(self._pending))

    def _step(self, end: float, share: int) -> None:
        world = self._world
        clock, view = world.clock, world.step
        if not clock._scale or world.closed or esper.current_world != world.name:
            return
        if view.touched:
            view.forget_edges()
        view.now = end
        if share:
            view.fold(self._pending[:share])
            del self._pending[:share]
        clock._tick += 1
        processors = self._processors
        if not processors:
            return
        world.phase.index = STEP
        try:
            for processor in processors:
                if processors is self._processors or processor in self._processors:
                    processor.process(clock._dt)
                    if world.closed or esper.current_world != world.name:
                        return
            esper.clear_dead_entities()
        finally:
            world.phase.index = FRAME

    def _pass_over(self, changes: list[Change]) -> None:
        """Keep only what the steps need to reach the present with no presses, in bounded memory."""
        unseen = self._unseen
        for time, owner, kind, control, value in changes:
            if kind is PRESS or kind is HOLD:
                unseen[owner, control, True] = (time, owner, HOLD, control, None)
            elif kind is RELEASE or kind is CANCEL:
                unseen.pop((owner, control, True), None)
                unseen[owner, control, False] = (time, owner, CANCEL, control, None)
            elif kind is AXIS or kind is LEVEL or kind is STATE or kind is MOTION:
                unseen[(owner,), control, True] = (time, owner, STATE, control, value)
