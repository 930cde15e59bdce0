"""The plugin in one world: its systems, wired together."""

import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import esper

from engine_plugin.components.base.component import state_of
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.recording.replay import ReplaySystem
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.fixed_step import FixedStepSystem
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.system import InputSystem
from engine_plugin.systems.platform.system import PlatformSystem
from engine_plugin.systems.worlds import Loop


class Shared(NamedTuple):
    """What all of a plugin's worlds have in common."""

    platform: PlatformSystem
    devices: Devices
    loop: Loop
    triggers: dict[str, Callable[[], Any]]
    fixed_hz: float


class Attachment:
    """The current world's clock and systems. `systems` has them in the order that they run."""

    def __init__(self, shared: Shared, replay_system: ReplaySystem | None) -> None:
        platform, devices, loop, triggers, fixed_hz = shared
        self.clock = FixedClock(1 / fixed_hz)
        self.input = InputSystem(platform, devices, loop, self.clock, triggers)
        self.actions = ActionSystem(self.input, devices)
        self.fixed_step = FixedStepSystem(self.input, state_of(self.clock))
        self.input.later_systems = (self.actions, self.fixed_step)
        self.systems = [each for each in (replay_system, platform, self.input, *self.input.later_systems) if each]

    def add_to_world(self) -> None:
        """Put the systems ahead of the game's own, in place of those of a plugin that has closed."""
        for kind in (ReplaySystem, PlatformSystem, InputSystem, ActionSystem, FixedStepSystem):
            esper.remove_processor(kind)
        for place, system in enumerate(self.systems):
            esper.add_processor(system, priority=sys.maxsize - place)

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
