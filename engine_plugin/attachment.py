"""The plugin in one world: its systems, wired together."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import esper

from engine_plugin.components.base.component import state_of
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.recording.replay import Replay, ReplaySystem
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.esper_world import EsperWorld
from engine_plugin.systems.fixed_step import FixedStepSystem
from engine_plugin.systems.input.between_frames import BetweenFrames
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.entities import Announced, Entities
from engine_plugin.systems.input.system import InputSystem
from engine_plugin.systems.platform.system import PlatformSystem, SharedPlatformSystem
from engine_plugin.systems.worlds import Loop


class Shared(NamedTuple):
    """What all of a plugin's worlds have in common."""

    platform: PlatformSystem
    devices: Devices
    loop: Loop
    between_frames: BetweenFrames
    triggers: dict[str, Callable[[], Any]]
    announced: Announced  # esper 2's worlds share their event handlers, so they must not each say the same
    fixed_hz: float
    replay: Replay | None


class Attachment:
    """One world's clock and systems. `systems` has them in the order that they run."""

    def __init__(self, world: EsperWorld, shared: Shared, is_first: bool) -> None:
        platform, devices, loop, between_frames, triggers, announced, fixed_hz, replay = shared
        self.world, self.clock = world, FixedClock(1 / fixed_hz)
        entities = Entities(world, devices, self.clock, announced if world.is_an_object else {})
        self.input = InputSystem(platform, devices, loop, entities, triggers)
        self.actions = ActionSystem(self.input, devices, state_of(self.clock))
        self.fixed_step = FixedStepSystem(self.input, state_of(self.clock))
        self.input.later_systems = (self.actions, self.fixed_step)
        reading = platform if is_first else SharedPlatformSystem(platform)
        self.systems: list[esper.Processor] = [reading, self.input, *self.input.later_systems]
        if replay:
            self.systems.insert(0, ReplaySystem(replay, between_frames))

    def add_to_world(self) -> None:
        """Put the systems ahead of the game's own, in place of those of a plugin that has closed."""
        for kind in (ReplaySystem, PlatformSystem, SharedPlatformSystem, InputSystem, ActionSystem, FixedStepSystem):
            if self.world.api.get_processor(kind):
                self.world.api.remove_processor(kind)
        for place, system in enumerate(self.systems):
            self.world.api.add_processor(system, priority=sys.maxsize - place)

    def close(self, end: float, say_goodbye: bool) -> None:
        """End every hold in both views, at a position in the log.

        The systems stay, idle, because removing a processor inside `esper.process` makes esper skip another.
        """
        self.actions.close()
        self.input.pace.leave()
        self.input.views.skip_to(end)
        if say_goodbye:
            self.input.entities.say_goodbye()
        self.input.show_the_end()
