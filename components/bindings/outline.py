"""The part of an action map that no player can change, and that two machines must agree on."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from engine_plugin.components.bindings.sequences import Sequence

Stack = tuple[tuple[str, bool], ...]  # (layer, is an overlay), from the base up


class Outline:
    """`actions` are those that a snapshot holds, which is all but the sequences, in the order of their names.

    `pressed_steps` and `steered_steps` are the actions whose presses, and whose directions, some sequence uses.
    """

    def __init__(self, layers: Mapping[str, Iterable[str]], sequences: dict[str, list[Sequence]]) -> None:
        self.layers = {layer: frozenset(actions) for layer, actions in layers.items()}
        self.sequences = sequences  # by layer
        steps = {step for layer in sequences.values() for each in layer for step in each.steps}
        self.sequence_actions = frozenset(each.action for layer in sequences.values() for each in layer)
        self.actions = tuple(sorted(frozenset().union(*self.layers.values()) - self.sequence_actions))
        self.pressed_steps = tuple(sorted({step.action for step in steps if not step.way} - self.sequence_actions))
        self.steered_steps = tuple(sorted({step.action for step in steps if step.way}))
        self.steps = frozenset((*self.pressed_steps, *self.steered_steps))

    @cached_property
    def fingerprint(self) -> str:
        """Sixteen hex digits."""
        import hashlib
        import json

        sequences = {layer: each for layer, each in self.sequences.items() if each}
        return hashlib.sha256(json.dumps([self.actions, sequences], sort_keys=True).encode()).hexdigest()[:16]

    def live_sequences(self, stack: Iterable[tuple[str, bool]]) -> tuple[Sequence, ...]:
        """Those that a stack of layers leaves uncovered, the upper layers' first."""
        return tuple(dict.fromkeys(each for layer in uncovered(stack) for each in self.sequences[layer]))

    def live_actions(self, stack: Iterable[tuple[str, bool]]) -> frozenset[str]:
        """Those of the layers that a stack leaves uncovered."""
        return frozenset().union(*(self.layers[layer] for layer in uncovered(stack)))


def uncovered(stack: Iterable[tuple[str, bool]]) -> list[str]:
    """The layers of a stack that none above blocks, the top one first."""
    live: list[str] = []
    for layer, is_overlay in stack:
        live = [layer, *(live if is_overlay else ())]
    return live
