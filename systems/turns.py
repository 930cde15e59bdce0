"""Sharing one set of devices between worlds, and telling when a world has missed frames."""

from typing import Any

import esper

from engine_plugin.components.edges import Change
from engine_plugin.components.observation import Observation
from engine_plugin.systems.world import World

_FRAMES_AWAY = 2.5


class Turns:
    """The worlds that are running. Whichever has its turn reads the devices, and mails the result to the others."""

    def __init__(self) -> None:
        self.running: list[World] = []
        self.current: World | None = None

    def share(
        self, reader: World, observations: list[Observation], changes: list[Change], notices: list[Change]
    ) -> None:
        """Pass a frame on. A world that the same reader overtakes twice is no longer running."""
        for world in [world for world in self.running if world is not reader]:
            if reader in world.overtaken_by:
                self.stop(world)
            else:
                world.overtaken_by.add(reader)
                world.mail.append((observations, changes, notices))

    def stop(self, world: World) -> None:
        """Send a world nothing more until its next turn."""
        self.running.remove(world)
        world.mail.clear()
        world.overtaken_by.clear()


class Absence:
    """Notices a stay in a world without the plugin, which otherwise looks just like a stall.

    esper has no hook for a switch, but saves a new context for a world each time it leaves it.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.contexts: dict[str, Any] = getattr(esper, "_context_map", {})
        self.context = self.contexts.get(world.name)
        self._last_switch: float | None = None

    def ended_at(self, start: float, usual_frame: float) -> float | None:
        """After a switch: about when the game came back, or None if it never really left."""
        now = self._world.frame.now
        self.context = self.contexts.get(self._world.name)
        habit, self._last_switch = self._last_switch == start, now  # as with a UI world, processed every frame
        frame = max(usual_frame, self._world.clock.dt)
        return None if habit or now - start < frame * _FRAMES_AWAY else now - frame * 1.001
