"""SDL's mapping rows: `GUID,name,target:input,...`. Pure text in, data out."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from engine_plugin.components.common.names import quote
from engine_plugin.components.devices.controls import PadButton

MAX_ROW_CHARACTERS = 4096

_BUTTON_NAMES = (
    "a b x y back guide start leftstick rightstick leftshoulder rightshoulder lefttrigger righttrigger dpup dpdown "
    "dpleft dpright paddle1 paddle2 paddle3 paddle4 touchpad misc1 misc2 misc3 misc4 misc5 misc6"
)
BUTTON_TARGETS = dict(zip(_BUTTON_NAMES.split(), PadButton, strict=True))
STICK_TARGETS = ("leftx", "lefty", "rightx", "righty")
HAT_MASKS = {"up": 1, "down": 4, "left": 8, "right": 2}
DPAD_ON_A_HAT = {"dp" + direction: f"h0.{mask}" for direction, mask in HAT_MASKS.items()}

_GUID = re.compile(r"[0-9a-f]{32}|(?:[0-9a-f]{2}){8,15}(?=[0-9a-f]?\s*,)|default|xinput")
_OLD_WINDOWS_GUID = re.compile(r"(.{4})(.{4}).{12}504944564944")
_INPUT = re.compile(r"([+-]?)(?:([ab])([0-9]{1,4})|h([0-9])\.([0-9]{1,2})).*?(~?)")
_LABEL_SWAPS = {
    "sdl_gamecontroller_use_button_labels": {"a": "b", "b": "a", "x": "y", "y": "x"},
    "sdl_gamecontroller_use_gamecube_labels": {"b": "x", "x": "b"},
}


class RowError(ValueError):
    """A mapping row that cannot be read."""


class Rule(NamedTuple):
    """One `target:input`. `kind` is "a", "b" or "h", and each half is "", "+" or "-"."""

    target: str
    target_half: str
    kind: str
    number: int
    mask: int = 0
    half: str = ""
    inverted: bool = False


class Row(NamedTuple):
    """One pad's layout. `guid` has its CRC zeroed, and `crc` is 0 if the row has none.

    `faults` says what is wrong with each field that was passed over, as SDL passes over them.
    """

    guid: str
    crc: int
    name: str
    rules: tuple[Rule, ...]
    faults: tuple[str, ...] = ()


def guid_word(guid: str, place: int) -> int:
    """One of a GUID's eight little-endian words: bus, CRC, vendor, 0, product, 0, version, 0."""
    return int.from_bytes(bytes.fromhex(guid[4 * place : 4 * place + 4]), "little")


def guid_ids(guid: str) -> tuple[int, int]:
    """A GUID's vendor and product, or (0, 0) if it holds a name in their place."""
    has_ids = len(guid) == 32 and guid[12:16] == guid[20:24] == "0000"
    return (guid_word(guid, 2), guid_word(guid, 4)) if has_ids else (0, 0)


def split_guid(guid: str) -> tuple[str, int]:
    """Give a GUID with its CRC zeroed, and that CRC."""
    if len(guid) < 32:
        return guid, 0
    return guid[:4] + "0000" + guid[8:], guid_word(guid, 1)


def guid_of(line: str) -> str | None:
    """The GUID that a line starts with, as SDL now spells it, or None."""
    match = _GUID.match(line.lstrip()[:64].lower())
    if not match or match[0] in ("default", "xinput"):
        return match and match[0]
    old = _OLD_WINDOWS_GUID.fullmatch(match[0])
    return f"03000000{old[1]}0000{old[2]}".ljust(32, "0") if old else match[0].ljust(32, "0")


def parse_row(line: str, environment: Mapping[str, str]) -> Row | None:
    """Read a row. None if a `hint:` switches it off; `RowError` if none of it can be used."""
    if len(line) > MAX_ROW_CHARACTERS:
        raise RowError(f"it is longer than {MAX_ROW_CHARACTERS} characters")
    guid, parts = guid_of(line), line.split(",")
    if guid is None:
        raise RowError("it does not start with a GUID of 32 hex digits")
    if len(parts) < 3:
        raise RowError("it needs a GUID, a name and bindings, with commas between")
    guid, crc = split_guid(guid)
    name_parts = [parts[1], *takewhile(lambda part: ":" not in part, parts[2:])]  # a name can have commas
    rules: list[Rule] = []
    faults: list[str] = []
    swaps: dict[str, str] = {}
    for field in parts[1 + len(name_parts) :]:
        key, colon, value = "".join(field.split()).lower().partition(":")
        if key == "hint":
            name, _, default = value.removeprefix("!").partition(":=")
            if name in _LABEL_SWAPS:  # as SDL 3 does: keep a row by position, and turn a row by label into one
                swaps = {} if value.startswith("!") else _LABEL_SWAPS[name]
            elif is_true(environment.get(name.upper(), default)) == value.startswith("!"):
                return None
        elif key == "crc" and re.fullmatch(r"[0-9a-f]{1,4}", value):
            crc = int(value, 16)
        elif key == "crc" or (key and not colon):
            faults.append(f"{quote(field)} is not {'a CRC' if colon else 'target:input'}")
        elif value and _is_target(key):
            if rule := _rule(key, value):
                rules.append(rule)
            else:
                faults.append(f"{quote(field)} has no input such as b0, a1, -a2 or h0.4")
    if not rules:
        raise RowError(faults[0] if faults else "it binds nothing")
    swapped = tuple(rule._replace(target=swaps.get(rule.target, rule.target)) for rule in rules)
    return Row(guid, crc, ",".join(name_parts).strip(), swapped, tuple(faults))


def row_of(bindings: Mapping[str, str]) -> Row:
    """A row for no GUID, from `{target: input}`."""
    return Row("", 0, "", tuple(filter(None, (_rule(*binding) for binding in bindings.items()))))


def format_row(guid: str, name: str, bindings: Mapping[str, str]) -> str:
    """Write a row that SDL accepts."""
    fields = "".join(f"{target}:{bindings[target]}," for target in sorted(bindings))
    return f"{guid},{name.replace(',', ' ').strip() or 'Gamepad'},{fields}platform:Linux,"


def is_true(value: str) -> bool:
    """Read a variable as SDL does."""
    return value.strip().lower() not in ("", "0", "false")


def _is_target(key: str) -> bool:
    return key.lstrip("+-") in BUTTON_TARGETS or key.lstrip("+-") in STICK_TARGETS


def _rule(key: str, value: str) -> Rule | None:
    match = _INPUT.fullmatch(value)
    if not match:
        return None
    target, target_half = key.lstrip("+-"), key[0] if key[0] in "+-" else ""
    half, kind, number, hat, mask, inverted = match.groups()
    if kind:
        return Rule(target, target_half, kind, int(number), 0, half, bool(inverted))
    return Rule(target, target_half, "h", int(hat), int(mask))
