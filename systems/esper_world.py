"""One esper world, as the systems need it. This is the only file that uses esper's private names."""

from typing import Any, NamedTuple

import esper

from engine_plugin.components.base.component import CLASSES_IN_USE

# esper has no hook for a switch, but it saves a new context for a world each time that it leaves it.
CONTEXTS: dict[str, Any] = esper._context_map


class Found(NamedTuple):
    """A component, and where it is."""

    entity: int
    kind: type
    component: Any


class EsperWorld:
    """The world that is current when this is made. `found` has its components of the classes that games make."""

    def __init__(self) -> None:
        self.name = esper.current_world
        self.found: list[Found] = []
        self._entities = esper._entities
        self._by_class = esper._components
        self._watched: list[tuple[int, type, object]] = []

    @property
    def is_current(self) -> bool:
        """Whether esper's functions now act on it, and not on another world, even a later one of the same name."""
        return esper._entities is self._entities

    @property
    def exists(self) -> bool:
        """Whether the game has yet to delete it."""
        return self.is_current or (
            self.name in CONTEXTS and any(each is self._entities for each in CONTEXTS[self.name])
        )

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
        return sorted(found, key=lambda each: each.entity)

    def watch(self, others: list[Found]) -> None:
        """Bring `found` up to date, and watch some other components too."""
        self.found = self.find()
        self._watched = [(entity, kind, component) for entity, kind, component in (*self.found, *others)]

    def has(self, entity: int, component: object) -> bool:
        """Whether an entity still has this very component. `clear_database()` reuses ids."""
        return self._entities.get(entity, {}).get(type(component)) is component
