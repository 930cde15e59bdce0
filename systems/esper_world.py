"""One esper world, as the systems need it. This is the only file that uses esper's private names.

esper 3 is a module with a current world, and esper 2 has `World` objects. Their functions have the same names.
"""

import sys
from typing import Any, NamedTuple, Protocol
from weakref import WeakSet

import esper

from engine_plugin.components.common.component import CLASSES_IN_USE

_ESPER: Any = esper
_CURRENT_NAME = "_current_world" if hasattr(esper, "_current_world") else "_current_context"  # which is up to 3.2


class SwitchWatcher(Protocol):
    """What wants to hear of `switch_world`."""

    def switched_to(self, name: str) -> None:
        """This world is about to be the current one."""


class _WatchedContexts(dict[str, Any]):
    """esper has no hook for a switch, but each one looks the new world up here."""

    watchers: WeakSet[SwitchWatcher]

    def __getitem__(self, name: str) -> Any:
        for watcher in self.watchers:
            watcher.switched_to(name)
        return super().__getitem__(name)


def watch_switches(watcher: SwitchWatcher) -> None:
    """Tell a watcher of each switch, for as long as it lives. esper 2 has none."""
    contexts = getattr(esper, "_context_map", None)
    if contexts is not None:
        if not isinstance(contexts, _WatchedContexts):
            contexts = _ESPER._context_map = _WatchedContexts(contexts)
            contexts.watchers = WeakSet()
        contexts.watchers.add(watcher)


def current_name() -> str | None:
    """The name of esper 3's current world."""
    return getattr(esper, _CURRENT_NAME, None)


class Found(NamedTuple):
    """A component, and where it is."""

    entity: int
    kind: type
    component: Any


class EsperWorld:
    """esper 2's `World`, or else esper 3's current world. `api` has its functions, while it `is_current`.

    `found` has its components of the classes that games make.
    """

    def __init__(self, world: Any) -> None:
        self.api, self.is_an_object = _ESPER if world is None else world, world is not None
        self.name = (current_name() or "") if world is None else ""
        self.dispatch_event = _esper_of(world).dispatch_event
        self.clear_dead_entities = world._clear_dead_entities if self.is_an_object else esper.clear_dead_entities
        self.found: list[Found] = []
        self._entities, self._by_class = self.api._entities, self.api._components
        self._watched: list[tuple[int, type, object]] = []

    @property
    def is_current(self) -> bool:
        """Whether `api` now acts on it, and not on another world, even a later one of the same name."""
        return self.api._entities is self._entities

    @property
    def exists(self) -> bool:
        """Whether the game has yet to delete it."""
        return self.is_current or any(each is self._entities for each in _ESPER._context_map.get(self.name, ()))

    def is_same(self, other: "EsperWorld") -> bool:
        """Whether the two stand for one world."""
        return self._entities is other._entities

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
