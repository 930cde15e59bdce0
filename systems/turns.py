"""Sharing one set of devices between worlds."""

from engine_plugin.components.history.edges import Change
from engine_plugin.components.records.observation import Observation
from engine_plugin.systems.absence import Absence
from engine_plugin.systems.world import World


class Turns:
    """The worlds that are running. Whichever has its turn reads the devices, and mails the result to the others."""

    def __init__(self) -> None:
        self.running: list[World] = []
        self.current: World | None = None
        self.absence = Absence()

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
