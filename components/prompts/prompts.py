"""Choosing the binding that each of a player's prompts shows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine_plugin.components.action_map.action_chords import bindings_in
from engine_plugin.components.action_map.bindings.parsing import Binding, parse_bindings
from engine_plugin.components.action_map.bindings.vocabulary import DESK, DEVICE_KINDS, KindName, used_with
from engine_plugin.components.action_map.entry import Entry
from engine_plugin.components.action_map.routes import Stack
from .wording import Worded, Wording


class StandIns(NamedTuple):
    """The controls that cursors have `taken`, and their `bindings` for each of the mouse's that they work."""

    taken: frozenset[str] = frozenset()
    bindings: Mapping[str, Sequence[Binding]] = {}

    def applied_to(self, own: Sequence[Binding]) -> list[Binding]:
        """An action's bindings that are not taken, and then the cursors' for those of its own that they work."""
        lone = (leg.chord[0].controls[0] for binding in own for leg in binding.legs if len(leg.chord) == 1)
        free = (one for one in own if not all(leg.chord[-1].controls[0] in self.taken for leg in one.legs))
        return [*free, *(binding for control in lone for binding in self.bindings.get(control, ()))]


class Situation(NamedTuple):
    """All that a player's prompts depend on. `kinds` are those of their devices, the last to be used first."""

    entries: Mapping[str, Mapping[str, Entry]]
    stack: Stack
    kinds: tuple[KindName, ...]
    wording: Wording
    stand_ins: StandIns
    renamed: Mapping[str, str]  # the buttons of the first pad that go by another's name


class Prompts:
    """One player's prompts in one situation. Each is worked out once, and a copy of this is None."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._found: dict[tuple[str, KindName | None], Worded | None] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return type(None), ()

    def on(self, action: str, kind: KindName | None) -> Worded | None:
        """An action's on a kind of device, or with None, on the last to be used."""
        if (action, kind) not in self._found:
            heard = self.situation.kinds or DESK
            kinds = used_with(kind) if kind else set(used_with(heard[0])).intersection(heard)
            self._found[action, kind] = self.situation.wording.first_for(self._bindings(action), kinds)
        return self._found[action, kind]

    def best(self, action: str) -> Worded | None:
        """An action's on the last device, or else on another. A player with a pad is never shown a key."""
        if worded := self.on(action, None):
            return worded
        heard = self.situation.kinds
        is_at_the_desk = not heard or heard[0] in DESK
        kinds = [*heard, *DEVICE_KINDS] if is_at_the_desk else [kind for kind in heard if kind not in DESK]
        return next(filter(None, (self.on(action, kind) for kind in kinds)), None)

    def of_control(self, control: str | None) -> Worded | None:
        """Any control's or chord's."""
        bindings = parse_bindings(() if control is None else control)
        return self.situation.wording.worded(bindings[0], bindings[0].legs) if bindings else None

    def differ_from(self, other: "Prompts", actions: Iterable[str]) -> bool:
        """Whether any of these actions shows otherwise there."""
        return any((self.on(one, None), self.best(one)) != (other.on(one, None), other.best(one)) for one in actions)

    def _bindings(self, action: str) -> list[Binding]:
        """Those in the layers of the stack, the top one's first, or if there are none, those in all layers."""
        entries, stack, _, _, stand_ins, renamed = self.situation
        bindings: list[Binding] = []
        for layers in ([layer for layer, _ in reversed(stack)], entries):
            homes = (layer for layer in layers if action in entries[layer])
            bindings = bindings or [binding for layer in homes for binding in bindings_in(entries, layer, action)]
        if renamed:
            bindings = [*parse_bindings([renamed.get(str(one.spelling), one.spelling) for one in bindings])]
        return stand_ins.applied_to(bindings) if stand_ins.taken else bindings


@lru_cache(maxsize=1024)
def pieces_of(text: str) -> tuple[str, ...]:
    """A text's plain parts, and between them the names that it has in braces. `str.format` would run attributes."""
    pieces = [""]
    for brace, name, plain in re.findall(r"(\{\{|\}\})|\{([^{}]+)\}|([^{}]+|.)", text):
        pieces[-1] += brace[:1] + plain
        pieces += [name, ""] if name else []
    return tuple(pieces)
