"""The plugin in each world: its systems, wired together, and which world the plugin's calls are about."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

import esper

from engine_plugin.components.actions.actions import Actions
from engine_plugin.components.actions.claimant import Rank
from engine_plugin.components.actions.state import READ_UNPLACED
from engine_plugin.components.common import logger
from engine_plugin.components.common.component import state_of
from engine_plugin.components.fixed_clock import FixedClock
from engine_plugin.recording.replay import Replay, ReplaySystem
from engine_plugin.systems.actions.activation import Timers
from engine_plugin.systems.actions.claims import ClaimsByWorld
from engine_plugin.systems.actions.player import Surroundings
from engine_plugin.systems.actions.system import ActionSystem, ClaimantSystem
from engine_plugin.systems.esper_world import EsperWorld, current_name
from engine_plugin.systems.fixed_step import FixedStepSystem
from engine_plugin.systems.input.devices import Devices
from engine_plugin.systems.input.entities import Announced, Entities
from engine_plugin.systems.input.system import BetweenFrames, InputSystem
from engine_plugin.systems.platform.system import PlatformSystem, SharedPlatformSystem
from engine_plugin.systems.worlds import Loop, Presence, ViewsByWorld

if TYPE_CHECKING:
    from engine_plugin.systems.cursor.mouse import CursorMouse


class Shared(NamedTuple):
    """What all of a plugin's worlds have in common."""

    platform: PlatformSystem
    devices: Devices
    loop: Loop
    between_frames: BetweenFrames
    claims: ClaimsByWorld
    announced: Announced  # esper 2's worlds share their event handlers, so they must not each say the same
    fixed_hz: float
    replay: Replay | None
    expects_a_pad: bool

    @property
    def is_replaying(self) -> bool:
        """Whether a replay is making the reads."""
        return bool(self.replay and not self.replay.finished)


class Attachment:
    """One world's clock and systems. `systems` has them in the order that they run."""

    def __init__(self, world: EsperWorld, shared: Shared, attachments: "Attachments") -> None:
        platform, devices, loop, between_frames, claims, announced, fixed_hz, replay, expects_a_pad = shared
        self.world, self.clock = world, FixedClock(1 / fixed_hz)
        entities = Entities(world, devices, self.clock, announced if world.is_an_object else {})
        self.input = InputSystem(platform, devices, loop, entities, attachments.warn_of_unplaced)
        pointer, end_of_pump = state_of(devices.pointer), platform.game.end_of_pump
        around = Surroundings(self.input.views, Timers(), state_of(self.clock), pointer, end_of_pump, expects_a_pad, {})
        self.actions = ActionSystem(self.input, devices, around, claims, partial(attachments.start_system, self.input))
        self.fixed_step = FixedStepSystem(self.input, state_of(self.clock))
        reading = platform if self.input.presence.order == 0 else SharedPlatformSystem(platform)
        self.systems: list[esper.Processor] = [reading, self.input, self.actions, self.fixed_step]
        if replay:
            self.systems.insert(0, ReplaySystem(replay, between_frames))

    def add_to_world(self) -> None:
        """Put the systems ahead of the game's own, in place of those of a plugin that has closed."""
        for kind in (ReplaySystem, PlatformSystem, SharedPlatformSystem, InputSystem, ActionSystem, FixedStepSystem):
            if self.world.api.get_processor(kind):
                self.world.api.remove_processor(kind)
        for place, system in enumerate(self.systems):
            self.world.api.add_processor(system, priority=sys.maxsize - place)

    def update_inside_a_processor(self) -> None:
        """Run a frame that has no steps, if the caller is inside one of this world's processors."""
        if self.world.is_current and self.world.is_inside_a_processor(self.systems):
            self.actions.process()  # an event's handler runs before this has had its frame
            for system in self.systems[:-1]:
                system.process()
            self.fixed_step.pass_frame()

    def close(self, end: float, say_goodbye: bool) -> None:
        """Cancel what is down in both views, at a position in the log.

        The systems stay, idle, because removing a processor inside `esper.process` makes esper skip another.
        """
        self.actions.close()
        self.input.views.skip_to(end)
        if say_goodbye:
            self.input.entities.say_goodbye()
        self.input.show_the_end()


class Attachments:
    """All of a plugin's worlds. A `World` of esper 2 keeps its own attachment, so dropping the one frees the other."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared
        self._attached: WeakValueDictionary[Presence, Attachment] = WeakValueDictionary()
        self._named: dict[str | None, Attachment] = {}
        self._has_warned = False
        self._mouse: CursorMouse | None = None
        shared.loop.on_leaving.append(shared.claims.put)

    def __iter__(self) -> Iterator[Attachment]:
        return iter(list(self._attached.values()))

    def attach(self, world: Any) -> Attachment | None:
        """Make a world the latest. Give its new attachment, or None if it has one already."""
        esper_world, loop = EsperWorld(world), self._shared.loop
        known = self._named.get(esper_world.name) if world is None else vars(world).get("_input_attachment")
        known = known if known and known.world.is_current and known.input.presence in self._attached else None
        present = esper_world.api.get_processor(InputSystem)
        if not known and present and not present.is_closed:
            raise RuntimeError(f"{_name_of(esper_world)} already has the input plugin; close() that one first")
        self._forget_deleted(replaced=None if known else esper_world.name)
        self._last = attachment = known or Attachment(esper_world, self._shared, self)
        loop.latest, self._attached[attachment.input.presence] = attachment.input.presence, attachment
        if world is None:
            self._named[esper_world.name] = attachment
        else:
            world._input_attachment = attachment
        self._shared.devices.show_to(attachment.input.views if len(loop.worlds) == 1 else ViewsByWorld(loop))
        return None if known else attachment

    @property
    def latest(self) -> Attachment:
        """That of esper 3's current world. If there is none, that of the world that was last attached or run."""
        named, presence = self._named.get(current_name()), self._shared.loop.latest
        if named and named.world.is_current:
            return named
        return (presence and self._attached.get(presence)) or self._last

    @property
    def current(self) -> Attachment:
        """The same, but it raises if the current world is not attached."""
        if not (latest := self.latest).world.is_current:
            raise RuntimeError(f"the plugin does not run in {_name_of(EsperWorld(None))}; call attach() there")
        return latest

    def running(self) -> list[Attachment]:
        """The latest, and all others that are not away."""
        others = (self._attached.get(presence) for presence in self._shared.loop.following if not presence.is_away)
        return sorted({self.latest, *filter(None, others)}, key=lambda attached: attached.input.presence.order)

    def listening(self) -> list[Attachment]:
        """The same, or none while the game is in a world without the plugin."""
        return self.running() if self.latest.world.is_current else []

    def start_system(self, inputs: InputSystem, rank: Rank) -> ClaimantSystem:
        """Make a world's system for its menus, or for its cursors."""
        if rank is Rank.MENU:
            from engine_plugin.systems.menus.system import MenuSystem

            return MenuSystem(inputs)
        from engine_plugin.systems.cursor.mouse import CursorMouse
        from engine_plugin.systems.cursor.system import CursorSystem

        self._mouse = self._mouse or CursorMouse(self._shared.platform, self._shared.devices, self._shared.loop)
        return CursorSystem(inputs, self._mouse)

    def warn_of_unplaced(self) -> None:
        """One that was read may be on an entity that no frame has seen yet, or in a world that has not run."""
        found = (component for attached in self for _, _, component in attached.world.find())
        placed = {state_of(actions).views for actions in found if isinstance(actions, Actions)}
        if not (self._has_warned or placed.issuperset(READ_UNPLACED)):
            self._has_warned = True
            logger.warning("an Actions was read, but it is on no entity of an attached world, so it stays at rest")
        READ_UNPLACED.clear()

    def _forget_deleted(self, replaced: str | None) -> None:
        loop = self._shared.loop
        if self._named:
            for name in (self._named.keys() - esper.list_worlds()) | (self._named.keys() & {replaced}):
                self._attached.pop(self._named.pop(name).input.presence, None)
        if len(loop.worlds) > len(self._attached):
            for presence in loop.worlds.keys() - self._attached.keys():
                loop.remove(presence)


def _name_of(world: EsperWorld) -> str:
    return "this World" if world.is_an_object else f"the world {world.name!r}"
