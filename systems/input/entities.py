"""Keeping one entity per device in a world, and announcing what happens to them."""

from typing import Any

import esper

from engine_plugin.components.base.pad import Pad
from engine_plugin.components.history.edges import Change
from engine_plugin.components.names.controls import Fact
from engine_plugin.components.records.observation import POWER
from engine_plugin.systems.world import World


class Entities:
    """The entities that the plugin made in one world, and the esper events that the world has yet to hear."""

    def __init__(self, world: World, permanent: list[object]) -> None:
        self._world = world
        self._ids: dict[object, int | None] = dict.fromkeys(permanent)
        self._announced: dict[tuple[object, str], Any] = {}
        self.leaving: dict[Pad, tuple[int, float]] = {}  # the tick and the frame in which each was unplugged
        self.unsent: list[tuple[str, tuple[Any, ...]]] = [("app_started", ())]

    def restore(self) -> None:
        """Make the entities that are missing, as after `clear_database()`, which also reuses ids."""
        for component in self._ids:
            if not self._exists(component):
                self._ids[component] = esper.create_entity(component)

    def hear(self, notices: list[Change]) -> None:
        """Admit new pads, and queue an event for each notice that is news to this world."""
        for _, owner, kind, fact, value in notices:
            if kind is POWER:
                self.unsent.append(("device_changed", (owner,)))
                continue
            before = self._announced.get((owner, fact))
            if value == before or not (value or before):
                continue
            self._announced[owner, fact] = value
            if fact == Fact.CONNECTED:
                self._connect(owner, value)
            elif fact == Fact.SUSPENDED:
                self.unsent.append(("app_paused" if value else "app_resumed", ()))
            elif fact == Fact.OPEN:
                self.unsent.append(("window_opened" if value else "window_closed", ()))
            elif fact == Fact.SIZE and before:
                self.unsent.append(("window_resized", tuple(value)))

    def announce(self) -> None:
        """Dispatch the queued events. If a handler raises or switches worlds, the rest wait for the next frame."""
        while self.unsent and esper.current_world == self._world.name:
            name, arguments = self.unsent.pop(0)
            if name.startswith("device_"):
                self.restore()
                arguments = (self._ids.get(arguments[0]),)
            if None not in arguments:
                esper.dispatch_event(name, *arguments)

    def retire(self) -> None:
        """Delete the entities of unplugged pads whose last edges both views have shown."""
        for pad, (tick, time) in list(self.leaving.items()):
            if self._world.clock.tick > tick and self._world.step.now >= time and not self.unsent:
                del self.leaving[pad]
                self._delete(pad)
                self._world.dismiss(pad)
                del self._announced[pad, Fact.CONNECTED]

    def say_goodbye(self) -> None:
        """Queue the last events."""
        if any(fact == Fact.OPEN and value for (_, fact), value in self._announced.items()):
            self.unsent.append(("window_closed", ()))
        self.unsent.append(("app_destroyed", ()))

    def delete_all(self) -> None:
        """Delete every entity that is still ours."""
        self.leaving.clear()
        for component in list(self._ids):
            self._delete(component)

    def _connect(self, pad: Pad, connected: bool) -> None:
        if connected:
            self._world.admit(pad)
            self._ids.setdefault(pad)
            self.leaving.pop(pad, None)
            self.restore()
        else:
            self.leaving[pad] = (self._world.clock.tick, self._world.frame.now)
        self.unsent.append(("device_added" if connected else "device_removed", (pad,)))

    def _exists(self, component: object) -> bool:
        entity = self._ids[component]
        if entity is None or not esper.entity_exists(entity):
            return False
        return esper.try_component(entity, type(component)) is component

    def _delete(self, component: object) -> None:
        exists, entity = self._exists(component), self._ids.pop(component)
        if exists and entity is not None:
            esper.delete_entity(entity, immediate=True)
