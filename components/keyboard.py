"""The keyboard component."""

from engine_plugin.components.base.buttons import ButtonComponent
from engine_plugin.components.names.controls import TYPED, Fact
from engine_plugin.components.names.key_table import US_CHARACTERS
from engine_plugin.components.names.keys import Key
from engine_plugin.components.names.lookup import Names


def key_label(character: str) -> str:
    """What is printed on the key that types this character: its capital, unless that is longer (ß)."""
    return character.upper() if len(character.upper()) == 1 else character


class Keyboard(ButtonComponent):
    """The keys of the game's own window, by position."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(Names("key", Key, "key."))

    @property
    def text(self) -> str:
        r"""What was typed in this frame or step, in order, with repeats, `\b` and `\n`."""
        text: str = self._states[self._phase.index].sums.get(TYPED, "")
        return text

    def label(self, key: str) -> str:
        """What is printed on the key in the active layout, such as "Z" for `Key.W` in French, or "Left Shift"."""
        key = Key(self._names[key])
        layout: dict[str, str] = self._states[self._phase.index].values.get(Fact.LAYOUT, {})
        us = US_CHARACTERS.get(key, "").strip()
        return layout.get(key) or (key_label(us[0]) if us else key.name.replace("_", " ").title())
