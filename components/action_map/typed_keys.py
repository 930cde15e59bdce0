"""Which key types which character, since a binding of the one clashes with a binding of the other."""

from collections.abc import Iterable, Iterator

from engine_plugin.components.action_map.bindings.parsing import Leg, parse_text
from engine_plugin.components.actions.open_plugin import open_plugin
from engine_plugin.components.devices.controls import Fact
from engine_plugin.components.devices.device import KEYBOARD
from engine_plugin.components.keyboard.key_table import NUMPAD_CHARACTERS, US_CHARACTERS, key_label


def with_other_spellings(legs: Iterable[Leg]) -> Iterator[Leg]:
    """These, and the same presses by character or by key. It goes by the plugin's layout, or with none, a US one."""
    typed: list[tuple[str, str]] = []
    for leg in legs:
        yield leg
        if leg.device == "keyboard":
            typed, name = (
                typed or list(_typed()),
                leg.name.replace("left_shift", "shift").replace("right_shift", "shift"),
            )
            for pair in typed:
                for one, other in (pair, pair[::-1]):
                    if name == one or name.endswith(f" + {one}"):
                        yield from parse_text(name.removesuffix(one) + other)[1]


def _typed() -> Iterator[tuple[str, str]]:
    plugin = open_plugin()
    keyboards = (state for state in (plugin.devices() if plugin else ()) if state.device is KEYBOARD)
    layout = next((state.tracks[Fact.LAYOUT].last.value for state in keyboards), None) or {}
    yield from ((key, f"char.{character}") for key, character in NUMPAD_CHARACTERS.items())
    for key, characters in US_CHARACTERS.items():
        plain, shifted = characters[0], characters[1]
        if (label := layout.get(key) or key_label(plain)) != key_label(plain):
            plain, shifted = label.lower(), label.upper()
        if len(plain) == 1:
            yield key, f"char.{plain}"
        if len(shifted) == 1 and shifted != plain:
            yield f"key.shift + {key}", f"char.{shifted}"
