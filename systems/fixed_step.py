"""The last of the plugin's systems: it runs the game's fixed processors, each step with its share of the input."""

from typing import Any

import esper

from engine_plugin.components.fixed_clock import ClockState
from engine_plugin.components.history.edges import ROUNDING
from engine_plugin.systems.input.system import InputSystem
from .worlds import MOST_WAITING

MAX_CATCH_UP = 0.25  # seconds
_ABOUT_ONE_STEP = 0.25  # how far from one step a frame can be, in steps
_MAX_EASE = 0.02  # steps a frame, and so the most that easing can change the game's speed


class FixedStepSystem(esper.Processor):
    """The system that divides frame time into whole steps, and moves the step view on through them."""

    def __init__(self, inputs: InputSystem, clock: ClockState) -> None:
        self._inputs, self._clock, self._presence = inputs, clock, inputs.presence
        self._views, self._world = inputs.views, inputs.entities.world
        self._processors: tuple[esper.Processor, ...] = ()
        self._longest_frame = max(MAX_CATCH_UP, clock.dt)
        self.waited = 0.0  # the seconds that have gone by in frames without steps
        clock.views = inputs.views

    def add(self, processor: esper.Processor, priority: int) -> None:
        """Run a processor in every step. Higher priorities run first."""
        processor.priority = priority
        if self._world.is_an_object:
            setattr(processor, "world", self._world.api)  # noqa: B010
        others = (other for other in self._processors if other is not processor)
        self._processors = tuple(sorted((*others, processor), key=lambda other: -other.priority))

    def remove(self, processor_type: type[esper.Processor]) -> None:
        """Stop running the processors of exactly this type."""
        self._processors = tuple(processor for processor in self._processors if type(processor) is not processor_type)

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Run the steps that are due."""
        clock, frame = self._clock, self._views.frame
        since, self.waited = frame.since - self.waited, 0.0
        if not clock.scale:
            self._views.step.pause(frame.start, frame.end, self._inputs.edges)
        elif frame.freezes and frame.freezes[-1].end > frame.now + ROUNDING:
            self.waited = frame.since - since
        elif not self._presence.just_returned:  # or it catches nothing up
            if frame.freezes and frame.freezes[-1].end > frame.since:
                since += frame.freezes[-1].end - frame.since
            interval = frame.now - since
            steps = (interval if interval < self._longest_frame else self._longest_frame) * clock.scale / clock.dt
            alpha, count = clock.alpha + steps, 0
            while alpha + ROUNDING >= 1.0:
                alpha, count = alpha - 1.0 if alpha > 1.0 else 0.0, count + 1
            if -_ABOUT_ONE_STEP < steps - 1.0 < _ABOUT_ONE_STEP:
                ease = (0.5 - alpha) * 0.2
                alpha += _MAX_EASE if ease > _MAX_EASE else -_MAX_EASE if ease < -_MAX_EASE else ease
            clock.alpha = alpha
            if count > 1:
                for number in range(1, count):
                    now = max(since + interval * number / count, self._views.step.now)  # a step may have waited
                    self._step(now - ROUNDING, now)
            if count:
                self._step(frame.end, frame.now)
        if self._inputs.errors:
            raise self._inputs.errors.pop(0)

    def pass_frame(self) -> None:
        """Let a frame go by inside a processor. Its input goes to the running step, or waits with its time for more."""
        views, frame = self._views, self._views.frame
        if views.current is views.step:
            views.step.advance(frame.end, frame.now)
        elif not self._clock.scale:
            views.step.pause(frame.start, frame.end, self._inputs.edges)
        elif len(self._inputs.log.edges) > 2 * MOST_WAITING:
            views.step.skip_to(frame.end)
        elif not self._presence.just_returned:
            self.waited += frame.now - frame.since

    def _step(self, end: float, now: float) -> None:
        clock, views, presence, world = self._clock, self._views, self._presence, self._world
        if not clock.scale or presence.is_away or not world.is_current:
            return
        if views.step.freezes and views.step.freezes[-1].end > views.frame.now + ROUNDING:
            self.waited += clock.dt / clock.scale  # an earlier step of this frame has begun a freeze
            return
        views.step.advance(end, now)
        clock.tick += 1
        processors = self._processors
        if not processors:
            return
        views.current = views.step
        try:
            for processor in processors:
                if processors is self._processors or processor in self._processors:
                    processor.process(clock.dt)
                    if presence.is_away or not world.is_current:
                        return
            world.clear_dead_entities()
        finally:
            views.current = views.frame
