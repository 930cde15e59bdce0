"""What every component has in common, and the systems' way in."""

from typing import Any, Generic, Protocol, TypeVar
from weakref import WeakSet

S = TypeVar("S", covariant=True)
T = TypeVar("T")

# esper finds components by their exact class, so the systems look for each class that a game has made or restored.
CLASSES_IN_USE: list[type] = []


class Component(Generic[S]):
    """A set of queries on a state that the systems write. It can be subclassed, deep-copied and pickled."""

    __slots__ = ("__weakref__", "_state")

    def __init__(self, state: S) -> None:
        self._state = state

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self),), self.__getstate__()


def _restore(kind: type) -> object:
    note_in_use(kind)
    return object.__new__(kind)


def note_in_use(kind: type) -> None:
    """Have the systems look for components of this class."""
    if kind not in CLASSES_IN_USE:
        CLASSES_IN_USE.append(kind)


def state_of(component: Component[T]) -> T:
    """The state that a component reads."""
    return component._state


def connect(component: Component[T], state: T) -> None:
    """Have a component read this state from now on."""
    component._state = state


class Subscriber(Protocol):
    """A system that has worked something out from what a game can edit."""

    stale: bool


class Subscribers:
    """The systems to notify of an edit, so that an idle frame has nothing to compare. A copy starts with none."""

    def __init__(self) -> None:
        self._subscribers: WeakSet[Subscriber] = WeakSet()

    def __reduce__(self) -> tuple[Any, ...]:
        return Subscribers, ()

    def add(self, subscriber: Subscriber) -> None:
        """Notify this one too, for as long as it lives."""
        self._subscribers.add(subscriber)

    def notify(self) -> None:
        """Mark them all as stale."""
        for subscriber in self._subscribers:
            subscriber.stale = True
