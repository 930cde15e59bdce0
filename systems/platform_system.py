"""The first system of a frame: it drains the sources."""

from typing import Any

import esper

from engine_plugin.systems.source_set import SourceSet
from engine_plugin.systems.world import World


class PlatformSystem(esper.Processor):
    """Sets the frame's interval and its observations."""

    def __init__(self, world: World, sources: SourceSet) -> None:
        self._world = world
        self._sources = sources

    @property
    def closed(self) -> bool:
        """Whether its plugin has been closed."""
        return self._world.closed

    def process(self, *args: Any, **kwargs: Any) -> None:
        """Read every source once."""
        world = self._world
        if world.closed:
            return
        world.observations = self._sources.read()
        now = self._sources.now or 0.0
        world.start = now if world.start is None else world.frame.now
        world.frame.now = now
