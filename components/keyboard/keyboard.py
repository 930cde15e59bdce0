"""The keyboard component."""

from collections.abc import Mapping

from engine_plugin.components.common.buttons import ButtonComponent
from engine_plugin.components.common.names import Names
from engine_plugin.components.devices.controls import TYPED, Fact
from engine_plugin.components.devices.device import KEYBOARD
from engine_plugin.components.devices.state import DeviceQueries, DeviceState, DeviceTrack
from .either_side import EitherSide
from .key_table import US_CHARACTERS, key_label
from .keys import MODIFIERS, Key


class KeyboardState(DeviceState):
    """The keyboard's state. A press's value is its character, and that of a `TYPED` edge is its observation."""

    def button_names(self) -> Names[DeviceTrack]:
        modifiers: dict[str, DeviceTrack] = {name: EitherSide(self, name) for name in MODIFIERS}
        return Names("key", {key: self.tracks[key] for key in Key}, "key.", modifiers)


class Keyboard(ButtonComponent[KeyboardState, str | int], DeviceQueries[KeyboardState]):
    """The keys of the game's own window, by position. `"key.shift"` and the like stand for either side."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(KeyboardState(KEYBOARD))

    @property
    def text(self) -> str:
        r"""What was typed in this frame or step, in order, with repeats, `\b` and `\n`."""
        return "".join([observation.value for observation in self._values(TYPED)])

    def label(self, key: str) -> str:
        """What is printed on the key in the active layout, such as "Z" for `Key.W` in French, or "Left Shift"."""
        return label_in(self._value(Fact.LAYOUT) or {}, self._state.buttons[key].control)


def label_in(layout: Mapping[str, str], name: str) -> str:
    """What is printed on a key, or on either of a modifier's, in a layout that lists how it differs from a US one."""
    if name in MODIFIERS:
        return name.removeprefix("key.").title()
    key = Key(name)
    us = US_CHARACTERS.get(key, "").strip()
    return layout.get(key) or (key_label(us[0]) if us else key.name.replace("_", " ").title())
