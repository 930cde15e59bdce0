"""Actions and their bindings, in layers. `ActionMap` adds the player's changes and the file format to this."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from engine_plugin.components.action_map.bindings.options import Options, Tuning
from engine_plugin.components.action_map.bindings.parsing import Binding, Specs, parse_action
from engine_plugin.components.action_map.bindings.sequences import Sequence as Steps
from engine_plugin.components.action_map.bindings.sequences import badly_nested, sequence_of
from engine_plugin.components.action_map.bindings.vocabulary import SIGNED_PARTS
from engine_plugin.components.common.component import Subscribers
from engine_plugin.components.common.names import ControlsError, quote, spellings
from .action_chords import bindings_in
from .entry import Entry
from .routes import Outline, Route, Stack, live_routes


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


class Bound(NamedTuple):
    """A map's entries as they stand, and the `controls` and `kinds` of device that any of them binds."""

    entries: Mapping[str, Mapping[str, Entry]]
    controls: frozenset[str]
    kinds: frozenset[str]


class Layers:
    """The named layers of a map, and their actions. The first is the base."""

    def __init__(self, layers: Mapping[Any, Mapping[Any, Specs]]) -> None:
        if not isinstance(layers, Mapping):
            raise ControlsError(f"ActionMap takes a dict of layers, not {quote(layers)}; ActionMap.load reads a file")
        if not layers:
            raise ControlsError("controls need at least one layer, which is a table such as [gameplay]")
        self._entries: dict[str, dict[str, Entry]] = {}
        self._homes: dict[str, list[str]] = {}  # the layers that have each action
        tables = dict(checked_layers(layers))
        names = {action: None for actions in tables.values() for action in actions}
        for layer, actions in tables.items():
            entries = self._entries[layer] = {}
            for action, specs in actions.items():
                with located(place_of(layer, action)):
                    bindings, options = parse_action(specs, names)
                    entries[action] = entry = Entry(bindings, options)
                    entry.check(bindings)
                    entry.check_defaults()
                self._homes.setdefault(action, []).append(layer)
        self._tunings: dict[str, Tuning] = {}
        self._layer_names = spellings("layer", self._entries)
        self._action_names = spellings("action", self._homes)
        self._routes: dict[Stack, list[Route]] = {}
        self._two_axes: dict[str, bool] = {}
        self._as_bound: Bound | None = None
        self._live_together: set[frozenset[str]] = set()  # the layers that any of its stacks has left uncovered
        self._subscribers = Subscribers()
        self._outline = Outline(self._entries, self._sequences())
        for layer, entries in self._entries.items():
            for action, entry in entries.items():
                if any(default.names for default in entry.defaults):
                    with located(place_of(layer, action)):
                        self._check_parts(action, entry.defaults)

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
        for binding in self._bindings(action, None if layer is None else [layer]):
            if binding.spec() not in specs:
                specs.append(binding.spec())
        return specs

    def options(self, action: str, layer: str) -> dict[str, Any]:
        """The options, such as `hold`, that a layer gives an action as a whole. Empty if the layer lacks it."""
        entry = self._entries[self._layer_names[layer]].get(self._action_names[action])
        return dict(entry.options) if entry else {}

    def _sequences(self) -> dict[str, list[Steps]]:
        entries = [(layer, *item) for layer, table in self._entries.items() for item in table.items()]
        specs = [(layer, action, entry.options) for layer, action, entry in entries if "sequence" in entry.options]
        found: dict[str, list[Steps]] = {layer: [] for layer in self._entries}
        if not specs:
            return found
        plain = {action for _, action, entry in entries if "sequence" not in entry.options}
        legs = [(action, leg) for _, action, entry in entries for binding in entry.bindings for leg in binding.legs]
        vectors = {action for action, leg in legs if leg.direction or leg.chord[-1].part in SIGNED_PARTS}
        plain_chords = {action for _, action, entry in entries if any(one.names for one in entry.bindings)}
        buttons = (plain_chords | {action for action, _ in legs} | {action for _, action, _ in specs}) - vectors
        for layer, action, options in specs:
            with located(place_of(layer, action)):
                if action in plain:
                    raise ControlsError("it cannot be a sequence here, and have bindings in another layer")
                found[layer].append(sequence_of(action, options, self._action_names, buttons))
        if mistake := badly_nested(sequence for layer in found.values() for sequence in layer):
            raise ControlsError(f"{place_of(self._homes[mistake[0]][0], mistake[0])}: {mistake[1]}")
        return found

    def _check_parts(self, action: str, bindings: Sequence[Binding]) -> None:
        for name in (name for binding in bindings for name in binding.names if name in self._homes):
            if name == action or self._follows_others(name):
                raise ControlsError(f"{quote(name)} cannot be part of its chord, as it has no control of its own")

    def _follows_others(self, action: str) -> bool:
        """Whether it is a sequence, or only a chord of actions."""
        defaults = [default for entry in self._entries_of(action).values() for default in entry.defaults]
        return action in self._outline.sequence_actions or bool(defaults and all(one.names for one in defaults))

    def _can_meet(self, layer: str, other: str) -> bool:
        """Whether two layers can be live together.

        One that was never pushed is taken for an overlay, unless the game gives both layers one control.
        """
        stacks = {frozenset(self.layers[:1]), *self._live_together}
        if layer == other or any(stack >= {layer, other} for stack in stacks):
            return True
        if frozenset().union(*stacks) >= {layer, other}:
            return False
        defaults = (
            [one for entry in self._entries[name].values() for one in entry.defaults] for name in (layer, other)
        )
        mine, theirs = ({leg.name for binding in bindings for leg in binding.legs} for bindings in defaults)
        return mine.isdisjoint(theirs)

    def _entries_of(self, action: str) -> dict[str, Entry]:
        return {layer: self._entries[layer][action] for layer in self._homes[action]}

    def _default_options(self, action: str) -> Iterator[Options]:
        entries = self._entries_of(action).values()
        return (entry.options_of(default) for entry in entries for default in entry.defaults)

    def _grid(self, action: str) -> int:
        return max((options.grid for options in self._default_options(action)), default=False)

    def _longest(self, action: str) -> float:
        """How long the game's own scales let its vector be, and at least 1."""
        return max((1.0, *(abs(options.scale) for options in self._default_options(action))))

    def _bindings(self, action: str, layers: Sequence[str] | None = None) -> list[Binding]:
        action = self._action_names[action]
        layers = self._homes[action] if layers is None else layers
        entries = (self._entries[self._layer_names[layer]].get(action) for layer in layers)
        return [binding for entry in entries if entry for binding in entry.bindings]

    def _has_changed(self) -> None:
        self._routes.clear()
        self._two_axes.clear()
        self._as_bound = None
        self._subscribers.notify()

    def _bound(self) -> Bound:
        if self._as_bound is None:
            entries = {layer: dict(table) for layer, table in self._entries.items()}
            bindings = (binding for table in entries.values() for entry in table.values() for binding in entry.bindings)
            parts = {part for binding in bindings for leg in binding.legs for part in leg.chord}
            controls = frozenset(control for part in parts for control in part.controls)
            self._as_bound = Bound(entries, controls, frozenset(part.device for part in parts))
        return self._as_bound

    def _has_two_axes(self, action: str) -> bool:
        if action not in self._two_axes:
            bindings = (one for layer in self._homes[action] for one in bindings_in(self._entries, layer, action))
            self._two_axes[action] = any(binding.has_two_axes for binding in bindings)
        return self._two_axes[action]

    def _live_routes(self, stack: Stack) -> list[Route]:
        """The routes that a stack leaves uncovered. The list is the same object until something is rebound."""
        if stack not in self._routes:
            self._routes[stack] = live_routes(self._entries, self._tunings, stack)
        return self._routes[stack]
