"""Wrapping a host object's methods, and undoing it."""

from collections.abc import Callable
from functools import partial
from typing import Any


class Patches:
    """The wrappers that one adapter has put in place. Pushed handlers will not do: `@window.event` overwrites them."""

    def __init__(self) -> None:
        self._undo: list[Callable[[], None]] = []

    def wrap(self, target: Any, name: Any, wrapper: Callable[..., Any]) -> None:
        """Have `wrapper(original, *arguments)` called in place of a method, or of a dict's item."""
        table = target if isinstance(target, dict) else vars(target)
        had, original = name in table, table[name] if table is target else getattr(target, name)
        patched = partial(wrapper, original)

        def undo() -> None:
            # Someone may have wrapped ours since, and will go on calling it, so it becomes the original.
            patched.__setstate__((original, (), {}, None))  # type: ignore[attr-defined]
            if table.get(name) is patched:
                del table[name]
                if had:
                    table[name] = original

        table[name] = patched
        self._undo.append(undo)

    def undo(self) -> None:
        """Put everything back."""
        while self._undo:
            self._undo.pop()()
