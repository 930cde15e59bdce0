"""The parts of an action's bindings that a player rebinds one at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from engine_plugin.components.action_map.bindings.parsing import SIDES, Binding, parse_bindings, parse_side, parse_text
from engine_plugin.components.action_map.bindings.vocabulary import DEVICE_KINDS, KindName
from engine_plugin.components.common.names import ControlsError, quote, tidy, unknown
from engine_plugin.components.devices.controls import MOUSE_POSITION

_KEY = re.compile(r"\s*(?:([\w -]+):)?(.*?)(?: \(([1-9][0-9]{0,2})\))?", re.DOTALL)
_ONE_WAY = re.compile(r"(.*)_(up|down|left|right|plus|minus|x|y)")
_MODEL = re.compile(r"@[0-9a-f]{32}$")


class SlotKey(NamedTuple):
    """What a slot is known by, from one version of a game to the next. `number` tells twins apart."""

    part: str
    control: str  # the one that the game gave it, or a kind of device for a slot that the player added
    number: int = 1

    def __str__(self) -> str:
        return f"{self.part}: " * bool(self.part) + self.control + f" ({self.number})" * (self.number > 1)

    @property
    def default(self) -> str | None:
        """The control that the game gave it."""
        return None if self.control in DEVICE_KINDS else self.control


@dataclass(frozen=True, slots=True)
class Slot:
    """One thing that a player can rebind, as `slots` gives it.

    `part` is a direction such as "up", or "". `control` is None if it is empty, and `default` is what the game gave
    it. `device` is "keyboard", "pointer", "gamepad" or "joystick". To add a binding, make an empty one, as in
    `Slot("crouch", "gameplay", device="gamepad")`, and `assign` to it.
    """

    action: str
    layer: str
    part: str = ""
    control: str | None = None
    device: KindName = "keyboard"
    _key: SlotKey | None = field(default=None, compare=False, repr=False)

    @property
    def default(self) -> str | None:
        """The control that the game gave it, or None if the player added it."""
        return self._key.default if self._key else self.control


def read_key(text: str) -> SlotKey:
    """The key that this text stands for."""
    part, control, number = _KEY.fullmatch(text).groups("")  # type: ignore[union-attr]
    part = checked_part(tidy(part))
    return SlotKey(part, tidy(control) if tidy(control) in DEVICE_KINDS else parse_text(control)[0], int(number or 1))


def checked_part(part: str) -> str:
    """Refuse what is neither a direction nor ""."""
    if part and part not in SIDES:
        raise unknown("direction", part, SIDES)
    return part


def opened_up(bindings: Iterable[Binding]) -> Iterator[tuple[SlotKey, Binding]]:
    """The key of each of these bindings' slots, with its binding."""
    seen: Counter[tuple[str, str]] = Counter()
    for binding in bindings:
        for part, leg in zip(binding.parts, binding.legs, strict=True):
            seen[part, leg.name] += 1
            yield SlotKey(part, leg.name, seen[part, leg.name]), binding


def closed_up(controls: Iterable[tuple[str, str | None]], options: dict[str, object]) -> tuple[Binding, ...]:
    """The binding that has these parts and controls, or none if all are empty."""
    sides: dict[str, list[str]] = {}
    for part, control in controls:
        if control:
            sides.setdefault(part, []).append(control)
    return parse_bindings({"bind": sides.get("", sides), **options}) if sides else ()


def device_of(control: str) -> KindName:
    """The kind of device that a control is on, or that a chord ends on."""
    return parse_text(control)[1][0].device


def axes_of(control: str | None) -> int:
    """2 for a whole stick or the like, 1 for one axis, and 0 for a button or one direction."""
    legs = parse_text(control)[1] if control else ()
    return 2 if len(legs) > 1 else {"both": 2, "x": 1, "y": 1}.get(legs[0].chord[-1].part, 0) if legs else 0


def fitted(control: object, part: str, default: str | None) -> str:
    """A control as a slot would hold it. In the slot of a whole stick or axis, one of its directions stands for it."""
    if not isinstance(control, str):
        raise ControlsError(f'a slot takes one control, such as "key.space", not {quote(control)}')
    if part:
        return parse_side(part, control)[0]
    control, wanted = parse_text(control)[0], axes_of(default)
    if not wanted or axes_of(control) == wanted or control == MOUSE_POSITION:
        return control
    name, at, model = control.rpartition("@") if _MODEL.search(control) else (control, "", "")
    whole, way = one_way.groups() if (one_way := _ONE_WAY.fullmatch(name)) else (name, str(default)[-1])
    for wider in (whole + end + at + model for end in ("", "_y" if way in ("up", "down", "y") else "_x")):
        with suppress(ControlsError):
            if axes_of(wider) == wanted:
                return wider
    if axes_of(control):
        return control
    for group in ("wasd", "arrows") if wanted == 2 else ():
        if any(leg.name == control for leg in parse_text(group)[1]):
            return group
    raise ControlsError(f"{quote(control)} cannot stand for {quote(default)}, which needs a stick or an axis")
