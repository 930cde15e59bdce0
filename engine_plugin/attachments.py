"""The plugin in each world: its systems, wired together, and which world the plugin's calls are about."""

import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from weakref import ref

import esper

from engine_plugin.components.common.component import state_of
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.recording.replay import Replay, ReplaySystem
from engine_plugin.systems.actions.system import ActionSystem
from engine_plugin.systems.esper_world import EsperWorld
from engine_plugin.systems.fixed_step import FixedStepSystem
from engine_plugin.systems.input.between_frames import BetweenFrames
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.entities import Announced, Entities
from engine_plugin.systems.input.system import InputSystem
from engine_plugin.systems.input.views_by_world import views_for_devices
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


class Attachments:
    """A `World` of esper 2 keeps its own attachment, so that a game which drops the one frees the other."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._references: list[ref[Attachment]] = []
        self._kept: list[Attachment] = []

    def __iter__(self) -> Iterator[Attachment]:
        return filter(None, [reference() for reference in self._references])

    def attach(self, world: Any) -> Attachment | None:
        """Make a world the latest. Give its new attachment, or None if it has one already."""
        esper_world, loop = EsperWorld(world), self._shared.loop
        known = next((each for each in self if each.world.is_same(esper_world)), None)
        present = esper_world.api.get_processor(InputSystem)
        if not known and present and not present.is_closed:
            raise RuntimeError(f"{_name_of(esper_world)} already has the input plugin; close() that one first")
        attachment = known or Attachment(esper_world, self._shared, is_first=not self._references)
        living = list(dict.fromkeys((*(each for each in self if each.world.exists), attachment)))
        self._references = [ref(each) for each in living]
        self._kept = [each for each in living if each is attachment or not each.world.is_an_object]
        if esper_world.is_an_object:
            world._input_attachment = attachment
        loop.follow([each.input.pace for each in living], latest=attachment.input.pace)
        devices, views = self._shared.devices, (each.input.views for each in living)
        devices.show_to(views_for_devices(loop))
        devices.log.views = tuple(view for each in views for view in (each.frame, each.step))
        return None if known else attachment

    @property
    def latest(self) -> Attachment:
        """That of esper 3's current world. If there is none, that of the world that was last attached or run."""
        last = self._kept[-1]
        for reference in self._references:
            if each := reference():
                if each.world.is_current and not each.world.is_an_object:
                    return each
                last = each if each.input.pace is self._shared.loop.latest else last
        return last

    @property
    def current(self) -> Attachment:
        """The same, but it raises if the current world is not attached."""
        if not (latest := self.latest).world.is_current:
            raise RuntimeError(f"the plugin does not run in {_name_of(EsperWorld(None))}; call attach() there")
        return latest

    def running(self) -> list[Attachment]:
        """The latest, and all others that are not away."""
        latest = self.latest
        return [each for each in self if each is latest or not each.input.pace.is_away]

    def listening(self) -> list[Attachment]:
        """The same, or none while the game is in a world without the plugin."""
        return self.running() if self.latest.world.is_current else []


def _name_of(world: EsperWorld) -> str:
    return "this World" if world.is_an_object else f"the world {world.name!r}"
