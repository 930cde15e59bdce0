"""The component for a name box or a chat line."""

from collections import deque

from engine_plugin.components.common.component import Component, note_in_use
from engine_plugin.components.history.view import Views
from .characters import as_much_as_fits, boundary_before, boundary_from, without_controls

_KEPT_ENDINGS = 64  # for the steps that have yet to run


class FieldState:
    """A field's state. `endings` has the position in the log of each Enter and Escape, with whether it was Enter.

    `asked` has the endings that the game has called for, which the next frame gives a position.
    """

    def __init__(self) -> None:
        self.views = Views()
        self.composing = ""
        self.endings: deque[tuple[float, bool]] = deque(maxlen=_KEPT_ENDINGS)
        self.asked: deque[bool] = deque(maxlen=_KEPT_ENDINGS)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return FieldState, ()

    def has_ended(self, by_enter: bool) -> bool:
        """Whether the running frame or step shows such an ending."""
        return any(is_enter == by_enter and self.views.current.shows(at) for at, is_enter in self.endings)


class TextField(Component[FieldState]):
    """A line that the player edits. While it is on an entity it takes the keyboard from all actions.

    `limit` is the most characters that it takes, where an emoji or an accented letter counts as one. If several are on
    entities, the one that was put there last gets the keys.
    """

    __slots__ = ("_caret", "_limit", "_text")

    def __init__(self, text: str = "", limit: int | None = None) -> None:
        if not (limit is None or (type(limit) is int and limit >= 0)):
            raise ValueError(f"limit must be a number of characters, or None, not {limit!r}")
        super().__init__(FieldState())
        note_in_use(type(self))
        self._limit, self.text = limit, text

    @property
    def text(self) -> str:
        """The line as it now stands. Assigning to it puts the caret at the end."""
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a TextField's text is a str, not {type(text).__name__}")
        self._text, self._caret = "", 0
        self.insert(text)

    @property
    def caret(self) -> int:
        """Where the next character goes, as an index into `text`. It can be set, and is never inside a character."""
        return self._caret

    @caret.setter
    def caret(self, caret: int) -> None:
        self._caret = boundary_from(self._text, max(0, min(caret, len(self._text))))

    @property
    def limit(self) -> int | None:
        """The most characters that it takes."""
        return self._limit

    @property
    def composing(self) -> str:
        """What an input method is still putting together. Draw it at the caret; it is not yet part of `text`."""
        return self._state.composing

    @property
    def submitted(self) -> bool:
        """Whether the player pressed Enter in this frame or step."""
        return self._state.has_ended(by_enter=True)

    @property
    def cancelled(self) -> bool:
        """Whether the player pressed Escape in this frame or step."""
        return self._state.has_ended(by_enter=False)

    def insert(self, text: str) -> None:
        """Put text in at the caret, without control characters and as far as the limit allows."""
        before, after = self._text[: self._caret], self._text[self._caret :]
        new = as_much_as_fits(before, without_controls(text), after, self._limit)
        self._text = before + new + after
        self._caret = len(before + new)
        if after:  # which may begin with an accent
            self.caret = self._caret

    def backspace(self) -> None:
        """Take out the character before the caret."""
        self.delete_to(boundary_before(self._text, self._caret))

    def submit(self) -> None:
        """Do as Enter does, so that it is `submitted` in the next frame and step."""
        self._state.asked.append(True)

    def cancel(self) -> None:
        """Do as Escape does, so that it is `cancelled` in the next frame and step."""
        self._state.asked.append(False)

    def delete_to(self, place: int) -> None:
        """Take out the characters between the caret and another index into `text`."""
        start, end = sorted((self._caret, boundary_from(self._text, max(0, min(place, len(self._text))))))
        self._text = self._text[:start] + self._text[end:]
        self.caret = start
