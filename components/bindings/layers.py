"""Actions and their bindings, in layers. `ActionMap` adds the file format to this."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from engine_plugin.components.base.component import Watchers
from engine_plugin.components.bindings.options import Options, check_exclusions
from engine_plugin.components.bindings.outline import Outline
from engine_plugin.components.bindings.parsing import Binding, Leg, Specs, parse_action, parse_bindings
from engine_plugin.components.bindings.sequences import Sequence as Steps
from engine_plugin.components.bindings.sequences import badly_nested, sequence_of
from engine_plugin.components.bindings.vocabulary import SIGNED_PARTS
from engine_plugin.components.history.opposite import ONLY_THE_LAST
from engine_plugin.components.names.lookup import ControlsError, quote, spellings

Place = tuple[str, str]  # a layer, and an action in it
Stack = tuple[tuple[str, bool], ...]  # (layer, is an overlay), from the base up


class Entry(NamedTuple):
    """One action in one layer."""

    bindings: tuple[Binding, ...]
    options: dict[str, Any]

    def options_of(self, binding: Binding) -> Options:
        """All the options of one of its bindings. On a grid, a key that overlaps the one before it still moves."""
        given = self.options | binding.options
        if given.get("grid"):
            has_diagonals = any(leg.direction and all(leg.direction) for leg in binding.legs)
            given.setdefault("opposite", ONLY_THE_LAST if has_diagonals else "last")
        return Options(**given)

    def check(self, bindings: tuple[Binding, ...]) -> None:
        """Refuse bindings that cannot go with its options."""
        if "sequence" not in self.options:
            for options in (self.options, *(self.options | each.options for each in bindings)):
                check_exclusions(options)
        elif bindings:
            raise ControlsError("it is a sequence, which has no bindings of its own; rebind its steps")

    def check_together(self) -> None:
        """Refuse a `together` that has no chord. A player may still rebind such an action to one key."""
        using = [each for each in self.bindings if "together" in self.options | each.options]
        if using and all(len(leg.chord) == 1 for each in using for leg in each.legs):
            raise ControlsError('together needs a chord, such as "key.u + key.j"')


class Route(NamedTuple):
    """One way to drive an action."""

    action: str
    leg: Leg
    options: Options
    depth: int  # its layer's place in the stack
    wait: float = 0.0  # seconds, if it is a part of a chord that has `together`


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where a `ControlsError` comes from."""
    try:
        yield
    except ControlsError as error:
        raise ControlsError(f"{place}: {error}") from None


def place_of(layer: str, action: str) -> str:
    """Name an entry in a message."""
    return f"action {quote(action)} in layer {quote(layer)}"


def checked_layers(layers: Mapping[Any, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Walk tables of actions, with the members of string enums as plain text."""
    for layer, actions in layers.items():
        if not isinstance(actions, Mapping):
            raise ControlsError(f"{quote(layer)} must be inside a layer, which is a table such as [gameplay]")
        for name in (layer, *actions):
            if not isinstance(name, str):
                raise ControlsError(f"layers and actions are named with text, not {quote(name)}")
        yield str.__str__(layer), {str.__str__(action): specs for action, specs in actions.items()}


class Layers:
    """Named layers of actions. The first is the base."""

    def __init__(self, layers: Mapping[Any, Mapping[Any, Specs]]) -> None:
        if not isinstance(layers, Mapping):
            raise ControlsError(f"ActionMap takes a dict of layers, not {quote(layers)}; ActionMap.load reads a file")
        if not layers:
            raise ControlsError("controls need at least one layer, which is a table such as [gameplay]")
        self._defaults: dict[str, dict[str, Entry]] = {}
        for layer, actions in checked_layers(layers):
            entries = self._defaults[layer] = {}
            for action, specs in actions.items():
                with located(place_of(layer, action)):
                    entries[action] = entry = Entry(*parse_action(specs))
                    entry.check(entry.bindings)
                    entry.check_together()
        self._entries = {layer: dict(entries) for layer, entries in self._defaults.items()}
        self._edits: dict[Place, int] = {}  # how often the player has changed or reset each entry
        self._layer_names = spellings("layer", self._entries)
        self._action_names = spellings("action", (action for entries in self._entries.values() for action in entries))
        self._routes: dict[Stack, list[Route]] = {}
        self._two_axes: dict[str, bool] = {}
        self._watchers = Watchers()
        self._outline = Outline(self._defaults, self._sequences())

    @property
    def layers(self) -> tuple[str, ...]:
        """The layers' names, the base first."""
        return tuple(self._entries)

    def actions(self, layer: str | None = None) -> tuple[str, ...]:
        """The actions of one layer, or of all."""
        return tuple(self._action_names if layer is None else self._entries[self._layer_names[layer]])

    def bindings(self, action: str, layer: str | None = None) -> list[Any]:
        """An action's bindings in one layer or in all, in canonical spelling, as `rebind` takes them."""
        specs: list[Any] = []
        for binding in self._bindings(action, self.layers if layer is None else [layer]):
            if binding.spec() not in specs:
                specs.append(binding.spec())
        return specs

    def options(self, action: str, layer: str) -> dict[str, Any]:
        """The options, such as `hold`, that a layer gives an action as a whole. Empty if the layer lacks it."""
        entry = self._entries[self._layer_names[layer]].get(self._action_names[action])
        return dict(entry.options) if entry else {}

    def rebind(self, action: str, bindings: Specs) -> None:
        """Replace an action's bindings in every layer that has it, from the next frame. Its `hold` and so on stay."""
        action = self._action_names[action]
        with located(f"action {quote(action)}"):
            if bindings is None:
                raise ControlsError("the binding is None, as a capture's is until the player presses something")
            parsed = parse_bindings(bindings)
            for layer in self._layers_with(action):
                self._entries[layer][action].check(parsed)
        for layer in self._layers_with(action):
            self._set(layer, action, parsed)

    def reset(self, action: str | None = None) -> None:
        """Put one action, or all of them, back to the game's defaults."""
        for name in self._action_names if action is None else [self._action_names[action]]:
            for layer in self._layers_with(name):
                self._set(layer, name, self._defaults[layer][name].bindings)

    def clashes(self, binding: Specs, action: str | None = None, layer: str | None = None) -> list[str]:
        """The actions that already use a binding, or a direction of it.

        With `action`, only the others in the layers that have it. With `layer`, only those in that layer.
        """
        legs = [leg for each in parse_bindings(binding) for leg in each.legs]
        layers = self.layers if action is None else self._layers_with(self._action_names[action])
        found = (
            other
            for name in (layers if layer is None else [self._layer_names[layer]])
            for other, entry in self._entries[name].items()
            if other != action and any(a.clashes(b) for each in entry.bindings for a in each.legs for b in legs)
        )
        return list(dict.fromkeys(found))

    def copy(self) -> Self:
        """A map with the same bindings and defaults, which can be rebound on its own."""
        other = copy.copy(self)
        other._entries = {layer: dict(entries) for layer, entries in self._entries.items()}
        other._edits = dict(self._edits)
        other._routes, other._two_axes, other._watchers = {}, {}, Watchers()
        return other

    def _sequences(self) -> dict[str, list[Steps]]:
        entries = [(layer, *each) for layer, table in self._entries.items() for each in table.items()]
        specs = [(layer, action, entry.options) for layer, action, entry in entries if "sequence" in entry.options]
        found: dict[str, list[Steps]] = {layer: [] for layer in self._entries}
        if not specs:
            return found
        plain = {action for _, action, entry in entries if "sequence" not in entry.options}
        legs = [(action, leg) for _, action, entry in entries for each in entry.bindings for leg in each.legs]
        vectors = {action for action, leg in legs if leg.direction or leg.chord[-1].part in SIGNED_PARTS}
        buttons = ({action for action, _ in legs} | {action for _, action, _ in specs}) - vectors
        for layer, action, options in specs:
            with located(place_of(layer, action)):
                if action in plain:
                    raise ControlsError("it cannot be a sequence here, and have bindings in another layer")
                found[layer].append(sequence_of(action, options, self._action_names, buttons))
        if mistake := badly_nested(each for layer in found.values() for each in layer):
            raise ControlsError(f"{place_of(self._layers_with(mistake[0])[0], mistake[0])}: {mistake[1]}")
        return found

    def _is_grid(self, action: str) -> bool:
        entries = (self._defaults[layer][action] for layer in self._layers_with(action))
        return any(entry.options_of(each).grid for entry in entries for each in entry.bindings)

    def _layers_with(self, action: str) -> list[str]:
        return [layer for layer, entries in self._entries.items() if action in entries]

    def _bindings(self, action: str, layers: Sequence[str]) -> list[Binding]:
        action = self._action_names[action]
        entries = (self._entries[self._layer_names[layer]].get(action) for layer in layers)
        return [binding for entry in entries if entry for binding in entry.bindings]

    def _set(self, layer: str, action: str, bindings: tuple[Binding, ...]) -> None:
        self._entries[layer][action] = self._entries[layer][action]._replace(bindings=bindings)
        self._edits[layer, action] = self._edits.get((layer, action), 0) + 1
        self._routes.clear()
        self._two_axes.clear()
        self._watchers.tell()

    def _has_two_axes(self, action: str) -> bool:
        if action not in self._two_axes:
            self._two_axes[action] = any(binding.has_two_axes for binding in self._bindings(action, self.layers))
        return self._two_axes[action]

    def _live_routes(self, stack: Stack) -> list[Route]:
        """The routes that a stack leaves uncovered. The list is the same object until something is rebound."""
        if stack not in self._routes:
            live: list[Route] = []
            for depth, (layer, overlay) in reversed(list(enumerate(stack))):
                taken: dict[str, set[Leg]] = {}
                for route in live:
                    for control in route.leg.chord[-1].controls:
                        taken.setdefault(control, set()).add(route.leg)
                live += (
                    Route(action, leg, entry.options_of(binding), depth)
                    for action, entry in self._entries[layer].items()
                    for binding in entry.bindings
                    for leg in binding.legs
                    if not any(above.covers(leg) for each in leg.chord for above in taken.get(each.controls[0], ()))
                )
                if not overlay:
                    break
            self._routes[stack] = _with_waits(list(dict.fromkeys(live)))
        return self._routes[stack]


def _with_waits(routes: list[Route]) -> list[Route]:
    """Have each route wait for any longer chord with `together` that it is a part of."""
    chords: dict[str, list[Route]] = {}
    for route in (route for route in routes if route.options.together):
        for control in (control for each in route.leg.chord for control in each.controls):
            chords.setdefault(control, []).append(route)

    def wait(route: Route) -> float:
        sharing = (each for control in route.leg.chord[-1].controls for each in chords.get(control, ()))
        longer = (each for each in sharing if len(each.leg.chord) > len(route.leg.chord) and each.depth >= route.depth)
        return max((each.options.together for each in longer if route.leg.is_part_of(each.leg)), default=0.0)

    return [route._replace(wait=wait(route)) for route in routes] if chords else routes
