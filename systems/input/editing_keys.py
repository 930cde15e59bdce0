"""What each key does to a text field. The shortcuts of Linux, Windows and macOS all work everywhere."""

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import NamedTuple

from engine_plugin.components.keyboard.characters import boundary_after, boundary_before, word_after, word_before
from engine_plugin.components.keyboard.keys import Key
from engine_plugin.components.keyboard.text_field import TextField

Reach = Callable[[str, int], int]  # from a text and its caret to another place in it


class Move(NamedTuple):
    """A move of the caret, or a deletion as far."""

    reach: Reach
    deletes: bool = False

    def apply(self, field: TextField) -> None:
        """Do it."""
        place = self.reach(field.text, field.caret)
        if self.deletes:
            field.delete_to(place)
        else:
            field.caret = place


class Command(Enum):
    """The edits that do not repeat."""

    SUBMIT = auto()
    CANCEL = auto()
    PASTE = auto()


Edit = Move | Command | str

# A character's, a word's and the line's.
_BACK: tuple[Reach, ...] = (boundary_before, word_before, lambda text, caret: 0)
_FORWARD: tuple[Reach, ...] = (boundary_after, word_after, lambda text, caret: len(text))
_MOVES = {Key.LEFT: _BACK, Key.BACKSPACE: _BACK, Key.RIGHT: _FORWARD, Key.DELETE: _FORWARD}
_FIXED: dict[str, Edit] = {
    Key.HOME: Move(_BACK[-1]),
    Key.END: Move(_FORWARD[-1]),
    Key.ENTER: Command.SUBMIT,
    Key.NUMPAD_ENTER: Command.SUBMIT,
    Key.ESCAPE: Command.CANCEL,
}
WITHOUT_NUM_LOCK = {
    Key.NUMPAD_4: Key.LEFT,
    Key.NUMPAD_6: Key.RIGHT,
    Key.NUMPAD_7: Key.HOME,
    Key.NUMPAD_1: Key.END,
    Key.NUMPAD_0: Key.INSERT,
    Key.NUMPAD_PERIOD: Key.DELETE,
}
TYPED_EDITS: dict[str, Edit] = {"\b": Move(boundary_before, deletes=True), "\n": Command.SUBMIT}
KEYS_THAT_TYPE_AN_EDIT = (Key.BACKSPACE, Key.ENTER, Key.NUMPAD_ENTER)


def edit_for(key: Key, character: str | None, modifiers: Collection[str]) -> Edit | None:
    """The edit of a key that stands for a character, with modifiers such as "key.ctrl" down.

    A key of the numpad's is taken to have typed nothing.
    """
    ctrl, alt, cmd = (name in modifiers for name in ("key.ctrl", "key.alt", "key.super"))
    key = key if alt else WITHOUT_NUM_LOCK.get(key, key)  # with Alt, Windows takes the numpad for a character's code
    if key in _MOVES:
        return Move(_MOVES[key][2 if cmd else 1 if ctrl or alt else 0], deletes=key in (Key.BACKSPACE, Key.DELETE))
    is_v = character.lower() == "v" if character and character.isascii() else key is Key.V
    if (is_v and (ctrl or cmd) and not alt) or (key is Key.INSERT and "key.shift" in modifiers):
        return Command.PASTE
    return None if alt else _FIXED.get(key)  # Alt+Enter is the usual way to go fullscreen
