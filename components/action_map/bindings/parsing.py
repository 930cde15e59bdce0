"""Parsing one action's bindings, and spelling them canonically."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from engine_plugin.components.common.names import ControlsError, quote, unknown
from engine_plugin.components.common.vectors import WAYS
from engine_plugin.components.devices.controls import MOUSE_POSITION
from engine_plugin.components.keyboard.keys import MODIFIERS
from .options import checked_options, tidy_keys
from .sequences import sequence_options
from .vocabulary import SIGNED_PARTS, Composite, Input, KindName, look_up

MAX_CHORD = 8
MAX_BINDINGS = 256
MAX_TEXT = 400

Spec = str | Mapping[str, Any]
Specs = Spec | Sequence[Spec]

_WAYS = {name: (float(x), float(y)) for name, (x, y) in WAYS.items()}
SIDES = {**_WAYS, "negative": _WAYS["left"], "positive": _WAYS["right"]}
_KEYS = ("bind", *SIDES)
_PLUS_CHARACTER = re.compile(r"\s*char\s*\.", re.IGNORECASE)
_MODIFIER_ORDER = [name.removeprefix("key.") for name in MODIFIERS]


class Leg(NamedTuple):
    """A chord of one or more inputs, and the way that it pushes. The last input gives the amount."""

    chord: tuple[Input, ...]
    direction: tuple[float, float] | None = None

    @property
    def name(self) -> str:
        """Its chord's spelling."""
        return " + ".join(part.name for part in self.chord)

    @property
    def device(self) -> KindName:
        """The kind of device that gives its amount."""
        return self.chord[-1].device

    def covers(self, other: "Leg") -> bool:
        """Whether pressing the other chord always presses this one too."""
        return all(any(mine.covers(theirs) for theirs in other.chord) for mine in self.chord)

    def is_part_of(self, other: "Leg") -> bool:
        """Whether pressing the other chord can press this one too."""
        return all(any(mine.meets(theirs) for theirs in other.chord) for mine in self.chord)

    def clashes(self, other: "Leg") -> bool:
        """Whether one and the same press can be both chords."""
        return len(self.chord) == len(other.chord) and self.is_part_of(other)


class Binding(NamedTuple):
    """One entry in an action's list: its canonical spelling, its legs, and the options given with it.

    A chord that has actions among its parts has no legs, and has those parts' `names`.
    """

    spelling: str | dict[str, Any]
    legs: tuple[Leg, ...]
    options: dict[str, Any]
    names: tuple[str, ...] = ()

    @property
    def has_two_axes(self) -> bool:
        """Whether it can push both across and up."""
        ways = [leg.direction for leg in self.legs if leg.direction]
        return any(leg.chord[-1].part == "both" for leg in self.legs) or (
            any(x for x, _ in ways) and any(y for _, y in ways)
        )

    @property
    def parts(self) -> list[str]:
        """The name of each leg's direction, or "" if it has none."""
        if isinstance(self.spelling, str):
            return list(WAYS)[: len(self.legs)] if len(self.legs) != 1 else [""]
        return [side for side, texts in self.spelling.items() for _ in ([texts] if isinstance(texts, str) else texts)]

    def spec(self) -> Any:
        """The text or table that parses back to this."""
        if isinstance(self.spelling, dict):
            return {**self.spelling, **self.options}
        return {"bind": self.spelling, **self.options} if self.options else self.spelling


def parse_action(specs: object, actions: Collection[str] = ()) -> tuple[tuple[Binding, ...], dict[str, Any]]:
    """Parse an action's value into its bindings and the options of the whole action, which outlive a rebind."""
    table = tidy_keys(specs) if isinstance(specs, Mapping) else {}
    if "sequence" in table:
        return (), sequence_options(table)
    if "bind" in table:
        return parse_bindings(_bound(table), actions), checked_options(table, _KEYS)
    return parse_bindings(specs, actions), {}


def parse_bindings(specs: object, actions: Collection[str] = (), *, nested: bool = False) -> tuple[Binding, ...]:
    """Parse one binding or a list of them. A chord's parts can be any of these `actions`."""
    bindings: list[Binding] = []
    for spec in specs if isinstance(specs, list | tuple) else [specs]:
        if isinstance(spec, str):
            bindings.append(_parse_one(spec, actions))
        elif not isinstance(spec, Mapping):
            raise ControlsError(f'a binding must be text such as "key.space", or a table, not {quote(spec)}')
        elif "bind" not in (table := tidy_keys(spec)):
            bindings.append(_parse_directions(table))
        else:
            options = checked_options(table, _KEYS)
            if nested:
                raise ControlsError("'bind' tables are nested too deeply")
            inner = parse_bindings(_bound(table), actions, nested=True)
            bindings += (binding._replace(options=options | binding.options) for binding in inner)
        if len(bindings) > MAX_BINDINGS:
            raise ControlsError(f"an action can have at most {MAX_BINDINGS} bindings")
    return tuple(bindings)


def _parse_one(text: str, actions: Collection[str]) -> Binding:
    try:
        return Binding(*parse_text(text), {})
    except ControlsError:
        parts = [part.strip() for part in _split_chord(text)] if len(text) <= MAX_TEXT else []
        if not (1 < len(parts) <= MAX_CHORD and any(part in actions and "." not in part for part in parts)):
            raise
    names = tuple(dict.fromkeys(part if part in actions else _control_or_action(part, actions) for part in parts))
    return Binding(" + ".join(names), (), {}, names)


def _control_or_action(name: str, actions: Collection[str]) -> str:
    try:
        return parse_text(name)[0]
    except ControlsError:
        if "." in name:
            raise
        raise unknown("action", name, actions) from None


def _bound(table: dict[str, Any]) -> object:
    if sides := [key for key in table if key in SIDES]:
        raise ControlsError(f"{quote(sides[0])} cannot stand beside 'bind'; put the directions inside it")
    return table["bind"]


def _parse_directions(table: dict[str, Any]) -> Binding:
    options = checked_options(table, _KEYS)
    spelling: dict[str, Any] = {}
    legs: list[Leg] = []
    for side in (side for side in SIDES if side in table):
        texts = table[side] if isinstance(table[side], list | tuple) else [table[side]]
        if len(legs) + len(texts) > MAX_BINDINGS:
            raise ControlsError(f"a table of directions can have at most {MAX_BINDINGS} controls")
        parsed = [parse_side(side, text) for text in texts]
        spelling[side] = parsed[0][0] if len(parsed) == 1 else [name for name, _ in parsed]
        legs += (leg for _, leg in parsed)
    if not legs:
        raise ControlsError("a table needs 'bind', or directions such as 'left' and 'right'")
    return Binding(spelling, tuple(legs), options)


def parse_side(side: str, text: object) -> tuple[str, Leg]:
    """The canonical spelling and the leg of one direction's control."""
    if not isinstance(text, str):
        raise ControlsError(f'{side} must be a control such as "key.w", or a list of them, not {quote(text)}')
    spelling, (leg, *others) = parse_text(text)
    if others or leg.chord[-1].part in SIGNED_PARTS or spelling == MOUSE_POSITION:
        raise ControlsError(f"{side} must be a button, a trigger or one direction, not {quote(text)}")
    return spelling, Leg(leg.chord, SIDES[side])


@lru_cache(maxsize=4096)  # a controls screen asks about each of its slots in every frame
def parse_text(text: str) -> tuple[str, tuple[Leg, ...]]:
    """The canonical spelling and the legs of a control, a composite or a chord."""
    if len(text) > MAX_TEXT:
        raise ControlsError(f"a binding can be at most {MAX_TEXT} characters long")
    words = sorted(dict.fromkeys(map(look_up, _split_chord(text))), key=_place_in_chord)
    if len(words) > MAX_CHORD:
        raise ControlsError(f"a chord can have at most {MAX_CHORD} controls")
    *first, last = words
    if first and any(word.name == MOUSE_POSITION for word in words):
        raise ControlsError(f"{quote(MOUSE_POSITION)} cannot be part of a chord")
    gates = tuple(word for word in first if isinstance(word, Input) and not _must_be_last(word))
    if len(gates) < len(first):
        raise ControlsError(f"{quote(text)} has more than one stick, axis, composite, wheel or character")
    spelling = " + ".join(word.name for word in words)
    if isinstance(last, Input):
        return spelling, (Leg((*gates, last)),)
    buttons = (cast(Input, look_up(name)) for name in last.buttons)
    return spelling, tuple(Leg((*gates, button), way) for button, way in zip(buttons, _WAYS.values(), strict=False))


def _split_chord(text: str) -> list[str]:
    names: list[str] = []
    pieces = text.split("+")[::-1]
    while pieces:
        name = pieces.pop()
        if _PLUS_CHARACTER.fullmatch(name.rstrip()) and pieces and not pieces[-1].strip():
            name += "+" + pieces.pop()
        if not name.strip():
            raise ControlsError(f"{quote(text)} is missing a control's name")
        names.append(name)
    return names


def _must_be_last(word: Input | Composite) -> bool:
    if isinstance(word, Composite):
        return True
    return word.part in SIGNED_PARTS or word.name.startswith(("char.", "mouse.wheel"))


def _place_in_chord(word: Input | Composite) -> int:
    if isinstance(word, Input) and word.is_modifier:
        return next(place for place, modifier in enumerate(_MODIFIER_ORDER) if word.name.endswith(modifier))
    return len(_MODIFIER_ORDER) + _must_be_last(word)
