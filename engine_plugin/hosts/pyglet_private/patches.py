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
        original = target[name] if isinstance(target, dict) else getattr(target, name)
        patched = partial(wrapper, original)
        self.set(target, name, patched)
        # Someone may wrap ours, and go on calling it after the undo, so it then becomes the original.
        self._undo.append(lambda: patched.__setstate__((original, (), {}, None)))  # type: ignore[attr-defined]

    def set(self, target: Any, name: Any, value: object) -> None:
        """Replace an attribute, or a dict's item."""
        table = target if isinstance(target, dict) else vars(target)
        before = {name: table[name]} if name in table else {}

        def undo() -> None:
            if table.get(name) is value:
                del table[name]
                table.update(before)

        table[name] = value
        self._undo.append(undo)

    def undo(self) -> None:
        """Put everything back."""
        while self._undo:
            self._undo.pop()()
