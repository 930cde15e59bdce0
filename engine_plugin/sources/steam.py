"""What Steam tells the games that it starts."""

import os
import re
from contextlib import suppress

from engine_plugin.components.common.files import read_text
from engine_plugin.components.pads.gamepad import family_of
from engine_plugin.formats.mapping_rows import is_true

VIRTUAL_PAD = (0x28DE, 0x11FF)
_MAX_BYTES = 100_000
_FAMILIES = {"ps": "playstation", "xboxone": "xbox", "switch": "nintendo", "joycon": "nintendo", "steam": "steam"}


def is_played_with_a_pad() -> bool:
    """Whether this is a Deck, or Steam's big picture."""
    return any(is_true(os.environ.get(name, "")) for name in ("SteamDeck", "SteamTenfoot"))


def real_family(virtual_name: str) -> str:
    """The family of the pad behind a virtual one, whose name ends in its slot. It is "" if Steam does not say."""
    import configparser

    path, number = os.environ.get("SteamVirtualGamepadInfo"), re.search(r"pad ([0-9]+)$", virtual_name)  # noqa: SIM112
    slots = configparser.ConfigParser(interpolation=None, strict=False)
    with suppress(OSError, ValueError, KeyError, configparser.Error):  # Steam may be writing it
        if path and number:
            slots.read_string(read_text(path, _MAX_BYTES, ValueError, errors="replace"))
            slot = slots[f"slot {number[1]}"]
            kind = slot.get("type", "").lower()
            by_kind = next((family for start, family in _FAMILIES.items() if kind.startswith(start)), "")
            return by_kind or family_of(int(slot.get("vid", "0"), 16), f"{kind} {slot.get('name', '')}")
    return ""
