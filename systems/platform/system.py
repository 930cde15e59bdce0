"""The first system of a frame: it drains the sources."""

from typing import Any

import esper

from engine_plugin.systems.platform.source_set import SourceSet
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
        sources, before = self._sources, world.frame.now
        world.last_read = sources.now
        world.observations = sources.read()
        world.frame.now = sources.now
        if world.start is None:
            world.start = sources.now
        else:
            world.last_interval, world.start = before - world.start, before
