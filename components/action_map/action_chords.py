"""Chords whose parts are actions, as in "punch + kick". They stand for chords of whatever those are bound to."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product

from engine_plugin.components.action_map.bindings.parsing import MAX_BINDINGS, Binding, Leg, parse_text
from engine_plugin.components.action_map.bindings.vocabulary import DESK, DEVICE_KINDS
from engine_plugin.components.common.names import ControlsError
from .entry import Entry

Entries = Mapping[str, Mapping[str, Entry]]  # by layer and action


def bindings_in(entries: Entries, layer: str, action: str) -> list[Binding]:
    """An action's bindings in a layer, with each such chord spelt out."""
    found: list[Binding] = []
    for binding in entries[layer][action].bindings:
        found += [binding] if binding.legs else _spelt_out(entries, layer, binding)
    return found


def _spelt_out(entries: Entries, layer: str, chord: Binding) -> Iterator[Binding]:
    """One for each way to press all its parts on one device."""
    parts = [_legs_of(entries, layer, name) for name in chord.names]
    for kinds in (DESK, *((kind,) for kind in DEVICE_KINDS if kind not in DESK)):
        choices = ([leg for leg in legs if leg.device in kinds] for legs in parts)
        for legs in islice(product(*choices), MAX_BINDINGS):
            with suppress(ControlsError):  # two sticks, say, make no chord
                spelling, (whole, *_) = parse_text(" + ".join(leg.name for leg in legs))
                if len(whole.chord) > max(len(leg.chord) for leg in legs):
                    way = next((leg.direction for leg in legs if leg.direction), None)
                    yield Binding(spelling, (Leg(whole.chord, way),), chord.options)


def _legs_of(entries: Entries, layer: str, name: str) -> list[Leg]:
    """A control's, or an action's in the chord's own layer if that has it, and otherwise in all."""
    homes = [entries[layer]] if name in entries[layer] else [table for table in entries.values() if name in table]
    legs = (leg for table in homes for binding in table[name].bindings for leg in binding.legs)
    return list(dict.fromkeys(legs if homes else parse_text(name)[1]))
