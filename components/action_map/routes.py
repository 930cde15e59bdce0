"""What a stack of layers leaves live: its actions, its sequences, and the routes that drive them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from engine_plugin.components.action_map.bindings.options import ONLY_THE_LAST, Options, Tuning, tuned
from engine_plugin.components.action_map.bindings.parsing import Leg
from engine_plugin.components.action_map.bindings.sequences import Sequence
from .action_chords import bindings_in
from .entry import Entry

DIAGONAL_SECONDS = 0.04  # within which two keys go down, or come up, as one
_OTHER_END = {"from_min": "from_max", "from_max": "from_min"}

Stack = tuple[tuple[str, bool], ...]  # (layer, is an overlay), from the base up


class Outline:
    """The part of a map that no player can change. `actions` are all but the sequences, in the order of their names.

    `pressed_steps` and `steered_steps` are the actions whose presses, and whose directions, some sequence uses.
    """

    def __init__(self, layers: Mapping[str, Iterable[str]], sequences: dict[str, list[Sequence]]) -> None:
        self.layers = {layer: frozenset(actions) for layer, actions in layers.items()}
        self.sequences = sequences  # by layer
        steps = {step for layer in sequences.values() for sequence in layer for step in sequence.steps}
        self.sequence_actions = frozenset(sequence.action for layer in sequences.values() for sequence in layer)
        self.actions = tuple(sorted(frozenset().union(*self.layers.values()) - self.sequence_actions))
        self.pressed_steps = tuple(sorted({step.action for step in steps if not step.way} - self.sequence_actions))
        self.steered_steps = tuple(sorted({step.action for step in steps if step.way}))
        self.steps = frozenset((*self.pressed_steps, *self.steered_steps))

    @cached_property
    def fingerprint(self) -> str:
        """Sixteen hex digits."""
        import hashlib
        import json

        sequences = {layer: found for layer, found in self.sequences.items() if found}
        return hashlib.sha256(json.dumps([self.actions, sequences], sort_keys=True).encode()).hexdigest()[:16]

    def live_sequences(self, stack: Iterable[tuple[str, bool]]) -> tuple[Sequence, ...]:
        """Those that a stack of layers leaves uncovered, the upper layers' first."""
        return tuple(dict.fromkeys(sequence for layer in uncovered(stack) for sequence in self.sequences[layer]))

    def live_actions(self, stack: Iterable[tuple[str, bool]]) -> frozenset[str]:
        """Those of the layers that a stack leaves uncovered."""
        return frozenset().union(*(self.layers[layer] for layer in uncovered(stack)))


def uncovered(stack: Iterable[tuple[str, bool]]) -> list[str]:
    """The layers of a stack that none above blocks, the top one first."""
    live: list[str] = []
    for layer, is_overlay in stack:
        live = [layer, *(live if is_overlay else ())]
    return live


class Route(NamedTuple):
    """One way to drive an action."""

    action: str
    leg: Leg
    options: Options
    depth: int  # its layer's place in the stack
    wait: float = 0.0  # seconds, if it is a part of a chord that has `together`, or may be half of a diagonal


def live_routes(entries: Mapping[str, Mapping[str, Entry]], tunings: Mapping[str, Tuning], stack: Stack) -> list[Route]:
    """The routes that no upper layer blocks or takes, the top layer's first."""
    live: list[Route] = []
    for below_the_top, layer in enumerate(uncovered(stack)):
        taken: dict[str, set[Leg]] = {}
        for route in live:
            for control in route.leg.chord[-1].controls:
                taken.setdefault(control, set()).add(route.leg)
        live += (
            _route(
                action,
                leg,
                tuned(entry.options_of(binding), tunings.get(action), leg.device),
                len(stack) - 1 - below_the_top,
            )
            for action, entry in entries[layer].items()
            for binding in bindings_in(entries, layer, action)
            for leg in binding.legs
            if not any(above.covers(leg) for part in leg.chord for above in taken.get(part.controls[0], ()))
        )
    return _with_diagonals(_with_waits(list(dict.fromkeys(live))))


def _route(action: str, leg: Leg, options: Options, depth: int) -> Route:
    """To invert a pedal is to read it from its other end."""
    *others, last = leg.chord
    if last.part in _OTHER_END and not leg.direction and options.invert in (True, "x"):
        leg, options = Leg((*others, last._replace(part=_OTHER_END[last.part]))), options._replace(invert=False)
    return Route(action, leg, options, depth)


def _with_diagonals(routes: list[Route]) -> list[Route]:
    """Have each straight key of a grid wait for a second, if the action has one that would make a diagonal with it."""
    keys = [one for one in routes if one.options.grid is True and one.options.opposite != ONLY_THE_LAST]
    axes = {route: not route.leg.direction[0] for route in keys if route.leg.direction}
    bound = {(route.action, axis) for route, axis in axes.items()}
    waiting = {route for route, axis in axes.items() if (route.action, not axis) in bound}
    return (
        [one._replace(wait=max(one.wait, DIAGONAL_SECONDS)) if one in waiting else one for one in routes]
        if waiting
        else routes
    )


def _with_waits(routes: list[Route]) -> list[Route]:
    """Have each route wait for any longer chord with `together` that it is a part of."""
    chords: dict[str, list[Route]] = {}
    for route in (route for route in routes if route.options.together):
        for control in (control for part in route.leg.chord for control in part.controls):
            chords.setdefault(control, []).append(route)

    def wait(route: Route) -> float:
        sharing = (chord for control in route.leg.chord[-1].controls for chord in chords.get(control, ()))
        size = len(route.leg.chord)
        longer = (chord for chord in sharing if len(chord.leg.chord) > size and chord.depth >= route.depth)
        return max((chord.options.together for chord in longer if route.leg.is_part_of(chord.leg)), default=0.0)

    return [route._replace(wait=wait(route)) for route in routes] if chords else routes
