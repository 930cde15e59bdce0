"""One esper world, as the systems need it. This is the only file that uses esper's private names.

esper 3 is a module with a current world, and esper 2 has `World` objects. Their functions have the same names.
"""

import sys
from collections.abc import Collection
from traceback import walk_stack
from typing import Any, NamedTuple

import esper

from engine_plugin.components.common.component import CLASSES_IN_USE

_ESPER: Any = esper
_CURRENT_NAME = "_current_world" if hasattr(esper, "_current_world") else "_current_context"  # which is up to 3.2


def current_name() -> str | None:
    """The name of esper 3's current world."""
    return getattr(esper, _CURRENT_NAME, None)


class Found(NamedTuple):
    """A component, and where it is."""

    entity: int
    kind: type
    component: object


class EsperWorld:
    """esper 2's `World`, or else esper 3's current world. `api` has its functions, while it `is_current`.

    `found` has its components of the classes that games make.
    """

    def __init__(self, world: Any) -> None:
        self.api, self.is_an_object = _ESPER if world is None else world, world is not None
        self.name = (current_name() or "") if world is None else ""
        self._module = _esper_of(world)
        self.dispatch_event = self._module.dispatch_event
        self.clear_dead_entities = world._clear_dead_entities if self.is_an_object else esper.clear_dead_entities
        self.found: list[Found] = []
        self._entities, self._by_class = self.api._entities, self.api._components
        self._watched: list[tuple[int, type, object]] = []

    @property
    def is_current(self) -> bool:
        """Whether `api` now acts on it, and not on another world, even a later one of the same name."""
        return self.api._entities is self._entities

    def has_changed(self) -> bool:
        """Whether `found` is out of date, or a watched entity has gone.

        esper's own queries start again whenever any entity comes or goes, which in most games is in every frame.
        """
        count = len(self.found)
        for kind in CLASSES_IN_USE:
            if kind in self._by_class:
                count -= len(self._by_class[kind])
        try:
            for entity, kind, component in self._watched:
                if self._entities[entity][kind] is not component:
                    return True
        except KeyError:
            return True
        return count != 0

    def find(self) -> list[Found]:
        """The components of those classes as they are now, oldest entity first."""
        members = ((entity, kind) for kind in CLASSES_IN_USE for entity in self._by_class.get(kind, ()))
        found = (Found(entity, kind, self._entities[entity][kind]) for entity, kind in members)
        return sorted(found, key=lambda placed: placed.entity)

    def watch(self, others: list[Found]) -> None:
        """Bring `found` up to date, and watch some other components too."""
        self.found = self.find()
        self._watched = [(entity, kind, component) for entity, kind, component in (*self.found, *others)]

    def is_inside_a_processor(self, others: Collection[object]) -> bool:
        """Whether the caller was called from one of its processors, or from one of these. esper does not note that."""
        frames = (frame for frame, _ in walk_stack(sys._getframe()) if frame.f_code.co_name.endswith("process"))
        values = (value for frame in frames for value in frame.f_locals.values() if hasattr(type(value), "process"))
        return any(value in others or self.api.get_processor(type(value)) is value for value in values)

    def has_handlers(self, event: str) -> bool:
        """Whether anything listens for an event, while this is the current world."""
        return bool(self._module.event_registry.get(event))

    def has(self, entity: int, component: object) -> bool:
        """Whether an entity still has this very component. `clear_database()` reuses ids."""
        return self._entities.get(entity, {}).get(type(component)) is component


def _esper_of(world: Any) -> Any:
    """The esper that a world belongs to, which may be a game's own copy. It raises if the plugin cannot use it."""
    homes = [sys.modules.get(kind.__module__) for kind in type(world).__mro__ if "_clear_dead_entities" in vars(kind)]
    if world is not None and not homes:
        raise TypeError(f"world takes a World of esper 2, not {type(world).__name__}; esper 3 needs no argument")
    module: Any = homes[-1] if homes else esper
    if not hasattr(module, "dispatch_event"):
        version = getattr(module, "version", "1")
        raise RuntimeError(f"esper {version} is too old for esper-input, which needs esper 2.0 or later.")
    if world is None and hasattr(module, "World"):
        raise TypeError("with esper 2, say which World the plugin is for, as in install(window, world=world)")
    return module
