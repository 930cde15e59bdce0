"""Setting and reading the player's options in a map."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from engine_plugin.components.action_map.bindings.options import (
    OptionName,
    Options,
    allows,
    checked_name,
    checked_value,
    setting,
)
from engine_plugin.components.action_map.bindings.parsing import Leg, Specs
from engine_plugin.components.action_map.bindings.vocabulary import AnyKind, checked_kind
from engine_plugin.components.action_map.layers import Layers, located
from engine_plugin.components.common.names import ControlsError, quote
from engine_plugin.components.common.vectors import STICK_DEAD_ZONE
from engine_plugin.components.devices.controls import STICKS


class OptionsEdit(NamedTuple):
    """A change to one option for one kind of device, or with no option, to all of an action's."""

    action: str
    option: tuple[str, str | None] | None = None


class TunableLayers(Layers):
    """Layers that have a player's options. `_option_edits` counts the changes, so `save` knows what is new."""

    def __init__(self, layers: Mapping[Any, Mapping[Any, Specs]]) -> None:
        super().__init__(layers)
        self._option_edits: Counter[OptionsEdit] = Counter()

    def set_option(self, action: str, name: OptionName, value: object, device: AnyKind | None = None) -> None:
        """Set the player's `scale`, `invert`, `dead_zone`, `toggle` or `hold`, for all devices or for one kind.

        `scale` multiplies the game's, and the others replace it. None takes the setting back.
        """
        action = self._action_names[action]
        with located(f"action {quote(action)}"):
            name, device = checked_name(name), None if device is None else checked_kind(device)
            value = None if value is None else checked_value(name, value)
            games = self._games_options(action, device)
            if action in self._outline.sequence_actions:
                raise ControlsError("it is a sequence, which has no options for a player to set")
            if value and games and not any(allows(options, name) for options, _ in games):
                raise ControlsError(f"its 'tap' or 'grid' excludes {quote(name)}")
        self._tune(action, (name, device), value)

    def option(self, action: str, name: OptionName, device: AnyKind | None = None) -> Any:
        """The player's setting for a kind of device, or for all. With none it is the game's, or for `scale`, 1."""
        action, name = self._action_names[action], checked_name(name)
        device = None if device is None else checked_kind(device)
        if (value := setting(self._tunings.get(action, {}), name, device)) is not None:
            return value
        games = self._games_options(action, device)
        if name == "dead_zone":
            return max((_usual_dead_zone(*each) for each in games), default=0.0)
        return getattr(games[0][0] if games and name != "scale" else Options(), name)

    def copy(self) -> Self:
        """A map with the same bindings, options and defaults, which can be changed on its own."""
        other = super().copy()
        other._option_edits = self._option_edits.copy()
        return other

    def _reset_options(self, action: str) -> None:
        self._tunings.pop(action, None)
        self._option_edits[OptionsEdit(action)] += 1

    def _games_options(self, action: str, device: str | None) -> list[tuple[Options, Leg]]:
        entries = self._entries_of(action).values()
        legs = ((entry, binding, leg) for entry in entries for binding in entry.bindings for leg in binding.legs)
        return [(entry.options_of(binding), leg) for entry, binding, leg in legs if device in (None, leg.device)]

    def _tune(self, action: str, option: tuple[str, str | None], value: Any) -> None:
        tuning = self._tunings.get(action, {}) | {option: value}  # a new dict, since copies of this map share the old
        self._tunings[action] = {key: each for key, each in tuning.items() if each is not None}
        self._option_edits[OptionsEdit(action, option)] += 1
        self._has_changed()


def _usual_dead_zone(options: Options, leg: Leg) -> float:
    is_stick = leg.chord[-1].controls[0] in STICKS
    return STICK_DEAD_ZONE * is_stick if options.dead_zone is None else options.dead_zone
